/* Points (x, y), in the order in which they were observed. */
#ifndef ANALYSIS_STATS_SERIES_H
#define ANALYSIS_STATS_SERIES_H

#include "common/error.h"

#include <math.h>
#include <stddef.h>

/* Zero-initialise. */
typedef struct {
    size_t count, x_capacity, y_capacity;
    double *x, *y;
} series;

bool series_append(series *s, double x, double y, error *err);
void series_clear(series *s);

/* Whether sums of the squares of such values neither overflow nor vanish. False for NaN. */
static inline bool value_is_squarable(double value, error *err)
{
    return (fabs(value) < 1e100 && (fabs(value) > 1e-100 || value == 0)) ||
           FAIL(err, "the value %g is outside 1e-100 to 1e100 in size; rescale the expression",
                value);
}

/* A view, not to be cleared, of the points with first <= x <= last. x must be increasing. */
series series_between(const series *s, double first, double last);

#endif
