/* Positions and squares whose rows may be longer than any that the sieve can solve. */
#ifndef SOLVER_MOVES_LONG_POSITION_H
#define SOLVER_MOVES_LONG_POSITION_H

#include "solver/rules/rules.h"

/* The lengths past `rows` are 0. */
typedef struct {
    uint32_t rows;
    uint64_t length[MAX_ROWS];
} long_position;

typedef struct {
    uint64_t row, column;
} long_square;

/* Fails if the lengths increase, or the poison is gone. */
bool long_position_check(const long_position *p, error *err);

/* For one whose first row is no longer than MAX_LENGTH. */
position position_of_long(const long_position *p);

#endif
