#include "analysis/expr/fold.h"

#include "analysis/expr/exact.h"

static expr_type type_of(const node *n)
{
    const bool whole = n->x->type != EXPR_NUMBER && (!n->y || n->y->type != EXPR_NUMBER);
    switch (n->op) {
    case OP_NOT:
    case OP_DEFINED:
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_UNEQUAL:
    case OP_AND:
    case OP_OR: return EXPR_CONDITION;
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND:
    case OP_GCD: return EXPR_WHOLE;
    case OP_SQRT:
    case OP_CBRT:
    case OP_LOG:
    case OP_EXP:
    case OP_COS:
    case OP_SIN:
    case OP_DIVIDE: return EXPR_NUMBER;
    case OP_POWER:
        return whole && n->y && n->y->constant && n->y->value.mid >= 0 ? EXPR_WHOLE : EXPR_NUMBER;
    default: return whole ? EXPR_WHOLE : EXPR_NUMBER;
    }
}

static double bound_of(const node *n)
{
    const double x = n->x->bound, y = n->y ? n->y->bound : 0;
    if (n->type == EXPR_CONDITION) return 1;
    switch (n->op) {
    case OP_NEGATE:
    case OP_ABS: return x;
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND:
    case OP_SQRT:
    case OP_CBRT: return x + 1;
    case OP_COS:
    case OP_SIN: return 1;
    case OP_ADD:
    case OP_SUBTRACT: return x + y;
    case OP_MULTIPLY: return x * y;
    case OP_DIVIDE: return n->y && n->y->type != EXPR_NUMBER ? x : INFINITY;
    case OP_MODULO: return y;
    case OP_POWER: return n->type == EXPR_WHOLE ? pow(x + 1, y) : INFINITY;
    case OP_MIN:
    case OP_MAX:
    case OP_GCD: return fmax(x, y);
    default: return INFINITY;
    }
}

/* Of the two branches of an `if`. */
static void describe_choice(node *n)
{
    const node *x = n->arguments[1], *y = n->arguments[2];
    n->type = MIN(x->type, y->type);
    n->bound = fmax(x->bound, y->bound);
}

static void describe_aggregate(node *n)
{
    const node *of = n->aggregate->of->root;
    const aggregate_kind kind = n->aggregate->kind;
    const bool adds = kind == AGGREGATE_SUM || kind == AGGREGATE_COUNT;
    const bool divides = kind >= AGGREGATE_MEAN && kind <= AGGREGATE_QUANTILE;
    n->type = divides                 ? EXPR_NUMBER
              : kind >= AGGREGATE_ALL ? EXPR_CONDITION
                                      : MIN(of->type, EXPR_WHOLE);
    n->bound = adds ? of->bound * UINT32_MAX : of->bound; /* no layer has more positions */
}

static bool fold_constant(const expr *e, node *n, error *err)
{
    exact_result result;
    if (!exact_evaluate(e, n, NULL, 0, &result, err)) return false;
    n->value = result.value;
    n->denominator = result.denominator;
    n->bound = fabs(n->value.mid) + n->value.radius;
    if (n->type == EXPR_NUMBER && n->value.radius == 0 && n->value.mid == floor(n->value.mid))
        n->type = EXPR_WHOLE;
    return true;
}

bool node_complete(const expr *e, node *n, error *err)
{
    n->explains = n->op == OP_LOOK_UP || n->op == OP_AGGREGATE;
    n->constant = n->op != OP_VARIABLE && !n->explains;
    n->steady = n->op != OP_VARIABLE || n->variable->is_layer || n->variable->kind == NAME_OF_LAYER;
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
    if (n->depth > EXPR_DEEPEST || n->cost > MOST_NODES)
        return FAIL(err, "operations may be nested at most %d deep", EXPR_DEEPEST);
    if (n->x) {
        n->type = type_of(n);
        n->bound = bound_of(n);
    }
    if (n->op == OP_IF) describe_choice(n);
    if (n->op == OP_AGGREGATE) describe_aggregate(n);
    if (n->constant && !fold_constant(e, n, err)) return false;
    n->rounds = n->type == EXPR_NUMBER || !(n->bound < EXACT_BELOW / 2);
    return true;
}
