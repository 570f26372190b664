#include "analysis/expr/running_sum.h"

#include "common/gcd.h"

#include <float.h>

/* A denominator of up to SHORT_BITS, as that of any usual decimal is, is always kept. One of up to
 * MOST_BITS, which is enough for the terms 1/1 to 1/16,000, is kept until the sums have taken
 * RUNNING_MOST_LONG_BYTES. */
enum { SHORT_BITS = 256, MOST_BITS = 24000, ROUGH_BITS = 128 };

void running_sum_init(running_sum *sum)
{
    *sum = (running_sum){SUM_SMALL, .denominator = 1};
    real_init(&sum->precise);
    mpfr_init2(sum->mid, ROUGH_BITS);
}

void running_sum_clear(running_sum *sum)
{
    real_clear(&sum->precise);
    mpfr_clear(sum->mid);
}

/* False, with the sum as it was, if the result is not a small fraction. */
static bool add_small(running_sum *sum, const stored_value *term)
{
    const double own = sum->denominator, other = term->denominator;
    if (other == 0) return false;
    const double shared =
        own == other ? own : (double)greatest_common_divisor((int64_t)own, (int64_t)other);
    const double left = sum->numerator * (other / shared);
    const double right = rint(term->value.mid * other) * (own / shared);
    const double denominator = own * (other / shared);
    if (fabs(left) + fabs(right) >= FRACTIONS_BELOW || denominator >= FRACTIONS_BELOW) return false;
    sum->numerator = left + right;
    sum->denominator = denominator;
    return true;
}

static void lengthen(running_sum *sum)
{
    mpz_set_d(mpq_numref(sum->precise.mid), sum->numerator);
    mpz_set_d(mpq_denref(sum->precise.mid), sum->denominator);
    mpq_canonicalize(sum->precise.mid);
    sum->form = SUM_LONG;
}

static bool is_too_long(const running_sum *sum)
{
    const size_t bits = mpz_sizeinbase(mpq_denref(sum->precise.mid), 2);
    return bits > (sum->long_bytes < RUNNING_MOST_LONG_BYTES ? MOST_BITS : SHORT_BITS);
}

/* Irrational terms may cancel, so what is stored is snapped, as any result of an operation is. */
static bool add_long(running_sum *sum, const stored_value *term, stored_value *total, error *err)
{
    real *all = &sum->precise, z;
    real_init(&z);
    stored_to_real(term, &z);
    real_inherit_history(all, all, &z);
    mpq_add(all->mid, all->mid, z.mid);
    all->radius += z.radius;
    real_set(&z, all);
    real_snap(&z);
    if (isinf(z.radius)) { /* the tie cannot be trusted */
        z.rough = true;
        z.radius = 2 * all->radius;
    }
    const bool ok = stored_init_real(total, &z, err);
    real_clear(&z);
    sum->long_bytes += stored_extra_bytes(total);
    return ok;
}

static void add_rough(running_sum *sum, ball term, stored_value *total)
{
    if (sum->form != SUM_ROUGH) {
        mpfr_set_q(sum->mid, sum->precise.mid, MPFR_RNDN);
        sum->radius = sum->precise.radius;
        sum->form = SUM_ROUGH;
    }
    mpfr_add_d(sum->mid, sum->mid, term.mid, MPFR_RNDN);
    const double mid = mpfr_get_d(sum->mid, MPFR_RNDN);
    sum->radius += term.radius + ldexp(fabs(mid) + fabs(term.mid), 2 - ROUGH_BITS);
    *total = (stored_value){{mid, sum->radius + fabs(mid) * DBL_EPSILON + BALL_LEAST_RADIUS}};
}

bool running_sum_add(running_sum *sum, const stored_value *term, stored_value *total, error *err)
{
    if (sum->form == SUM_SMALL && add_small(sum, term)) {
        *total = stored_fraction(sum->numerator, sum->denominator);
        return true;
    }
    if (sum->form == SUM_SMALL) lengthen(sum);
    if (sum->form == SUM_ROUGH || stored_is_rough(term) || is_too_long(sum))
        add_rough(sum, term->value, total);
    else if (!add_long(sum, term, total, err))
        return false;
    return isfinite(total->value.mid) || FAIL(err, "a sum is above 1e308");
}
