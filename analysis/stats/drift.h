/* An interval for the limit of a series that may approach it slowly.
 *
 * For each alpha of 1/2, 1 and 2, y = L + C * x^-alpha is a straight line, whose intercept gets an
 * interval that allows for slow waves. The data can seldom tell the exponents apart, so the result
 * is the least interval that holds all three. An approach slower than x^-1/2 is not covered. */
#ifndef ANALYSIS_STATS_DRIFT_H
#define ANALYSIS_STATS_DRIFT_H

#include "analysis/stats/slow_noise.h"

enum { DRIFT_EXPONENTS = 3 };

/* A multiple of x^-alpha at each point, for the k-th alpha. */
void drift_powers(const series *points, size_t k, double *powers);

/* The estimate is the interval's centre. Fails unless x is positive. */
bool drift_limit(const series *points, double level, estimate *limit, error *err);

#endif
