#include "analysis/query/expr/fold.h"

#include "analysis/query/expr/exact.h"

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

bool node_complete(const expr *e, node *n, error *err)
{
    n->constant = n->op != OP_VARIABLE;
    n->depth = 1;
    n->cost = 1;
    const node *const operands[] = {n->x, n->y};
    for (size_t i = 0; i < COUNT_OF(operands) && operands[i]; i++) {
        n->constant = n->constant && operands[i]->constant;
        n->depth = MAX(n->depth, operands[i]->depth + 1);
        n->cost += operands[i]->cost;
    }
    if (n->depth > EXPR_DEEPEST || n->cost > MOST_NODES)
        return FAIL(err, "operations may be nested at most %d deep", EXPR_DEEPEST);
    if (n->x) {
        n->type = type_of(n);
        n->bound = bound_of(n);
    }
    if (n->constant) {
        if (!exact_evaluate(e, n, NULL, 0, &n->value, err)) return false;
        n->bound = fabs(n->value.mid) + n->value.radius;
        if (n->type == EXPR_NUMBER && n->value.radius == 0 && n->value.mid == floor(n->value.mid))
            n->type = EXPR_WHOLE;
    }
    n->rounds = n->type == EXPR_NUMBER || !(n->bound < EXACT_BELOW / 2);
    return true;
}
