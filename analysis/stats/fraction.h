/* Fractions whose parts fit in doubles. */
#ifndef ANALYSIS_STATS_FRACTION_H
#define ANALYSIS_STATS_FRACTION_H

#include "common/error.h"

#include <gmp.h>
#include <stddef.h>
#include <stdint.h>

/* `value` is numerator/denominator, rounded once, and those are whole numbers below 2^50. With a
 * denominator of 0 there is only the value, which may be inexact. */
typedef struct {
    double value, numerator, denominator;
} fraction;

/* Several, as columns. */
typedef struct {
    size_t count;
    const double *value, *numerator, *denominator;
} fraction_run;

static inline fraction fraction_at(fraction_run run, size_t i)
{
    return (fraction){run.value[i], run.numerator[i], run.denominator[i]};
}

static inline fraction_run fraction_run_part(fraction_run run, size_t first, size_t end)
{
    return (fraction_run){end - first, run.value + first, run.numerator + first,
                          run.denominator + first};
}

bool fractions_are_exact(fraction_run run);

/* How many of the first values are so. */
size_t values_strictly_between(const double *values, size_t count, double low, double high);
size_t values_equal_to(const double *values, size_t count, double value);

/* `into` is initialised. */
void fraction_to_mpq(const fraction *f, mpq_t into);

/* Like strcmp, for two whose values are equal. */
int fraction_break_tie(const fraction *x, const fraction *y);

/* Rounding keeps the order, so only equal values need a closer look. */
static inline int fraction_compare(const fraction *x, const fraction *y)
{
    if (x->value != y->value) return x->value < y->value ? -1 : 1;
    if (x->denominator == y->denominator) return 0;
    return fraction_break_tie(x, y);
}

#endif
