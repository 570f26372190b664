/* At each b, a column has at most one P-position, and its gap is the least from which no move
 * reaches a P-position. Moves in row 2 lead to the same column at a smaller b, and are
 * remembered in `excluded`. Moves in a lower row lead to a smaller column at the same b. Columns
 * are numbered so that smaller ones come first, and so one sweep in order finds all the gaps. */
#include "analysis/game/verify/replay.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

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
                r->shorter[i * r->depth + row] = position_rank(ranks, after.length);
            }
        } while (rules_next_position(&lower, 1));
    }
}

bool replay_init(replay *r, const certificate *size, error *err)
{
    *r = (replay){.depth = size->rows - 2, .count = size->count, .words = size->words};
    r->columns = memory_array(r->count, sizeof *r->columns, err);
    r->shorter = memory_array(r->count * r->depth, sizeof *r->shorter, err);
    r->excluded = memory_array(r->count, r->words * sizeof *r->excluded, err);
    r->below = memory_array(r->count * r->depth, r->words * sizeof *r->below, err);
    position_ranks ranks;
    if (!r->columns || !r->shorter || !r->excluded || !r->below ||
        !position_ranks_init(&ranks, r->depth, size->max_c, err))
        return false;
    link_columns(r, &ranks);
    position_ranks_clear(&ranks);
    r->excluded[0] = 1; /* the empty board is no position */
    return true;
}

void replay_clear(replay *r)
{
    free(r->columns);
    free(r->shorter);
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
    }
}

/* The moves in a row are the least one, and those in the same row from where it leads. */
static void gather_moves_below(const replay *r, size_t i)
{
    for (uint32_t row = 0; row < r->depth; row++) {
        const size_t after = r->shorter[i * r->depth + row];
        INVARIANT(after <= i);
        if (after == i) break;
        uint64_t *set = r->below + (i * r->depth + row) * r->words;
        memcpy(set, r->below + (after * r->depth + row) * r->words, r->words * sizeof *set);
        const replayed_column *reached = &r->columns[after];
        if (!reached->ended || reached->last_b == r->b) add_gap(set, reached->gap);
    }
}

/* Any larger gap moves to this one in row 1. */
static uint32_t least_free_gap(const replay *r, size_t i)
{
    for (size_t w = 0;; w++) {
        INVARIANT(w < r->words);
        uint64_t taken = r->excluded[i * r->words + w];
        for (uint32_t row = 0; row < r->depth; row++)
            taken |= r->below[(i * r->depth + row) * r->words + w];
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

void replay_step(replay *r)
{
    begin_columns(r);
    for (size_t i = 0; i < r->begun; i++) {
        replayed_column *column = &r->columns[i];
        uint64_t *excluded = r->excluded + i * r->words;
        gather_moves_below(r, i);
        if (column->ended) continue;
        column->gap = least_free_gap(r, i);
        /* A gap of 0 is the P-position (b, b, L). Every later position of the column can move to
         * it in row 1, so the column ends. */
        if (column->gap > 0) {
            add_gap(excluded, column->gap);
            lower_gaps(excluded, r->words);
        } else {
            column->ended = true;
            column->last_b = r->b;
            memset(excluded, 0, r->words * sizeof *excluded);
        }
    }
    r->b++;
}
