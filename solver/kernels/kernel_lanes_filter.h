/* The tests that spare the four-row kernel most tiles. Part of kernel_lanes.h; the words are those
 * of kernel_lanes_layout.h. A tile runs in a plane only if it passes all four:
 *
 *   1. Some column has an open cell in row2, and one in the union, and is *wanted*: open in
 *      row3 for a plane that is still searching. This reads four cache lines, and dismisses half
 *      the tiles.
 *   2. Some cell of a wanted column is open in both row2 and the union.
 *   3. For each plane, in one instruction: it wants the column of such a cell.
 *   4. Some cell is open in all three arrays, for a triple that is still searching. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_FILTER_H
#define SOLVER_KERNELS_KERNEL_LANES_FILTER_H

#include "solver/kernels/kernel_lanes_tiles.h"

INLINE lanes meet(lanes so_far, lanes row1, lanes row2, const lane_set *within)
{
    return within ? add_common_in(*within, so_far, row1, row2) : so_far | (row1 & row2);
}

/* In each lane, the columns of a tile that have a cell open in both row1 and row2. If `searching`
 * is not NULL, only those lanes count at each step.
 *
 * Until a step finds something, the words of row1 only move. So after k steps the lanes hold a
 * window, k words along, on two consecutive vectors of row1, and this reads what the steps would,
 * but no step waits for another and nothing is stored. Four unions keep the ORs from waiting too.
 * If the loop is unrolled, GCC works out every window first and keeps them on the stack. */
INLINE lanes open_columns(tile t, const lane_set *searching)
{
    lanes behind = load(t.behind), open[4] = {0};
#pragma GCC unroll 1
    for (size_t row = 0; row < TILE; row += LANES) {
        const lanes ahead = load(t.ahead + row), *row2 = t.row2->step + row;
#define MEET(k)                                                                                    \
    open[(k) % 4] = meet(open[(k) % 4], __builtin_shufflevector(behind, ahead, LANE_NUMBERS(k)),   \
                         row2[(k)-1], searching ? &searching[row + (k)-1] : NULL);
        EACH_SHIFT(MEET)
#undef MEET
        behind = ahead;
    }
    return open[0] | open[1] | open[2] | open[3];
}

/* Whether a cell with c = d is open in row1 and row2, in one of a band's last two tiles. */
static bool diagonal_is_open(tile t, bool is_last)
{
    uint32_t behind[LANES] = {0}, ahead[TILE] = {0};
    for (uint32_t row = 0; !is_last && row < LANES; row++)
        behind[row] = t.behind[row] & 1U << (TILE - LANES + row);
    for (uint32_t row = 0; is_last && row < TILE; row++)
        ahead[row] = t.ahead[row] & 1U << row;
    return any_bit(open_columns((tile){behind, ahead, t.row2}, NULL));
}

INLINE void prefetch_rows(const uint32_t *rows)
{
    for (size_t word = 0; word < TILE; word += LINE_WORDS)
        __builtin_prefetch(rows + word);
}

/* The rest of a tile is fetched while the one before it runs. */
INLINE void prefetch_behind(const candidate *c, plane_set planes)
{
    for (; planes; planes &= planes - 1)
        __builtin_prefetch(tile_in_plane(c, (size_t)__builtin_ctz(planes)).behind);
}

INLINE lanes wanted_by(const sweeper *s, const candidate *c, size_t p)
{
    return s->planes[p].active & s->row3[c->strip].plane[p];
}

INLINE bool is_wanted(const sweeper *s, const candidate *c, plane_range planes)
{
    lanes wanted = {0};
    for (size_t p = planes.first; p < planes.end; p++)
        wanted |= wanted_by(s, c, p);
    return ANY_COMMON_BIT(c->columns, wanted);
}

/* The columns that have an open cell in the rows that a tile meets. */
INLINE uint32_t columns_of_row1(tile t)
{
    lanes any = load(t.behind);
    for (size_t row = 0; row < TILE; row += LANES)
        any |= load(t.ahead + row);
    return union_of_lanes(any);
}

/* The part of test 1 that holds for the whole band. A plane that this sweep starts is a copy of one
 * in the union, but for a new last row; so the bands that have those rows skip tests 1 and 2. */
static void list_candidates(sweeper *s, uint32_t band)
{
    const sweep *work = s->work;
    const bool is_in_union = !has_ties(work) || band < last_band(work);
    candidate *end = s->candidates;
    for (uint32_t strip = 0; strip <= band; strip++) {
        candidate_init(end, s, band, strip);
        if (band < last_band(work)) {
            prefetch_rows(row1_band(work, band + 1)[strip].plane[UNION]);
            __builtin_prefetch(&row2_band(work, band + 1)[strip].columns);
        }
        if (is_in_union)
            end->columns = end->row2->columns & columns_of_row1(tile_in_plane(end, UNION));
        end->is_tested = !is_in_union;
        end += any_bit(end->columns);
    }
    s->candidates_end = end;
}

/* The rest of test 1: the first candidate from `c` on that passes it. */
INLINE candidate *next_wanted(const sweeper *s, candidate *c, plane_range planes)
{
    while (c < s->candidates_end && !is_wanted(s, c, planes))
        c++;
    return c;
}

/* Test 2, once in a band. While the tile is in cache, it tightens what test 1 knows of row2. */
static void test_union(candidate *c, uint32_t band)
{
    const tile of_union = tile_in_plane(c, UNION);
    lanes columns = {0};
    for (size_t step = 0; step < TILE; step++)
        columns |= c->row2->step[step];
    c->row2->columns = columns;
    c->columns = open_columns(of_union, NULL);
    c->may_cut = c->may_cut && diagonal_is_open(of_union, c->strip == band);
    c->is_tested = true;
}

/* Test 3. */
INLINE plane_set planes_open_in(const sweeper *s, const candidate *c, plane_range planes)
{
    plane_set open = 0;
    for (size_t p = planes.end; p-- > planes.first;)
        open = 2 * open + ANY_COMMON_BIT(c->columns, wanted_by(s, c, p));
    return open << planes.first;
}

/* Test 4. */
INLINE bool has_position(const sweeper *s, const candidate *c, uint32_t p)
{
    const lanes columns = open_columns(tile_in_plane(c, p), s->planes[p].searching);
    return ANY_COMMON_BIT(columns, s->row3[c->strip].plane[p]);
}

/* Works out the union of a stack again, from the row `first` on. */
INLINE void unite(row1_stack *stack, size_t first)
{
    for (size_t row = first; row < TILE; row += LANES) {
        lanes any = {0};
        for (size_t p = 0; p < PLANES; p++)
            any |= load(&stack->plane[p][row]);
        store(&stack->plane[UNION][row], any);
    }
}

/* Restores invariant 3 after a band, while its tiles are in cache. */
static void unite_candidates(const sweeper *s)
{
    for (const candidate *c = s->candidates; c < s->candidates_end; c++) {
        if (!c->has_run) continue;
        unite(c->behind, TILE - LANES);
        unite(c->ahead, 0);
    }
}

/* Restores it after a sweep that has started planes. */
static void unite_block(const sweep *work)
{
    for (size_t i = 0; i < triangle(last_band(work) + 1); i++)
        unite(row1_band(work, 0) + i, 0);
}

#endif
