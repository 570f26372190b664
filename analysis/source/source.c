/* Reading from a source that is open. */
#include "analysis/source/source.h"

#include "common/progress.h"

#include <math.h>

bool source_has_positions(const source *s)
{
    return s->kind != SOURCE_SUMMARY;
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
    /* Positions grow as n^(rows - 1) and the bits sieved as n^rows; time lies between. */
    const double done = pow((double)a / scan->n, scan->rows - 0.5);
    progress_update(&scan->shown, a, scan->n, done);
    return true;
}

bool source_require_positions(const source *s, error *err)
{
    return source_has_positions(s) || FAIL(err,
                                           "%s is a summary, and this needs positions: give a "
                                           "table, a positions CSV, or -n N with no file",
                                           s->name);
}

bool source_scan_subset(source *s, uint32_t n, const consumer *to, error *err)
{
    if (!source_require_positions(s, err)) return false;
    watched_scan scan = {to, s->rows, MIN(n, s->n), progress_start(s->options.terminal)};
    const consumer watched = {&scan, to->state_size, watched_add, watched_end, to->release};
    sieve_options solve = s->options.solve;
    solve.n = scan.n;
    const bool ok = s->kind == SOURCE_SOLVER
                        ? sieve_run(&solve, &watched, err)
                        : table_scan(&s->stored, scan.n, solve.threads, &watched, err);
    progress_hide(&scan.shown);
    return ok;
}

static bool keep_layer(void *context, const layer_summary *layer, error *err)
{
    return summary_append(context, layer, err);
}

bool source_scan(source *s, uint32_t n, const consumer *to, error *err)
{
    return source_require_whole(s, err) && source_scan_subset(s, n, to, err);
}

/* `also` may be NULL. */
static bool summarise(source *s, const consumer *also, error *err)
{
    s->layers.rows = s->rows;
    summary_visitor visitor = {.rows = s->rows, .visit = keep_layer, .context = &s->layers};
    const consumer summaries = consumer_of_summaries(&visitor);
    consumer_pair pair = {&summaries, also};
    const consumer to = also ? consumer_of_both(&pair) : summaries;
    if (source_scan(s, s->n, &to, err)) return true;
    summary_clear(&s->layers);
    return false;
}

bool source_scan_and_summarise(source *s, const consumer *to, error *err)
{
    return s->layers.count > 0 ? source_scan(s, s->n, to, err) : summarise(s, to, err);
}

const summary *source_summary(source *s, error *err)
{
    return s->layers.count > 0 || summarise(s, NULL, err) ? &s->layers : NULL;
}

source source_prefix(const source *s, uint32_t n)
{
    source view = *s;
    view.n = MIN(n, s->n);
    while (view.layers.count > 1 && view.layers.layers[view.layers.count - 1].a > n)
        view.layers.count--;
    return view;
}

bool source_clip(const source *s, range *layers, error *err)
{
    if (layers->first > s->n || layers->last == 0)
        return FAIL_SHORT(err, "the range %u:%u holds no layer: the data run from a = 1 to %u",
                          layers->first, layers->last, s->n);
    *layers = (range){MAX(layers->first, 1), MIN(layers->last, s->n)};
    return true;
}

bool source_require_rows(const source *s, uint32_t least, uint32_t most, error *err)
{
    if (s->rows >= least && s->rows <= most) return true;
    return FAIL(err, "this analysis makes sense for %u rows %s, and the data have %u", least,
                least == most ? "only" : "or more", s->rows);
}
