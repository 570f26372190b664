#include "solver/moves/winning_moves.h"

#include "common/system/progress.h"
#include "solver/grundy/grundy.h"
#include "solver/sieve/sieve.h"

#include <stdlib.h>
#include <string.h>

/* Those that are not empty. */
static uint32_t rows_in_use(const position *p)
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
    progress shown;
} move_search;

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
    const move_search *s = context;
    winning_moves *layer = state;
    for (size_t i = 0; i < positions->count; i++) {
        const square move = move_to(&s->from, positions, i);
        if (move.row) layer->moves[layer->count++] = (long_square){move.row, move.column};
    }
    return true;
}

static bool keep_moves(void *context, void *state, uint32_t a, error *err)
{
    (void)err;
    move_search *s = context;
    const winning_moves *layer = state;
    for (size_t i = 0; i < layer->count; i++)
        s->found->moves[s->found->count++] = layer->moves[i];
    progress_update(&s->shown, (range){1, s->from.length[0]}, a, sieve_growth(s->from.rows));
    return true;
}

static int by_row(const void *x, const void *y)
{
    return (int)((const long_square *)x)->row - (int)((const long_square *)y)->row;
}

static bool is_tall(const position *p)
{
    return p->length[0] < rows_in_use(p);
}

/* Without its empty rows, and turned so that it has the fewest. */
static position laid_flat(const position *p)
{
    position flat = is_tall(p) ? transposed(p) : *p;
    flat.rows = rows_in_use(&flat);
    return flat;
}

/* Takes moves of laid_flat(p) to those of p, in order. */
static void turn_back(const position *p, winning_moves *found)
{
    for (size_t i = 0; is_tall(p) && i < found->count; i++)
        found->moves[i] = (long_square){found->moves[i].column, found->moves[i].row};
    qsort(found->moves, found->count, sizeof(long_square), by_row);
}

static sieve_options board_for(const position *flat, const solving_options *options)
{
    return (sieve_options){.rows = flat->rows,
                           .n = flat->length[0],
                           .threads = options->threads,
                           .longest_b = flat->length[1]};
}

bool moves_can_be_solved(const position *p, const solving_options *options)
{
    const position flat = laid_flat(p);
    const sieve_options needed = board_for(&flat, options);
    error why_not;
    return sieve_check(&needed, &why_not);
}

bool moves_by_solving(const position *p, const solving_options *options, winning_moves *found,
                      error *err)
{
    move_search s = {laid_flat(p), found, progress_start(options->terminal)};
    const sieve_options needed = board_for(&s.from, options);
    const consumer to = {&s, sizeof(winning_moves), find_moves, keep_moves, NULL};
    found->count = 0;
    if (!sieve_check_for(&needed, &to, err)) return false;
    console_announce(options->terminal, "solving this position", sieve_core_seconds(&needed, 0),
                     options->threads);
    const bool ok = sieve_run(&needed, &to, err);
    progress_hide(&s.shown);
    if (!ok) return false;
    turn_back(p, found);
    return true;
}

typedef struct {
    position from;
    uint32_t value, own_value;
    square in_row[MAX_ROWS];
} value_search;

static void find_value(void *context, const position *first, const uint32_t *values, uint32_t count)
{
    value_search *s = context;
    const size_t upper_rows = MAX(first->rows - 1, 1);
    if (memcmp(first->length, s->from.length, upper_rows * sizeof *first->length) == 0)
        s->own_value = values[count - 1];
    for (uint32_t i = 0; i < count; i++) {
        if (values[i] != s->value) continue;
        position to = *first;
        to.length[to.rows - 1] += i;
        chunk one = {.rows = to.rows, .count = 1};
        for (uint32_t r = 0; r < MAX_ROWS; r++)
            one.length[r] = &to.length[r];
        const square move = move_to(&s->from, &one, 0);
        if (move.row) s->in_row[move.row - 1] = move;
    }
}

bool moves_to_value(const position *p, uint32_t value, const solving_options *options,
                    winning_moves *found, error *err)
{
    value_search s = {laid_flat(p), value};
    const grundy_options how = {s.from, options->threads, options->kernel, options->terminal};
    if (!grundy_run(&how, &(grundy_watcher){&s, find_value}, err)) return false;
    *found = (winning_moves){.own_value = s.own_value};
    for (const square *move = s.in_row; move < s.in_row + s.from.rows; move++)
        if (move->row) found->moves[found->count++] = (long_square){move->row, move->column};
    turn_back(p, found);
    return true;
}

bool grundy_value_of(const position *p, const solving_options *options, uint32_t *value, error *err)
{
    winning_moves none; /* since no position has so large a value */
    if (!moves_to_value(p, UINT32_MAX, options, &none, err)) return false;
    *value = none.own_value;
    return true;
}

bool moves_by_table(const position *p, table *t, winning_moves *found, error *err)
{
    if (rows_in_use(p) > t->file.rows || p->length[0] > t->n)
        return FAIL_SHORT(err, "%s has %u rows up to a = %u, which is not enough for %s",
                          t->file.name, t->file.rows, t->n, position_to_text(p).text);
    position padded = *p;
    padded.rows = t->file.rows;
    found->count = 0;
    for (square move = {0}; rules_next_move(&padded, &move);) {
        const position after = rules_play(&padded, move);
        bool wins;
        if (!table_contains(t, &after, &wins, err)) return false;
        if (!wins) continue;
        found->moves[found->count++] = (long_square){move.row, move.column};
        move.column = padded.length[move.row - 1];
    }
    return true;
}
