/* The parsed form of an expression.
 *
 * Each part of this folder uses only those before it: operation, ball, aggregate, node, lookup,
 * exact, fold, and then the parser (scanner, calls, parse), the fast evaluator (arithmetic,
 * evaluate, fractions) and needs. */
#ifndef ANALYSIS_EXPR_NODE_H
#define ANALYSIS_EXPR_NODE_H

#include "analysis/expr/aggregate.h"
#include "common/text/signs.h"

typedef struct node {
    operation op;
    expr_type type;
    const struct node *x, *y;            /* operands, or NULL */
    const struct node *const *arguments; /* in their place, for OP_IF and OP_LOOK_UP */
    size_t argument_count;
    size_t at; /* in the text; a literal is read from there */
    const expr_variable *variable;
    const expr_aggregate *aggregate;
    uint32_t depth, cost;
    double bound;  /* on its size; may be infinite */
    bool rounds;   /* its floating-point value may be inexact, even if its operands are exact */
    bool explains; /* where it is missing, it may be for a reason other than MISSING_OTHERWISE */
    bool steady;   /* it is the same throughout a layer */
    bool constant; /* and then `value` is it, with this denominator, or 0 if it has no small one */
    ball value;
    double denominator;
} node;

enum { MOST_NODES = 2 * EXPR_LONGEST };

/* After the text, as a literal, is the size of x if that has been given a value. */
enum { X_AT = LONGEST_RESPELT + 1, X_BYTES = 32 };

struct expr {
    char text[X_AT + X_BYTES]; /* with its signs respelt */
    const node *root;
    expr_aggregate *aggregates;
    size_t count, argument_count;
    node nodes[MOST_NODES];
    const node *arguments[MOST_NODES];
};

static inline size_t node_operand_count(const node *n)
{
    return n->arguments ? n->argument_count : (size_t)(n->x != NULL) + (n->y != NULL);
}

static inline const node *node_operand(const node *n, size_t i)
{
    if (n->arguments) return n->arguments[i];
    return i == 0 ? n->x : n->y;
}

#endif
