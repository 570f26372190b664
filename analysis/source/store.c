/* Passes over a store's positions.
 *
 * Every pass takes the same path: it is refused if it cannot fit in memory, and then the layers
 * come from the stored table if that reaches far enough, or else from the sieve. The consumer
 * cannot tell which. The summary is read from a table, or else made by such a pass; it is valid up
 * to `summarised_to`, which is 0 while it is being remade, so that a failed pass never leaves half
 * a summary in use. */
#include "analysis/source/store.h"

#include "analysis/source/spool.h"
#include "common/invariant.h"
#include "common/system/progress.h"
#include "common/system/relay.h"
#include "solver/sieve/budget.h"

/* A solve is kept in a temporary table only up to this many choices of all rows but the last.
 * That is enough for four rows to n = 3300, whose table takes 2.2 GB. */
static const double most_prefixes_kept = 6e9;

typedef struct {
    const table *stored;
    const consumer *to;
    uint32_t threads;
} table_pass;

/* The count of the layer that takes the most bytes. A file may hold any subset, so no estimate from
 * n would do. Damage is left for the scan to report, when it gets there. */
static double fullest_layer(const table *t, uint32_t n)
{
    uint32_t fullest = 1;
    for (uint32_t a = 2; a <= n; a++)
        if (t->offsets[a] - t->offsets[a - 1] > t->offsets[fullest] - t->offsets[fullest - 1])
            fullest = a;
    table_layer layer = {0};
    error damage;
    const bool read = table_layer_read(&layer, &t->file, fullest, t->offsets[fullest - 1], &damage);
    const double count = read ? (double)layer.count : 0;
    table_layer_clear(&layer);
    return count;
}

/* Each thread of a table's scan has one layer open. */
static double table_pass_bytes(const void *context, uint32_t n)
{
    const table_pass *pass = context;
    const pass_size size = {pass->stored->file.rows, n, fullest_layer(pass->stored, n)};
    return consumer_bytes(pass->to, size, pass->threads);
}

sieve_options store_board(const source_store *store, const source_options *how, uint32_t n)
{
    sieve_options board = how->solve;
    board.rows = store->rows;
    board.n = n;
    if (board.rows <= 2) board.threads = 1; /* a layer of one position is not worth handing over */
    return board;
}

bool store_check(const source_store *store, const source_options *how, uint32_t n,
                 const consumer *to, error *err)
{
    const sieve_options board = store_board(store, how, n);
    if (n > store->stored.n) return sieve_check_for(&board, to, err);
    const table_pass pass = {&store->stored, to, relay_threads(board.threads)};
    return n == 0 || budget_check(&(budget){store->rows, n, board.memory, table_pass_bytes, &pass,
                                            board.threads},
                                  err);
}

/* A table is read at about 250 MB a second on each core. */
double store_pass_seconds(const source_store *store, const source_options *how, uint32_t n)
{
    const sieve_options board = store_board(store, how, n);
    if (n > store->stored.n) return sieve_core_seconds(&board, 0);
    return n == 0 ? 0 : 4e-9 * (double)store->stored.offsets[n];
}

/* The solver must make the layers that the consumer does not want, but a table passes over them. */
static double share_read(const source_store *store, uint32_t n, const consumer *to)
{
    const uint64_t *offsets = store->stored.offsets;
    if (!to->wanted || n == 0 || n > store->stored.n) return 1;
    double bytes = 0;
    for (uint32_t a = 1; a <= n; a++)
        if (to->wanted[a]) bytes += (double)(offsets[a] - offsets[a - 1]);
    return bytes / (double)offsets[n];
}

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
    progress_update(&scan->shown, (range){1, scan->n}, a, sieve_growth(scan->rows));
    return true;
}

static holding watched_holds(const void *context, pass_size size)
{
    const watched_scan *scan = context;
    return consumer_holds(scan->to, size);
}

bool store_scan(source_store *store, const source_options *how, uint32_t n, const consumer *to,
                error *err)
{
    watched_scan scan = {to, store->rows, n, progress_start(how->terminal)};
    const consumer watched = {&scan,
                              to->state_size,
                              watched_add,
                              watched_end,
                              to->release,
                              watched_holds,
                              .only_tallies = to->only_tallies,
                              .wanted = to->wanted};
    const sieve_options solve = store_board(store, how, n);
    if (!store_check(store, how, n, &watched, err)) return false;
    console_announce(
        how->terminal, text_format("a pass over %u rows to n = %u", store->rows, n).text,
        store_pass_seconds(store, how, n) * share_read(store, n, to) + to->seconds, solve.threads);
    store->used_threads = true;
    const bool ok = n <= store->stored.n
                        ? table_scan(&store->stored, n, solve.threads, &watched, err)
                        : sieve_run(&solve, &watched, err);
    progress_hide(&scan.shown);
    return ok;
}

static bool keep_layer(void *context, const layer_summary *layer, error *err)
{
    INVARIANT(layer->a == ((const summary *)context)->count + 1);
    return summary_append(context, layer, err);
}

static holding kept_layers(const void *context, pass_size size)
{
    (void)context;
    return (holding){.in_all = 1.5 * size.n * sizeof(layer_summary)}; /* the array grows by half */
}

/* Starts the store's summary afresh, and returns what fills it. */
static summary_visitor begin_summary(source_store *store)
{
    summary_clear(&store->layers);
    store->layers.rows = store->rows;
    store->summarised_to = 0;
    return (summary_visitor){store->rows, keep_layer, &store->layers, kept_layers};
}

bool store_has_summary(const source_store *store, uint32_t n)
{
    const table *t = &store->stored;
    return n <= store->summarised_to || (n <= t->n && table_file_has_summary(&t->file));
}

static bool unpack_summary(source_store *store, uint32_t n, error *err)
{
    const summary_visitor visitor = begin_summary(store);
    for (uint32_t a = 1; a <= n; a++) {
        const layer_summary layer = layer_log_at(&store->stored.summary, a);
        if (!visitor.visit(visitor.context, &layer, err)) return false;
    }
    store->summarised_to = n;
    return true;
}

bool store_check_summarise(const source_store *store, const source_options *how, uint32_t n,
                           const consumer *also, error *err)
{
    if (n <= store->summarised_to) return !also || store_check(store, how, n, also, err);
    summary_visitor visitor = {store->rows, .holds = kept_layers};
    const consumer summaries = consumer_of_summaries(&visitor);
    consumer_pair pair = {&summaries, also};
    const consumer to = also ? consumer_of_both(&pair) : summaries;
    return store_check(store, how, n, &to, err);
}

bool store_summarise(source_store *store, const source_options *how, uint32_t n,
                     const consumer *also, error *err)
{
    if (n > store->summarised_to && store_has_summary(store, n) &&
        !(store_check_summarise(store, how, n, also, err) && unpack_summary(store, n, err)))
        return false;
    if (n <= store->summarised_to) return !also || store_scan(store, how, n, also, err);
    summary earlier = store->layers; /* which comes back if the pass fails */
    const uint32_t earlier_to = store->summarised_to;
    store->layers = (summary){0};
    summary_visitor visitor = begin_summary(store);
    const consumer summaries = consumer_of_summaries(&visitor);
    /* The summaries go first, so that `also` finds each layer in the store when it ends that
     * layer. */
    consumer_pair pair = {&summaries, also};
    const consumer to = also ? consumer_of_both(&pair) : summaries;
    const bool ok = store_scan(store, how, n, &to, err);
    summary_clear(ok ? &earlier : &store->layers);
    if (!ok) store->layers = earlier;
    store->summarised_to = ok ? n : earlier_to;
    return ok;
}

bool store_solve(source_store *store, const source_options *how, const resumable_options *keeping,
                 const summary_visitor *visitor, error *err)
{
    const sieve_options board = store_board(store, how, store->n);
    store->used_threads = true;
    if (visitor) return resumable_solve(&board, keeping, visitor, err);
    const summary_visitor own = begin_summary(store);
    if (!resumable_solve(&board, keeping, &own, err)) return false;
    store->summarised_to = store->n;
    return true;
}

/* Writing a table pays only if it saves a second solve. */
static bool is_worth_keeping(const source_store *store)
{
    const source_demand *demand = &store->demand;
    const uint32_t n = demand->longest_scan;
    const uint32_t passes = demand->scans + (store->kind == SOURCE_SOLVER && demand->summaries > 0);
    return passes >= 2 && n > store->stored.n &&
           rules_count_positions(store->rows - 1, n) <= most_prefixes_kept;
}

/* The costs of writing a table and of reading it, in solves, are those of docs/performance.md. */
double store_demand_seconds(const source_store *store, const source_options *how)
{
    const source_demand *demand = &store->demand;
    double seconds = demand->producing;
    if (is_worth_keeping(store))
        seconds = 1.8 * store_pass_seconds(store, how, demand->longest_scan) + 0.4 * seconds;
    else if (demand->summaries > 0 && store->kind != SOURCE_SUMMARY &&
             !store_has_summary(store, store->n))
        seconds += store_pass_seconds(store, how, store->n);
    return seconds + demand->consuming;
}

void store_meet_demand(source_store *store, const source_options *how)
{
    const uint32_t n = store->demand.longest_scan;
    const bool keeps = !how->keeper && is_worth_keeping(store);
    store->demand = (source_demand){0};
    if (!keeps) return;

    spool kept;
    table positions;
    error no_room; /* any other trouble comes again when the layers are next asked for */
    if (!spool_open(&kept, store->name, store->rows, &no_room)) return;
    const bool solved = store_summarise(store, how, n, &kept.to, &no_room);
    if (!spool_close(&kept, solved, &positions, &no_room)) return;
    table_close(&store->stored);
    store->stored = positions;
}
