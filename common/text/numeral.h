/* A lone number as it is pasted from a paper or a computer algebra system. */
#ifndef COMMON_TEXT_NUMERAL_H
#define COMMON_TEXT_NUMERAL_H

#include "common/text/signs.h"

/* Respells it as strtod reads it: "−5×10⁻⁴", "-5*^-4" and "-5 E-4" become "-5e-4". What is no
 * number stays no number. False if it grows too long. */
bool numeral_respell(const char *text, respelt *into);

/* The same for a number that may say how precise it is, as 1.732?, 1.732`4, 1.732(3), 1.732... and
 * 1.732 ± 0.003 do. The mark is taken out. `uncertainty` is NaN if only the digits tell. */
bool numeral_respell_marked(const char *text, respelt *into, double *uncertainty);

/* Of a respelt number: its digits from the first that is not 0, and the worth of 1 in the last. */
size_t numeral_significant_digits(const char *plain);
double numeral_last_unit(const char *plain);

#endif
