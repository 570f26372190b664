#include "analysis/expr/shortcuts.h"

#include "analysis/expr/evaluate.h"

#include <string.h>

static bool is_operation(const node *n, const char *name)
{
    return n->kind == NODE_OPERATION && strcmp(n->op->spelling.name, name) == 0;
}

bool expr_is_steady(const expr *e)
{
    return e->root->steady;
}

bool expr_is_scaled_length(const expr *e)
{
    const node *n = e->root;
    return is_operation(n, "/") && n->x->kind == NODE_VARIABLE && n->x->variable->is_length &&
           n->y->kind == NODE_VARIABLE && n->y->variable->is_layer;
}

/* A tie, or a missing value, is left to the evaluators. */
static block_truth truth_of_steady(evaluation first_case, const node *n)
{
    balls z;
    double doubt = 0;
    evaluate_node(first_case, n, &z, &doubt);
    if (doubt > 0 || isnan(z.mid[0])) return MAY_VARY;
    return z.mid[0] == 1 ? HOLDS_THROUGHOUT : FAILS_THROUGHOUT;
}

static block_truth truth_of(evaluation first_case, const node *n)
{
    if (n->steady) return truth_of_steady(first_case, n);
    const bool is_and = is_operation(n, "and");
    if (!is_and && !is_operation(n, "or")) return MAY_VARY;
    const block_truth decisive = is_and ? FAILS_THROUGHOUT : HOLDS_THROUGHOUT;
    const block_truth x = truth_of(first_case, n->x);
    if (x == decisive) return x;
    const block_truth y = truth_of(first_case, n->y);
    return y == decisive || y == x ? y : MAY_VARY;
}

block_truth expr_truth_in_block(const expr *condition, const expr_block *cases)
{
    return truth_of((evaluation){condition, cases, 1}, condition->root);
}

bool expr_evaluate_nearest(const expr *e, const expr_block *cases, double *values, error *err)
{
    const node *n = e->root;
    const bool rounds_once = !n->rounds || (is_operation(n, "/") && !n->x->rounds && !n->y->rounds);
    if (rounds_once) return expr_evaluate(e, cases, values, err);
    expr_fractions exact;
    if (!expr_evaluate_fractions(e, cases, &exact, NULL, err)) return false;
    memcpy(values, exact.value, cases->count * sizeof *values);
    return true;
}
