#include "analysis/query/window.h"

#include "common/invariant.h"
#include "common/system/memory.h"
#include "common/system/relay.h"
#include "common/vectors.h"

#include <math.h>
#include <stdlib.h>

/* A batch is large enough to be worth starting threads for, and to keep them all busy. */
enum {
    BATCH_POSITIONS_PER_THREAD = 1 << 22,
    LEAST_LAYERS_PER_THREAD = 4,
    MOST_BATCH_LAYERS = 4096
};

static uint32_t last_needed(const window_plan *p, uint32_t a)
{
    return MAX(reach_last(&p->held, a, p->n), reach_last(&p->awaited, a, p->n));
}

/* By the cases from layer a on. A reach is a line, so it is least at one end. */
static uint32_t first_needed(const window_plan *p, uint32_t a)
{
    return MIN(reach_first(&p->held, a, p->n), reach_first(&p->held, p->cases.last, p->n));
}

uint32_t window_last_layer(const window_plan *plan)
{
    return MAX(last_needed(plan, plan->cases.first), last_needed(plan, plan->cases.last));
}

bool window_init(window *w, const window_plan *plan, error *err)
{
    const uint32_t first = plan->cases.first, last = window_last_layer(plan);
    *w =
        (window){*plan, .first_kept = first_needed(plan, first), .next = first, .ready_end = first};
    w->layers = memory_array(last + 1, sizeof *w->layers, err);
    w->wanted = memory_array(plan->n + 1, sizeof *w->wanted, err);
    for (uint32_t a = w->first_kept; w->wanted && a <= last; a++)
        w->wanted[a] = true;
    return w->layers && w->wanted && prefix_ranks_init(&w->ranks, plan->rows, last, err);
}

void window_clear(window *w)
{
    for (uint32_t a = w->first_kept; w->layers && a <= window_last_layer(&w->plan); a++)
        packed_layer_clear(&w->layers[a]);
    free(w->layers);
    free(w->wanted);
    position_ranks_clear(&w->ranks);
    *w = (window){0};
}

static bool pack(const void *context, void *state, const chunk *positions, error *err)
{
    const window *w = context;
    return !w->wanted[positions->length[0][0]] ||
           packed_layer_add(state, &w->ranks, positions, err);
}

static bool hand_on_layer(void *context, const relay_task *task, error *err)
{
    const window *w = context;
    const uint32_t a = w->next + task->index;
    INVARIANT(w->first_kept <= first_needed(&w->plan, a));
    INVARIANT(last_needed(&w->plan, a) <= w->arrived);
    open_layers open;
    const bool ok = open_layers_init(&open, w->plan.to, a, a, err) &&
                    (!consumer_wants(w->plan.to, a) ||
                     packed_layer_list(&w->layers[a], &w->ranks, &open, err)) &&
                    relay_await(task, RELAY_FINISHED) && open_layers_end(&open, err);
    open_layers_clear(&open);
    return ok;
}

static bool hand_on_batch(window *w, error *err)
{
    const window_plan *p = &w->plan;
    INVARIANT(w->first_kept <= w->next && w->next <= w->ready_end);
    const uint32_t count = w->ready_end - w->next;
    const uint32_t threads = w->ready_positions > count ? p->threads : 1; /* or all is waiting */
    if (!relay_run(count, threads, hand_on_layer, w, err)) return false;
    w->next = w->ready_end;
    w->ready_positions = 0;
    for (; w->next <= p->cases.last && w->first_kept < first_needed(p, w->next); w->first_kept++)
        packed_layer_clear(&w->layers[w->first_kept]);
    return true;
}

static bool take_layer(void *context, void *state, uint32_t a, error *err)
{
    window *w = context;
    const window_plan *p = &w->plan;
    if (a > window_last_layer(p)) return true; /* the scan may go on, for a summary */
    INVARIANT(a == w->arrived + 1);
    w->arrived = a;
    w->layers[a] = *(packed_layer *)state;
    *(packed_layer *)state = (packed_layer){0};
    if (!packed_layer_finish(&w->layers[a], err)) return false;
    for (; w->ready_end <= p->cases.last && last_needed(p, w->ready_end) <= a; w->ready_end++)
        w->ready_positions += w->layers[w->ready_end].count;
    const uint32_t ready = w->ready_end - w->next;
    const bool worth_it = ready >= LEAST_LAYERS_PER_THREAD * p->threads &&
                          w->ready_positions >= (uint64_t)BATCH_POSITIONS_PER_THREAD * p->threads;
    if (!worth_it && ready < MOST_BATCH_LAYERS && a < window_last_layer(p)) return true;
    return hand_on_batch(w, err);
}

static void release_layer(void *state)
{
    packed_layer_clear(state);
}

/* The plan that the same request would have with a smaller n. */
static window_plan plan_cut_to(window_plan plan, uint32_t n)
{
    if (n >= window_last_layer(&plan)) return plan;
    plan.n = n;
    plan.cases = (range){MIN(plan.cases.first, n), MIN(plan.cases.last, n)};
    return plan;
}

/* Positions are taken to grow as the prefixes do, so the bytes up to layer a go as a^(rows - 1). */
static holding window_holds(const void *context, pass_size size)
{
    enum { TRIALS = 64 };
    const window_plan plan = plan_cut_to(((const window *)context)->plan, size.n), *p = &plan;
    const double fullest = packed_layer_bytes(size.rows, size.n, size.layer_positions);
    const double power = MAX(size.rows, 2) - 1;
    double most = 0;
    for (uint32_t trial = 0; trial <= TRIALS; trial++) {
        const uint32_t a = p->cases.first + (p->cases.last - p->cases.first) * trial / TRIALS;
        const double first = MIN(first_needed(p, a), size.n), last = MIN(last_needed(p, a), size.n);
        most = fmax(most, (pow((last + 1) / size.n, power) - pow(first / size.n, power)) * size.n /
                              power);
    }
    const double batch =
        p->threads *
        fmax(LEAST_LAYERS_PER_THREAD, BATCH_POSITIONS_PER_THREAD / fmax(size.layer_positions, 1));
    const double layers = fmin(most + fmin(batch, MOST_BATCH_LAYERS), size.n);
    return (holding){.per_layer = 2 * fullest,
                     .in_all = layers * fullest + (double)size.n * sizeof(packed_layer) +
                               consumer_bytes(p->to, size, p->threads)};
}

consumer window_consumer(window *w)
{
    return (consumer){w,
                      sizeof(packed_layer),
                      pack,
                      take_layer,
                      release_layer,
                      window_holds,
                      .seconds = w->plan.to->seconds,
                      .wanted = w->wanted};
}

WIDEST_VECTORS void window_look_up(const window *w, const uint32_t *const *lengths, size_t count,
                                   double *values)
{
    const uint32_t last = window_last_layer(&w->plan), *last_row = lengths[w->plan.rows - 1];
    size_t rank[EXPR_BLOCK] = {0};
    for (uint32_t r = 0; r < w->ranks.rows; r++)
        for (size_t i = 0; i < count; i++)
            rank[i] += position_rank_term(&w->ranks, r, MIN(lengths[r + 1][i], last));
    for (size_t i = 0; i < count; i++) {
        /* A case that is in doubt may ask for any layer, and is then evaluated again. */
        const uint32_t a = lengths[0][i];
        if (a == 0 || a > last) continue;
        const packed_layer *layer = &w->layers[a];
        values[i] = layer->prefixes && packed_layer_has(layer, rank[i], last_row[i]);
    }
}
