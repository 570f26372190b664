/* An *aggregate* is a part of an expression that depends on other cases than its own, such as
 * sum(b where c == d), at(a + 1, median(d)) or cumsum(low). Its operands are expressions of their
 * own. Whoever evaluates the outer expression must first fill in the aggregate's table of values,
 * and the evaluators then only read that table. */
#ifndef ANALYSIS_EXPR_AGGREGATE_H
#define ANALYSIS_EXPR_AGGREGATE_H

#include "analysis/expr/needs.h"
#include "analysis/expr/stored.h"

#include <gmp.h>

typedef enum {
    AGGREGATE_NONE,
    AGGREGATE_MIN,
    AGGREGATE_MAX,
    AGGREGATE_SUM,
    AGGREGATE_MEAN,
    AGGREGATE_MEDIAN,
    AGGREGATE_QUANTILE,
    AGGREGATE_COUNT,
    AGGREGATE_ALL,
    AGGREGATE_ANY,
    AGGREGATE_SD,
    AGGREGATE_ARGMIN,
    AGGREGATE_ARGMAX,
    AGGREGATE_AT,
    AGGREGATE_INDEX,
    AGGREGATE_CUMSUM,
    AGGREGATE_CUMMIN,
    AGGREGATE_CUMMAX,
    AGGREGATE_PREV,
    AGGREGATE_NEXT,
} aggregate_kind;

/* How it is written, and what its table of values holds. */
typedef enum {
    FORM_TOTAL,      /* f(X where C): a value for each layer, or one for all the cases */
    FORM_WITH_SHARE, /* f(X, Q where C): likewise */
    FORM_WITH_RANK,  /* f(X, Y where C): likewise */
    FORM_IN_LAYER,   /* f(A, X): X for each layer, of which a case reads the A-th */
    FORM_RUNNING,    /* f(X): a value for each case, at the case's ordinal */
    FORM_COUNTER,    /* f, with no brackets: likewise, and its term is the ordinal */
} aggregate_form;

/* The bound on a sum assumes that one value of an aggregate has no more terms than this. */
#define AGGREGATE_MOST_TERMS UINT32_MAX

/* What the parser and the help know of a kind of aggregate: one row of the table in aggregate.c. */
typedef struct {
    aggregate_kind kind;
    const char *name, *usage, *help;
    expr_type operand; /* EXPR_CONDITION if it takes nothing else */
    aggregate_form form;
    expr_type (*type)(expr_type term); /* of its value, from that of its terms */
    double (*bound)(double term);      /* on its size, likewise */
} aggregate_facts;

/* Each row in turn; NULL after the last. */
const aggregate_facts *aggregate_facts_at(size_t i);

typedef struct expr_aggregate {
    const aggregate_facts *facts;
    expr *of, *where; /* over the cases that it ranges over; `where` may be NULL */
    expr *rank;       /* the Y of argmax(X, Y), over the same cases; otherwise NULL */
    mpq_t share;      /* of a quantile or a median */
    /* A case reads the value at this place, which is a part of the outer expression. If it is NULL,
     * the case reads the value of its own layer, or else the only one. */
    const struct node *place;
    bool is_of_layer;
    stored_value *values; /* for free() */
    size_t value_count;
    struct expr_aggregate *next;
} expr_aggregate;

static inline bool aggregate_is_running(const expr_aggregate *a)
{
    return a->facts->form == FORM_RUNNING || a->facts->form == FORM_COUNTER;
}

/* For an aggregate with no `place`. */
static inline const stored_value *aggregate_value_in(const expr_aggregate *a,
                                                     const expr_block *cases)
{
    return &a->values[a->is_of_layer ? cases->a : 0];
}

/* NULL if there is no such place, which only a missing or a doubtful one can be. */
static inline const stored_value *aggregate_value_at(const expr_aggregate *a, double place)
{
    return place >= 0 && place < (double)a->value_count ? &a->values[(size_t)place] : NULL;
}

/* Makes the table, with every value missing. */
bool aggregate_reserve(expr_aggregate *a, size_t count, error *err);

/* The layers that its `place` can name, in data that end at n. */
layer_reach aggregate_reach(const expr_aggregate *a, uint32_t n);

/* Those that stand in the expression itself, and not within another aggregate. */
expr_aggregate *expr_aggregates(const expr *e);

/* Among those. */
bool expr_has_running_function(const expr *e);

#endif
