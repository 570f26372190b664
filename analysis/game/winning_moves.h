/* Whether one position is P or N, and its winning moves. */
#ifndef ANALYSIS_GAME_WINNING_MOVES_H
#define ANALYSIS_GAME_WINNING_MOVES_H

#include "analysis/source/source.h"

/* Like a square, for rows longer than any that the sieve can solve. */
typedef struct {
    uint64_t row, column;
} long_square;

/* Two moves in one row would lead to two P-positions one move apart, so a row has at most one. */
typedef struct {
    size_t count;
    long_square moves[MAX_ROWS];
    uint32_t own_value; /* set by moves_to_value alone */
} winning_moves;

/* Solves no more than is needed: the position or its transpose, and only up to its second row. */
bool moves_by_solving(const position *p, const source_options *options, winning_moves *found,
                      error *err);

/* Whether the sieve has the memory for that. */
bool moves_can_be_solved(const position *p, const source_options *options);

/* The moves to positions of that Grundy value, of which a row likewise has at most one. */
bool moves_to_value(const position *p, uint32_t value, const source_options *options,
                    winning_moves *found, error *err);

bool moves_by_table(const position *p, table *t, winning_moves *found, error *err);

#endif
