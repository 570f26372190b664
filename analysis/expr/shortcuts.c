#include "analysis/expr/shortcuts.h"

#include "analysis/expr/evaluate.h"
#include "common/text/items.h"
#include "common/vectors.h"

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

static bool is_never_zero(const node *n)
{
    return n->constant ? n->value.mid != 0 : n->kind == NODE_VARIABLE && n->variable->is_layer;
}

/* An operation that is not named here is taken not to be total, which only costs time. */
static bool is_total(const node *n)
{
    if (!(n->bound < EXACT_BELOW)) return false;
    if (n->constant) return n->denominator > 0 && !isnan(n->value.mid);
    if (n->kind == NODE_VARIABLE)
        return n->variable->kind == NAME_COLUMN && !n->variable->may_be_missing;
    if (n->kind != NODE_OPERATION) return false;
    for (size_t i = 0; i < node_operand_count(n); i++)
        if (!is_total(node_operand(n, i))) return false;
    const char *name = n->op->spelling.name;
    if (word_is_listed(name, "/ mod")) return is_never_zero(n->y);
    return word_is_listed(name, "+ - * abs min max floor ceil < <= == != not and or if");
}

bool expr_is_total(const expr *e)
{
    return is_total(e->root);
}

static bool requires_column(const node *n, size_t column)
{
    if (is_operation(n, "and"))
        return requires_column(n->x, column) || requires_column(n->y, column);
    return n->kind == NODE_VARIABLE && n->variable->kind == NAME_COLUMN &&
           n->variable->index == column;
}

bool expr_requires_column(const expr *condition, size_t column)
{
    return requires_column(condition->root, column);
}

/* For a steady node. */
static bool can_evaluate(const node *n, layer_knowledge known)
{
    if (n->constant || known == KNOWS_EVERYTHING) return true;
    if (n->kind == NODE_AGGREGATE) return false;
    const expr_variable *v = n->variable;
    if (v && !v->is_layer && !(v->kind == NAME_OF_LAYER && known == KNOWS_SUMMARY)) return false;
    for (size_t i = 0; i < node_operand_count(n); i++)
        if (!can_evaluate(node_operand(n, i), known)) return false;
    return true;
}

/* A tie, or a missing value, is left to the evaluators. */
static block_truth truth_of_steady(evaluation first_case, const node *n)
{
    VECTOR_ALIGNED balls z;
    double doubt = 0;
    evaluate_node(first_case, n, &z, &doubt);
    if (doubt > 0 || isnan(z.mid[0])) return MAY_VARY;
    return z.mid[0] == 1 ? HOLDS_THROUGHOUT : FAILS_THROUGHOUT;
}

static block_truth opposite(block_truth truth)
{
    if (truth == MAY_VARY) return MAY_VARY;
    return truth == HOLDS_THROUGHOUT ? FAILS_THROUGHOUT : HOLDS_THROUGHOUT;
}

/* The connectives are taken apart even where they are steady. So whatever is settled with little
 * knowledge is settled in the same way with more. */
static block_truth truth_of(evaluation first_case, const node *n, layer_knowledge known)
{
    if (is_operation(n, "not")) return opposite(truth_of(first_case, n->x, known));
    const bool is_and = is_operation(n, "and");
    if (!is_and && !is_operation(n, "or"))
        return n->steady && can_evaluate(n, known) ? truth_of_steady(first_case, n) : MAY_VARY;
    const block_truth decisive = is_and ? FAILS_THROUGHOUT : HOLDS_THROUGHOUT;
    const block_truth x = truth_of(first_case, n->x, known);
    if (x == decisive) return x;
    const block_truth y = truth_of(first_case, n->y, known);
    return y == decisive || y == x ? y : MAY_VARY;
}

block_truth expr_truth_in_block(const expr *condition, const expr_block *cases)
{
    return truth_of((evaluation){condition, cases, 1}, condition->root, KNOWS_EVERYTHING);
}

bool expr_rules_out_layer(const expr *condition, const expr_world *world, uint32_t a,
                          layer_knowledge known)
{
    const expr_block layer = {.count = 1, .columns = {&a}, .a = a, .world = world};
    return truth_of((evaluation){condition, &layer, 1}, condition->root, known) == FAILS_THROUGHOUT;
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
