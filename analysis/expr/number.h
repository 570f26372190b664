/* A number as a table has it, which is exactly: 0.1 is a tenth, and a whole number may have any
 * length. */
#ifndef ANALYSIS_EXPR_NUMBER_H
#define ANALYSIS_EXPR_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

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

/* So that a few characters cannot stand for a number that fills the memory. */
enum { NUMBER_MOST_EXPONENT = 9999 };

/* Reads a plain decimal, such as "-2", "+.5" or "1.25E-30", which must be all of `text`. False for
 * anything else, and for an exponent beyond NUMBER_MOST_EXPONENT. `digits` may point into `text`.
 * A number beyond the range of a double stays exact, and its `value` is infinite or 0. */
bool expr_number_read(const char *text, expr_number *n);

/* Its size must be below FRACTIONS_BELOW. A condition is the whole number 0 or 1. */
expr_number expr_number_whole(int64_t value);

expr_number expr_number_missing(void);

/* By its exact value, so "2.0" and "1e30" are whole. A missing number is not. */
bool expr_number_is_whole(const expr_number *n);

#endif
