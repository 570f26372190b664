/* The functions that jump: floor, ceil, round, frac, sign and mod.
 *
 * The fast code doubts a case whose ball comes near a jump. The exact code can go by the midpoint,
 * since a value that ties with a multiple of 1/2 has been made equal to it. */
#include "analysis/expr/operations/row.h"

INLINE double distance_to_whole(double x)
{
    return fabs(x - rint(x));
}

/* The value z of a step function at x, whose nearest jump is `distance` away. */
INLINE estimate stepped(ball x, double z, double distance)
{
    return (estimate){z, 0, (x.radius > 0) & (distance <= 2 * x.radius)};
}

static span within_one_of_operand(const node *n, const span *operands)
{
    (void)n;
    return span_sum(operands[0], span_between(-1, 1));
}

VECTOR_LOOP(floor_fast, stepped(x, floor(x.mid), distance_to_whole(x.mid)))

static bool floor_exact(exact_step *s)
{
    mpz_fdiv_q(mpq_numref(s->z->mid), mpq_numref(s->x->mid), mpq_denref(s->x->mid));
    return true;
}

VECTOR_LOOP(ceil_fast, stepped(x, ceil(x.mid), distance_to_whole(x.mid)))

static bool ceil_exact(exact_step *s)
{
    mpz_cdiv_q(mpq_numref(s->z->mid), mpq_numref(s->x->mid), mpq_denref(s->x->mid));
    return true;
}

VECTOR_LOOP(round_fast, stepped(x, round(x.mid), 0.5 - distance_to_whole(x.mid)))

/* Adds a half away from zero, and truncates. */
static bool round_exact(exact_step *s)
{
    mpq_ptr z = s->z->mid;
    mpq_set_si(z, mpq_sgn(s->x->mid), 2);
    mpq_canonicalize(z);
    mpq_add(z, z, s->x->mid);
    mpz_tdiv_q(mpq_numref(z), mpq_numref(z), mpq_denref(z));
    mpz_set_ui(mpq_denref(z), 1);
    return true;
}

INLINE estimate fractional_part(ball x)
{
    estimate z = stepped(x, x.mid - floor(x.mid), distance_to_whole(x.mid));
    z.radius = isnan(z.mid) ? 0 : x.radius * safety + z.mid * rounding;
    return z;
}

PLAIN_LOOP(frac_fast, fractional_part(x))

static bool frac_exact(exact_step *s)
{
    floor_exact(s);
    mpq_sub(s->z->mid, s->x->mid, s->z->mid);
    return step_carry_error(s);
}

PLAIN_LOOP(sign_fast, stepped(x, isnan(x.mid) ? x.mid : (x.mid > 0) - (x.mid < 0), fabs(x.mid)))

static bool sign_exact(exact_step *s)
{
    mpq_set_si(s->z->mid, real_compare(s->x, s->y, s->z), 1); /* y is 0 */
    return true;
}

/* x mod y is x - q|y|, where q = floor(x/|y|). */

static double at_most_modulus(const node *n)
{
    return n->y->bound;
}

static inline double mod_spread(ball x, ball y, double z)
{
    (void)z;
    const double most_quotient = fabs(x.mid / y.mid) + 1;
    return x.radius + (y.radius > 0 ? most_quotient * y.radius : 0);
}

/* Small whole numbers cannot have a quotient that rounds across an integer. Otherwise the result
 * must be clear of both ends of its range, and at a node that must not round it is always in doubt.
 */
INLINE estimate modulo(ball x, ball y, double widest)
{
    const double modulus = fabs(y.mid), z = x.mid - floor(x.mid / modulus) * modulus;
    const double radius =
        (mod_spread(x, y, z) + y.radius) * safety + (fabs(x.mid) + modulus) * rounding;
    const bool exact =
        ((int)is_exact_whole(x) & (int)is_exact_whole(y)) | (isnan(x.mid + y.mid) != 0);
    const bool clear = (z > radius) & (z < modulus - radius) & (radius <= widest);
    return (estimate){z, exact ? 0 : radius, !exact & !clear};
}

VECTOR_LOOP(mod_any, modulo(x, y, n->rounds ? INFINITY : 0))
VECTOR_LOOP(mod_wholes, ((estimate){x.mid - floor(x.mid / fabs(y.mid)) * fabs(y.mid)}))

static void mod_fast(const node *n, size_t count, balls *restrict x, const balls *restrict y,
                     double *restrict doubts)
{
    if (n->x->rounds || n->y->rounds)
        mod_any(n, count, x, y, doubts);
    else
        mod_wholes(n, count, x, y, doubts);
}

/* The jumps are where the quotient is whole, so it is the quotient that may tie. */
static bool mod_exact(exact_step *s)
{
    const real *x = s->x, *y = s->y;
    real *z = s->z, quotient;
    z->missing = mpq_sgn(y->mid) == 0;
    if (z->missing) return true;
    real_init(&quotient);
    real_inherit_history(&quotient, x, y);
    mpq_div(quotient.mid, x->mid, y->mid);
    if (x->radius > 0 || y->radius > 0)
        quotient.radius = quotient_spread(real_ball(x), real_ball(y), mpq_get_d(quotient.mid));
    real_snap(&quotient);
    const bool divides = real_is_integer(&quotient);
    z->radius = quotient.radius;
    if (!divides) {
        /* With y in place of |y|, a negative y needs the ceiling. */
        if (mpq_sgn(y->mid) > 0)
            mpz_fdiv_q(mpq_numref(z->mid), mpq_numref(quotient.mid), mpq_denref(quotient.mid));
        else
            mpz_cdiv_q(mpq_numref(z->mid), mpq_numref(quotient.mid), mpq_denref(quotient.mid));
        mpq_mul(z->mid, z->mid, y->mid);
        mpq_sub(z->mid, x->mid, z->mid);
    }
    real_clear(&quotient);
    return divides || step_carry_error(s);
}

static const operation rows[] = {
    OPERATION(FUNCTION("floor", "floor(X)", "the greatest whole number up to X"), UNARY, OF_NUMBERS,
              always_whole, at_most_operand_plus_one, piecewise_constant, BY_LOOP(floor_fast),
              BY_STEP(floor_exact), denominator_one, within_one_of_operand),
    OPERATION(FUNCTION("ceil", "ceil(X)", "the least whole number from X up"), UNARY, OF_NUMBERS,
              always_whole, at_most_operand_plus_one, piecewise_constant, BY_LOOP(ceil_fast),
              BY_STEP(ceil_exact), denominator_one, within_one_of_operand),
    OPERATION(
        FUNCTION("round", "round(X)", "the nearest whole number, with halves taken away from zero"),
        UNARY, OF_NUMBERS, always_whole, at_most_operand_plus_one, piecewise_constant,
        BY_LOOP(round_fast), BY_STEP(round_exact), denominator_one, within_one_of_operand),
    OPERATION(FUNCTION("frac", "frac(X)", "X - floor(X), which is never negative"), UNARY,
              OF_NUMBERS, whole_if_operands_are, at_most_one, slope_at_most_one, BY_LOOP(frac_fast),
              BY_STEP(frac_exact), denominator_of_operand, from_zero_to_bound),
    OPERATION(FUNCTION("sign", "sign(X)", "-1, 0 or 1"), UNARY, OF_NUMBERS, always_whole,
              at_most_one, piecewise_constant, BY_LOOP(sign_fast), BY_STEP(sign_exact),
              denominator_one, within_bound),
    OPERATION(FUNCTION("mod", "mod(X, M)", "X % M, which is never negative"), BINARY, OF_NUMBERS,
              whole_if_operands_are, at_most_modulus, mod_spread, BY_LOOP(mod_fast),
              BY_STEP(mod_exact), common_denominator, from_zero_to_bound),
};

const operation_group rounding_operations = {rows, COUNT_OF(rows)};
