/* The inner loop of the four-row kernel. Part of kernel_lanes.h; the words are those of
 * kernel_lanes_layout.h. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_TILES_H
#define SOLVER_KERNELS_KERNEL_LANES_TILES_H

#include "common/invariant.h"
#include "solver/kernels/kernel_lanes_layout.h"

enum { FRACTION_BITS = 23, EXPONENT_MASK = 0xff, EXPONENT_BIAS = 127 }; /* of an IEEE 754 float */

/* Few instruction sets can count the zeros in each lane, but all can convert to float, and the
 * exponent of a single bit is its number. The offset takes away the bias and adds the strip. */
INLINE lanes d_of(const answer *found)
{
    const lanes as_float = (lanes) __builtin_convertvector((signed_lanes)found->bit, float_lanes);
    return found->offset + (as_float >> FRACTION_BITS & EXPONENT_MASK);
}

INLINE lanes offset_of(uint32_t strip)
{
    return splat(strip * TILE) - EXPONENT_BIAS;
}

/* All ones in the lanes that have no d yet. */
INLINE lanes is_searching(const answer *found)
{
    return (lanes)(found->bit == 0);
}

/* A tile while it runs. The compiler keeps these in registers. */
typedef struct {
    tile at;
    lanes row1, row3, offset;
} running_tile;

/* Moves the words of row1 down one lane. The word in lane 0 has met every layer, and goes back to
 * its place, LANES rows before the one that enters the top lane. */
INLINE void advance(running_tile *t, size_t step)
{
    uint32_t *place = step < LANES ? t->at.behind + step : t->at.ahead + step - LANES;
    *place = t->row1[0];
    t->row1 = __builtin_shufflevector(t->row1, splat(t->at.ahead[step]), LANE_NUMBERS(1));
}

/* One step of one tile. Each lane that is searching takes the lowest bit that is open in row1, row2
 * and row3, if there is one, and closes it in all three. Returns those bits. */
INLINE lanes take_lowest(running_tile *t, size_t step, answer *found)
{
    advance(t, step);
    const lanes row2 = t->at.row2->step[step], searching = is_searching(found);
    const lanes open = t->row1 & row2 & t->row3;
    const lanes lowest = open & ~(open + searching); /* x & ~(x - 1), or x & ~x */
    t->row1 ^= lowest;
    t->at.row2->step[step] = row2 ^ lowest;
    t->row3 ^= lowest;
    found->bit |= lowest;
    /* The last strip that a lane searches is the one that its bit is in. */
    found->offset = CHOOSE(searching, t->offset, found->offset);
    return lowest;
}

/* Tiles of one band of one plane that run side by side, in order of increasing d. */
typedef struct {
    candidate *member[IN_FLIGHT];
    int count;
    uint32_t p, band;
} tile_group;

/* What the steps of a group learn about each lane. */
typedef struct {
    lanes searching; /* all ones if some triple still has no d */
    lanes ties;      /* the bits taken that have c = d */
} lane_news;

/* In each lane, the bit of the group's only tile that has d = c at this step, or 0 if that d is in
 * another strip. A c before the strip wraps round, and fails the same comparison as one after it.
 */
INLINE lanes diagonal_bit(uint32_t bands_past_strip, size_t step)
{
    const lanes c_in_strip = lane_number + (bands_past_strip * TILE + (uint32_t)step - (LANES - 1));
    return (lanes)(c_in_strip < TILE) & splat(1) << c_in_strip % TILE;
}

/* One step of a group. Each triple tries the tiles in order, so it gets its lowest d.
 *
 * A position with c = d also *cuts* row3: it closes every larger d for the rest of the plane. Only
 * a tile that `may_cut` pays for that, and it runs alone. */
INLINE void run_step(running_tile *tiles, int count, bool may_cut, uint32_t bands_past_strip,
                     size_t step, answer *so_far, lane_news *news)
{
    answer found = *so_far;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        const lanes taken = take_lowest(&tiles[i], step, &found);
        if (!may_cut) continue;
        const lanes tie = taken & diagonal_bit(bands_past_strip, step);
        tiles[i].row3 &= ~-tie; /* -tie is that bit and all above it, or 0 */
        news->ties |= tie;
    }
    INVARIANT(!ANY_COMMON_BIT(found.bit, found.bit - 1)); /* a triple takes one d at most */
    news->searching |= is_searching(&found);
    *so_far = found;
}

/* Runs the 32 steps of a group in the `active` lanes, and returns those that are still searching.
 * After a step each array carries the shadow on:
 *
 *   row1 moves down a lane, to the next layer, which has this row at the next step;
 *   row2 goes back to memory, where the next plane finds it;
 *   row3 stays in its lane, for the next row.
 *
 * So in one tile every step waits for the last. But tiles share only the answers, and the processor
 * can overlap their steps. `count` and `may_cut` must be constants: the loops over the tiles then
 * unroll. The steps are two loops so that `advance` has no choice to make in either. */
INLINE lanes run_tiles(sweeper *s, const tile_group *group, lanes active, int count, bool may_cut)
{
    plane_state *plane = &s->planes[group->p];
    const uint32_t bands_past_strip = group->band - group->member[0]->strip;
    running_tile tiles[IN_FLIGHT];
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        const candidate *c = group->member[i];
        INVARIANT(c->may_cut == may_cut && (i == 0 || group->member[i - 1]->strip < c->strip));
        const tile at = tile_in_plane(c, group->p);
        tiles[i] = (running_tile){at, load(at.behind), plane->row3[c->strip] & active,
                                  offset_of(c->strip)};
    }
    lane_news news = {0};
#pragma GCC unroll 1
    for (size_t step = 0; step < LANES; step++)
        run_step(tiles, count, may_cut, bands_past_strip, step, &s->answers[step], &news);
#pragma GCC unroll 1
    for (size_t step = LANES; step < TILE; step++)
        run_step(tiles, count, may_cut, bands_past_strip, step, &s->answers[step], &news);
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        candidate *c = group->member[i];
        /* The words still in the lanes wait in their places, as the next band's `behind`. */
        store(tiles[i].at.ahead + TILE - LANES, tiles[i].row1);
        const lanes closed = active & ~tiles[i].row3;
        c->has_run = true;
        c->was_fruitful = ANY_COMMON_BIT(plane->row3[c->strip], closed);
        plane->row3[c->strip] &= ~closed;
    }
    if (may_cut) {
        /* A cut reaches the strips of later bands. If it is not in this band's last strip it comes
         * before every row that has that strip, and so closes all of it. */
        const lanes uncut = (lanes)(news.ties == 0);
        plane->uncut &= uncut;
        if (bands_past_strip > 0) plane->row3[group->band] &= uncut;
    }
    return news.searching & active;
}

/* Picks the copy of run_tiles that is compiled for this group. It needs every register. */
__attribute__((noinline)) static lanes run_group(sweeper *s, const tile_group *group, lanes active)
{
    _Static_assert(IN_FLIGHT == 4, "there is a case here, and an unrolling above, for each tile");
    if (group->count == 4) return run_tiles(s, group, active, 4, false);
    if (group->count == 3) return run_tiles(s, group, active, 3, false);
    if (group->count == 2) return run_tiles(s, group, active, 2, false);
    if (group->member[0]->may_cut) return run_tiles(s, group, active, 1, true);
    return run_tiles(s, group, active, 1, false);
}

#endif
