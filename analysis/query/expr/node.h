/* The parsed form of an expression.
 *
 * Each part of this folder uses only those before it: operation, ball, node, exact, fold, and then
 * parse and evaluate, which between them implement expr.h. */
#ifndef ANALYSIS_QUERY_EXPR_NODE_H
#define ANALYSIS_QUERY_EXPR_NODE_H

#include "analysis/query/expr/ball.h"
#include "analysis/query/expr/expr.h"
#include "common/signs.h"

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
    char text[LONGEST_RESPELT + 1]; /* with its signs respelt */
    const node *root;
    size_t count;
    node nodes[MOST_NODES];
};

#endif
