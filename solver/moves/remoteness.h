/* The *remoteness* of a position is the length of the game when the winner hurries and the loser
 * delays. It is 0 for (1), and is even for just the P-positions. One search over a shape finds it,
 * and with it the number of winning moves. */
#ifndef SOLVER_MOVES_REMOTENESS_H
#define SOLVER_MOVES_REMOTENESS_H

#include "common/system/memory.h"
#include "common/system/progress.h"
#include "solver/rules/shape.h"

enum { REMOTENESS_MOST_SQUARES = INT16_MAX };

typedef struct {
    position bound;   /* every position that fits within this one is searched */
    uint32_t first_a; /* and the layers from this one on are kept */
    bool keeps_remoteness, keeps_winning_moves;
    const console *terminal; /* for progress; may be NULL */
} remoteness_options;

typedef struct {
    shape within;
    uint32_t first_a;
    size_t first_rank;
    pages remoteness, winning_moves; /* two bytes and one for each position, if they are kept */
} remoteness_table;

/* In core seconds. Infinite for a bound of too many squares. */
double remoteness_seconds(const position *bound);

/* Refuses what cannot fit, with the longest first row that can. */
bool remoteness_check(const remoteness_options *options, error *err);

/* Clear it even after a failure. */
bool remoteness_table_init(remoteness_table *t, const remoteness_options *options, error *err);
void remoteness_table_clear(remoteness_table *t);

/* Whether the layer of a position is kept. */
bool remoteness_table_has(const remoteness_table *t, const position *p);

/* The position must be within the bound, and in a kept layer. */
uint32_t remoteness_of(const remoteness_table *t, const position *p);
uint32_t winning_moves_of(const remoteness_table *t, const position *p);

#endif
