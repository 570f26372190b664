/* The fast evaluator's short way, in 32-bit integers. It serves the commonest expressions: sums,
 * products and comparisons of columns and rational constants, such as a - b <= 1.3*c + 3. */
#ifndef ANALYSIS_EXPR_INTEGERS_H
#define ANALYSIS_EXPR_INTEGERS_H

#include "analysis/expr/operation.h"

/* The `scale` of a node whose other parts, and whose operands, are complete. */
int32_t integer_scale_of(const node *n);

/* Whether integers_evaluate can take the node. */
static inline bool has_integer_values(const node *n)
{
    return n->scale == 1 && !n->rounds && !n->constant;
}

/* Gives the exact values in the first `count` cases, none of which is missing. Adds them to the
 * `counts`, unless that is NULL. */
void integers_evaluate(const node *n, const expr_block *cases, size_t count, double *values,
                       truth_counts *counts);

#endif
