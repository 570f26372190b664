/* Passes over a store's positions. */
#include "analysis/source/store.h"

#include "analysis/source/spool.h"
#include "common/progress.h"

#include <math.h>

/* Enough for four rows to n = 3300, whose table takes 2.2 GB. */
static const double most_prefixes_kept = 6e9;

/* Passes everything on, and shows progress as layers end. */
typedef struct {
    const consumer *to;
    uint32_t rows, n;
    progress shown;
} watched_scan;

static bool watched_add(const void *context, void *state, const chunk *positions, error *err)
{
    const watched_scan *scan = context;
    return scan->to->add(scan->to->context, state, positions, err);
}

static bool watched_end(void *context, void *state, uint32_t a, error *err)
{
    watched_scan *scan = context;
    if (!scan->to->end(scan->to->context, state, a, err)) return false;
    /* Positions grow as n^(rows - 1) and the bits sieved as n^rows; time lies between. */
    const double done = pow((double)a / scan->n, scan->rows - 0.5);
    progress_update(&scan->shown, a, scan->n, done);
    return true;
}

bool store_scan(source_store *store, const source_options *how, uint32_t n, const consumer *to,
                error *err)
{
    watched_scan scan = {to, store->rows, n, progress_start(how->terminal)};
    const consumer watched = {&scan, to->state_size, watched_add, watched_end, to->release};
    sieve_options solve = how->solve;
    solve.rows = store->rows;
    solve.n = n;
    store->used_threads = true;
    const bool ok = n <= store->stored.n
                        ? table_scan(&store->stored, n, solve.threads, &watched, err)
                        : sieve_run(&solve, &watched, err);
    progress_hide(&scan.shown);
    return ok;
}

static bool keep_layer(void *context, const layer_summary *layer, error *err)
{
    return summary_append(context, layer, err);
}

bool store_summarise(source_store *store, const source_options *how, uint32_t n,
                     const consumer *also, error *err)
{
    if (n <= store->summarised_to) return !also || store_scan(store, how, n, also, err);
    summary made = {.rows = store->rows};
    summary_visitor visitor = {.rows = store->rows, .visit = keep_layer, .context = &made};
    const consumer summaries = consumer_of_summaries(&visitor);
    consumer_pair pair = {also, &summaries};
    const consumer to = also ? consumer_of_both(&pair) : summaries;
    if (!store_scan(store, how, n, &to, err)) {
        summary_clear(&made);
        return false;
    }
    summary_clear(&store->layers);
    store->layers = made;
    store->summarised_to = n;
    return true;
}

void store_meet_demand(source_store *store, const source_options *how)
{
    const source_demand demand = store->demand;
    const uint32_t n = demand.longest_scan;
    const uint32_t passes = demand.scans + (store->kind == SOURCE_SOLVER && demand.summaries > 0);
    store->demand = (source_demand){0};
    if (passes < 2 || n <= store->stored.n) return;
    if (rules_count_positions(store->rows - 1, n) > most_prefixes_kept) return;

    spool kept;
    table positions;
    error no_room; /* any other trouble comes again when the layers are next asked for */
    if (!spool_open(&kept, store->name, store->rows, &no_room)) return;
    const bool solved = store_summarise(store, how, n, &kept.to, &no_room);
    if (!spool_close(&kept, solved, &positions, &no_room)) return;
    table_close(&store->stored);
    store->stored = positions;
}
