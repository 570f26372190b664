/* Comparisons, connectives, `defined` and `if`. The logic is Kleene's, with three values: 0, 1 and
 * missing. A result is missing only if the operands that have values do not settle it. */
#include "analysis/expr/operations/row.h"
#include "common/vectors.h"

#include <string.h>

/* Comparisons. The parser swaps the operands of > and >=. */

INLINE estimate compared(ball x, ball y, bool holds)
{
    const double difference = x.mid - y.mid;
    const double truth = (holds ? 1.0 : 0.0) + 0 * difference; /* the product passes a NaN on */
    return (estimate){truth, 0, fabs(difference) < (x.radius + y.radius) * safety};
}

VECTOR_LOOP(less_fast, compared(x, y, x.mid < y.mid))
INTEGER_LOOP(less_integers, x < y)

static bool less_exact(exact_step *s)
{
    real_set_truth(s->z, real_compare(s->x, s->y, s->z) < 0);
    return true;
}

VECTOR_LOOP(at_most_fast, compared(x, y, x.mid <= y.mid))
INTEGER_LOOP(at_most_integers, x <= y)

static bool at_most_exact(exact_step *s)
{
    real_set_truth(s->z, real_compare(s->x, s->y, s->z) <= 0);
    return true;
}

VECTOR_LOOP(equal_fast, compared(x, y, x.mid == y.mid))
INTEGER_LOOP(equal_integers, x == y)

static bool equal_exact(exact_step *s)
{
    real_set_truth(s->z, real_compare(s->x, s->y, s->z) == 0);
    return true;
}

VECTOR_LOOP(unequal_fast, compared(x, y, x.mid != y.mid))
INTEGER_LOOP(unequal_integers, x != y)

static bool unequal_exact(exact_step *s)
{
    real_set_truth(s->z, real_compare(s->x, s->y, s->z) != 0);
    return true;
}

/* Connectives. The product and the sum pass a NaN on. */

VECTOR_LOOP(not_fast, ((estimate){1 - x.mid}))
INTEGER_LOOP(not_integers, 1 - x)

static bool not_exact(exact_step *s)
{
    real_set_truth(s->z, mpq_sgn(s->x->mid) == 0);
    return true;
}

static bool has_truth(const real *x, bool truth)
{
    return !x->missing && (mpq_sgn(x->mid) != 0) == truth;
}

/* An operand that is `decisive` settles it, and if the first does, the second is not evaluated. */
static bool short_circuit(const exact_case *c, const node *n, bool decisive, real *z)
{
    real x, y;
    real_init(&x);
    real_init(&y);
    const bool ok = exact_walk(c, n->x, &x) && (has_truth(&x, decisive) || exact_walk(c, n->y, &y));
    const bool is_decided = has_truth(&x, decisive) || has_truth(&y, decisive);
    real_set_truth(z, is_decided ? decisive : !decisive);
    if (!is_decided) real_inherit_missing(z, &x, &y);
    real_clear(&x);
    real_clear(&y);
    return ok;
}

VECTOR_LOOP(and_fast, ((estimate){((x.mid == 0) | (y.mid == 0)) ? 0 : x.mid * y.mid}))
INTEGER_LOOP(and_integers, (x & y))

static bool and_exact(const exact_case *c, const node *n, real *z)
{
    return short_circuit(c, n, false, z);
}

VECTOR_LOOP(or_fast, ((estimate){((x.mid == 1) | (y.mid == 1)) ? 1 : x.mid + y.mid}))
INTEGER_LOOP(or_integers, x | y)

static bool or_exact(const exact_case *c, const node *n, real *z)
{
    return short_circuit(c, n, true, z);
}

PLAIN_LOOP(defined_fast, ((estimate){isnan(x.mid) ? 0 : 1}))

static bool defined_exact(const exact_case *c, const node *n, real *z)
{
    real x;
    real_init(&x);
    const bool ok = exact_walk(c, n->x, &x);
    real_set_truth(z, !x.missing);
    real_clear(&x);
    return ok;
}

/* The choice between two branches. */

enum { CONDITION, THEN, OTHERWISE };

static expr_type if_type(const node *n)
{
    const bool of_conditions = n->arguments[THEN]->type == EXPR_CONDITION &&
                               n->arguments[OTHERWISE]->type == EXPR_CONDITION;
    return of_conditions ? EXPR_CONDITION : whole_if_operands_are(n);
}

static double if_bound(const node *n)
{
    return fmax(n->arguments[THEN]->bound, n->arguments[OTHERWISE]->bound);
}

/* A doubt in the branch that a case does not take is none of its concern. */
static void if_fast(evaluation on, const node *n, balls *z, double *doubts)
{
    evaluate_with_reasons(on, n->arguments[CONDITION], z, doubts);
    double truth[EXPR_BLOCK];
    memcpy(truth, z->mid, on.count * sizeof *truth);
    for (size_t branch = THEN; branch <= OTHERWISE; branch++) {
        VECTOR_ALIGNED balls taken;
        double own_doubts[EXPR_BLOCK] = {0};
        evaluate_with_reasons(on, n->arguments[branch], &taken, own_doubts);
        for (size_t i = 0; i < on.count; i++) {
            if (truth[i] != (branch == THEN)) continue;
            z->mid[i] = taken.mid[i];
            z->radius[i] = taken.radius[i];
            z->reason[i] = taken.reason[i];
            doubts[i] += own_doubts[i];
        }
    }
}

static bool if_exact(const exact_case *c, const node *n, real *z)
{
    real condition;
    real_init(&condition);
    bool ok = exact_walk(c, n->arguments[CONDITION], &condition);
    real_inherit_missing(z, &condition, &condition);
    if (ok && !z->missing)
        ok = exact_walk(c, n->arguments[has_truth(&condition, true) ? THEN : OTHERWISE], z);
    real_clear(&condition);
    return ok;
}

/* The branch that a case leaves may have no value there, and so no denominator. */
static void if_denominators(evaluation on, const node *n, double *d)
{
    VECTOR_ALIGNED balls truth;
    double otherwise[EXPR_BLOCK], doubts[EXPR_BLOCK] = {0};
    evaluate_node(on, n->arguments[CONDITION], &truth, doubts);
    denominators_of(on, n->arguments[THEN], d);
    denominators_of(on, n->arguments[OTHERWISE], otherwise);
    for (size_t i = 0; i < on.count; i++) {
        if (truth.mid[i] == 0) d[i] = otherwise[i];
        if (doubts[i] > 0) d[i] = NAN;
    }
}

static span if_span(const node *n, const span *operands)
{
    (void)n;
    return span_union(operands[THEN], operands[OTHERWISE]);
}

/* A predicate's value is 0 or 1, which settles all the parts of its row but these. */
#define PREDICATE(spelling, arity, operands, fast, exact)                                          \
    {                                                                                              \
        spelling, arity, operands, always_condition, at_most_one, piecewise_constant, fast, exact, \
            denominator_one, from_zero_to_bound                                                    \
    }

static const operation rows[] = {
    PREDICATE(OPERATOR("<"), BINARY, OF_NUMBERS, BY_LOOPS(less_fast, less_integers),
              BY_STEP(less_exact)),
    PREDICATE(OPERATOR("<="), BINARY, OF_NUMBERS, BY_LOOPS(at_most_fast, at_most_integers),
              BY_STEP(at_most_exact)),
    PREDICATE(OPERATOR("=="), BINARY, OF_NUMBERS, BY_LOOPS(equal_fast, equal_integers),
              BY_STEP(equal_exact)),
    PREDICATE(OPERATOR("!="), BINARY, OF_NUMBERS, BY_LOOPS(unequal_fast, unequal_integers),
              BY_STEP(unequal_exact)),
    PREDICATE(OPERATOR("not"), UNARY, OF_CONDITIONS, BY_LOOPS(not_fast, not_integers),
              BY_STEP(not_exact)),
    PREDICATE(OPERATOR("and"), BINARY, OF_CONDITIONS, BY_LOOPS(and_fast, and_integers),
              EXACT_LAZY(and_exact)),
    PREDICATE(OPERATOR("or"), BINARY, OF_CONDITIONS, BY_LOOPS(or_fast, or_integers),
              EXACT_LAZY(or_exact)),
    PREDICATE(FUNCTION("defined", "defined(X)", "whether X has a value"), UNARY, OF_NUMBERS,
              BY_LOOP(defined_fast), EXACT_LAZY(defined_exact)),
    OPERATION(
        FUNCTION("if", "if(C, X, Y)", "X if C holds and otherwise Y; only that one is evaluated"),
        TERNARY, OF_CONDITION_AND_NUMBERS, if_type, if_bound, slope_at_most_one, FAST_LAZY(if_fast),
        EXACT_LAZY(if_exact), if_denominators, if_span),
};

const operation_group logic_operations = {rows, COUNT_OF(rows)};
