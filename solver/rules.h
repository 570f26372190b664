/* The rules of Chomp, and nothing else. The sieve does not use this file, so whatever is built on
 * it alone can check the sieve. */
#ifndef SOLVER_RULES_H
#define SOLVER_RULES_H

#include "solver/stream.h"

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

/* Lexicographic order, like strcmp. */
int position_compare(const position *p, const position *q);

position position_at(const chunk *positions, size_t i);

typedef struct {
    char text[MAX_ROWS * 12 + 4];
} position_text;

/* As "(3, 2, 0, 0)". */
position_text position_to_text(const position *p);

#endif
