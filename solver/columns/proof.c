/* Three rows have a prover of their own (three_rows.h). More take two passes of a march. The first
 * finds a cycle of the whole state, whose length is a period of every column. The second finds the
 * last b at which each column's gap differs from the one a cycle later. */
#include "solver/columns/proof.h"

#include "solver/columns/least_period.h"
#include "solver/columns/three_rows.h"

#include <stdlib.h>
#include <string.h>

/* All that the second pass needs of a column. It visits these at every block, and they stay in the
 * cache where the much larger proved columns would not. */
typedef struct {
    uint16_t *cycle;  /* NULL if the column ends */
    uint64_t start_b; /* from which the cycle's length has been a period so far */
} watched_column;

typedef struct {
    const pages *cycles;
    uint64_t length;
    watched_column *columns;
} cycle_watch;

/* The columns' cycles lie far apart, so each comparison would wait for memory. They are visited in
 * order, and this asks for the same block of one that is soon to come. */
static void prefetch_later_cycle(const cycle_watch *w, const uint16_t *block)
{
    enum { COLUMNS_AHEAD = 8 };
    const size_t at = (size_t)((const uint8_t *)block - w->cycles->bytes) +
                      COLUMNS_AHEAD * w->length * sizeof *block;
    const size_t end = MIN(at + BLOCK_STEPS * sizeof *block, w->cycles->size);
    for (size_t line = at; line < end; line += CACHE_LINE)
        __builtin_prefetch(w->cycles->bytes + line, 1);
}

/* A cycle is whole blocks, so the gaps of one call do not wrap round. */
static void compare_with_last_cycle(void *context, size_t column, uint64_t first_b,
                                    const uint16_t *gaps, size_t count)
{
    const cycle_watch *w = context;
    watched_column *c = &w->columns[column];
    if (!c->cycle) return;
    uint16_t *before = c->cycle + first_b % w->length;
    prefetch_later_cycle(w, before);
    if (memcmp(before, gaps, count * sizeof *gaps) == 0) return;
    size_t last = count - 1;
    while (before[last] == gaps[last])
        last--;
    if (first_b + last >= c->start_b + w->length) c->start_b = first_b + last - w->length + 1;
    memcpy(before, gaps, count * sizeof *gaps);
}

/* Takes what the first pass found. */
static bool take_state(column_proof *p, const march *m, error *err)
{
    p->count = shape_ways(m->columns, 0);
    p->words = m->state.words;
    p->columns = memory_array(p->count, sizeof *p->columns, err);
    p->windows = p->columns ? memory_array(p->count * p->words, sizeof *p->windows, err) : NULL;
    if (!p->windows) return false;
    memcpy(p->windows, m->state.windows, p->count * p->words * sizeof *p->windows);
    position lower = {.rows = MOST_LOWER_ROWS};
    for (size_t i = 0; i < p->count; i++) {
        const uint64_t end = m->state.ends[i], c = lower.length[0];
        p->columns[i] = (proved_column){lower, end != NEVER, end >= c ? end : NEVER, .start_b = c};
        shape_next(m->columns, &lower, 0);
    }
    return true;
}

static bool make_room_for_cycles(column_proof *p, error *err)
{
    size_t used = 0;
    for (size_t i = 0; i < p->count; i++)
        used += p->columns[i].ends ? 0 : p->cycle.length;
    const double bytes = (double)used * sizeof(uint16_t);
    if (!memory_suffices(bytes, memory_available(1), "the columns' cycles need", err)) return false;
    if (!pages_init(&p->cycles, used * sizeof(uint16_t), err)) return false;
    uint16_t *next = (uint16_t *)p->cycles.bytes;
    for (proved_column *c = p->columns; c < p->columns + p->count; c++) {
        if (c->ends) continue;
        c->cycle = next;
        next += p->cycle.length;
    }
    return true;
}

/* The second pass, which also fills the columns' cycles. */
static bool find_starts(column_proof *p, march *m, error *err)
{
    cycle_watch w = {&p->cycles, p->cycle.length, memory_array(p->count, sizeof *w.columns, err)};
    if (!w.columns) return false;
    for (size_t i = 0; i < p->count; i++)
        w.columns[i] = (watched_column){p->columns[i].cycle, p->columns[i].start_b};
    const gap_watcher watcher = {&w, compare_with_last_cycle};
    const bool ok = march_again(m, p->cycle.b + p->cycle.length - 1, &watcher, err);
    for (size_t i = 0; i < p->count; i++)
        p->columns[i].start_b = w.columns[i].start_b;
    free(w.columns);
    return ok;
}

static bool prove(column_proof *p, march *m, error *err)
{
    march_announce(m, "proving these columns", NEVER);
    if (!march_to_cycle(m, NEVER - 1, &p->cycle, err) || !take_state(p, m, err) ||
        !make_room_for_cycles(p, err) || !find_starts(p, m, err))
        return false;
    for (proved_column *c = p->columns; c < p->columns + p->count; c++) {
        if (c->ends) continue;
        c->period = least_period(c->cycle, p->cycle.length);
        c->first_gap = proof_gap(c, c->start_b);
    }
    return true;
}

static position bound_of(proof_extent extent)
{
    position bound = {.rows = MAX(extent.rows, 2) - 2, .length = {extent.max_c}};
    for (uint32_t r = 1; r < bound.rows; r++)
        bound.length[r] = MIN(extent.max_c, extent.max_d);
    return bound;
}

static bool prove_by_marching(column_proof *p, const position *bound, const march_options *options,
                              error *err)
{
    shape columns = {0};
    march m = {0};
    const bool ok = shape_init(&columns, bound, err) && march_init(&m, &columns, options, err) &&
                    prove(p, &m, err);
    march_clear(&m);
    shape_clear(&columns);
    return ok;
}

bool proof_check(proof_extent extent, const march_options *options, error *err)
{
    const position bound = bound_of(extent);
    return (extent.rows == 3 ? three_rows_accepts(extent.max_c, err)
                             : march_accepts(&bound, err)) &&
           step_kernel_named(options->kernel, err);
}

bool proof_init(column_proof *p, proof_extent extent, const march_options *options, error *err)
{
    *p = (column_proof){extent.rows, extent.max_c, MIN(extent.max_c, extent.max_d)};
    if (!proof_check(extent, options, err)) return false;
    const position bound = bound_of(extent);
    return extent.rows == 3 ? three_rows_prove(p, options->terminal, err)
                            : prove_by_marching(p, &bound, options, err);
}

void proof_clear(column_proof *p)
{
    if (!p->is_borrowed) {
        free(p->columns);
        free(p->windows);
        pages_clear(&p->cycles);
    }
    *p = (column_proof){0};
}
