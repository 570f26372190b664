/* The functions of whole numbers, which have no value for a fraction: gcd, lcm and isprime. */
#include "analysis/expr/operations/row.h"
#include "common/gcd.h"

#include <flint/ulong_extras.h>

/* Anything but small whole operands and a small result is left to the exact evaluator. */
INLINE estimate of_wholes(ball x, ball y, double (*f)(int64_t, int64_t))
{
    if (isnan(x.mid) || isnan(y.mid)) return (estimate){NAN};
    if (!is_exact_whole(x) || !is_exact_whole(y)) return (estimate){.doubt = true};
    const double z = f((int64_t)x.mid, (int64_t)y.mid);
    return (estimate){z, 0, z >= EXACT_BELOW};
}

static bool exact_of_wholes(exact_step *s, void (*f)(mpz_ptr, mpz_srcptr, mpz_srcptr))
{
    s->z->missing = !real_is_integer(s->x) || !real_is_integer(s->y);
    if (!s->z->missing) f(mpq_numref(s->z->mid), mpq_numref(s->x->mid), mpq_numref(s->y->mid));
    return true;
}

static double gcd_of(int64_t x, int64_t y)
{
    return (double)greatest_common_divisor(x, y);
}

PLAIN_LOOP(gcd_fast, of_wholes(x, y, gcd_of))

static bool gcd_exact(exact_step *s)
{
    return exact_of_wholes(s, mpz_gcd);
}

static double lcm_of(int64_t x, int64_t y)
{
    return x == 0 ? 0 : fabs((double)x / gcd_of(x, y) * (double)y);
}

PLAIN_LOOP(lcm_fast, of_wholes(x, y, lcm_of))

static bool lcm_exact(exact_step *s)
{
    return exact_of_wholes(s, mpz_lcm);
}

/* The Baillie-PSW test, which is a proof below 2^64: no composite on Feitsma and Galway's list of
 * all the pseudoprimes to base 2 in that range passes it. FLINT's n_is_prime comes to the same
 * test, but keeps a table of primes in each thread, which would leak when the thread ends. */
static bool is_prime(uint64_t x)
{
    _Static_assert(FLINT_BITS == 64, "a limb must hold any number below 2^64");
    return n_is_probabprime_BPSW(x) != 0;
}

static double isprime_of(int64_t x, int64_t y)
{
    (void)y;
    return x >= 2 && is_prime((uint64_t)x);
}

PLAIN_LOOP(isprime_fast, of_wholes(x, y, isprime_of))

static bool isprime_exact(exact_step *s)
{
    mpz_srcptr x = mpq_numref(s->x->mid);
    s->z->missing = !real_is_integer(s->x);
    if (s->z->missing || mpz_cmp_ui(x, 2) < 0) return true;
    if (mpz_sizeinbase(x, 2) > FLINT_BITS) {
        s->refusal = "is too large for isprime, whose test is proved only below 2^64";
        return false;
    }
    real_set_truth(s->z, is_prime(mpz_get_ui(x)));
    return true;
}

static const operation rows[] = {
    OPERATION(FUNCTION("gcd", "gcd(X, Y, ...)", "the greatest common divisor of whole numbers"),
              VARIADIC, OF_NUMBERS, always_whole, at_most_operands, piecewise_constant,
              BY_LOOP(gcd_fast), BY_STEP(gcd_exact), denominator_one, from_zero_to_bound),
    OPERATION(FUNCTION("lcm", "lcm(X, Y, ...)", "the least common multiple of whole numbers"),
              VARIADIC, OF_NUMBERS, always_whole, at_most_product, piecewise_constant,
              BY_LOOP(lcm_fast), BY_STEP(lcm_exact), denominator_one, from_zero_to_bound),
    OPERATION(FUNCTION("isprime", "isprime(X)", "whether a whole number below 2^64 is prime"),
              UNARY, OF_NUMBERS, always_condition, at_most_one, piecewise_constant,
              BY_LOOP(isprime_fast), BY_STEP(isprime_exact), denominator_one, from_zero_to_bound),
};

const operation_group integer_operations = {rows, COUNT_OF(rows)};
