#include "solver/columns/shape.h"

#include "common/memory.h"

#include <math.h>
#include <stdlib.h>

double shape_count(uint32_t rows, const lower_rows *bound)
{
    double ways[MOST_LOWER_ROWS] = {0};
    if (bound->length[0] > MOST_THIRD_ROW) return INFINITY;
    for (uint32_t length = 0; length <= bound->length[0]; length++)
        for (uint32_t r = rows; r-- > 0;)
            if (length <= bound->length[r]) ways[r] += r + 1 < rows ? ways[r + 1] : 1;
    return ways[0];
}

static size_t *ways_of(const column_shape *s, uint32_t row)
{
    return s->ways + (size_t)row * (s->bound.length[0] + 2);
}

bool shape_init(column_shape *s, uint32_t rows, const lower_rows *bound, error *err)
{
    *s = (column_shape){rows, *bound};
    if (rows < 1 || rows > MOST_LOWER_ROWS)
        return FAIL(err, "columns are proved for 3 to %d rows", MOST_LOWER_ROWS + 2);
    if (bound->length[0] > MOST_THIRD_ROW)
        return FAIL(err, "columns are proved for a third row of up to %d", MOST_THIRD_ROW);
    const double count = shape_count(rows, bound);
    if (count > MOST_SHAPE_COLUMNS)
        return FAIL(err, "a third row of %u makes %.3g columns, and the limit is %d",
                    bound->length[0], count, MOST_SHAPE_COLUMNS);
    s->count = (size_t)count;
    s->ways = memory_array((size_t)rows * (bound->length[0] + 2), sizeof *s->ways, err);
    for (uint32_t r = rows; s->ways && r-- > 0;) {
        size_t *ways = ways_of(s, r);
        for (uint32_t length = 0; length <= bound->length[0]; length++) {
            const size_t below = r + 1 < rows ? ways_of(s, r + 1)[length + 1] : 1;
            ways[length + 1] = ways[length] + (length <= bound->length[r] ? below : 0);
        }
    }
    return s->ways != NULL;
}

void shape_clear(column_shape *s)
{
    free(s->ways);
    s->ways = NULL;
}

size_t shape_rank(const column_shape *s, const lower_rows *lower, uint32_t first)
{
    size_t rank = 0;
    for (uint32_t r = first; r < s->rows; r++)
        rank += ways_of(s, r)[lower->length[r]];
    return rank;
}

size_t shape_ways(const column_shape *s, uint32_t first)
{
    return first < s->rows ? ways_of(s, first)[s->bound.length[0] + 1] : 1;
}

bool shape_next(const column_shape *s, lower_rows *lower, uint32_t first)
{
    for (uint32_t r = s->rows; r-- > first;) {
        if (lower->length[r] == s->bound.length[r] ||
            (r > 0 && lower->length[r] == lower->length[r - 1]))
            continue;
        lower->length[r]++;
        *lower = lower_rows_cut(*lower, r + 1, 0);
        return true;
    }
    return false;
}

lower_rows lower_rows_cut(lower_rows lower, uint32_t first, uint32_t length)
{
    for (uint32_t r = first; r < MOST_LOWER_ROWS; r++)
        lower.length[r] = MIN(lower.length[r], length);
    return lower;
}
