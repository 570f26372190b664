/* The sums of fractions and of their squares, over a common denominator, from which their variance
 * follows with no cancellation. They depend on the order of the terms alone. */
#ifndef ANALYSIS_STATS_SQUARE_SUM_H
#define ANALYSIS_STATS_SQUARE_SUM_H

#include "analysis/stats/fraction.h"

/* Zero-initialise. The numbers are initialised by the first term. */
typedef struct {
    uint64_t count;
    mpz_t denominator, terms, squares; /* the squares are over the denominator squared */
    /* A term that has no denominator, or that would make the common one too long, is replaced by
     * its double. This is the greatest size of such a term. */
    double largest_rounded;
} square_sum;

void square_sum_add(square_sum *sum, fraction_run run);

/* For a fraction of any length, if there is room for its denominator in the common one. */
bool square_sum_has_room(const square_sum *sum, const mpq_t term);
void square_sum_add_long(square_sum *sum, const mpq_t term);

/* With count - 1 for its divisor, so it needs two terms. `variance` is initialised. */
void square_sum_variance(const square_sum *sum, mpq_t variance);

void square_sum_clear(square_sum *sum);

#endif
