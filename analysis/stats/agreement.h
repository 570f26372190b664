/* A check of window_mean's intervals on the data themselves. If the intervals are honest, and the
 * series does not drift, the means of two disjoint windows agree about as often as the confidence
 * level says. Two means *agree* if the interval for their difference holds 0. */
#ifndef ANALYSIS_STATS_AGREEMENT_H
#define ANALYSIS_STATS_AGREEMENT_H

#include "analysis/stats/slow_noise.h"

enum { AGREEMENT_MOST_WINDOWS = 8 };

/* Zero-initialise. */
typedef struct {
    size_t pairs, agreeing;
} agreement;

/* What is cut into windows: all but the first third of the axis, where drift is strongest. */
real_range agreement_span(const series_axis *axis);

/* Adds every pair of so many equal windows. A window with too few points is left out. */
bool agreement_add(agreement *sum, const series *points, uint32_t windows, double level,
                   error *err);

#endif
