#include "analysis/game/winning_moves.h"

#include <stdlib.h>

uint32_t rows_in_use(const position *p)
{
    uint32_t rows = p->rows;
    while (p->length[rows - 1] == 0)
        rows--;
    return rows;
}

static position transposed(const position *p)
{
    position flipped = {.rows = p->length[0]};
    for (uint32_t r = 0; r < p->rows; r++)
        for (uint32_t c = 0; c < p->length[r]; c++)
            flipped.length[c]++;
    return flipped;
}

typedef struct {
    position from;
    winning_moves *found;
} search;

/* The move from `p` to the i-th position, or one in row 0 if there is none. */
static square move_to(const position *p, const chunk *positions, size_t i)
{
    uint32_t r = 0;
    while (r < p->rows && positions->length[r][i] == p->length[r])
        r++;
    if (r == p->rows || positions->length[r][i] > p->length[r]) return (square){0};
    const square move = {r + 1, positions->length[r][i] + 1};
    while (++r < p->rows)
        if (positions->length[r][i] != MIN(p->length[r], move.column - 1)) return (square){0};
    return move;
}

static bool find_moves(const void *context, void *state, const chunk *positions, error *err)
{
    (void)err;
    const search *s = context;
    winning_moves *layer = state;
    for (size_t i = 0; i < positions->count; i++) {
        const square move = move_to(&s->from, positions, i);
        if (move.row) layer->moves[layer->count++] = move;
    }
    return true;
}

static bool keep_moves(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    (void)err;
    winning_moves *all = ((search *)context)->found;
    const winning_moves *layer = state;
    for (size_t i = 0; i < layer->count; i++)
        all->moves[all->count++] = layer->moves[i];
    return true;
}

static int by_row(const void *x, const void *y)
{
    return (int)((const square *)x)->row - (int)((const square *)y)->row;
}

bool moves_by_solving(const position *p, const source_options *options, winning_moves *found,
                      error *err)
{
    search s = {*p, found};
    s.from.rows = rows_in_use(p);
    const bool flip = p->length[0] < s.from.rows;
    if (flip) s.from = transposed(p);
    source_options needed = *options;
    needed.solve.rows = s.from.rows;
    needed.solve.n = s.from.length[0];
    needed.solve.longest_b = s.from.length[1];
    source solver;
    const consumer to = {&s, sizeof(winning_moves), find_moves, keep_moves, NULL};
    found->count = 0;
    const bool ok = source_open(&solver, &needed, err) && source_scan(&solver, solver.n, &to, err);
    source_close(&solver);
    if (!ok) return false;
    for (size_t i = 0; flip && i < found->count; i++)
        found->moves[i] = (square){found->moves[i].column, found->moves[i].row};
    qsort(found->moves, found->count, sizeof(square), by_row);
    return true;
}

bool moves_by_table(const position *p, table *t, winning_moves *found, error *err)
{
    if (rows_in_use(p) > t->file.rows || p->length[0] > t->n)
        return FAIL(err,
                    "%s has %u rows up to a = %u, which is not enough for %s; leave out --table to "
                    "solve it",
                    t->file.name, t->file.rows, t->n, position_to_text(p).text);
    position padded = *p;
    padded.rows = t->file.rows;
    found->count = 0;
    for (square move = {0}; rules_next_move(&padded, &move);) {
        const position after = rules_play(&padded, move);
        bool wins;
        if (!table_contains(t, &after, &wins, err)) return false;
        if (!wins) continue;
        found->moves[found->count++] = move;
        move.column = padded.length[move.row - 1];
    }
    return true;
}
