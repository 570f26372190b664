/* Type inference, bounds and constant folding, for each node as the parser adds it. The operands
 * are complete by then, so nothing here recurses. */
#include "analysis/expr/fold.h"

#include "analysis/expr/exact.h"
#include "analysis/expr/integers.h"
#include "analysis/expr/operation.h"

/* What a node inherits from its operands, whatever it does with them. */
static void inherit(node *n)
{
    const bool is_variable = n->kind == NODE_VARIABLE;
    n->explains = n->kind == NODE_LOOK_UP || n->kind == NODE_AGGREGATE;
    n->constant = !is_variable && !n->explains;
    n->steady = !is_variable || n->variable->is_layer || n->variable->kind == NAME_OF_LAYER;
    n->depth = 1;
    n->cost = 1;
    for (size_t i = 0; i < node_operand_count(n); i++) {
        const node *operand = node_operand(n, i);
        n->constant = n->constant && operand->constant;
        n->steady = n->steady && operand->steady;
        n->explains = n->explains || operand->explains;
        n->depth = MAX(n->depth, operand->depth + 1);
        n->cost += operand->cost;
    }
}

static void infer_type_and_bound(node *n)
{
    switch (n->kind) {
    case NODE_LITERAL:
    case NODE_PI: break; /* folding finds them */
    case NODE_VARIABLE:
    case NODE_LOOK_UP:
        n->type = n->variable->type;
        n->bound = n->variable->bound;
        break;
    case NODE_AGGREGATE:
        n->type = n->aggregate->facts->type(n->aggregate->of->root->type);
        n->bound = n->aggregate->facts->bound(n->aggregate->of->root->bound);
        break;
    case NODE_OPERATION:
        n->type = n->op->type(n);
        n->bound = n->op->bound(n);
        break;
    }
}

static bool fold_constant(const expr *e, node *n, error *err)
{
    exact_result result;
    if (!exact_evaluate(e, n, NULL, 0, &result, err)) return false;
    n->value = result.value;
    n->denominator = result.denominator;
    n->bound = isnan(n->value.mid) ? 0 : fabs(n->value.mid) + n->value.radius;
    if (n->type == EXPR_NUMBER && n->value.radius == 0 && n->value.mid == floor(n->value.mid))
        n->type = EXPR_WHOLE;
    return true;
}

bool node_complete(const expr *e, node *n, error *err)
{
    inherit(n);
    if (n->depth > EXPR_DEEPEST || n->cost > MOST_NODES)
        return FAIL(err, "operations may be nested at most %d deep", EXPR_DEEPEST);
    infer_type_and_bound(n);
    if (n->constant && !fold_constant(e, n, err)) return false;
    if (isnan(n->bound)) n->bound = INFINITY; /* from 0 times infinity; fmax would pass over it */
    n->rounds = n->type == EXPR_NUMBER || n->bound >= EXACT_BELOW / 2;
    n->scale = integer_scale_of(n);
    return true;
}
