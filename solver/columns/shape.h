/* A *column* is the positions that share every row below the second: its *lower* rows. A *shape* is
 * all the columns whose lower rows fit within some bound. No move leaves it. */
#ifndef SOLVER_COLUMNS_SHAPE_H
#define SOLVER_COLUMNS_SHAPE_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MOST_LOWER_ROWS = 6, MOST_THIRD_ROW = 20000, MOST_SHAPE_COLUMNS = 2000000 };

/* Lengths that never increase, from the third row down. Those past the shape's rows are 0. */
typedef struct {
    uint32_t length[MOST_LOWER_ROWS];
} lower_rows;

typedef struct {
    uint32_t rows; /* of the lower ones */
    lower_rows bound;
    size_t count;
    size_t *ways; /* to fill the rows from r down, with that one shorter than some length */
} column_shape;

/* How many columns it would have. */
double shape_count(uint32_t rows, const lower_rows *bound);

/* Refuses one past the limits above. Clear it even after a failure. */
bool shape_init(column_shape *s, uint32_t rows, const lower_rows *bound, error *err);
void shape_clear(column_shape *s);

/* Numbers the ways to fill the rows from `first` down, in lexicographic order. With 0, the columns.
 */
size_t shape_rank(const column_shape *s, const lower_rows *lower, uint32_t first);
size_t shape_ways(const column_shape *s, uint32_t first);

/* Steps in that order, changing only the rows from `first` down. */
bool shape_next(const column_shape *s, lower_rows *lower, uint32_t first);

/* With no row from `first` down longer than `length`. */
lower_rows lower_rows_cut(lower_rows lower, uint32_t first, uint32_t length);

#endif
