/* The fast evaluator's parts, for fractions.c and the operations. */
#ifndef ANALYSIS_EXPR_EVALUATE_H
#define ANALYSIS_EXPR_EVALUATE_H

#include "analysis/expr/operation.h"

struct balls {
    double mid[EXPR_BLOCK], radius[EXPR_BLOCK];
    int32_t reason[EXPR_BLOCK]; /* a missing_kind where mid is NaN, if the node `explains` */
};

/* Larger values are left to the exact evaluator, so that no product of two can overflow. */
#define FAST_LARGEST 1e150

/* Adds to the `doubts` of the cases whose balls cannot be trusted. */
void evaluate_node(evaluation on, const node *n, balls *z, double *doubts);

/* The same, and fills in `reason` even for a node that does not explain. */
void evaluate_with_reasons(evaluation on, const node *n, balls *z, double *doubts);

/* Evaluates the whole expression, and settles each doubt exactly. `counts` may be NULL. */
bool evaluate_root(const expr *e, const expr_block *cases, balls *z, truth_counts *counts,
                   error *err);

#endif
