/* A sliding window of layers, between a source and a consumer whose cases look at other layers.
 *
 * It holds each layer back until all that its cases can reach has arrived, and keeps it until no
 * later case can. Held-back layers are handed on in batches, on all threads, from within the
 * source's `end`; so nothing changes while they are looked at.
 *
 * Invariant. first_kept <= next <= ready_end. The layers from first_kept to `arrived` are in
 * memory, and the cases of each layer from `next` up to ready_end look at no others. */
#ifndef ANALYSIS_QUERY_WINDOW_H
#define ANALYSIS_QUERY_WINDOW_H

#include "analysis/expr/needs.h"
#include "analysis/query/packed_layer.h"
#include "common/range.h"

typedef struct {
    const consumer *to;
    uint32_t rows, n, threads;
    range cases;         /* the layers to hand on */
    layer_reach held;    /* the positions that they look up */
    layer_reach awaited; /* the summaries that they do, as those are made in the same pass */
} window_plan;

typedef struct {
    window_plan plan;
    position_ranks ranks;
    packed_layer *layers;      /* by a */
    bool *wanted;              /* by a: whether it is ever held */
    uint32_t first_kept, next; /* the first layer still in memory, and not yet handed on */
    uint32_t ready_end;        /* those from `next` up to this could be */
    uint32_t arrived;          /* the last layer that the source has ended */
    uint64_t ready_positions;
} window;

/* Clear it even after a failure. */
bool window_init(window *w, const window_plan *plan, error *err);
void window_clear(window *w);

/* How far the source must be scanned. */
uint32_t window_last_layer(const window_plan *plan);

/* Of a window that has been initialised. */
consumer window_consumer(window *w);

/* As expr_world's of_positions: 1 for a P-position, and 0 for any other. */
void window_look_up(const window *w, const uint32_t *const *lengths, size_t count, double *values);

#endif
