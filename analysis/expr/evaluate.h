/* The fast evaluator's parts, for fractions.c. */
#ifndef ANALYSIS_EXPR_EVALUATE_H
#define ANALYSIS_EXPR_EVALUATE_H

#include "analysis/expr/node.h"

typedef struct {
    double mid[EXPR_BLOCK], radius[EXPR_BLOCK];
    int32_t reason[EXPR_BLOCK]; /* a missing_kind where mid is NaN, if the node `explains` */
} balls;

typedef struct {
    const expr *e;
    const expr_block *cases;
    size_t count; /* the first so many of them */
} evaluation;

/* Adds to the `doubts` of the cases whose balls cannot be trusted. */
void evaluate_node(evaluation on, const node *n, balls *z, double *doubts);

/* Evaluates the whole expression, and settles each doubt exactly. `counts` may be NULL. */
bool evaluate_root(const expr *e, const expr_block *cases, balls *z, truth_counts *counts,
                   error *err);

#endif
