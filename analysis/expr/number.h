/* A number as a table has it, which is exactly: 0.1 is a tenth, and a whole number may have any
 * length. */
#ifndef ANALYSIS_EXPR_NUMBER_H
#define ANALYSIS_EXPR_NUMBER_H

#include <stdbool.h>

/* Every whole number below this is a double. */
#define EXACT_BELOW 0x1p53

/* The parts of a fraction stay below this, so that rounding cannot blur which fraction it is. */
#define FRACTIONS_BELOW 0x1p50

typedef struct {
    double value; /* the nearest double, or NaN if the number is missing */
    /* Most numbers are rint(value * denominator) / denominator, with both parts whole and below
     * FRACTIONS_BELOW. The others have the denominator 0, and `digits`. */
    double denominator;
    const char *digits; /* a decimal, such as "-1.25e-30" */
} expr_number;

#endif
