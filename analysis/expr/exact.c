/* The slow evaluator, for one case at a time, in the numbers of real.h.
 *
 * Invariant. The result of an operation is missing, or exact, or has a narrow ball that holds no
 * multiple of 1/2. So a floor, a sign or a test for a whole number can go by the midpoint. An
 * operation whose result cannot be brought into that state is refused. */
#include "analysis/expr/exact.h"

#include "analysis/expr/decimal.h"
#include "analysis/expr/lookup.h"
#include "analysis/expr/real.h"
#include "analysis/expr/variable.h"
#include "common/invariant.h"
#include "common/vectors.h"

#include <ctype.h>
#include <float.h>

/* A decimal, or the word true or false. */
static void set_literal(real *z, const char *text)
{
    if (isalpha((uint8_t)*text))
        real_set_truth(z, tolower((uint8_t)*text) == 't');
    else
        decimal_to_rational(text, z->mid);
}

static void set_number(real *z, expr_number n)
{
    z->missing = isnan(n.value);
    if (!z->missing) number_to_rational(&n, z->mid);
}

static bool evaluate_aggregate(const exact_case *c, const node *n, real *z)
{
    if (!n->x) {
        stored_to_real(aggregate_value_in(n->aggregate, c->cases), z);
        return true;
    }
    if (!exact_walk(c, n->x, z)) return false;
    if (z->missing) return true;
    const stored_value *known = aggregate_value_at(n->aggregate, mpq_get_d(z->mid));
    INVARIANT(known != NULL);
    stored_to_real(known, z);
    return true;
}

/* A look-up asks only whether its argument is whole, and if so, which number it is. */
static double as_argument(const real *value)
{
    static const double any_fraction = 0.5;
    if (value->missing) return NAN;
    return real_is_integer(value) && value->radius == 0 ? mpq_get_d(value->mid) : any_fraction;
}

static bool evaluate_look_up(const exact_case *c, const node *n, real *z)
{
    VECTOR_ALIGNED lookup l;
    double value;
    int32_t reason;
    lookup_begin(&l, n->variable, c->cases->world, 1);
    for (size_t k = 0; k < n->argument_count; k++) {
        real argument;
        real_init(&argument);
        const bool ok = exact_walk(c, n->arguments[k], &argument);
        value = as_argument(&argument);
        reason = (int32_t)argument.reason;
        real_clear(&argument);
        if (!ok) return false;
        lookup_add(&l, &value, &reason);
    }
    lookup_finish(&l, &value, &reason);
    set_number(z, (expr_number){value, variable_denominator(n->variable)});
    z->reason = (missing_kind)reason;
    return true;
}

static bool refuse_rough_tie(const exact_case *c)
{
    short_text place = {""};
    for (const expr_aggregate *a = c->e->aggregates; a; a = a->next)
        if (a->is_of_layer) place = text_format(" in layer %u", c->cases->a);
    return FAIL(c->err,
                "'%.200s' is too close to call%s: an aggregate of irrational values, or of very "
                "long fractions, is known to 12 digits only",
                c->e->text, place.text);
}

/* An operation that has a value only if its operands do. */
static bool apply(const exact_case *c, const operation *op, const real *x, const real *y, real *z)
{
    real_inherit_missing(z, x, y);
    if (z->missing) return true;
    real_inherit_history(z, x, y);
    exact_step step = {op, x, y, z, "is too large or too small to compute exactly"};
    const bool fits = op->exact.strict(&step) && real_bits(z) <= REAL_MOST_BITS;
    if (fits) real_snap(z);
    if (fits && real_is_narrow(z)) return true;
    if (z->rough) return refuse_rough_tie(c);
    return FAIL(c->err, "a value in '%.200s' %s", c->e->text, step.refusal);
}

static bool evaluate_operation(const exact_case *c, const node *n, real *z)
{
    if (n->op->exact.lazy) return n->op->exact.lazy(c, n, z);
    real x, y;
    real_init(&x);
    real_init(&y);
    const bool ok =
        exact_walk(c, n->x, &x) && (!n->y || exact_walk(c, n->y, &y)) && apply(c, n->op, &x, &y, z);
    real_clear(&x);
    real_clear(&y);
    return ok;
}

/* Whether a value is of the type that was inferred for it. */
static bool is_of_type(const real *z, expr_type type)
{
    if (z->missing || z->rough || type == EXPR_NUMBER) return true;
    if (z->radius > 0 || !real_is_integer(z)) return false;
    return type == EXPR_WHOLE || mpq_sgn(z->mid) == 0 || mpq_cmp_ui(z->mid, 1, 1) == 0;
}

bool exact_walk(const exact_case *c, const node *n, real *z)
{
    bool ok = true;
    switch (n->kind) {
    case NODE_LITERAL: set_literal(z, c->e->text + n->at); break;
    case NODE_PI: real_set_pi(z); break;
    case NODE_VARIABLE: set_number(z, variable_read(n->variable, c->cases, c->i)); break;
    case NODE_AGGREGATE: ok = evaluate_aggregate(c, n, z); break;
    case NODE_LOOK_UP: ok = evaluate_look_up(c, n, z); break;
    case NODE_OPERATION: ok = evaluate_operation(c, n, z); break;
    }
    INVARIANT(!ok || is_of_type(z, n->type));
    return ok;
}

ball ball_of_rational(const mpq_t value)
{
    mpfr_t nearest;
    mpfr_init2(nearest, DBL_MANT_DIG);
    const bool rounded = mpfr_set_q(nearest, value, MPFR_RNDN) != 0;
    const double mid = mpfr_get_d(nearest, MPFR_RNDN);
    mpfr_clear(nearest);
    const bool in_range = mpq_sgn(value) == 0 || isnormal(mid);
    return (ball){mid, rounded || !in_range ? fabs(mid) * DBL_EPSILON + BALL_LEAST_RADIUS : 0};
}

double small_denominator(const mpq_t value)
{
    return mpz_cmp_d(mpq_denref(value), FRACTIONS_BELOW) < 0 ? mpz_get_d(mpq_denref(value)) : 0;
}

bool exact_evaluate(const expr *e, const node *n, const expr_block *cases, size_t i,
                    exact_result *result, error *err)
{
    real z;
    real_init(&z);
    const bool ok = exact_walk(&(exact_case){e, cases, i, err}, n, &z);
    *result = (exact_result){.value = {NAN, 0}, .reason = z.reason};
    if (!z.missing) result->value = ball_of_rational(z.mid);
    if (!z.missing && z.radius > 0)
        result->value.radius = fabs(result->value.mid) * DBL_EPSILON + z.radius + BALL_LEAST_RADIUS;
    if (!z.missing && z.radius == 0) result->denominator = small_denominator(z.mid);
    real_clear(&z);
    return ok;
}

bool exact_midpoint(const expr *e, const node *n, const expr_block *cases, size_t i, mpq_t value,
                    double *radius, error *err)
{
    real z;
    real_init(&z);
    const bool ok = exact_walk(&(exact_case){e, cases, i, err}, n, &z);
    *radius = ok && !z.missing ? z.radius : NAN;
    mpq_swap(value, z.mid);
    real_clear(&z);
    return ok;
}

bool exact_rational(const expr *e, const node *n, const expr_block *cases, size_t i, mpq_t value,
                    bool *is_rational, error *err)
{
    double radius;
    const bool ok = exact_midpoint(e, n, cases, i, value, &radius, err);
    *is_rational = radius == 0;
    return ok;
}
