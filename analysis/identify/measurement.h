/* The value to identify, and how closely it is known. */
#ifndef ANALYSIS_IDENTIFY_MEASUREMENT_H
#define ANALYSIS_IDENTIFY_MEASUREMENT_H

#include "common/range.h"
#include "common/text/text.h"

#include <mpfr.h>

/* The bits hold 154 digits, which leaves room for cancellation in a form. */
enum { MOST_VALUE_DIGITS = 100, PRECISE_BITS = 512 };

/* A form fits if it is within this many uncertainties. */
#define FITS_WITHIN 2.0

typedef struct {
    double value, uncertainty;
    double low, high;     /* a form fits if it lies between these */
    double below, above;  /* the same less the value, for when doubles cannot tell the ends apart */
    const char *decimal;  /* the value as the user gave it, or NULL */
    bool by_digits;       /* a form fits only if rounding it, or cutting it short, gives those */
    bool beyond_doubles;  /* too closely known for a form's error to be taken in doubles */
    bool may_be_a_double; /* it has the 16 or 17 digits that programs print, right or not */
} measurement;

measurement measurement_of(double value, double uncertainty);

/* A decimal, with every digit and any mark of precision. `m` points into `decimal`. */
bool measurement_read(measurement *m, const char *decimal, optional_real uncertainty, error *err);

/* The same decimal, taken for the result of arithmetic in doubles. */
measurement measurement_as_double(const measurement *m);

void measurement_precise(const measurement *m, mpfr_t value);

/* x less the value. */
double measurement_miss(const measurement *m, const mpfr_t x);

/* Whether the number fits that has this value and misses by this much. */
bool measurement_admits(const measurement *m, double value, double miss);

#endif
