/* An operation is one row of one table, which holds all that is known of it. The parser, the help,
 * the evaluators and the random test read the rows, and assume nothing besides. The rows stand in
 * operations/, where row.h says how to write one. */
#ifndef ANALYSIS_EXPR_OPERATION_H
#define ANALYSIS_EXPR_OPERATION_H

#include "analysis/expr/node.h"

#include <mpfr.h>

typedef struct balls balls; /* evaluate.h */
typedef struct real real;   /* real.h */
typedef struct span span;   /* span.h */

typedef struct {
    const char *name; /* a word, or an operator's sign */
    bool is_function; /* otherwise it is an operator, which the grammar places, and has no help */
    const char *usage, *help;
} spelling;

typedef struct {
    size_t operands;
    bool is_variadic; /* f(x, y, z) is f(f(x, y), z) */
} arity;

/* A condition can stand for a number, but not a number for a condition. */
typedef enum { OF_NUMBERS, OF_CONDITIONS, OF_CONDITION_AND_NUMBERS } operand_types;

/* The type of the result, and then a bound on its size, from those of the node's operands. */
typedef expr_type type_rule(const node *n);
typedef double bound_rule(const node *n);

/* How far z = f(x, y) can move as x and y move within their balls; infinite if that is unknown.
 * It counts neither the rounding of z nor a jump of f, which the code for f must look out for. */
typedef double spread_rule(ball x, ball y, double z);

typedef struct {
    const expr *e;
    const expr_block *cases;
    size_t count; /* the first so many of them, and at least one */
} evaluation;

/* Replaces x by f(x, y), and adds to the `doubts` of the cases in which that cannot be trusted.
 * Here and below, y is 0 for a function of one operand. */
typedef void fast_loop(const node *n, size_t count, balls *restrict x, const balls *restrict y,
                       double *restrict doubts);
typedef void fast_walk(evaluation on, const node *n, balls *z, double *doubts);

/* The i-th of these is values[i] * factor. */
typedef struct {
    const int32_t *values;
    int32_t factor;
} integers;

typedef void integer_loop(size_t count, integers x, integers y, int32_t *restrict z);

/* For integers.c. The operands are brought to one scale, which the result shares unless it is a
 * condition. So the loop suits an f with f(sx, sy) = s f(x, y), or a condition that s leaves alone.
 */
typedef struct {
    integer_loop *loop;     /* NULL if the operation has none */
    bool multiplies_scales; /* instead, as a product does */
} integer_code;

typedef struct {
    fast_loop *loop;
    double (*libm)(double); /* what `loop` calls, for a function of the C library */
    fast_walk *lazy;        /* in place of `loop`, if it evaluates its own operands */
    integer_code integers;
} fast_code;

typedef struct {
    const expr *e;
    const expr_block *cases; /* may be NULL for a constant */
    size_t i;
    error *err;
} exact_case;

/* The exact evaluator, for lazy code to call on an operand. `z` is fresh from real_init. */
bool exact_walk(const exact_case *c, const node *n, real *z);

/* Neither operand is missing, and z is 0 until the operation sets it. */
typedef struct {
    const operation *op;
    const real *x, *y;
    real *z;
    const char *refusal; /* ends "a value in '...' " if the step returns false */
} exact_step;

typedef struct {
    bool (*strict)(exact_step *s);
    int (*mpfr)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t); /* what `strict` calls, for one of MPFR's */
    bool (*lazy)(const exact_case *c, const node *n, real *z); /* in place of `strict` */
} exact_code;

/* As denominators_of, in fractions.h. */
typedef void denominator_rule(evaluation on, const node *n, double *d);

/* Where the result lies, given where the operands do. */
typedef span span_rule(const node *n, const span *operands);

enum { OPERATION_MOST_OPERANDS = 3 };

struct operation {
    spelling spelling;
    arity arity;
    operand_types operands;
    type_rule *type;
    bound_rule *bound;
    spread_rule *spread;
    fast_code fast;
    exact_code exact;
    denominator_rule *denominators;
    span_rule *span;
};

/* Each row in turn; NULL after the last. */
const operation *operation_at(size_t i);

/* The row with this name and this many operands, which must exist. */
const operation *operation_spelt(const char *name, size_t operands);

static inline bool operation_needs_condition(const operation *op, size_t operand)
{
    return op->operands == OF_CONDITIONS ||
           (op->operands == OF_CONDITION_AND_NUMBERS && operand == 0);
}

#endif
