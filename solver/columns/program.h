/* A *column* is the positions that share every row below the second: its *lower* rows. The columns
 * under study are a shape of those rows.
 *
 * This is one step of b, as a list of instructions over sets of gaps. (A position's *gap* is a -
 * b.)
 *
 * A move in a lower row keeps a and b, so it keeps the gap. For each lower row, a column therefore
 * needs the set of the gaps that the columns reached by a move in that row have at this b. Columns
 * that differ only in that row form a chain, and in lexicographic order each one's set is that of
 * the one before, with one gap more. So a chain shares one *slot*. It starts where the row is as
 * short as the next, and a move there cuts the rows below too: so it starts as a copy of the slot
 * of the chain with those rows cut. */
#ifndef SOLVER_COLUMNS_PROGRAM_H
#define SOLVER_COLUMNS_PROGRAM_H

#include "solver/rules/shape.h"

enum { MOST_LOWER_ROWS = 6 };

enum { COPY_SLOT = INT32_MAX, EMPTY_SLOT = 0 };

typedef struct {
    /* The column that takes its least free gap, and adds it to its slot for each row. Or COPY_SLOT,
     * to copy slots[1] to slots[0]. */
    uint32_t column;
    uint32_t slots[MOST_LOWER_ROWS];
} instruction;

typedef struct {
    size_t count, capacity;
    instruction *items;
    size_t slot_count;
} column_program;

/* Has the columns in order. Clear it even after a failure. */
bool program_init(column_program *p, const shape *s, error *err);
void program_clear(column_program *p);

#endif
