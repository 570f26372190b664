/* The invariants of kernel_lanes_layout.h as code, which only a debug build runs. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_CHECKS_H
#define SOLVER_KERNELS_KERNEL_LANES_CHECKS_H

#include "solver/kernels/kernel_lanes_filter.h"

/* Invariant 1, for one band of plane b. */
static bool band_is_within_board(const sweep *work, uint32_t b, uint32_t band)
{
    if (band > b / TILE) return true; /* it is not stored */
    for (uint32_t row = 0; row < TILE; row++) {
        const uint32_t c = band * TILE + row;
        if (row1_tile(work, b, band, band)[row] >> row > 1) return false; /* some d > c */
        for (uint32_t strip = 0; c > b && strip <= band; strip++)
            if (row1_tile(work, b, band, strip)[row] != 0) return false;
    }
    return true;
}

/* Invariant 3. */
static bool union_is_exact(const sweeper *s)
{
    for (size_t i = triangle(s->live_band); i < triangle(last_band(s->work) + 1); i++) {
        const row1_stack *stack = row1_band(s->work, 0) + i;
        row1_stack afresh = *stack;
        unite(&afresh, 0);
        if (memcmp(afresh.plane[UNION], stack->plane[UNION], sizeof afresh.plane[UNION]) != 0)
            return false;
    }
    return true;
}

/* Invariant 4: once a band has run, a triple that is still searching has no open cell in any tile,
 * whichever test dismissed it. */
static bool nothing_left_to_find(sweeper *s, plane_range planes, uint32_t band)
{
    for (uint32_t strip = 0; strip <= band; strip++) {
        candidate c;
        candidate_init(&c, s, band, strip);
        for (uint32_t p = planes.first; p < planes.end; p++)
            if (has_position(s, &c, p)) return false;
    }
    return true;
}

/* Invariant 4. */
static bool stand_in_is_closed(const sweeper *s)
{
    static const row1_stack zero;
    return memcmp(s->closed.plane, zero.plane, sizeof zero.plane) == 0;
}

/* Whether one lane of row3 is closed from d on, in the strips up to `band` and those to come. */
static bool is_cut_at(const sweeper *s, uint32_t p, uint32_t lane, uint32_t d, uint32_t band)
{
    for (uint32_t strip = d / TILE + 1; strip <= band; strip++)
        if (s->row3[strip].plane[p][lane] != 0) return false;
    return s->row3[d / TILE].plane[p][lane] >> d % TILE == 0 && d_of(s->planes[p].cut)[lane] == d;
}

/* Invariants 2 and 5, for the d that one lane found at step t. */
static bool answer_is_closed(const sweeper *s, uint32_t b, uint32_t t, uint32_t lane, uint32_t d)
{
    const sweep *work = s->work;
    const uint32_t p = b - work->first_b;
    const uint32_t lag = LANES - 1 - lane, a = work->first_a + lag, c = t - lag;
    if (d > c || c > b || b > a || a > work->last_a) return false;
    const uint32_t band = t / TILE, strip = d / TILE;
    const uint32_t row1 = row1_tile(work, b, c / TILE, strip)[c % TILE];
    const uint32_t row2 = row2_band(work, band)[strip].step[t % TILE][lane];
    if ((row1 | row2 | s->row3[strip].plane[p][lane]) >> d % TILE & 1) return false;
    return d < c || is_cut_at(s, p, lane, d, band);
}

static bool answers_are_closed(const sweeper *s, uint32_t b, uint32_t band)
{
    for (uint32_t step = 0; step < TILE; step++) {
        const lanes answer = s->planes[b - s->work->first_b].answers[step], d = d_of(answer);
        for (uint32_t lane = 0; lane < LANES; lane++)
            if (answer[lane] && !answer_is_closed(s, b, band * TILE + step, lane, d[lane]))
                return false;
    }
    return true;
}

#endif
