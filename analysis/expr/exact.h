/* The slow evaluator, which defines what an expression means. */
#ifndef ANALYSIS_EXPR_EXACT_H
#define ANALYSIS_EXPR_EXACT_H

#include "analysis/expr/node.h"

typedef struct {
    ball value;
    missing_kind reason;
    double denominator; /* in lowest terms, if it is rational and that is small; otherwise 0 */
} exact_result;

/* The value of `n` for one case, from exact arithmetic. */
bool exact_evaluate(const expr *e, const node *n, const expr_block *cases, size_t i,
                    exact_result *result, error *err);

/* The same as a fraction, in `value`, which is initialised. `is_rational` says whether it is one.
 */
bool exact_rational(const expr *e, const node *n, const expr_block *cases, size_t i, mpq_t value,
                    bool *is_rational, error *err);

/* The same for any value: it is within `radius` of `value`, or missing if `radius` is NaN. */
bool exact_midpoint(const expr *e, const node *n, const expr_block *cases, size_t i, mpq_t value,
                    double *radius, error *err);

/* The nearest double, with the error of rounding to it. */
ball ball_of_rational(const mpq_t value);

/* Its denominator if that is below FRACTIONS_BELOW, and otherwise 0. */
double small_denominator(const mpq_t value);

#endif
