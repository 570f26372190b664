/* The rules of Chomp, and nothing else. The sieve does not use this file, so whatever is built on
 * it alone can check the sieve. */
#ifndef SOLVER_RULES_RULES_H
#define SOLVER_RULES_RULES_H

#include "solver/stream/stream.h"

/* Row lengths that never increase. Those past `rows` are 0. */
typedef struct {
    uint32_t rows;
    uint32_t length[MAX_ROWS];
} position;

/* Counted from 1, with the poison at (1, 1). */
typedef struct {
    uint32_t row, column;
} square;

/* Steps through the moves that leave the poison, starting from the square {0, 0}. */
bool rules_next_move(const position *p, square *move);

position rules_play(const position *p, square move);

/* Steps through the positions that share `p`'s first `fixed` rows (at least one), in
 * lexicographic order. */
bool rules_next_position(position *p, uint32_t fixed);

/* How many positions have `rows` rows and a <= n, the empty one included. */
double rules_count_positions(uint32_t rows, uint32_t n);

/* Numbers the positions with a <= n from 0, in lexicographic order. */
typedef struct {
    uint32_t rows, n;
    size_t *terms;
} position_ranks;

bool position_ranks_init(position_ranks *ranks, uint32_t rows, uint32_t n, error *err);
void position_ranks_clear(position_ranks *ranks);

/* The ways to fill the rows from `row` down, with that one shorter than `length`. */
static inline size_t position_rank_term(const position_ranks *ranks, uint32_t row, uint32_t length)
{
    return ranks->terms[(size_t)row * (ranks->n + 1) + length];
}

static inline size_t position_rank(const position_ranks *ranks, const uint32_t *lengths)
{
    size_t rank = 0;
    for (uint32_t r = 0; r < ranks->rows; r++)
        rank += position_rank_term(ranks, r, lengths[r]);
    return rank;
}

/* Lexicographic order, like strcmp. */
int position_compare(const position *p, const position *q);

position position_at(const chunk *positions, size_t i);

/* By bisection, among positions of its own layer. */
bool position_is_among(const position *p, const chunk *sorted);

typedef struct {
    char text[MAX_ROWS * 12 + 4];
} position_text;

/* As "(3, 2, 0, 0)". */
position_text position_to_text(const position *p);

#endif
