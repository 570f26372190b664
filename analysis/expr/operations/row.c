/* The parts that several rows share. */
#include "analysis/expr/operations/row.h"
#include "common/vectors.h"

expr_type always_number(const node *n)
{
    (void)n;
    return EXPR_NUMBER;
}

expr_type always_whole(const node *n)
{
    (void)n;
    return EXPR_WHOLE;
}

expr_type always_condition(const node *n)
{
    (void)n;
    return EXPR_CONDITION;
}

expr_type whole_if_operands_are(const node *n)
{
    for (size_t i = 0; i < node_operand_count(n); i++)
        if (node_operand(n, i)->type == EXPR_NUMBER) return EXPR_NUMBER;
    return EXPR_WHOLE;
}

double unbounded(const node *n)
{
    (void)n;
    return INFINITY;
}

double at_most_one(const node *n)
{
    (void)n;
    return 1;
}

double at_most_operands(const node *n)
{
    return n->y ? fmax(n->x->bound, n->y->bound) : n->x->bound;
}

double at_most_operand_plus_one(const node *n)
{
    return n->x->bound + 1;
}

double at_most_product(const node *n)
{
    return n->x->bound * n->y->bound;
}

double piecewise_constant(ball x, ball y, double z)
{
    (void)x;
    (void)y;
    (void)z;
    return 0;
}

void no_small_denominator(evaluation on, const node *n, double *d)
{
    (void)n;
    denominators_fill(d, on.count, 0);
}

void denominator_one(evaluation on, const node *n, double *d)
{
    (void)n;
    denominators_fill(d, on.count, 1);
}

void denominator_of_operand(evaluation on, const node *n, double *d)
{
    denominators_of(on, n->x, d);
}

/* The least common multiple would cost a gcd in each case. */
WIDEST_VECTORS void denominators_merge(double *restrict d, const double *restrict other,
                                       size_t count)
{
    for (size_t i = 0; i < count; i++)
        d[i] = d[i] == other[i] ? d[i] : d[i] * other[i];
}

WIDEST_VECTORS void denominators_multiply(double *restrict d, const double *restrict other,
                                          size_t count)
{
    for (size_t i = 0; i < count; i++)
        d[i] *= other[i];
}

void common_denominator(evaluation on, const node *n, double *d)
{
    VECTOR_ALIGNED double other[EXPR_BLOCK];
    denominators_of(on, n->x, d);
    denominators_of(on, n->y, other);
    denominators_merge(d, other, on.count);
}

span within_bound(const node *n, const span *operands)
{
    (void)operands;
    return span_between(-n->bound, n->bound);
}

span from_zero_to_bound(const node *n, const span *operands)
{
    (void)operands;
    return span_between(0, n->bound);
}

/* An exact operand spreads nothing, which saves a second call through the row. */
INLINE estimate by_libm(const operation *op, double mid, double radius)
{
    const double z = op->fast.libm(mid);
    if (radius == 0) return continuous((ball){mid, 0}, (ball){0}, z, piecewise_constant);
    return continuous((ball){mid, radius}, (ball){0}, z, op->spread);
}

DEFINE_LOOP(extern, libm_loop, by_libm(n->op, x.mid, x.radius))

bool mpfr_step(exact_step *s)
{
    const real_function f = {.unary = s->op->exact.mpfr, .spread = s->op->spread};
    return real_apply(f, s->x, s->y, s->z);
}

bool step_carry_error(exact_step *s)
{
    /* A radius that underflowed would pass an inexact value off as exact. */
    static const double least_radius = 1e-307;
    if (s->x->radius == 0 && s->y->radius == 0) return true;
    s->z->radius = s->op->spread(real_ball(s->x), real_ball(s->y), mpq_get_d(s->z->mid));
    return s->z->radius > least_radius || mpq_sgn(s->z->mid) == 0;
}
