/* The winning moves and the Grundy value of one position. */
#ifndef SOLVER_MOVES_WINNING_MOVES_H
#define SOLVER_MOVES_WINNING_MOVES_H

#include "common/system/progress.h"
#include "solver/moves/long_position.h"
#include "solver/table/reader.h"

#include <stdio.h>

typedef struct {
    uint32_t threads;        /* 0 for one on each core */
    const char *kernel;      /* for Grundy values; NULL for the fastest */
    const console *terminal; /* for progress; may be NULL */
} solving_options;

/* Two moves in one row would lead to two P-positions one move apart, so a row has at most one. */
typedef struct {
    size_t count;
    long_square moves[MAX_ROWS];
    uint32_t own_value; /* set by moves_to_value alone */
} winning_moves;

/* Solves no more than is needed: the position or its transpose, and only up to its second row. */
bool moves_by_solving(const position *p, const solving_options *options, winning_moves *found,
                      error *err);

/* Whether the sieve has the memory for that. */
bool moves_can_be_solved(const position *p, const solving_options *options);

/* The moves to positions of that Grundy value, of which a row likewise has at most one. */
bool moves_to_value(const position *p, uint32_t value, const solving_options *options,
                    winning_moves *found, error *err);

bool grundy_value_of(const position *p, const solving_options *options, uint32_t *value,
                     error *err);

/* Fails with ERROR_TOO_LITTLE_DATA if the position does not fit in the table's board. */
bool moves_by_table(const position *p, table *t, winning_moves *found, error *err);

#endif
