/* How the four-row kernel gathers its positions and hands them on. Part of kernel_lanes.h; the
 * words are those of kernel_lanes_layout.h. A *run* is the positions of one (a, b), in order. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_RUNS_H
#define SOLVER_KERNELS_KERNEL_LANES_RUNS_H

#include "solver/kernels/kernel_lanes_tiles.h"

/* Room for a position in each row, in whole vectors. The odd cache line keeps the runs in different
 * cache sets, and takes what a vector writes past the end. */
static uint32_t run_capacity(uint32_t n)
{
    return (n / TILE + 1) * TILE + LINE_WORDS;
}

INLINE uint32_t *run_of(const sweeper *s, const plane_state *plane, size_t lane)
{
    return plane->runs + lane * s->run_capacity;
}

/* Fetches the places where the next band's positions will go. */
INLINE void prefetch_runs(const sweeper *s, const plane_state *plane)
{
    for (size_t lane = 0; lane < LANES; lane++)
        __builtin_prefetch(run_of(s, plane, lane) + plane->count[lane] + LINE_WORDS / 2, 1);
}

/* Moves the band's answers to the ends of the plane's runs. Answers are by step and runs are by
 * lane, so the first loop transposes them, four steps at a time, and gives each lane a mask of its
 * steps that have none. The second squeezes those out. Neither has a branch on what was found. */
static void collect_answers(sweeper *s, plane_state *plane, uint32_t band)
{
    lanes missed = {0}, by_lane[TILE / 4][4];
    lanes c = (lane_number + ((band + 1) * TILE - (LANES - 1))) << RUN_SHIFT;
#pragma GCC unroll 1
    for (size_t four = TILE / 4; four-- > 0;) { /* backwards, so that step 0 ends in bit 0 */
        lanes packed[4];
        for (size_t i = 4; i-- > 0;) {
            lanes *answer = &plane->answers[four * 4 + i];
            missed = missed + missed - (lanes)(*answer == 0);
            c -= 1U << RUN_SHIFT;
            packed[i] = c + d_of(*answer);
            *answer = splat(0);
        }
        transpose_quads(by_lane[four], packed);
    }
    uint32_t steps_found[LANES];
    store(steps_found, ~missed);
    for (size_t lane = 0; lane < LANES; lane++) {
        uint32_t *run = run_of(s, plane, lane), *end = run + plane->count[lane];
        const uint32_t steps = steps_found[lane];
        for (size_t four = 0; four < TILE / 4; four++)
            end +=
                write_chosen(end, quad_at(&by_lane[four][lane % 4], lane / 4), steps >> 4 * four);
        plane->count[lane] = (uint32_t)(end - run);
        INVARIANT(plane->count[lane] + LINE_WORDS <= s->run_capacity);
    }
}

/* Unpacks one lane's runs, and gives them to its layer. They go one after another, so that what the
 * consumer keeps for the layer stays in cache. */
static bool hand_on(const sweeper *s, uint32_t lane, uint32_t planes, error *err)
{
    const sweep *work = s->work;
    uint32_t *restrict of_a = s->columns, *restrict of_b = of_a + s->run_capacity;
    uint32_t *restrict of_c = of_b + s->run_capacity, *restrict of_d = of_c + s->run_capacity;
    chunk positions = {.rows = 4, .length = {of_a, of_b, of_c, of_d}};
    const lanes a = splat(layer_in_lane(work, lane));
    size_t filled = 0; /* of the first column, which is the same for every run */
    for (uint32_t p = 0; p < planes; p++) {
        const uint32_t *run = run_of(s, &s->planes[p], lane);
        const lanes b = splat(work->first_b + p);
        const size_t count = positions.count = s->planes[p].count[lane];
        for (; filled < count; filled += LANES)
            store(of_a + filled, a);
        for (size_t i = 0; i < count; i += LANES) {
            const lanes packed = load(run + i);
            store(of_b + i, b);
            store(of_c + i, packed >> RUN_SHIFT);
            store(of_d + i, packed & RUN_MASK);
        }
        if (!open_layers_add(work->found, &positions, err)) return false;
    }
    return true;
}

#endif
