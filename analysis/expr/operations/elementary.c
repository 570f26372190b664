/* Powers, roots, and the exponential and circular functions. Each spread bounds the slope over the
 * whole ball, and is infinite if the ball comes near a pole or the edge of the domain. */
#include "analysis/expr/operations/row.h"

/* While an exponent or an angle changes by less than this, the slope less than doubles. */
static const double small_change = 0.1;

static double least_size(ball x)
{
    return fabs(x.mid) - x.radius;
}

/* Powers. */

static expr_type power_type(const node *n)
{
    const bool is_natural = n->y->constant && n->y->value.mid >= 0;
    return is_natural ? whole_if_operands_are(n) : EXPR_NUMBER;
}

static double power_bound(const node *n)
{
    return n->type == EXPR_WHOLE ? pow(n->x->bound + 1, n->y->bound) : INFINITY;
}

/* From x^y = exp(y log x). A negative x has a power only if y is exactly whole. */
static double power_spread(ball x, ball y, double z)
{
    if (x.radius == 0 && y.radius == 0) return 0;
    const double least = least_size(x);
    if (!(least > 0) || (x.mid < 0 && y.radius > 0)) return INFINITY;
    const double change = fabs(y.mid) * x.radius / least + fabs(log(least)) * y.radius;
    return change < small_change ? 2 * fabs(z) * change : INFINITY;
}

/* pow gives NaN^0 and 1^NaN a value, and 0^-1 an infinite one. */
static double real_power(double x, double y)
{
    return isnan(x) || isnan(y) || (x == 0 && y < 0) ? NAN : pow(x, y);
}

/* pow is not promised to be exact. The result is small, so y is too, unless x is 0. */
static double whole_power(double x, double y)
{
    enum { MOST_FACTORS = 64 };
    const int factors = y < MOST_FACTORS ? (int)y : MOST_FACTORS;
    double product = isnan(x) ? x : 1;
    for (int i = 0; i < factors; i++)
        product *= x;
    return product;
}

PLAIN_LOOP(power_fast, n->rounds ? continuous(x, y, real_power(x.mid, y.mid), power_spread)
                                 : (estimate){whole_power(x.mid, y.mid)})

/* A rational to a whole power. The powers of 0, 1 and -1 stay small however large y is. */
static bool rational_power(const real *x, const real *y, real *z)
{
    const int sign = mpq_sgn(y->mid);
    const bool stays_small = real_is_integer(x) && mpz_cmpabs_ui(mpq_numref(x->mid), 1) <= 0;
    const double least_bits = fabs(mpq_get_d(y->mid)) * (double)(real_bits(x) - 2);
    if (!stays_small && least_bits > REAL_MOST_BITS) return false;
    unsigned long power = mpz_get_ui(mpq_numref(y->mid));
    if (stays_small && sign != 0) power = mpz_odd_p(mpq_numref(y->mid)) ? 1 : 2;
    mpz_pow_ui(mpq_numref(z->mid), mpq_numref(x->mid), power);
    mpz_pow_ui(mpq_denref(z->mid), mpq_denref(x->mid), power);
    z->missing = sign < 0 && mpq_sgn(x->mid) == 0;
    if (sign < 0 && !z->missing) mpq_inv(z->mid, z->mid);
    return true;
}

static bool power_exact(exact_step *s)
{
    if (real_is_integer(s->y) && s->x->radius == 0) return rational_power(s->x, s->y, s->z);
    return real_apply((real_function){.binary = mpfr_pow, .spread = power_spread}, s->x, s->y,
                      s->z);
}

static void power_denominators(evaluation on, const node *n, double *d)
{
    enum { MOST_POWER = 50 }; /* 2^50 is FRACTIONS_BELOW */
    const double power = n->y->value.mid;
    if (!n->y->constant || n->y->denominator != 1 || fabs(power) > MOST_POWER) {
        no_small_denominator(on, n, d);
        return;
    }
    double base[EXPR_BLOCK];
    if (power < 0)
        numerators_of(on, n->x, base);
    else
        denominators_of(on, n->x, base);
    denominators_fill(d, on.count, 1);
    for (int k = 0; k < (int)fabs(power); k++)
        denominators_multiply(d, base, on.count);
}

/* Roots, whose slope is at most z/x. */

static inline double root_spread(ball x, ball y, double z)
{
    (void)y;
    const double least = least_size(x);
    return x.radius == 0 ? 0 : least > 0 ? fabs(z) * x.radius / least : INFINITY;
}

PLAIN_LOOP(sqrt_fast, continuous(x, y, sqrt(x.mid), root_spread))

/* The logarithm and the exponential. */

static double log_spread(ball x, ball y, double z)
{
    (void)y;
    (void)z;
    return least_size(x) > 0 ? x.radius / least_size(x) : INFINITY;
}

static double log_of_positive(double x)
{
    return x > 0 ? log(x) : NAN;
}

/* e^r - 1 < 2r while r < 1. */
static double exp_spread(ball x, ball y, double z)
{
    (void)y;
    return x.radius < 1 ? 2 * z * x.radius : INFINITY;
}

/* The tangent: tan(x + r) - tan x = (1 + z^2) tan r / (1 - z tan r). */

static double tan_spread(ball x, ball y, double z)
{
    (void)y;
    return x.radius * (1 + fabs(z)) < small_change ? 2 * (1 + z * z) * x.radius : INFINITY;
}

/* A pole is where the cosine ties with 0, so tan(pi/2) has no value, as 1/cos(pi/2) has none. */
static bool tan_exact(exact_step *s)
{
    real cosine;
    real_init(&cosine);
    real_inherit_history(&cosine, s->x, s->y);
    const bool fits = real_apply((real_function){.unary = mpfr_cos, .spread = slope_at_most_one},
                                 s->x, s->y, &cosine);
    real_snap(&cosine);
    const bool at_pole = mpq_sgn(cosine.mid) == 0, is_sure = cosine.radius == 0;
    real_clear(&cosine);
    if (!fits || (at_pole && !is_sure)) return false;
    s->z->missing = at_pole;
    return at_pole ||
           real_apply((real_function){.unary = mpfr_tan, .spread = tan_spread}, s->x, s->y, s->z);
}

static double at_most_right_angle(const node *n)
{
    (void)n;
    return nextafter(M_PI / 2, INFINITY);
}

static const operation rows[] = {
    OPERATION(OPERATOR("^"), BINARY, OF_NUMBERS, power_type, power_bound, power_spread,
              BY_LOOP(power_fast), BY_STEP(power_exact), power_denominators, within_bound),
    OPERATION(FUNCTION("sqrt", "sqrt(X)", "the square root"), UNARY, OF_NUMBERS, always_number,
              at_most_operand_plus_one, root_spread, BY_LOOP(sqrt_fast), BY_MPFR(mpfr_sqrt),
              no_small_denominator, from_zero_to_bound),
    OPERATION(FUNCTION("cbrt", "cbrt(X)", "the cube root"), UNARY, OF_NUMBERS, always_number,
              at_most_operand_plus_one, root_spread, BY_LIBM(cbrt), BY_MPFR(mpfr_cbrt),
              no_small_denominator, within_bound),
    OPERATION(FUNCTION("log", "log(X)", "the natural logarithm"), UNARY, OF_NUMBERS, always_number,
              unbounded, log_spread, BY_LIBM(log_of_positive), BY_MPFR(mpfr_log),
              no_small_denominator, within_bound),
    OPERATION(FUNCTION("exp", "exp(X)", "e to the power X"), UNARY, OF_NUMBERS, always_number,
              unbounded, exp_spread, BY_LIBM(exp), BY_MPFR(mpfr_exp), no_small_denominator,
              from_zero_to_bound),
    OPERATION(FUNCTION("cos", "cos(X)", "the cosine; pi is a name too"), UNARY, OF_NUMBERS,
              always_number, at_most_one, slope_at_most_one, BY_LIBM(cos), BY_MPFR(mpfr_cos),
              no_small_denominator, within_bound),
    OPERATION(FUNCTION("sin", "sin(X)", "the sine"), UNARY, OF_NUMBERS, always_number, at_most_one,
              slope_at_most_one, BY_LIBM(sin), BY_MPFR(mpfr_sin), no_small_denominator,
              within_bound),
    OPERATION(FUNCTION("tan", "tan(X)", "the tangent, which has no value at its poles"), UNARY,
              OF_NUMBERS, always_number, unbounded, tan_spread, BY_LIBM(tan), BY_STEP(tan_exact),
              no_small_denominator, within_bound),
    OPERATION(FUNCTION("atan", "atan(X)", "the inverse tangent, between -pi/2 and pi/2"), UNARY,
              OF_NUMBERS, always_number, at_most_right_angle, slope_at_most_one, BY_LIBM(atan),
              BY_MPFR(mpfr_atan), no_small_denominator, within_bound),
};

const operation_group elementary_operations = {rows, COUNT_OF(rows)};
