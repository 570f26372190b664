/* The table of aggregates. How each is computed is the query's concern. */
#include "analysis/expr/aggregate.h"

#include "common/system/memory.h"

/* A condition counts as 0 or 1. */
static expr_type type_of_terms(expr_type term)
{
    return term == EXPR_NUMBER ? EXPR_NUMBER : EXPR_WHOLE;
}

static expr_type same_type(expr_type term)
{
    return term;
}

static expr_type any_number(expr_type term)
{
    (void)term;
    return EXPR_NUMBER;
}

static expr_type condition(expr_type term)
{
    (void)term;
    return EXPR_CONDITION;
}

static double of_one_term(double term)
{
    return term;
}

static double of_two_terms(double term)
{
    return 2 * term;
}

static double of_all_terms(double term)
{
    return term * AGGREGATE_MOST_TERMS;
}

/* Whatever the terms are: all(false) holds over no cases. */
static double of_a_condition(double term)
{
    (void)term;
    return 1;
}

/* A macro, so that a row with a part missing does not compile. */
#define AGGREGATE(kind, name, usage, help, operand, form, type, bound)                             \
    {                                                                                              \
        kind, name, usage, help, operand, form, &(type), &(bound)                                  \
    }

static const aggregate_facts rows[] = {
    AGGREGATE(
        AGGREGATE_SUM, "sum", "sum(X)",
        "an aggregate, as are those below: over the layer's positions, or over all the cases "
        "if they lie in no layer. Each may end in `where C`, and has no value if a term has none: "
        "max(X where defined(X)) leaves those out",
        EXPR_NUMBER, FORM_TOTAL, type_of_terms, of_all_terms),
    AGGREGATE(AGGREGATE_MIN, "min", "min(X)", "the least value of X", EXPR_NUMBER, FORM_TOTAL,
              type_of_terms, of_one_term),
    AGGREGATE(AGGREGATE_MAX, "max", "max(X)", "the greatest value of X", EXPR_NUMBER, FORM_TOTAL,
              type_of_terms, of_one_term),
    AGGREGATE(AGGREGATE_MEAN, "mean", "mean(X)", "the arithmetic mean", EXPR_NUMBER, FORM_TOTAL,
              any_number, of_one_term),
    AGGREGATE(AGGREGATE_MEDIAN, "median", "median(X)", "the same as quantile(X, 1/2)", EXPR_NUMBER,
              FORM_TOTAL, any_number, of_one_term),
    AGGREGATE(AGGREGATE_QUANTILE, "quantile", "quantile(X, Q)",
              "for Q from 0 to 1, interpolated as R and NumPy do", EXPR_NUMBER, FORM_WITH_SHARE,
              any_number, of_one_term),
    AGGREGATE(AGGREGATE_SD, "sd", "sd(X)",
              "the sample standard deviation, as `stats` gives it; it needs two cases", EXPR_NUMBER,
              FORM_TOTAL, any_number, of_two_terms),
    AGGREGATE(AGGREGATE_ARGMIN, "argmin", "argmin(X, Y)", "X in the first case where Y is least",
              EXPR_NUMBER, FORM_WITH_RANK, same_type, of_one_term),
    AGGREGATE(AGGREGATE_ARGMAX, "argmax", "argmax(X, Y)", "X in the first case where Y is greatest",
              EXPR_NUMBER, FORM_WITH_RANK, same_type, of_one_term),
    AGGREGATE(AGGREGATE_COUNT, "count", "count(C)",
              "in how many cases the condition C holds; like `where C`, it passes over a case in "
              "which C has no value",
              EXPR_CONDITION, FORM_TOTAL, type_of_terms, of_all_terms),
    AGGREGATE(AGGREGATE_ALL, "all", "all(C)", "whether C holds in every case", EXPR_CONDITION,
              FORM_TOTAL, condition, of_a_condition),
    AGGREGATE(AGGREGATE_ANY, "any", "any(C)", "whether C holds in some case", EXPR_CONDITION,
              FORM_TOTAL, condition, of_a_condition),
    AGGREGATE(AGGREGATE_AT, "at", "at(A, X)",
              "the value of X in the layer A, where X is any expression over layers", EXPR_NUMBER,
              FORM_IN_LAYER, same_type, of_one_term),
    AGGREGATE(AGGREGATE_INDEX, "index", "index",
              "the number of the case, from 1. This and those below are running functions: over "
              "layers, columns or records, they follow the cases that --where selects, from the "
              "first, whatever --range is. Within --where itself they follow all the cases",
              EXPR_NUMBER, FORM_COUNTER, same_type, of_one_term),
    AGGREGATE(AGGREGATE_CUMSUM, "cumsum", "cumsum(X)",
              "the sum of X up to and including this case. Where X has no value, cumsum has none, "
              "and it carries on at the next case",
              EXPR_NUMBER, FORM_RUNNING, type_of_terms, of_all_terms),
    AGGREGATE(AGGREGATE_CUMMIN, "cummin", "cummin(X)", "the least value of X so far, likewise",
              EXPR_NUMBER, FORM_RUNNING, type_of_terms, of_one_term),
    AGGREGATE(AGGREGATE_CUMMAX, "cummax", "cummax(X)", "the greatest value of X so far, likewise",
              EXPR_NUMBER, FORM_RUNNING, type_of_terms, of_one_term),
    AGGREGATE(AGGREGATE_PREV, "prev", "prev(X)", "X in the case before; no value in the first case",
              EXPR_NUMBER, FORM_RUNNING, same_type, of_one_term),
    AGGREGATE(AGGREGATE_NEXT, "next", "next(X)", "X in the case after; no value in the last case",
              EXPR_NUMBER, FORM_RUNNING, same_type, of_one_term),
};

const aggregate_facts *aggregate_facts_at(size_t i)
{
    return i < COUNT_OF(rows) ? &rows[i] : NULL;
}

bool expr_has_running_function(const expr *e)
{
    for (const expr_aggregate *a = expr_aggregates(e); a; a = a->next)
        if (aggregate_is_running(a)) return true;
    return false;
}

bool aggregate_reserve(expr_aggregate *a, size_t count, error *err)
{
    a->values = memory_array(count, sizeof *a->values, err);
    if (!a->values) return false;
    a->value_count = count;
    for (size_t i = 0; i < count; i++)
        a->values[i] = stored_missing(MISSING_OTHERWISE);
    return true;
}
