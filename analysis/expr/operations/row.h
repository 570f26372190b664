/* How to write an operation's row, and the parts that rows share. operation.h says what each part
 * must do. Every part is required and none has a default, so a row cannot assume anything that its
 * author has not named. */
#ifndef ANALYSIS_EXPR_OPERATIONS_ROW_H
#define ANALYSIS_EXPR_OPERATIONS_ROW_H

#include "analysis/expr/fractions.h"
#include "analysis/expr/real.h"
#include "analysis/expr/span.h"
#include "common/invariant.h"
#include "common/vectors.h"

/* The macros below make initialisers and name types, neither of which can stand in brackets. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
/* clang-format off */

/* Compiles only if `f` is a function of this type: not NULL, and not another part. */
#define PART(type, f) _Generic(&(f), type *: &(f))

#define OPERATION(spelling, arity, operands, type, bound, spread, fast, exact, denominators, span) \
    {spelling, arity, operands, PART(type_rule, type), PART(bound_rule, bound),                    \
     PART(spread_rule, spread), fast, exact, PART(denominator_rule, denominators),                 \
     PART(span_rule, span)}

#define FUNCTION(name, usage, help) {name, true, usage, help}
#define OPERATOR(sign)              {sign, false, NULL, NULL}

#define UNARY    {1, false}
#define BINARY   {2, false}
#define VARIADIC {2, true}
#define TERNARY  {3, false}

/* Fast code: a loop, a continuous function of the C library, or a walk over the operands. */
#define BY_LOOP(f)   {.loop = PART(fast_loop, f)}
#define BY_LIBM(f)   {.loop = libm_loop, .libm = &(f)}
#define FAST_LAZY(f) {.lazy = PART(fast_walk, f)}

/* A loop, and another for small integers. */
#define BY_LOOPS(f, g)         {.loop = PART(fast_loop, f), .integers = {PART(integer_loop, g), false}}
#define BY_PRODUCT_LOOPS(f, g) {.loop = PART(fast_loop, f), .integers = {PART(integer_loop, g), true}}

/* Exact code: a step, a continuous function of MPFR, or a walk over the operands. */
#define BY_STEP(f)    {.strict = &(f)}
#define BY_MPFR(f)    {.strict = mpfr_step, .mpfr = &(f)}
#define EXACT_LAZY(f) {.lazy = &(f)}

/* clang-format on */
/* NOLINTEND(bugprone-macro-parentheses) */

/* The rows of one file. */
typedef struct {
    const operation *rows;
    size_t count;
} operation_group;

extern const operation_group arithmetic_operations, rounding_operations, elementary_operations,
    integer_operations, logic_operations;

type_rule always_number, always_whole, always_condition, whole_if_operands_are;

bound_rule unbounded, at_most_one, at_most_operands, at_most_operand_plus_one, at_most_product;

/* The spread of a function with the slope 0 between its jumps. There are two more below. */
spread_rule piecewise_constant;

/* `common_denominator` suits a result that is x or y, or a sum of whole multiples of them. */
denominator_rule no_small_denominator, denominator_one, denominator_of_operand, common_denominator;

/* From -bound to bound, which is unbounded if the bound is; and from 0 to bound. */
span_rule within_bound, from_zero_to_bound;

/* Replaces each d by a common multiple of it and `other`, and by their product. */
void denominators_merge(double *restrict d, const double *restrict other, size_t count);
void denominators_multiply(double *restrict d, const double *restrict other, size_t count);

fast_loop libm_loop;
bool mpfr_step(exact_step *s);

/* Ends the step of a rational function: gives z the radius that the row's spread says. */
bool step_carry_error(exact_step *s);

/* The fast evaluator's result in one case. */
typedef struct {
    double mid, radius;
    bool doubt;
} estimate;

/* Each of these defines a fast_loop from an estimate in terms of the balls x and y. A vector loop
 * is compiled for each instruction set, which pays for a common operation that has no branch or
 * call. */
#define PLAIN_LOOP(name, result) DEFINE_LOOP(static, name, result)
#define VECTOR_LOOP(name, result) DEFINE_LOOP(WIDEST_VECTORS static, name, result)

#define DEFINE_LOOP(storage, name, result)                                                         \
    storage void name(const node *n, size_t count, balls *restrict xs, const balls *restrict ys,   \
                      double *restrict doubts)                                                     \
    {                                                                                              \
        (void)n;                                                                                   \
        for (size_t i = 0; i < count; i++) {                                                       \
            const ball x = {xs->mid[i], xs->radius[i]}, y = {ys->mid[i], ys->radius[i]};           \
            const estimate z = (result);                                                           \
            (void)y;                                                                               \
            xs->mid[i] = z.mid;                                                                    \
            xs->radius[i] = z.radius;                                                              \
            doubts[i] = z.doubt ? 1 : doubts[i];                                                   \
        }                                                                                          \
    }

/* Defines an integer_loop from its result in terms of the integers x and y. */
#define INTEGER_LOOP(name, result)                                                                 \
    WIDEST_VECTORS static void name(size_t count, integers xs, integers ys, int32_t *restrict z)   \
    {                                                                                              \
        for (size_t i = 0; i < count; i++) {                                                       \
            const int32_t x = xs.values[i] * xs.factor, y = ys.values[i] * ys.factor;              \
            (void)y;                                                                               \
            z[i] = (result);                                                                       \
        }                                                                                          \
    }

/* The relative and the absolute error of one operation in floating point. The C library is trusted
 * to within a few units in the last place. `safety` allows for the rounding of a radius. */
static const double rounding = 0x1p-50, underflow = 1e-290, safety = 1 + 0x1p-40;

/* Whether the ball is a single whole number, with room to add another. */
INLINE bool is_exact_whole(ball x)
{
    return (x.radius == 0) & (fabs(x.mid) < EXACT_BELOW / 2) & (x.mid == rint(x.mid));
}

/* The result z of a continuous function. An inexact operand outside the function's domain is in
 * doubt, since its true value may be inside. */
INLINE estimate continuous(ball x, ball y, double z, spread_rule *spread_of)
{
    const double spread = spread_of(x, y, z);
    const bool missing = isnan(z) != 0;
    const bool inexact = (x.radius + y.radius > 0) & (isnan(x.mid + y.mid) == 0);
    const double radius = spread * safety + fabs(z) * rounding + underflow;
    return (estimate){z, missing ? 0 : radius,
                      (fabs(z) > FAST_LARGEST) | (inexact & (missing | (spread > FAST_LARGEST)))};
}

/* The spreads that loops in several files inline. */

static inline double slope_at_most_one(ball x, ball y, double z)
{
    (void)z;
    return x.radius + y.radius;
}

static inline double quotient_spread(ball x, ball y, double z)
{
    const double least_y = fabs(y.mid) - y.radius;
    return least_y > 0 ? (x.radius + fabs(z) * y.radius) / least_y : INFINITY;
}

#endif
