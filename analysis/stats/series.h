/* Points (x, y), in the order in which they were observed. */
#ifndef ANALYSIS_STATS_SERIES_H
#define ANALYSIS_STATS_SERIES_H

#include "common/error.h"

#include <stddef.h>

/* Zero-initialise. */
typedef struct {
    size_t count, x_capacity, y_capacity;
    double *x, *y;
} series;

bool series_append(series *s, double x, double y, error *err);
void series_clear(series *s);

/* A view, not to be cleared, of the points with first <= x <= last. x must be increasing. */
series series_between(const series *s, double first, double last);

#endif
