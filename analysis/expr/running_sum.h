/* A sum whose value is stored after every term.
 *
 * It is as precise as its terms: exact for fractions, and to 512 bits for irrationals. But the
 * denominators may keep growing, as those of 1/1 + 1/2 + 1/3 + ... do, and all the partial sums
 * would then take memory as the square of their number. So from where the sums grow too long, or
 * from the first rough term, they are rough (stored.h). */
#ifndef ANALYSIS_EXPR_RUNNING_SUM_H
#define ANALYSIS_EXPR_RUNNING_SUM_H

#include "analysis/expr/real.h"
#include "analysis/expr/stored.h"

#include <mpfr.h>

/* The memory after which a running function stops keeping its longest values in full. */
enum { RUNNING_MOST_LONG_BYTES = 256 << 20 };

/* The sum is in the first of these forms that can hold it. */
typedef struct {
    enum { SUM_SMALL, SUM_LONG, SUM_ROUGH } form;
    double numerator, denominator; /* whole, and below FRACTIONS_BELOW */
    real precise;
    mpfr_t mid; /* with so many bits that rounding it costs nothing beside the terms' radii */
    double radius;
    double long_bytes; /* that the stored sums have taken */
} running_sum;

void running_sum_init(running_sum *sum);
void running_sum_clear(running_sum *sum);

/* `term` must not be missing. `total` gets the new sum, and is for stored_clear. */
bool running_sum_add(running_sum *sum, const stored_value *term, stored_value *total, error *err);

#endif
