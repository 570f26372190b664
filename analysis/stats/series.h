/* A series is values y against an axis x. It is all that an estimator is told of its data. */
#ifndef ANALYSIS_STATS_SERIES_H
#define ANALYSIS_STATS_SERIES_H

#include "analysis/stats/axis.h"
#include "common/error.h"

#include <math.h>
#include <stddef.h>

/* Zero-initialise, and set the axis. A mere list of points, such as slow_line takes, needs none.
 * Whatever takes a window needs the axis, and needs the points in order of x. */
typedef struct {
    size_t count, x_capacity, y_capacity;
    double *x, *y;
    series_axis axis;
} series;

bool series_append(series *s, double x, double y, error *err);
void series_clear(series *s);

/* Puts the points in order of x. Those with the same x keep their order. */
bool series_sort(series *s, error *err);
bool series_is_in_order(const series *s);

/* Whether sums of the squares of such values neither overflow nor vanish. False for NaN. */
static inline bool value_is_squarable(double value, error *err)
{
    return (fabs(value) < 1e100 && (fabs(value) > 1e-100 || value == 0)) ||
           FAIL(err, "the value %g is outside 1e-100 to 1e100 in size; rescale the expression",
                value);
}

/* A view, not to be cleared, of the points in a window. It keeps the whole axis. */
series series_within(const series *s, real_range window);

/* Fails unless every x is positive, as a power of x needs. */
bool series_is_right_of_zero(const series *s, error *err);

#endif
