/* At each b, a column has at most one P-position, and its gap is the least from which no move
 * reaches a P-position. Moves in row 2 lead to the same column at a smaller b, and are
 * remembered in `excluded`. Moves in a lower row lead to a smaller column at the same b. Columns
 * are numbered so that smaller ones come first, and so one sweep in order finds all the gaps. */
#include "analysis/game/verify/replay.h"

#include "common/invariant.h"
#include "common/system/memory.h"
#include "common/vectors.h"

#include <stdlib.h>
#include <string.h>

enum { EMPTY_SET = 0 };

/* Fills `shorter`: the column that is left when the last square of each lower row is taken. */
static void link_columns(replay *r, const position_ranks *ranks)
{
    for (uint32_t c = 0; c <= ranks->n; c++) {
        position lower = {.rows = r->depth, .length = {c}};
        do {
            const size_t i = position_rank(ranks, lower.length);
            r->columns[i].c = c;
            for (uint32_t row = 0; row < r->depth; row++) {
                const square last = {row + 1, lower.length[row]};
                const position after = last.column ? rules_play(&lower, last) : lower;
                r->shorter[i * r->depth + row] = (uint32_t)position_rank(ranks, after.length);
            }
        } while (rules_next_position(&lower, 1));
    }
}

/* The moves in a row are the least one, and those in the same row from where it leads. So a column
 * needs that shorter column's set, with its gap added. If no other column needs the same set, it is
 * taken over in place; otherwise each starts a copy. */
static bool share_sets(replay *r, error *err)
{
    const size_t links = r->count * r->depth;
    uint32_t *takers = memory_array(links, sizeof *takers, err);
    if (!takers) return false;
    for (size_t k = 0; k < links; k++)
        if (r->shorter[k] != k / r->depth)
            takers[(size_t)r->shorter[k] * r->depth + k % r->depth]++;
    uint32_t sets = EMPTY_SET + 1;
    for (size_t k = 0; k < links; k++) {
        const size_t shorter_k = (size_t)r->shorter[k] * r->depth + k % r->depth;
        INVARIANT(shorter_k <= k);
        const bool has_move = shorter_k != k, is_in_place = has_move && takers[shorter_k] == 1;
        const uint32_t from = has_move ? r->links[shorter_k].set : EMPTY_SET;
        r->links[k] = (row_link){is_in_place ? from : sets++, from};
        if (!is_in_place) r->columns[k / r->depth].starts_set = true;
    }
    free(takers);
    r->below = memory_array(sets, r->words * sizeof *r->below, err);
    return r->below != NULL;
}

bool replay_init(replay *r, const certificate *size, error *err)
{
    *r = (replay){
        .depth = size->rows - 2, .count = size->count, .words = size->words, .used_words = 1};
    r->columns = memory_array(r->count, sizeof *r->columns, err);
    r->shorter = memory_array(r->count * r->depth, sizeof *r->shorter, err);
    r->links = memory_array(r->count * r->depth, sizeof *r->links, err);
    r->busy = memory_array(r->count, sizeof *r->busy, err);
    r->excluded = memory_array(r->count, r->words * sizeof *r->excluded, err);
    position_ranks ranks;
    if (!r->columns || !r->shorter || !r->links || !r->busy || !r->excluded ||
        !position_ranks_init(&ranks, r->depth, size->max_c, err))
        return false;
    link_columns(r, &ranks);
    position_ranks_clear(&ranks);
    r->excluded[0] = 1; /* the empty board is no position */
    return share_sets(r, err);
}

void replay_clear(replay *r)
{
    free(r->columns);
    free(r->shorter);
    free(r->links);
    free(r->busy);
    free(r->excluded);
    free(r->below);
    *r = (replay){0};
}

static void add_gap(uint64_t *set, uint32_t gap)
{
    set[gap / 64] |= UINT64_C(1) << gap % 64;
}

/* A move in row 1 or 2 to a length below c cuts the column too. So a column that begins at b = c
 * has the past of itself cut to c - 1. */
static void begin_columns(replay *r)
{
    for (; r->begun < r->count && r->columns[r->begun].c == r->b; r->begun++) {
        const size_t i = r->begun, cut = r->shorter[i * r->depth];
        r->columns[i].ended = r->columns[cut].ended;
        r->columns[i].last_b = NO_LAST_B;
        memmove(r->excluded + i * r->words, r->excluded + cut * r->words,
                r->words * sizeof *r->excluded);
        r->busy[r->busy_count++] = (uint32_t)i;
    }
}

static uint64_t *set_below(const replay *r, uint32_t set)
{
    return r->below + set * r->words;
}

static void start_sets(const replay *r, const row_link *links)
{
    for (const row_link *l = links; l < links + r->depth; l++)
        if (l->set != l->from)
            memcpy(set_below(r, l->set), set_below(r, l->from), r->used_words * sizeof *r->below);
}

/* Any larger gap moves to this one in row 1. */
INLINE uint32_t least_free_gap(const replay *r, const uint64_t *excluded, const row_link *links,
                               uint32_t depth)
{
    for (size_t w = 0;; w++) {
        INVARIANT(w < r->words);
        uint64_t taken = excluded[w];
        for (uint32_t row = 0; row < depth; row++)
            taken |= set_below(r, links[row].set)[w];
        if (~taken) return (uint32_t)(64 * w) + (uint32_t)__builtin_ctzll(~taken);
    }
}

/* The same a is a gap of one less at the next b. */
static void lower_gaps(uint64_t *set, size_t words)
{
    for (size_t w = 0; w + 1 < words; w++)
        set[w] = set[w] >> 1 | set[w + 1] << 63;
    set[words - 1] >>= 1;
}

/* Finds the P-position at this b of a column that has not ended. */
INLINE void play_column(replay *r, size_t i, uint32_t depth)
{
    replayed_column *column = &r->columns[i];
    const row_link *links = r->links + i * depth;
    uint64_t *excluded = r->excluded + i * r->words;
    const uint32_t gap = column->gap = least_free_gap(r, excluded, links, depth);
    if (gap / 64 >= r->used_words) r->used_words = gap / 64 + 1;
    for (uint32_t row = 0; row < depth; row++)
        add_gap(set_below(r, links[row].set), gap);
    /* A gap of 0 is the P-position (b, b, L). Every later position of the column can move to it in
     * row 1, so the column ends. */
    if (gap > 0) {
        lower_gaps(excluded, r->used_words);
        add_gap(excluded, gap - 1);
    } else {
        column->ended = true;
        column->last_b = r->b;
        memset(excluded, 0, r->words * sizeof *excluded);
    }
}

/* A column that has ended adds no gap, so it has no more work unless it starts a set. */
INLINE void play_columns(replay *r, uint32_t depth)
{
    replay game = *r; /* a copy, which the sets cannot alias */
    game.busy_count = 0;
    for (const uint32_t *i = r->busy, *end = i + r->busy_count; i < end; i++) {
        const replayed_column *column = &game.columns[*i];
        if (column->starts_set) start_sets(&game, game.links + (size_t)*i * depth);
        if (!column->ended) play_column(&game, *i, depth);
        if (!column->ended || column->starts_set) game.busy[game.busy_count++] = *i;
    }
    *r = game;
}

void replay_step(replay *r)
{
    begin_columns(r);
    /* Four rows have the longest replays, and gain from a depth that is a constant. */
    if (r->depth == 2)
        play_columns(r, 2);
    else
        play_columns(r, r->depth);
    r->b++;
}
