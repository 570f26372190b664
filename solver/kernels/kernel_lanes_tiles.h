/* The inner loop of the four-row kernel. Part of kernel_lanes.h; the words are those of
 * kernel_lanes_layout.h. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_TILES_H
#define SOLVER_KERNELS_KERNEL_LANES_TILES_H

#include "common/invariant.h"
#include "solver/kernels/kernel_lanes_layout.h"

enum { FRACTION_BITS = 23, EXPONENT_MASK = 0xff, EXPONENT_BIAS = 127 }; /* of an IEEE 754 float */

/* In each lane, the d that is a single bit of a strip, in one word; or 0 if the bit is 0.
 *
 * Few instruction sets can count the zeros in each lane, but all can convert to float. The exponent
 * of a single bit is its number, and a product with 1.xxx puts the strip's start in the fraction.
 */
INLINE lanes answer_of(lanes bit, uint32_t strip)
{
    const float_lanes start = (float_lanes)splat(EXPONENT_BIAS << FRACTION_BITS | strip * TILE);
    return (lanes)(__builtin_convertvector((signed_lanes)bit, float_lanes) * start);
}

INLINE lanes d_of(lanes answer)
{
    return (answer & RUN_MASK) + (answer >> FRACTION_BITS & EXPONENT_MASK) - EXPONENT_BIAS;
}

/* One plane of a tile while it runs. The compiler keeps these in registers. */
typedef struct {
    tile at;
    plane_state *plane;
    lanes row1, row3;
    lanes tie; /* the bit taken that has c = d */
} running_tile;

/* Moves the words of row1 down one lane. The word in lane 0 has met every layer, and goes back to
 * its place, LANES rows before the one that enters the top lane. */
INLINE void advance(running_tile *t, size_t step)
{
    uint32_t *place = step < LANES ? t->at.behind + step : t->at.ahead + step - LANES;
    *place = t->row1[0];
    t->row1 = shift_in(t->row1, t->at.ahead[step]);
}

/* One step of one plane. Each lane that is searching takes the lowest bit that is open in row1,
 * row2 and row3, if there is one, and closes it in all three. Returns those bits. */
INLINE lanes take_lowest(running_tile *t, size_t step, lanes *row2)
{
    advance(t, step);
    const lane_set searching = t->plane->searching[step];
    const lanes open = t->row1 & *row2 & t->row3;
    const lanes negative = negative_in(searching, open); /* x & -x is the lowest bit of x */
    t->plane->searching[step] = zero_in(searching, open);
    t->row1 = without_common(t->row1, open, negative);
    *row2 = without_common(*row2, open, negative);
    t->row3 = without_common(t->row3, open, negative);
    return open & negative;
}

/* Planes that run side by side through one tile, in order of increasing b. */
typedef struct {
    candidate *tile;
    const candidate *next; /* the tile that is likely to run next */
    uint32_t band;
    uint32_t member[IN_FLIGHT];
    int count;
} plane_group;

/* What the inner loop is compiled for. Each field must be a constant, so that the loops over the
 * planes unroll and no step has a branch. */
typedef struct {
    int count;
    bool may_cut, keeps_answers;
} variant;

/* In each lane, the bit of the tile that has d = c at this step, or 0 if that d is in another
 * strip. A c before the strip wraps round, and fails the same comparison as one after it. */
INLINE lanes diagonal_bit(uint32_t bands_past_strip, size_t step)
{
    const lanes c_in_strip = lane_number + (bands_past_strip * TILE + (uint32_t)step - (LANES - 1));
    return (lanes)(c_in_strip < TILE) & splat(1) << c_in_strip % TILE;
}

/* One step of a group. The planes take their turns at one word of row2.
 *
 * A position with c = d also *cuts* row3: it closes every larger d for the rest of the plane. Only
 * a tile that `may_cut` pays for that. */
INLINE void run_step(running_tile *tiles, variant v, uint32_t band, uint32_t strip, size_t step)
{
    lanes row2 = tiles->at.row2->step[step];
#pragma GCC unroll 8
    for (running_tile *t = tiles; t < tiles + v.count; t++) {
        const lanes taken = take_lowest(t, step, &row2);
        if (v.keeps_answers) t->plane->answers[step] |= answer_of(taken, strip);
        if (!v.may_cut) continue;
        const lanes tie = taken & diagonal_bit(band - strip, step);
        t->row3 &= ~-tie; /* -tie is that bit and all above it, or 0 */
        t->tie |= tie;
    }
    tiles->at.row2->step[step] = row2;
}

/* Puts back what one plane had in registers. */
INLINE void finish_tile(sweeper *s, const plane_group *group, uint32_t p, const running_tile *t,
                        variant v)
{
    candidate *c = group->tile;
    /* The words still in the lanes wait in their places, as the next band's `behind`. */
    store(t->at.ahead + TILE - LANES, t->row1);
    lanes *row3 = &s->row3[c->strip].plane[p];
    c->was_fruitful = ANY_COMMON_BIT(*row3, ~t->row3);
    *row3 = t->row3;
    t->plane->active = minus_one_in(union_of_32_sets(t->plane->searching), splat(0));
    if (!v.may_cut) return;
    /* A cut reaches the strips of later bands. If it is not in this band's last strip it comes
     * before every row that has that strip, and so closes all of it. */
    t->plane->cut |= answer_of(t->tie, c->strip);
    if (c->strip < group->band) s->row3[group->band].plane[p] &= (lanes)(t->tie == 0);
}

/* Fetches the next tile a cache line at each step, since asking for all of it at once would stall.
 */
INLINE void fetch_part(candidate next, size_t step)
{
    __builtin_prefetch(&next.row2->step[step], 0, 2);
    __builtin_prefetch((const char *)next.ahead + step * CACHE_LINE, 0, 2);
}

/* Runs the 32 steps of a group. After a step each array carries the shadow on:
 *
 *   row1 moves down a lane, to the next layer, which has this row at the next step;
 *   row2 passes to the next plane, and from the last goes back to memory;
 *   row3 stays in its lane, for the next row.
 *
 * So in one plane every step waits for the last, but the processor can overlap the planes. The
 * steps are two loops so that `advance` has no choice to make in either. */
INLINE void run_planes(sweeper *s, const plane_group *group, variant v)
{
    const uint32_t band = group->band, strip = group->tile->strip;
    const candidate next = *group->next;
    running_tile tiles[IN_FLIGHT];
#pragma GCC unroll 8
    for (int i = 0; i < v.count; i++) {
        const uint32_t p = group->member[i];
        INVARIANT(i == 0 || group->member[i - 1] < p);
        const tile at = tile_in_plane(group->tile, p);
        tiles[i] = (running_tile){at, &s->planes[p], load(at.behind), s->row3[strip].plane[p]};
    }
#pragma GCC unroll 1
    for (size_t step = 0; step < LANES; step++) {
        fetch_part(next, step);
        run_step(tiles, v, band, strip, step);
    }
#pragma GCC unroll 1
    for (size_t step = LANES; step < TILE; step++) {
        fetch_part(next, step);
        run_step(tiles, v, band, strip, step);
    }
#pragma GCC unroll 8
    for (int i = 0; i < v.count; i++)
        finish_tile(s, group, group->member[i], &tiles[i], v);
}

INLINE void run_by_count(sweeper *s, const plane_group *group, bool may_cut, bool keeps_answers)
{
    _Static_assert(IN_FLIGHT == 4, "there is a case here, and an unrolling above, for each plane");
    if (group->count == 4) run_planes(s, group, (variant){4, may_cut, keeps_answers});
    if (group->count == 3) run_planes(s, group, (variant){3, may_cut, keeps_answers});
    if (group->count == 2) run_planes(s, group, (variant){2, may_cut, keeps_answers});
    if (group->count == 1) run_planes(s, group, (variant){1, may_cut, keeps_answers});
}

/* Picks the copy of run_planes that is compiled for this group. It needs every register. */
__attribute__((noinline)) static void run_group(sweeper *s, const plane_group *group)
{
    const bool may_cut = group->tile->may_cut;
    if (s->only_counts && may_cut)
        run_by_count(s, group, true, false);
    else if (s->only_counts)
        run_by_count(s, group, false, false);
    else if (may_cut)
        run_by_count(s, group, true, true);
    else
        run_by_count(s, group, false, true);
}

#endif
