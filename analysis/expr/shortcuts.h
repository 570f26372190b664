/* What the form of an expression tells without evaluating it in every case. */
#ifndef ANALYSIS_EXPR_SHORTCUTS_H
#define ANALYSIS_EXPR_SHORTCUTS_H

#include "analysis/expr/expr.h"

/* Whether it has one value throughout any block, as `a % 2` and `high` do. */
bool expr_is_steady(const expr *e);

/* Whether it is a length over a, such as d/a, and so lies between 0 and 1. */
bool expr_is_scaled_length(const expr *e);

/* True only if it has a value in every case, and evaluating it cannot fail. */
bool expr_is_total(const expr *e);

/* Whether the condition is plainly false wherever that column of the block is false. */
bool expr_requires_column(const expr *condition, size_t column);

typedef enum { FAILS_THROUGHOUT, HOLDS_THROUGHOUT, MAY_VARY } block_truth;

/* What the steady parts of a condition settle for a whole block, which is not empty. For example,
 * `a >= 100 and d > 0` fails throughout the layer 99. It costs about as much as one case. */
block_truth expr_truth_in_block(const expr *condition, const expr_block *cases);

/* What there is to evaluate a condition with: a alone, the names of the layers too, or also the
 * look-ups of positions and the aggregates, as there are only during a pass. */
typedef enum { KNOWS_A, KNOWS_SUMMARY, KNOWS_EVERYTHING } layer_knowledge;

/* True only if expr_truth_in_block would say FAILS_THROUGHOUT of every block of layer a. */
bool expr_rules_out_layer(const expr *condition, const expr_world *world, uint32_t a,
                          layer_knowledge known);

/* The `value` of expr_evaluate_fractions alone: a fraction is rounded just once. For a quotient of
 * whole numbers, this costs no more than expr_evaluate. */
bool expr_evaluate_nearest(const expr *e, const expr_block *cases, double *values, error *err);

#endif
