/* The parsed form of an expression: a tree of nodes, each after its operands in one array.
 *
 * The parser (scanner, calls, parse) builds it, and fold.c infers each node's type and bound. Four
 * walks then go over it: the fast evaluator (evaluate.c, with a short way in integers.c), the exact
 * one (exact.c), denominators (fractions.c) and spans (span.c). A walk knows only the leaves. All
 * that is particular to an operation is in that operation's row (operation.h). */
#ifndef ANALYSIS_EXPR_NODE_H
#define ANALYSIS_EXPR_NODE_H

#include "analysis/expr/aggregate.h"
#include "common/text/signs.h"

typedef enum {
    NODE_LITERAL,
    NODE_PI,
    NODE_VARIABLE,
    NODE_AGGREGATE,
    NODE_LOOK_UP,
    NODE_OPERATION,
} node_kind;

typedef struct operation operation; /* operation.h */
typedef struct node node;

struct node {
    node_kind kind;
    expr_type type;
    const operation *op;          /* of a NODE_OPERATION */
    const node *x, *y;            /* operands, or NULL */
    const node *const *arguments; /* in their place, for a look-up or for more than two */
    size_t argument_count;
    size_t at; /* in the text; a literal is read from there */
    const expr_variable *variable;
    const expr_aggregate *aggregate;
    uint32_t depth, cost; /* the levels and the nodes of its tree */
    double bound;         /* on its size; may be infinite */
    bool rounds;   /* false only for whole numbers so small that a double holds them exactly */
    bool explains; /* where it is missing, it may be for a reason other than MISSING_OTHERWISE */
    bool steady;   /* it is the same throughout a block */
    bool constant; /* and then `value` is it, with this denominator, or 0 if it has no small one */
    ball value;
    double denominator;
    int32_t scale; /* if not 0, the value times this is a small whole number: see integers.c */
};

enum { MOST_NODES = 2 * EXPR_LONGEST };

/* Two literals follow the text: the size of x, if that has been given a value, and then 0. */
enum { X_AT = LONGEST_RESPELT + 1, X_BYTES = 32, ZERO_AT = X_AT + X_BYTES };

struct expr {
    char text[ZERO_AT +
              sizeof "0"];   /* with its signs respelt; see substitution.c for what follows */
    char *reading, *warning; /* see expr.h; each is for free() */
    bool was_read_otherwise, has_definitions;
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
