/* The autocorrelation of a stream, and of its first differences, in memory that depends only on
 * the longest lag. Pieces of a stream can be summed apart and then joined. */
#ifndef ANALYSIS_STATS_AUTOCORRELATION_H
#define ANALYSIS_STATS_AUTOCORRELATION_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

/* Values are stored less `origin`, the first of them, so that a large mean costs no precision. */
typedef struct {
    size_t lags; /* that are summed, from 0 */
    uint64_t count;
    double origin, sum;
    double *products; /* [k]: the sum of x[i] * x[i + k] */
    double *head;     /* the first values */
    double *tail;     /* the last values, latest first, and zeros where there are none */
} lag_sums;

bool lag_sums_init(lag_sums *s, uint32_t max_lag, error *err);
void lag_sums_clear(lag_sums *s);
void lag_sums_add(lag_sums *s, const double *values, size_t count);

/* Appends the stream `next`, which has the same longest lag. */
void lag_sums_join(lag_sums *s, const lag_sums *next);

/* With the mean removed, and divided by the sum at lag 0. NaN for a constant stream, or for one
 * that is not longer than the lag by two. */
double autocorrelation(const lag_sums *s, uint32_t lag);
double autocorrelation_of_differences(const lag_sums *s, uint32_t lag);

/* The place, from 1 for the highest, of r(lag) among the lags within `reach` of it. */
typedef double lag_function(const lag_sums *s, uint32_t lag);
uint32_t lag_rank(const lag_sums *s, lag_function *r, uint32_t lag, uint32_t reach);

#endif
