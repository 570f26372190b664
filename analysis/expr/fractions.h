/* Carrying denominators through an expression, for the operations' rows. */
#ifndef ANALYSIS_EXPR_FRACTIONS_H
#define ANALYSIS_EXPR_FRACTIONS_H

#include "analysis/expr/evaluate.h"

/* For each case, a multiple of the denominator of the node's value; or 0 if no small one is known;
 * or NaN if only exact arithmetic can tell. A product of these keeps that meaning. */
void denominators_of(evaluation on, const node *n, double *d);

/* The sizes of the numerators that go with those, with the same meaning of 0 and NaN. */
void numerators_of(evaluation on, const node *n, double *restrict sizes);

void denominators_fill(double *d, size_t count, double value);

#endif
