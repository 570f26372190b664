/* The slow evaluator, for one case at a time.
 *
 * Values are GMP rationals. One that has passed through an irrational function comes from MPFR at
 * 512 bits and carries a radius of about 1e-150; two such values are equal if their balls meet.
 * Numbers made from short ones do not come that close by accident, but sqrt(4^300 + 1) does come
 * that close to 2^300. So a tie is trusted only if no value behind it was long, and is otherwise an
 * error. */
#include "analysis/expr/exact.h"

#include "analysis/expr/lookup.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>

#include <gmp.h>
#include <mpfr.h>

enum { PRECISION = 512, TRUSTED_HEIGHT = 160, MOST_BITS = 1 << 16 };

typedef struct {
    mpq_t mid;
    double radius;
    size_t height; /* the most bits in any value that this one was computed from */
    bool missing;
    missing_kind reason;
    bool
        rough; /* it rests on an aggregate of irrational values, which has a double's digits only */
} exact;

typedef struct {
    const expr *e;
    const expr_block *cases;
    size_t i;
    error *err;
} context;

static void exact_init(exact *value)
{
    mpq_init(value->mid);
    value->radius = 0;
    value->height = 0;
    value->missing = false;
    value->reason = MISSING_OTHERWISE;
    value->rough = false;
}

static size_t bits_of(const exact *value)
{
    return mpz_sizeinbase(mpq_numref(value->mid), 2) + mpz_sizeinbase(mpq_denref(value->mid), 2);
}

static ball ball_of(const exact *value)
{
    return (ball){mpq_get_d(value->mid), value->radius};
}

/* An irrational value is always long, so only its scale counts. */
static size_t height_of(const exact *value)
{
    const double scale = mpq_sgn(value->mid) ? fabs(logb(mpq_get_d(value->mid))) : 0;
    return MAX(value->height, value->radius == 0 ? bits_of(value) : (size_t)fmin(scale, MOST_BITS));
}

/* The radius of a result that rests on a tie. */
static double radius_after_tie(const exact *result)
{
    return result->rough || result->height > TRUSTED_HEIGHT ? INFINITY : 0;
}

static bool is_sharp(const exact *value)
{
    return value->radius < (value->rough ? INFINITY : 0x1p-64);
}

static bool is_integer(const exact *value)
{
    return mpz_cmp_ui(mpq_denref(value->mid), 1) == 0;
}

static void read_literal(const char *text, exact *z)
{
    if (isalpha((uint8_t)*text)) {
        mpq_set_ui(z->mid, tolower((uint8_t)*text) == 't', 1);
        return;
    }
    long exponent = 0;
    for (bool after_point = false; isdigit((uint8_t)*text) || (*text == '.' && !after_point);
         text++) {
        if (*text == '.') {
            after_point = true;
            continue;
        }
        mpz_mul_ui(mpq_numref(z->mid), mpq_numref(z->mid), 10);
        mpz_add_ui(mpq_numref(z->mid), mpq_numref(z->mid), (unsigned long)(*text - '0'));
        exponent -= after_point;
    }
    if ((*text == 'e' || *text == 'E') &&
        isdigit((uint8_t)text[1 + (text[1] == '-' || text[1] == '+')]))
        exponent += strtol(text + 1, NULL, 10);
    mpz_ui_pow_ui(mpq_denref(z->mid), 10, (unsigned long)labs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(z->mid), mpq_numref(z->mid), mpq_denref(z->mid));
        mpz_set_ui(mpq_denref(z->mid), 1);
    }
    mpq_canonicalize(z->mid);
}

/* Makes a value exactly a multiple of 1/2 if its ball holds one, since that is where comparisons,
 * floors and the edges of domains are. */
static void snap(exact *value)
{
    if (value->radius == 0) return;
    mpq_t near, distance;
    mpq_inits(near, distance, NULL);
    mpz_mul_2exp(mpq_numref(near), mpq_numref(value->mid), 2);
    mpz_fdiv_q(mpq_numref(near), mpq_numref(near), mpq_denref(value->mid));
    mpz_cdiv_q_2exp(mpq_numref(near), mpq_numref(near), 1);
    mpq_div_2exp(near, near, 1);
    mpq_sub(distance, value->mid, near);
    if (is_sharp(value) && fabs(mpq_get_d(distance)) <= value->radius) {
        mpq_set(value->mid, near);
        value->radius = radius_after_tie(value);
    }
    mpq_clears(near, distance, NULL);
}

static int compare(const exact *x, const exact *y, exact *result)
{
    mpq_t difference;
    mpq_init(difference);
    mpq_sub(difference, x->mid, y->mid);
    const double radius = x->radius + y->radius;
    const bool tied = radius > 0 && fabs(mpq_get_d(difference)) <= radius;
    const int sign = tied ? 0 : mpq_sgn(difference);
    if (tied) result->radius = radius_after_tie(result);
    mpq_clear(difference);
    return sign;
}

static void to_integer(operation op, const exact *x, exact *z)
{
    mpz_ptr result = mpq_numref(z->mid);
    if (op == OP_FLOOR) mpz_fdiv_q(result, mpq_numref(x->mid), mpq_denref(x->mid));
    if (op == OP_CEIL) mpz_cdiv_q(result, mpq_numref(x->mid), mpq_denref(x->mid));
    if (op != OP_ROUND) return;
    mpq_set_si(z->mid, mpq_sgn(x->mid), 2); /* halves go away from zero */
    mpq_add(z->mid, z->mid, x->mid);
    mpz_tdiv_q(result, result, mpq_denref(z->mid));
    mpz_set_ui(mpq_denref(z->mid), 1);
}

static void modulo(const exact *x, exact *y, exact *z)
{
    exact quotient;
    exact_init(&quotient);
    mpq_abs(y->mid, y->mid);
    mpq_div(quotient.mid, x->mid, y->mid);
    if (x->radius > 0 || y->radius > 0)
        quotient.radius = ball_spread(OP_DIVIDE, ball_of(x), ball_of(y), mpq_get_d(quotient.mid));
    quotient.height = z->height;
    quotient.rough = z->rough;
    snap(&quotient);
    z->radius = quotient.radius;
    if (!is_integer(&quotient)) {
        to_integer(OP_FLOOR, &quotient, z);
        z->radius = x->radius + (y->radius > 0 ? fabs(mpq_get_d(z->mid)) * y->radius : 0);
        mpq_mul(z->mid, z->mid, y->mid);
        mpq_sub(z->mid, x->mid, z->mid);
    }
    mpq_clear(quotient.mid);
}

/* False if the result is too large. */
static bool integer_power(const exact *x, const exact *y, exact *z)
{
    const int sign = mpq_sgn(y->mid);
    const bool unit = is_integer(x) && mpz_cmpabs_ui(mpq_numref(x->mid), 1) <= 0;
    if (!unit && fabs(mpq_get_d(y->mid)) * (double)(bits_of(x) - 2) > MOST_BITS) return false;
    const unsigned long power = !unit || !sign                  ? mpz_get_ui(mpq_numref(y->mid))
                                : mpz_odd_p(mpq_numref(y->mid)) ? 1
                                                                : 2;
    mpz_pow_ui(mpq_numref(z->mid), mpq_numref(x->mid), power);
    mpz_pow_ui(mpq_denref(z->mid), mpq_denref(x->mid), power);
    z->missing = sign < 0 && mpq_sgn(x->mid) == 0;
    if (sign < 0 && !z->missing) mpq_inv(z->mid, z->mid);
    return true;
}

/* Converts for MPFR, and returns the ball widened by the error of doing so. */
static ball to_real(mpfr_t real, const exact *value)
{
    ball b = ball_of(value);
    if (mpfr_set_q(real, value->mid, MPFR_RNDN) != 0) b.radius += ldexp(fabs(b.mid), 2 - PRECISION);
    return b;
}

static int call_mpfr(operation op, mpfr_t z, const mpfr_t x, const mpfr_t y)
{
    switch (op) {
    case OP_PI: return mpfr_const_pi(z, MPFR_RNDN);
    case OP_SQRT: return mpfr_sqrt(z, x, MPFR_RNDN);
    case OP_CBRT: return mpfr_cbrt(z, x, MPFR_RNDN);
    case OP_LOG: return mpfr_log(z, x, MPFR_RNDN);
    case OP_EXP: return mpfr_exp(z, x, MPFR_RNDN);
    case OP_COS: return mpfr_cos(z, x, MPFR_RNDN);
    case OP_SIN: return mpfr_sin(z, x, MPFR_RNDN);
    default: return mpfr_pow(z, x, y, MPFR_RNDN);
    }
}

/* False if the result is too large or too small for its radius to be a double. */
static bool irrational(operation op, const exact *x, const exact *y, exact *z)
{
    mpfr_t u, v, result;
    mpfr_inits2(PRECISION, u, v, result, (mpfr_ptr)NULL);
    const ball wide_x = to_real(u, x), wide_y = to_real(v, y);
    const bool inexact = call_mpfr(op, result, u, v) != 0;
    z->missing = mpfr_nan_p(result) || (mpfr_inf_p(result) && !inexact);
    const double size = fabs(mpfr_get_d(result, MPFR_RNDN));
    const double spread = ball_spread(op, wide_x, wide_y, size);
    const bool underflows = size < 1e-150 && inexact && !(spread > size);
    const bool fits = z->missing || (size < 1e130 && !underflows);
    if (fits && !z->missing) {
        if (size > 0) mpfr_get_q(z->mid, result);
        z->radius = spread + (inexact ? ldexp(size, 2 - PRECISION) : 0);
    }
    mpfr_clears(u, v, result, (mpfr_ptr)NULL);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE); /* or each thread would leak its copy of pi */
    return fits;
}

static bool apply(operation op, const exact *x, exact *y, exact *z)
{
    z->missing = ((op == OP_DIVIDE || op == OP_MODULO) && mpq_sgn(y->mid) == 0) ||
                 (op == OP_GCD && !(is_integer(x) && is_integer(y)));
    if (z->missing) return true;
    switch (op) {
    case OP_NOT: mpq_set_ui(z->mid, mpq_sgn(x->mid) == 0, 1); return true;
    case OP_LESS: mpq_set_ui(z->mid, compare(x, y, z) < 0, 1); return true;
    case OP_AT_MOST: mpq_set_ui(z->mid, compare(x, y, z) <= 0, 1); return true;
    case OP_EQUAL: mpq_set_ui(z->mid, compare(x, y, z) == 0, 1); return true;
    case OP_UNEQUAL: mpq_set_ui(z->mid, compare(x, y, z) != 0, 1); return true;
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: to_integer(op, x, z); return true;
    case OP_GCD: mpz_gcd(mpq_numref(z->mid), mpq_numref(x->mid), mpq_numref(y->mid)); return true;
    case OP_MODULO: modulo(x, y, z); return true;
    case OP_NEGATE: mpq_neg(z->mid, x->mid); break;
    case OP_ABS: mpq_abs(z->mid, x->mid); break;
    case OP_ADD: mpq_add(z->mid, x->mid, y->mid); break;
    case OP_SUBTRACT: mpq_sub(z->mid, x->mid, y->mid); break;
    case OP_MULTIPLY: mpq_mul(z->mid, x->mid, y->mid); break;
    case OP_DIVIDE: mpq_div(z->mid, x->mid, y->mid); break;
    case OP_MIN: mpq_set(z->mid, compare(x, y, z) < 0 ? x->mid : y->mid); break;
    case OP_MAX: mpq_set(z->mid, compare(x, y, z) > 0 ? x->mid : y->mid); break;
    default:
        if (op == OP_POWER && is_integer(y) && x->radius == 0) return integer_power(x, y, z);
        return irrational(op, x, y, z);
    }
    if (x->radius == 0 && y->radius == 0) return true;
    z->radius = ball_spread(op, ball_of(x), ball_of(y), mpq_get_d(z->mid));
    return z->radius > 1e-307 || mpq_sgn(z->mid) == 0;
}

static bool evaluate(const context *c, const node *n, exact *z);

static void inherit_missing(exact *z, const exact *x, const exact *y)
{
    z->missing = x->missing || y->missing;
    z->reason = MAX(x->reason, y->reason);
}

/* Either side can settle it, and if the first does, the second is not evaluated. */
static bool evaluate_logic(const context *c, const node *n, exact *x, exact *y, exact *z)
{
    const int decisive = n->op == OP_OR;
    mpq_set_si(z->mid, decisive, 1);
    if (!x->missing && mpq_sgn(x->mid) == decisive) return true;
    if (!evaluate(c, n->y, y)) return false;
    if (!y->missing && mpq_sgn(y->mid) == decisive) return true;
    mpq_set_si(z->mid, !decisive, 1);
    inherit_missing(z, x, y);
    return true;
}

static bool evaluate_operation(const context *c, const node *n, exact *x, exact *y, exact *z)
{
    if (n->x && !evaluate(c, n->x, x)) return false;
    if (n->op == OP_AND || n->op == OP_OR) return evaluate_logic(c, n, x, y, z);
    if (n->op == OP_DEFINED) {
        mpq_set_ui(z->mid, !x->missing, 1);
        return true;
    }
    if (n->y && !evaluate(c, n->y, y)) return false;
    inherit_missing(z, x, y);
    if (z->missing) return true;
    z->rough = (x->rough && x->radius > 0) || (y->rough && y->radius > 0);
    z->height = MAX(height_of(x), height_of(y));
    const bool fits = apply(n->op, x, y, z) && bits_of(z) <= MOST_BITS;
    if (fits) snap(z);
    if (fits && is_sharp(z)) return true;
    if (z->rough)
        return FAIL(
            c->err,
            "'%.200s' is too close to call in layer %u: an aggregate of irrational values, or "
            "of very long fractions, is known to 12 digits only",
            c->e->text, c->cases->a);
    return FAIL(c->err, "a value in '%.200s' is too large or too small to compute exactly",
                c->e->text);
}

static void set_double(exact *z, double value)
{
    z->missing = isnan(value);
    if (!z->missing) mpq_set_d(z->mid, value);
}

static void set_aggregate(exact *z, const aggregate_value *from)
{
    if (from->is_exact) {
        mpq_set(z->mid, from->exact);
        return;
    }
    set_double(z, from->value.mid);
    z->reason = from->reason;
    z->radius = z->missing ? 0 : from->value.radius;
    z->rough = true;
}

static bool evaluate_choice(const context *c, const node *n, exact *condition, exact *z)
{
    if (!evaluate(c, n->arguments[0], condition)) return false;
    if (!condition->missing) return evaluate(c, n->arguments[mpq_sgn(condition->mid) ? 1 : 2], z);
    inherit_missing(z, condition, condition);
    return true;
}

static bool evaluate_look_up(const context *c, const node *n, exact *z)
{
    lookup l;
    double value;
    int32_t reason;
    lookup_begin(&l, n->variable, c->cases->world, 1);
    for (size_t k = 0; k < n->argument_count; k++) {
        exact argument;
        exact_init(&argument);
        const bool ok = evaluate(c, n->arguments[k], &argument);
        const bool is_whole = is_integer(&argument) && argument.radius == 0;
        value = argument.missing ? NAN
                : is_whole       ? mpq_get_d(argument.mid)
                                 : 0.5; /* any fraction */
        reason = (int32_t)argument.reason;
        mpq_clear(argument.mid);
        if (!ok) return false;
        lookup_add(&l, &value, &reason);
    }
    lookup_finish(&l, &value, &reason);
    set_double(z, value);
    z->reason = (missing_kind)reason;
    return true;
}

static bool evaluate(const context *c, const node *n, exact *z)
{
    switch (n->op) {
    case OP_LITERAL: read_literal(c->e->text + n->at, z); return true;
    case OP_VARIABLE: set_double(z, expr_variable_value(n->variable, c->cases, c->i)); return true;
    case OP_AGGREGATE: set_aggregate(z, aggregate_value_in(n->aggregate, c->cases)); return true;
    case OP_LOOK_UP: return evaluate_look_up(c, n, z);
    default: break;
    }
    exact x, y;
    exact_init(&x);
    exact_init(&y);
    const bool ok =
        n->op == OP_IF ? evaluate_choice(c, n, &x, z) : evaluate_operation(c, n, &x, &y, z);
    mpq_clears(x.mid, y.mid, NULL);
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
    return (ball){mid, rounded || !in_range ? fabs(mid) * DBL_EPSILON + 1e-300 : 0};
}

double small_denominator(const mpq_t value)
{
    return mpz_cmp_d(mpq_denref(value), FRACTIONS_BELOW) < 0 ? mpz_get_d(mpq_denref(value)) : 0;
}

bool exact_evaluate(const expr *e, const node *n, const expr_block *cases, size_t i,
                    exact_result *result, error *err)
{
    exact z;
    exact_init(&z);
    const bool ok = evaluate(&(context){e, cases, i, err}, n, &z);
    *result = (exact_result){.value = {NAN, 0}, .reason = z.reason};
    if (!z.missing) result->value = ball_of_rational(z.mid);
    if (!z.missing && z.radius > 0)
        result->value.radius = fabs(result->value.mid) * DBL_EPSILON + z.radius + 1e-300;
    if (!z.missing && z.radius == 0) result->denominator = small_denominator(z.mid);
    mpq_clear(z.mid);
    return ok;
}

bool exact_midpoint(const expr *e, const node *n, const expr_block *cases, size_t i, mpq_t value,
                    double *radius, error *err)
{
    exact z;
    exact_init(&z);
    const bool ok = evaluate(&(context){e, cases, i, err}, n, &z);
    *radius = ok && !z.missing ? z.radius : NAN;
    mpq_swap(value, z.mid);
    mpq_clear(z.mid);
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
