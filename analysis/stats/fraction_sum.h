/* The exact sum of many fractions that have few denominators; and failing that, a close one. It
 * depends on the order of the terms alone, and not on how they are cut into runs. */
#ifndef ANALYSIS_STATS_FRACTION_SUM_H
#define ANALYSIS_STATS_FRACTION_SUM_H

#include "analysis/stats/fraction.h"
#include "common/containers/map.h"

/* Zero-initialise. */
typedef struct {
    map by_denominator;
    double rest, compensation; /* of the terms that are not in the map */
    double sizes;              /* the sum of their sizes, which bounds the error */
    bool has_rest;
} fraction_sum;

bool fraction_sum_add(fraction_sum *sum, fraction_run run, error *err);

/* Returns whether the total is exact. */
bool fraction_sum_total(const fraction_sum *sum, mpq_t total);

void fraction_sum_clear(fraction_sum *sum);

#endif
