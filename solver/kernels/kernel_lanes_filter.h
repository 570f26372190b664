/* The tests that spare the four-row kernel most tiles. Part of kernel_lanes.h; the words are those
 * of kernel_lanes_layout.h. A tile runs only if it passes all three:
 *
 *   1. Once for the block: some cell is open in row2 and in the union. It is then a *candidate*.
 *   2. For each plane, in one instruction: the column of such a cell is open in row3.
 *   3. Some cell is open in all three arrays, for a triple that is still searching. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_FILTER_H
#define SOLVER_KERNELS_KERNEL_LANES_FILTER_H

#include "solver/kernels/kernel_lanes_tiles.h"

/* In each lane, the columns of a tile that have a cell open in both row1 and row2. If `answers` is
 * not NULL, only the triples that are still searching count.
 *
 * Until a step finds something, the words of row1 only move. So after k steps the lanes hold a
 * window, k words along, on two consecutive vectors of row1, and this reads what the steps would,
 * but no step waits for another and nothing is stored. Four unions keep the ORs from waiting too.
 * If the loop is unrolled, GCC works out every window first and keeps them on the stack. */
INLINE lanes open_columns(tile t, const answer *answers)
{
    lanes behind = load(t.behind), open[4] = {0};
#pragma GCC unroll 1
    for (size_t row = 0; row < TILE; row += LANES) {
        const lanes ahead = load(t.ahead + row), *row2 = t.row2->step + row;
#define MEET(k)                                                                                    \
    open[(k) % 4] |= __builtin_shufflevector(behind, ahead, LANE_NUMBERS(k)) & row2[(k)-1] &       \
                     (answers ? is_searching(&answers[row + (k)-1]) : splat(UINT32_MAX));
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

INLINE void prefetch_row1(tile t)
{
    __builtin_prefetch(t.behind);
    prefetch_rows(t.ahead);
}

/* Test 1. A plane that this sweep starts is a copy of one in the union, but for a new last row; so
 * the bands that have those rows go untested. */
static void list_candidates(sweeper *s, uint32_t band)
{
    const sweep *work = s->work;
    const bool is_in_union = !has_ties(work) || band < last_band(work);
    candidate *end = s->candidates;
    for (uint32_t strip = 0; strip <= band; strip++) {
        if (band < last_band(work)) prefetch_rows(row1_band(work, band + 1)[strip].plane[UNION]);
        candidate_init(end, s, band, strip);
        if (is_in_union) {
            const tile of_union = tile_in_plane(end, UNION);
            end->columns = open_columns(of_union, NULL);
            if (!any_bit(end->columns)) continue;
            end->may_cut = end->may_cut && diagonal_is_open(of_union, strip == band);
        }
        prefetch_row1(tile_in_plane(end++, 0));
    }
    s->candidates_end = end;
}

/* Candidates that one plane has yet to try, by increasing d. */
typedef struct {
    candidate **next, **end;
} shortlist;

/* Test 2. Its outcome cannot be predicted, so each candidate is written, and kept by moving `end`.
 */
INLINE void offer_to_shortlist(shortlist *list, candidate *c, const lanes *row3, lanes active)
{
    *list->end = c;
    list->end += ANY_COMMON_BIT(c->columns, row3[c->strip] & active);
}

INLINE shortlist make_shortlist(const sweeper *s, const lanes *row3, lanes active)
{
    shortlist list = {s->shortlist, s->shortlist};
#pragma GCC unroll 4
    for (candidate *c = s->candidates, *end = s->candidates_end; c < end; c++)
        offer_to_shortlist(&list, c, row3, active);
    return list;
}

/* What is left of a list when fewer lanes are active. */
INLINE shortlist shorten(shortlist old, const lanes *row3, lanes active)
{
    shortlist list = {old.next, old.next};
    for (; old.next < old.end; old.next++)
        offer_to_shortlist(&list, *old.next, row3, active);
    return list;
}

/* Test 3. Positions move little from plane to plane, so it is waived for a tile that has just had
 * one. `answers` is NULL if there are none yet. */
INLINE bool is_worth_running(const candidate *c, uint32_t p, lanes row3, const answer *answers)
{
    if (c->was_fruitful) return true;
    const tile t = tile_in_plane(c, p);
    const lanes open = answers ? open_columns(t, answers) : open_columns(t, NULL);
    return ANY_COMMON_BIT(open, row3);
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
