/* The parsed form of an expression, shared by the parser and the two evaluators. */
#ifndef ANALYSIS_QUERY_EXPR_TREE_H
#define ANALYSIS_QUERY_EXPR_TREE_H

#include "analysis/query/expr/expr.h"

#include <math.h>

/* clang-format off */
#define EACH_OPERATION(F)                                                                          \
    F(OP_NEGATE) F(OP_ABS) F(OP_FLOOR) F(OP_CEIL) F(OP_ROUND) F(OP_SQRT) F(OP_CBRT) F(OP_LOG)      \
    F(OP_EXP) F(OP_COS) F(OP_SIN) F(OP_NOT) F(OP_DEFINED)                                          \
    F(OP_ADD) F(OP_SUBTRACT) F(OP_MULTIPLY) F(OP_DIVIDE) F(OP_MODULO) F(OP_POWER) F(OP_MIN)        \
    F(OP_MAX) F(OP_GCD) F(OP_LESS) F(OP_AT_MOST) F(OP_EQUAL) F(OP_UNEQUAL) F(OP_AND) F(OP_OR)
#define ENUMERATE(op) op,
typedef enum { OP_LITERAL, OP_PI, OP_VARIABLE, EACH_OPERATION(ENUMERATE) } operation;
/* clang-format on */

/* The truth is within `radius` of `mid`. */
typedef struct {
    double mid, radius;
} ball;

typedef struct node {
    operation op;
    expr_type type;
    const struct node *x, *y; /* operands, or NULL */
    size_t at;                /* in the text; a literal is read from there */
    size_t variable;
    uint32_t depth, cost;
    double bound;  /* on its size; may be infinite */
    bool rounds;   /* its floating-point value may be inexact, even if its operands are exact */
    bool constant; /* and then `value` is it */
    ball value;
} node;

enum { MOST_NODES = 2 * EXPR_LONGEST };

struct expr {
    char text[EXPR_LONGEST + 1];
    const node *root;
    size_t count;
    node nodes[MOST_NODES];
};

/* Every whole number below this is a double. */
#define EXACT_BELOW 0x1p53

/* Fills in what follows from a node's operation and operands, and folds constants. */
bool node_complete(const expr *e, node *n, error *err);

/* The value of `n` for one case, from exact arithmetic. */
bool exact_evaluate(const expr *e, const node *n, const expr_block *cases, size_t i, ball *value,
                    error *err);

/* How far z = op(x, y) can move as x and y move within their balls; infinite if that is unknown.
 * For the operations that are continuous, and not counting the rounding of z itself. */
static inline double ball_spread(operation op, ball x, ball y, double z)
{
    const double least_x = fabs(x.mid) - x.radius, least_y = fabs(y.mid) - y.radius;
    switch (op) {
    case OP_MULTIPLY: return fabs(x.mid) * y.radius + (fabs(y.mid) + y.radius) * x.radius;
    case OP_DIVIDE: return least_y > 0 ? (x.radius + fabs(z) * y.radius) / least_y : INFINITY;
    case OP_SQRT:
    case OP_CBRT: return x.radius == 0 ? 0 : least_x > 0 ? fabs(z) * x.radius / least_x : INFINITY;
    case OP_LOG: return least_x > 0 ? x.radius / least_x : INFINITY;
    case OP_EXP: return x.radius < 1 ? 2 * z * x.radius : INFINITY;
    case OP_POWER: {
        if (x.radius == 0 && y.radius == 0) return 0;
        if (!(least_x > 0) || (x.mid < 0 && y.radius > 0)) return INFINITY;
        const double change = fabs(y.mid) * x.radius / least_x + fabs(log(least_x)) * y.radius;
        return change < 0.1 ? 2 * fabs(z) * change : INFINITY;
    }
    default: return x.radius + y.radius;
    }
}

#endif
