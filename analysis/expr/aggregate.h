/* An aggregate within an expression, such as sum(b where c == d). Whoever evaluates the expression
 * must first fill in its value: one for each layer, or one for all the cases. */
#ifndef ANALYSIS_EXPR_AGGREGATE_H
#define ANALYSIS_EXPR_AGGREGATE_H

#include "analysis/expr/ball.h"
#include "analysis/expr/expr.h"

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
} aggregate_kind;

/* The bound on a sum assumes that one value of an aggregate has no more terms than this. */
#define AGGREGATE_MOST_TERMS UINT32_MAX

/* What the parser and the help know of a kind of aggregate: one row of the table in aggregate.c. */
typedef struct {
    aggregate_kind kind;
    const char *name, *usage, *help;
    expr_type operand;                 /* EXPR_CONDITION if it takes nothing else */
    bool takes_share;                  /* as its second argument */
    expr_type (*type)(expr_type term); /* of its value, from that of its terms */
    double (*bound)(double term);      /* on its size, likewise */
} aggregate_facts;

/* Each row in turn; NULL after the last. */
const aggregate_facts *aggregate_facts_at(size_t i);

typedef struct {
    ball value; /* NaN if it is missing, and then `reason` says why */
    missing_kind reason;
    bool is_exact; /* and only then is `exact` initialised */
    mpq_t exact;
} aggregate_value;

typedef struct expr_aggregate {
    aggregate_kind kind;
    expr *of, *where;        /* over the cases that it ranges over; `where` may be NULL */
    mpq_t share;             /* of a quantile or a median */
    bool is_of_layer;        /* otherwise it is over all the cases, and has one value */
    aggregate_value *values; /* by a, for free() */
    size_t value_count;
    struct expr_aggregate *next;
    const aggregate_facts *facts; /* of its kind */
} expr_aggregate;

static inline const aggregate_value *aggregate_value_in(const expr_aggregate *a,
                                                        const expr_block *cases)
{
    return &a->values[a->is_of_layer ? cases->a : 0];
}

/* Those that stand in the expression itself, and not within another aggregate. */
expr_aggregate *expr_aggregates(const expr *e);

#endif
