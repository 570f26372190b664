/* The slow evaluator, for one case at a time.
 *
 * Values are GMP rationals. One that has passed through an irrational function comes from MPFR at
 * 512 bits and carries a radius of about 1e-150; two such values are equal if their balls meet.
 * Numbers made from short ones do not come that close by accident, but sqrt(4^300 + 1) does come
 * that close to 2^300. So a tie is trusted only if no value behind it was long, and is otherwise an
 * error. */
#include "analysis/query/expr/exact.h"

#include <ctype.h>
#include <stdlib.h>

#include <gmp.h>
#include <mpfr.h>

enum { PRECISION = 512, TRUSTED_HEIGHT = 160, MOST_BITS = 1 << 16 };

typedef struct {
    mpq_t mid;
    double radius;
    size_t height; /* the most bits in any value that this one was computed from */
    bool missing;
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
    return result->height > TRUSTED_HEIGHT ? INFINITY : 0;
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
    if (value->radius < 0x1p-64 && fabs(mpq_get_d(distance)) <= value->radius) {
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

/* Either side can settle it, and if the first does, the second is not evaluated. */
static bool evaluate_logic(const context *c, const node *n, exact *x, exact *y, exact *z)
{
    const int decisive = n->op == OP_OR;
    mpq_set_si(z->mid, decisive, 1);
    if (!x->missing && mpq_sgn(x->mid) == decisive) return true;
    if (!evaluate(c, n->y, y)) return false;
    if (!y->missing && mpq_sgn(y->mid) == decisive) return true;
    mpq_set_si(z->mid, !decisive, 1);
    z->missing = x->missing || y->missing;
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
    z->missing = x->missing || y->missing;
    if (z->missing) return true;
    z->height = MAX(height_of(x), height_of(y));
    const bool fits = apply(n->op, x, y, z) && bits_of(z) <= MOST_BITS;
    if (fits) snap(z);
    return (fits && z->radius < 0x1p-64) ||
           FAIL(c->err, "a value in '%.200s' is too large or too small to compute exactly",
                c->e->text);
}

static bool evaluate(const context *c, const node *n, exact *z)
{
    if (n->op == OP_LITERAL) {
        read_literal(c->e->text + n->at, z);
        return true;
    }
    if (n->op == OP_VARIABLE) {
        const double value = expr_case_value(c->cases, n->variable, c->i);
        z->missing = isnan(value);
        if (!z->missing) mpq_set_d(z->mid, value);
        return true;
    }
    exact x, y;
    exact_init(&x);
    exact_init(&y);
    const bool ok = evaluate_operation(c, n, &x, &y, z);
    mpq_clears(x.mid, y.mid, NULL);
    return ok;
}

bool exact_evaluate(const expr *e, const node *n, const expr_block *cases, size_t i, ball *value,
                    error *err)
{
    exact z;
    exact_init(&z);
    const bool ok = evaluate(&(context){e, cases, i, err}, n, &z);
    mpfr_t nearest;
    mpfr_init2(nearest, 53);
    const bool rounded = mpfr_set_q(nearest, z.mid, MPFR_RNDN) != 0 || z.radius > 0;
    const double mid = mpfr_get_d(nearest, MPFR_RNDN);
    const bool in_range = mpq_sgn(z.mid) == 0 || isnormal(mid);
    *value = z.missing
                 ? (ball){NAN, 0}
                 : (ball){mid, rounded || !in_range ? fabs(mid) * 0x1p-52 + z.radius + 1e-300 : 0};
    mpfr_clear(nearest);
    mpq_clear(z.mid);
    return ok;
}
