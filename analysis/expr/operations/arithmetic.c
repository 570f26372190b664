/* The rational operations: + - * /, abs, min and max. */
#include "analysis/expr/operations/row.h"
#include "common/vectors.h"

/* The result z of an operation that makes whole numbers of whole numbers, and never lacks a value.
 * Such a result is not rounded if it is small, however large its bound is. */
INLINE estimate closed(const node *n, double z, double spread)
{
    const double exact_below = n->type == EXPR_NUMBER ? 0 : EXACT_BELOW;
    const double lost = fabs(z) < exact_below ? 0 : fabs(z) * rounding + underflow;
    return (estimate){z, isnan(z) ? 0 : spread * safety + lost,
                      (fabs(z) > FAST_LARGEST) | (spread > FAST_LARGEST)};
}

/* Defines the fast_loop of such an operation from its value in terms of the doubles x and y. A node
 * that does not round needs no radius and can raise no doubt, and that is the commonest kind. */
#define CLOSED_LOOP(name, value, spread)                                                           \
    INLINE double name##_value(double x, double y)                                                 \
    {                                                                                              \
        (void)y;                                                                                   \
        return value;                                                                              \
    }                                                                                              \
    DEFINE_LOOP(INLINE, name##_whole, ((estimate){name##_value(x.mid, y.mid)}))                    \
    DEFINE_LOOP(INLINE, name##_rounded, closed(n, name##_value(x.mid, y.mid), spread(x, y, 0)))    \
    WIDEST_VECTORS static void name(const node *n, size_t count, balls *restrict x,                \
                                    const balls *restrict y, double *restrict doubts)              \
    {                                                                                              \
        if (n->rounds)                                                                             \
            name##_rounded(n, count, x, y, doubts);                                                \
        else                                                                                       \
            name##_whole(n, count, x, y, doubts);                                                  \
    }

/* Negation and the absolute value are exact in floating point. */

VECTOR_LOOP(negate_fast, ((estimate){-x.mid, x.radius}))
INTEGER_LOOP(negate_integers, -x)

static bool negate_exact(exact_step *s)
{
    mpq_neg(s->z->mid, s->x->mid);
    return step_carry_error(s);
}

static span negate_span(const node *n, const span *operands)
{
    (void)n;
    return span_scaled(operands[0], -1);
}

VECTOR_LOOP(abs_fast, ((estimate){fabs(x.mid), x.radius}))
INTEGER_LOOP(abs_integers, abs(x))

static bool abs_exact(exact_step *s)
{
    mpq_abs(s->z->mid, s->x->mid);
    return step_carry_error(s);
}

/* Sums and differences. */

static double at_most_sum(const node *n)
{
    return n->x->bound + n->y->bound;
}

CLOSED_LOOP(add_fast, x + y, slope_at_most_one)
INTEGER_LOOP(add_integers, x + y)

static bool add_exact(exact_step *s)
{
    mpq_add(s->z->mid, s->x->mid, s->y->mid);
    return step_carry_error(s);
}

static span add_span(const node *n, const span *operands)
{
    (void)n;
    return span_sum(operands[0], operands[1]);
}

CLOSED_LOOP(subtract_fast, x - y, slope_at_most_one)
INTEGER_LOOP(subtract_integers, x - y)

static bool subtract_exact(exact_step *s)
{
    mpq_sub(s->z->mid, s->x->mid, s->y->mid);
    return step_carry_error(s);
}

static span subtract_span(const node *n, const span *operands)
{
    (void)n;
    return span_sum(operands[0], span_scaled(operands[1], -1));
}

/* Products. */

static inline double product_spread(ball x, ball y, double z)
{
    (void)z;
    return fabs(x.mid) * y.radius + (fabs(y.mid) + y.radius) * x.radius;
}

CLOSED_LOOP(multiply_fast, (x * y), product_spread)
INTEGER_LOOP(multiply_integers, (x * y))

static bool multiply_exact(exact_step *s)
{
    mpq_mul(s->z->mid, s->x->mid, s->y->mid);
    return step_carry_error(s);
}

static void multiply_denominators(evaluation on, const node *n, double *d)
{
    VECTOR_ALIGNED double other[EXPR_BLOCK];
    denominators_of(on, n->x, d);
    denominators_of(on, n->y, other);
    denominators_multiply(d, other, on.count);
}

static span multiply_span(const node *n, const span *operands)
{
    if (n->x->constant) return span_scaled(operands[1], n->x->value.mid);
    if (n->y->constant) return span_scaled(operands[0], n->y->value.mid);
    return within_bound(n, operands);
}

/* Quotients. One that comes out whole is exact, or floor(a/7) would be in doubt once in 7 cases. */

static double divide_bound(const node *n)
{
    return n->y->type == EXPR_NUMBER ? INFINITY : n->x->bound;
}

INLINE estimate quotient(ball x, ball y)
{
    estimate z = continuous(x, y, x.mid / (y.mid != 0 ? y.mid : NAN), quotient_spread);
    const bool divides =
        (int)is_exact_whole(x) & (int)is_exact_whole(y) & (rint(z.mid) * y.mid == x.mid);
    z.radius = divides ? 0 : z.radius;
    return z;
}

/* The commonest quotient, as in d/a. */
INLINE estimate quotient_of_wholes(double x, double y)
{
    const double z = x / (y != 0 ? y : NAN);
    return (estimate){z, fabs(rint(z) * y - x) > 0 ? fabs(z) * rounding : 0};
}

VECTOR_LOOP(divide_any, quotient(x, y))
VECTOR_LOOP(divide_wholes, quotient_of_wholes(x.mid, y.mid))

static void divide_fast(const node *n, size_t count, balls *restrict x, const balls *restrict y,
                        double *restrict doubts)
{
    if (n->x->rounds || n->y->rounds)
        divide_any(n, count, x, y, doubts);
    else
        divide_wholes(n, count, x, y, doubts);
}

static bool divide_exact(exact_step *s)
{
    s->z->missing = mpq_sgn(s->y->mid) == 0;
    if (s->z->missing) return true;
    mpq_div(s->z->mid, s->x->mid, s->y->mid);
    return step_carry_error(s);
}

static void divide_denominators(evaluation on, const node *n, double *d)
{
    VECTOR_ALIGNED double other[EXPR_BLOCK];
    denominators_of(on, n->x, d);
    numerators_of(on, n->y, other);
    denominators_multiply(d, other, on.count);
}

static span divide_span(const node *n, const span *operands)
{
    if (n->y->constant) return span_scaled(operands[0], 1 / n->y->value.mid);
    return within_bound(n, operands);
}

/* The least and the greatest. Unlike fmin and fmax, they pass a NaN on. */

INLINE estimate extreme(ball x, ball y, bool takes_x)
{
    const double z = (takes_x | (isnan(x.mid) != 0)) ? x.mid : y.mid;
    return (estimate){z, isnan(z) ? 0 : MAX(x.radius, y.radius)};
}

static bool is_lower(linear x, linear y)
{
    return x.at_0 + x.at_n < y.at_0 + y.at_n;
}

VECTOR_LOOP(min_fast, extreme(x, y, x.mid < y.mid))
INTEGER_LOOP(min_integers, MIN(x, y))

static bool min_exact(exact_step *s)
{
    mpq_set(s->z->mid, real_compare(s->x, s->y, s->z) < 0 ? s->x->mid : s->y->mid);
    return step_carry_error(s);
}

/* Either operand's upper line bounds the minimum, so the one that is lower on average is taken. */
static span min_span(const node *n, const span *operands)
{
    const span x = operands[0], y = operands[1];
    (void)n;
    return (span){span_union(x, y).least, is_lower(x.most, y.most) ? x.most : y.most};
}

VECTOR_LOOP(max_fast, extreme(x, y, x.mid > y.mid))
INTEGER_LOOP(max_integers, MAX(x, y))

static bool max_exact(exact_step *s)
{
    mpq_set(s->z->mid, real_compare(s->x, s->y, s->z) > 0 ? s->x->mid : s->y->mid);
    return step_carry_error(s);
}

static span max_span(const node *n, const span *operands)
{
    const span x = operands[0], y = operands[1];
    (void)n;
    return (span){is_lower(x.least, y.least) ? y.least : x.least, span_union(x, y).most};
}

static const operation rows[] = {
    OPERATION(OPERATOR("-"), UNARY, OF_NUMBERS, whole_if_operands_are, at_most_operands,
              slope_at_most_one, BY_LOOPS(negate_fast, negate_integers), BY_STEP(negate_exact),
              denominator_of_operand, negate_span),
    OPERATION(OPERATOR("+"), BINARY, OF_NUMBERS, whole_if_operands_are, at_most_sum,
              slope_at_most_one, BY_LOOPS(add_fast, add_integers), BY_STEP(add_exact),
              common_denominator, add_span),
    OPERATION(OPERATOR("-"), BINARY, OF_NUMBERS, whole_if_operands_are, at_most_sum,
              slope_at_most_one, BY_LOOPS(subtract_fast, subtract_integers),
              BY_STEP(subtract_exact), common_denominator, subtract_span),
    OPERATION(OPERATOR("*"), BINARY, OF_NUMBERS, whole_if_operands_are, at_most_product,
              product_spread, BY_PRODUCT_LOOPS(multiply_fast, multiply_integers),
              BY_STEP(multiply_exact), multiply_denominators, multiply_span),
    OPERATION(OPERATOR("/"), BINARY, OF_NUMBERS, always_number, divide_bound, quotient_spread,
              BY_LOOP(divide_fast), BY_STEP(divide_exact), divide_denominators, divide_span),
    OPERATION(FUNCTION("abs", "abs(X)", "also |X|"), UNARY, OF_NUMBERS, whole_if_operands_are,
              at_most_operands, slope_at_most_one, BY_LOOPS(abs_fast, abs_integers),
              BY_STEP(abs_exact), denominator_of_operand, from_zero_to_bound),
    OPERATION(FUNCTION("min", "min(X, Y, ...)", "the least of them"), VARIADIC, OF_NUMBERS,
              whole_if_operands_are, at_most_operands, slope_at_most_one,
              BY_LOOPS(min_fast, min_integers), BY_STEP(min_exact), common_denominator, min_span),
    OPERATION(FUNCTION("max", "max(X, Y, ...)", "the greatest of them"), VARIADIC, OF_NUMBERS,
              whole_if_operands_are, at_most_operands, slope_at_most_one,
              BY_LOOPS(max_fast, max_integers), BY_STEP(max_exact), common_denominator, max_span),
};

const operation_group arithmetic_operations = {rows, COUNT_OF(rows)};
