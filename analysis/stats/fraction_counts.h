/* Counts of fractions that share a denominator and lie close together, in a plain array. Within one
 * layer that is so of d/a and of most whole numbers, and it saves a hash look-up for each. */
#ifndef ANALYSIS_STATS_FRACTION_COUNTS_H
#define ANALYSIS_STATS_FRACTION_COUNTS_H

#include "analysis/stats/fraction.h"

/* Zero-initialise. The first exact fraction sets the denominator. */
typedef struct {
    double denominator;
    int64_t first; /* the numerator that counts[0] is for */
    size_t size;
    uint32_t *counts;
} fraction_counts;

/* Counts the fractions up to the first that does not fit, and returns how many that is. Which fit
 * depends only on those before. */
size_t fraction_counts_add(fraction_counts *c, fraction_run run);

fraction fraction_counts_at(const fraction_counts *c, size_t i);
void fraction_counts_clear(fraction_counts *c);

#endif
