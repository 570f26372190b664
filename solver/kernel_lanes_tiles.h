/* The inner loop of the four-row kernel, and the two tests that spare it most tiles. Part of
 * kernel_lanes.h; the words are those of kernel_lanes_layout.h. */
#ifndef SOLVER_KERNEL_LANES_TILES_H
#define SOLVER_KERNEL_LANES_TILES_H

#include "common/invariant.h"
#include "solver/kernel_lanes_layout.h"

/* The fields of an IEEE 754 float, and the part of its fraction that an answer borrows. */
enum { FRACTION_BITS = 23, EXPONENT_MASK = 0xff, EXPONENT_BIAS = 127, STRIP_MASK = 0xffff };

/* An *answer* is a d, or 0 for none. Few instruction sets can count the zeros in each lane, but all
 * can convert to float, and the exponent of a single bit is its number. Its fraction is zero, which
 * leaves room for the strip. Bit 31 also sets the sign, which `decode` ignores. */
INLINE lanes encode(lanes bit, lanes strip)
{
    return (lanes) __builtin_convertvector((signed_lanes)bit, float_lanes) | strip;
}

INLINE lanes decode(lanes answer)
{
    const lanes bit_number = (answer >> FRACTION_BITS & EXPONENT_MASK) - EXPONENT_BIAS;
    return (answer & STRIP_MASK) * TILE + bit_number;
}

/* Whether the tile can hold a cell with c = d. The lanes that lag are still in the rows of the band
 * before, so two strips can. */
INLINE bool is_near_diagonal(const tile *t, uint32_t band)
{
    return t->strip + 1 >= band;
}

/* In each lane, the bit of this tile that has d = c at this step, or 0 if that d is in another
 * strip. A c before the strip wraps round, and so fails the same comparison as one after it. */
INLINE lanes diagonal_bit(const tile *t, uint32_t band, uint32_t step)
{
    const lanes c_in_strip = lane_number + ((band - t->strip) * TILE + step - (LANES - 1));
    return (lanes)(c_in_strip < TILE) & splat(1) << c_in_strip % TILE;
}

/* Moves the words of row1 down one lane. The word in lane 0 has met every layer, and goes back to
 * its place, LANES rows before the one that enters the top lane. */
INLINE lanes advance(const tile *t, lanes row1, uint32_t step)
{
    uint32_t *place = step < LANES ? t->behind + step : t->ahead + step - LANES;
    *place = row1[0];
    return __builtin_shufflevector(row1, splat(t->ahead[step]), LANE_NUMBERS(1));
}

/* Runs the 32 steps of `count` tiles of one band, which are in order of increasing d.
 *
 * At each step a lane has one triple (a, b, c), and wants the lowest d that is open in row1, row2
 * and row3. It tries the tiles in order, takes the lowest open bit of the first that has one,
 * closes that bit in all three, and stops searching. Each array then carries the shadow on:
 *
 *   row1 moves down a lane, to the next layer, which has this row at the next step;
 *   row2 goes back to memory, where the next plane finds it;
 *   row3 stays in its lane, for the next row.
 *
 * So in one tile every step waits for the last. But tiles share only `searching`, and the processor
 * can overlap their steps. `count` and `near_diagonal` must be constants: the loops over the tiles
 * then unroll, and the arrays become registers.
 *
 * A position with c = d also *cuts* row3: it closes every larger d for the rest of the plane. Only
 * tiles `near_diagonal` pay for that.
 *
 * On entry s->searching marks the triples that found no d in a lower strip. On return those that
 * found one here are unmarked, and it is in s->answer. */
INLINE void run_tiles(sweeper *s, plane_state *plane, const tile *tiles, int count, uint32_t band,
                      bool near_diagonal)
{
    lanes row1[IN_FLIGHT], row3[IN_FLIGHT], columns[IN_FLIGHT], ever_cut = {0};
    tile at[IN_FLIGHT]; /* a copy, which the compiler knows that no store can change */
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        INVARIANT(i == 0 || tiles[i - 1].strip < tiles[i].strip);
        INVARIANT(is_near_diagonal(&tiles[i], band) == near_diagonal);
        at[i] = tiles[i];
        row1[i] = load(at[i].behind);
        row3[i] = *at[i].row3;
        columns[i] = splat(0);
    }
    for (uint32_t step = 0; step < TILE; step++) {
        lanes searching = s->searching[step], bit = {0}, strip = {0}, cut = {0};
#pragma GCC unroll 4
        for (int i = 0; i < count; i++) {
            row1[i] = advance(&at[i], row1[i], step);
            if (near_diagonal) row3[i] &= ~cut; /* by a tie in the strip below, at this step */
            lanes row2 = at[i].row2->step[step];
            const lanes open = row1[i] & row2 & row3[i] & searching;
            const lanes lowest = open & -open;
            row1[i] ^= lowest;
            row2 ^= lowest;
            row3[i] ^= lowest;
            at[i].row2->step[step] = row2;
            columns[i] |= row2;
            /* The last strip that a lane searches is the one that its bit is in. */
            bit |= lowest;
            strip = (searching & at[i].strip) | (~searching & strip);
            searching &= (lanes)(open == 0);
            if (near_diagonal) {
                const lanes tie = lowest & diagonal_bit(&at[i], band, step);
                row3[i] &= ~-tie; /* -tie is that bit and all above it, or 0 */
                cut |= (lanes)(tie != 0);
            }
        }
        INVARIANT(!ANY_COMMON_BIT(bit, bit - 1)); /* a triple takes one d at most */
        const lanes found = s->searching[step] ^ searching;
        s->answer[step] |= encode(bit, strip) & found;
        s->searching[step] = searching;
        ever_cut |= cut;
    }
    /* A cut also reaches the strips of later bands, and this band's last if that did not run. */
    plane->uncut &= ~ever_cut;
    if (near_diagonal && at[count - 1].strip < band) plane->row3[band] &= ~ever_cut;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        /* The words still in the lanes wait in their places, as the next band's `behind`. */
        memcpy(at[i].ahead + TILE - LANES, &row1[i], sizeof(lanes));
        *at[i].row3 = row3[i];
        at[i].row2->columns = columns[i];
    }
}

/* Picks the copy of run_tiles that is compiled for this group. */
static void run_group(sweeper *s, plane_state *plane, const tile *tiles, int count, uint32_t band)
{
    _Static_assert(IN_FLIGHT == 4, "there is a case here, and an unrolling above, for each tile");
    if (count == 0) return;
    if (is_near_diagonal(&tiles[0], band)) {
        INVARIANT(count <= 2);
        if (count == 1) run_tiles(s, plane, tiles, 1, band, true);
        if (count == 2) run_tiles(s, plane, tiles, 2, band, true);
        return;
    }
    if (count == 1) run_tiles(s, plane, tiles, 1, band, false);
    if (count == 2) run_tiles(s, plane, tiles, 2, band, false);
    if (count == 3) run_tiles(s, plane, tiles, 3, band, false);
    if (count == 4) run_tiles(s, plane, tiles, 4, band, false);
}

/* The cheap test: does some column have an open cell in each of row1, row2 and row3? Every word of
 * row1 is taken to pass through every lane, so their union serves for all. */
INLINE bool columns_meet(const tile *t)
{
    lanes row1 = load(t->behind);
    for (size_t row = 0; row < TILE; row += LANES)
        row1 |= load(t->ahead + row);
    return ANY_COMMON_BIT(splat(union_of_lanes(row1)), *t->row3 & t->row2->columns);
}

/* The sharp test: is some cell open in all three, for a triple that is still searching?
 *
 * Until a step finds something, the words of row1 only move. So after k steps the lanes hold a
 * window, k words along, on two consecutive vectors of row1, and this reads what the steps would,
 * but no step waits for another and nothing is stored. Four unions keep the ORs from waiting too.
 */
INLINE bool cells_meet(const sweeper *s, const tile *t)
{
    lanes behind = load(t->behind), open[4] = {0};
    for (size_t row = 0; row < TILE; row += LANES) {
        const lanes ahead = load(t->ahead + row), *row2 = t->row2->step + row;
        const lanes *searching = s->searching + row;
#define MEET(k)                                                                                    \
    open[(k) % 4] |=                                                                               \
        __builtin_shufflevector(behind, ahead, LANE_NUMBERS(k)) & row2[(k)-1] & searching[(k)-1];
        EACH_SHIFT(MEET)
#undef MEET
        behind = ahead;
    }
    return ANY_COMMON_BIT(open[0] | open[1] | open[2] | open[3], *t->row3);
}

#endif
