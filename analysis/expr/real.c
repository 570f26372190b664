#include "analysis/expr/real.h"

/* A narrow ball is far narrower than the gaps between the multiples of 1/2. */
static const double narrow_radius = 0x1p-64;

/* The range of an inexact value. At 512 bits, the radius of a much larger one would not be narrow,
 * and that of a much smaller one would be too small for a double. */
static const double largest_inexact = 1e130, least_inexact = 1e-150;

void real_init(real *z)
{
    *z = (real){.reason = MISSING_OTHERWISE};
    mpq_init(z->mid);
}

void real_clear(real *z)
{
    mpq_clear(z->mid);
}

void real_set(real *z, const real *x)
{
    mpq_set(z->mid, x->mid);
    z->radius = x->radius;
    z->height = x->height;
}

void real_set_truth(real *z, bool holds)
{
    mpq_set_ui(z->mid, holds, 1);
}

size_t real_bits(const real *x)
{
    return mpz_sizeinbase(mpq_numref(x->mid), 2) + mpz_sizeinbase(mpq_denref(x->mid), 2);
}

ball real_ball(const real *x)
{
    return (ball){mpq_get_d(x->mid), x->radius};
}

bool real_is_integer(const real *x)
{
    return mpz_cmp_ui(mpq_denref(x->mid), 1) == 0;
}

bool real_is_narrow(const real *x)
{
    return x->radius < (x->rough ? INFINITY : narrow_radius);
}

void real_inherit_missing(real *z, const real *x, const real *y)
{
    z->missing = x->missing || y->missing;
    z->reason = MAX(x->reason, y->reason);
}

/* The midpoint of an irrational value is always long, so only its scale counts. */
static size_t height_with_own(const real *x)
{
    if (x->radius == 0) return MAX(x->height, real_bits(x));
    const double scale = mpq_sgn(x->mid) ? fabs(logb(mpq_get_d(x->mid))) : 0;
    return MAX(x->height, (size_t)fmin(scale, REAL_MOST_BITS));
}

void real_inherit_history(real *z, const real *x, const real *y)
{
    const size_t of_x = height_with_own(x), of_y = height_with_own(y);
    z->height = MAX(of_x, of_y);
    z->rough = (x->rough && x->radius > 0) || (y->rough && y->radius > 0);
}

static double radius_after_tie(const real *result)
{
    return result->rough || result->height > REAL_TRUSTED_HEIGHT ? INFINITY : 0;
}

void real_snap(real *x)
{
    if (x->radius == 0) return;
    mpq_t near, distance;
    mpq_inits(near, distance, NULL);
    /* The nearest multiple of 1/2 is ceil(floor(4x) / 2) / 2. */
    mpz_mul_2exp(mpq_numref(near), mpq_numref(x->mid), 2);
    mpz_fdiv_q(mpq_numref(near), mpq_numref(near), mpq_denref(x->mid));
    mpz_cdiv_q_2exp(mpq_numref(near), mpq_numref(near), 1);
    mpq_div_2exp(near, near, 1);
    mpq_sub(distance, x->mid, near);
    if (real_is_narrow(x) && fabs(mpq_get_d(distance)) <= x->radius) {
        mpq_set(x->mid, near);
        x->radius = radius_after_tie(x);
    }
    mpq_clears(near, distance, NULL);
}

int real_compare(const real *x, const real *y, real *result)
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

/* A bound on the error of rounding a value of this size to REAL_PRECISION bits. */
static double rounding_error(double size)
{
    return ldexp(size, 2 - REAL_PRECISION);
}

/* Converts for MPFR, and returns the ball widened by the error of doing so. */
static ball to_mpfr(mpfr_t converted, const real *x)
{
    ball b = real_ball(x);
    if (mpfr_set_q(converted, x->mid, MPFR_RNDN) != 0) b.radius += rounding_error(fabs(b.mid));
    return b;
}

/* Or each thread would leak its copy of pi. */
static void free_mpfr_constants(void)
{
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
}

void real_set_pi(real *z)
{
    mpfr_t pi;
    mpfr_init2(pi, REAL_PRECISION);
    mpfr_const_pi(pi, MPFR_RNDN);
    mpfr_get_q(z->mid, pi);
    z->radius = rounding_error(M_PI);
    mpfr_clear(pi);
    free_mpfr_constants();
}

bool real_apply(real_function f, const real *x, const real *y, real *z)
{
    mpfr_t u, v, result;
    mpfr_inits2(REAL_PRECISION, u, v, result, (mpfr_ptr)NULL);
    const ball wide_x = to_mpfr(u, x), wide_y = to_mpfr(v, y);
    const bool inexact =
        (f.unary ? f.unary(result, u, MPFR_RNDN) : f.binary(result, u, v, MPFR_RNDN)) != 0;
    /* An exact infinity is a pole, and an inexact one an overflow. */
    z->missing = mpfr_nan_p(result) || (mpfr_inf_p(result) && !inexact);
    const double size = fabs(mpfr_get_d(result, MPFR_RNDN));
    const double spread = f.spread(wide_x, wide_y, size);
    /* A tiny value whose ball holds 0, such as sin(pi), is a tie and not an underflow. */
    const bool underflows = size < least_inexact && inexact && !(spread > size);
    const bool fits = z->missing || (size < largest_inexact && !underflows);
    if (fits && !z->missing) {
        if (size > 0) mpfr_get_q(z->mid, result);
        z->radius = spread + (inexact ? rounding_error(size) : 0);
    }
    mpfr_clears(u, v, result, (mpfr_ptr)NULL);
    free_mpfr_constants();
    return fits;
}
