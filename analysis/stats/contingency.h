/* Pearson's test of whether a yes-or-no outcome depends on a category. */
#ifndef ANALYSIS_STATS_CONTINGENCY_H
#define ANALYSIS_STATS_CONTINGENCY_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    double total, yes;
} outcomes;

/* With one category or one outcome there is no test: `freedom` is 0, and the rest NaN. */
typedef struct {
    double statistic, log10_p, cramers_v;
    uint32_t freedom;
} chi_squared;

/* Empty categories are dropped. */
chi_squared chi_squared_test(const outcomes *categories, size_t count);

/* The logarithm of the upper tail, also far beyond where the tail itself underflows. */
double chi_squared_log10_p(double statistic, double freedom);

#endif
