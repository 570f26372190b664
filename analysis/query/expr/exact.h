/* The slow evaluator, which defines what an expression means. */
#ifndef ANALYSIS_QUERY_EXPR_EXACT_H
#define ANALYSIS_QUERY_EXPR_EXACT_H

#include "analysis/query/expr/node.h"

/* The value of `n` for one case, from exact arithmetic. */
bool exact_evaluate(const expr *e, const node *n, const expr_block *cases, size_t i, ball *value,
                    error *err);

#endif
