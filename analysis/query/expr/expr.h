/* Expressions, evaluated on blocks of columns.
 *
 * The meaning of an expression is that of exact arithmetic. It is computed in floating point with
 * a bound on the error, and the rare case that the bound cannot decide, such as a tie, is computed
 * again in rationals. So rounding and overflow never change a comparison.
 *
 * A value that does not exist (x/0, sqrt(-1), a missing column) is NaN. It spreads through
 * everything except `false and _`, `true or _` and `defined(_)`. */
#ifndef ANALYSIS_QUERY_EXPR_EXPR_H
#define ANALYSIS_QUERY_EXPR_EXPR_H

#include "common/text.h"

enum {
    EXPR_BLOCK = 256,
    EXPR_MOST_VARIABLES = 72,
    EXPR_LONGEST = 1000, /* characters */
    EXPR_DEEPEST = 100,  /* operations within operations */
};

typedef enum {
    EXPR_NUMBER,
    EXPR_WHOLE,
    EXPR_CONDITION, /* which counts as 0 or 1 in arithmetic */
} expr_type;

typedef struct {
    char name[24], alias[24];
    expr_type type;
    double bound; /* on its size */
} expr_variable;

typedef struct {
    size_t count;
    expr_variable variables[EXPR_MOST_VARIABLES];
    const char *advice; /* shown with an unknown name; may be NULL */
} expr_vocabulary;

/* At most EXPR_BLOCK cases. Either every variable is a column of whole numbers, or there is one
 * case and `reals` has its values. */
typedef struct {
    size_t count;
    const uint32_t *columns[EXPR_MOST_VARIABLES];
    const double *reals;
} expr_block;

static inline double expr_case_value(const expr_block *cases, size_t variable, size_t i)
{
    return cases->reals ? cases->reals[variable] : cases->columns[variable][i];
}

typedef struct expr expr;

/* `names` may be NULL for an expression with no variables. An error quotes the text, with a caret
 * under the fault. The result is for expr_free. */
expr *expr_parse(const char *text, const expr_vocabulary *names, error *err);
expr *expr_parse_condition(const char *text, const expr_vocabulary *names, error *err);
void expr_free(expr *e);

/* Conditions come out as exactly 0 or 1, and numbers to at least 12 digits. Fails only if an exact
 * value would be enormous. Threads may share `e`. */
bool expr_evaluate(const expr *e, const expr_block *cases, double *values, error *err);

typedef struct {
    size_t holds, fails;
} truth_counts;

/* Counts among the values of a condition. The rest are undefined. */
truth_counts expr_count_truths(const double *values, size_t count);

/* Parses and evaluates an expression with no variables. */
bool expr_constant(const char *text, double *value, error *err);

#endif
