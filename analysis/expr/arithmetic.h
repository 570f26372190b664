/* Each operation on balls, for the fast evaluator. `doubt` is set where the result cannot be
 * trusted. The common operations have no branch, so that loops over them vectorise. */
#ifndef ANALYSIS_EXPR_ARITHMETIC_H
#define ANALYSIS_EXPR_ARITHMETIC_H

#include "analysis/expr/ball.h"
#include "common/gcd.h"
#include "common/vectors.h"

#include <stdbool.h>
#include <stdint.h>

/* Each of these allows for the rounding of the radius too. The mathematical library is trusted to
 * within a few units in the last place. */
static const double rounding = 0x1p-50, underflow = 1e-290, huge = 1e150, safety = 1 + 0x1p-40;

INLINE bool whole_and_exact(ball x)
{
    return (x.radius == 0) & (fabs(x.mid) < EXACT_BELOW / 2) & (x.mid == rint(x.mid));
}

INLINE double power(double x, double y, bool rounds)
{
    if (isnan(x) || isnan(y) || (x == 0 && y < 0)) return NAN;
    if (rounds) return pow(x, y);
    double product = 1; /* y is small, and pow is not promised to be exact */
    for (int i = 0; i < (int)fmin(y, 64); i++)
        product *= x;
    return product;
}

INLINE double continuous(operation op, double x, double y, bool rounds)
{
    switch (op) {
    case OP_NEGATE: return -x;
    case OP_ABS: return fabs(x);
    case OP_SQRT: return sqrt(x);
    case OP_CBRT: return cbrt(x);
    case OP_LOG: return x > 0 ? log(x) : NAN;
    case OP_EXP: return exp(x);
    case OP_COS: return cos(x);
    case OP_SIN: return sin(x);
    case OP_ADD: return x + y;
    case OP_SUBTRACT: return x - y;
    case OP_MULTIPLY: return x * y;
    case OP_DIVIDE: return y != 0 ? x / y : NAN;
    case OP_MIN: return x < y || isnan(x) ? x : y;
    case OP_MAX: return x > y || isnan(x) ? x : y;
    default: return power(x, y, rounds);
    }
}

INLINE ball arithmetic(operation op, ball x, ball y, bool rounds, bool *doubt)
{
    const double z = continuous(op, x.mid, y.mid, rounds), spread = ball_spread(op, x, y, z);
    const bool inexact_operand = x.radius + y.radius > 0;
    const bool has_domain = op == OP_SQRT || op == OP_LOG || op == OP_DIVIDE || op == OP_POWER;
    *doubt = (fabs(z) > huge) | (inexact_operand & (spread > huge)) |
             (has_domain & inexact_operand & (isnan(z) != 0));
    /* floor(a/7) would otherwise be in doubt once in seven cases. */
    const bool divides = (op == OP_DIVIDE) & (int)whole_and_exact(x) & (int)whole_and_exact(y) &
                         (z == rint(z)) & (z * y.mid == x.mid);
    const double radius = spread * safety + (rounds ? fabs(z) * rounding + underflow : 0);
    return (ball){z, (divides | (isnan(z) != 0)) ? 0 : radius};
}

INLINE ball to_integer(operation op, ball x, bool *doubt)
{
    const double z = op == OP_FLOOR ? floor(x.mid) : op == OP_CEIL ? ceil(x.mid) : round(x.mid);
    const double to_integer = fabs(x.mid - rint(x.mid));
    *doubt = x.radius > 0 && (op == OP_ROUND ? 0.5 - to_integer : to_integer) <= 2 * x.radius;
    return (ball){z, 0};
}

/* Whole numbers this small cannot have a quotient that rounds across an integer. */
INLINE ball modulo(ball x, ball y, bool *doubt)
{
    const double modulus = fabs(y.mid), quotient = floor(x.mid / modulus);
    const double z = x.mid - quotient * modulus;
    const double radius =
        (x.radius + (fabs(quotient) + 1) * y.radius) * safety + (fabs(x.mid) + modulus) * rounding;
    const bool exact = (int)whole_and_exact(x) & (int)whole_and_exact(y);
    *doubt = !exact & !((z > radius) & (z < modulus - radius));
    return (ball){z, exact ? 0 : radius};
}

INLINE ball comparison(operation op, ball x, ball y, bool *doubt)
{
    const double difference = x.mid - y.mid, radius = (x.radius + y.radius) * safety;
    const bool holds = op == OP_LESS      ? difference < 0
                       : op == OP_AT_MOST ? difference <= 0
                       : op == OP_EQUAL   ? difference == 0
                                          : difference != 0;
    *doubt = fabs(difference) < radius;
    return (ball){(holds ? 1.0 : 0.0) + 0 * difference, 0}; /* the product passes a NaN on */
}

INLINE ball apply(operation op, ball x, ball y, bool rounds, bool *doubt)
{
    switch (op) {
    case OP_NOT: return (ball){1 - x.mid, 0};
    case OP_DEFINED: return (ball){isnan(x.mid) ? 0 : 1, 0};
    case OP_AND: return (ball){((x.mid == 0) | (y.mid == 0)) ? 0 : x.mid * y.mid, 0};
    case OP_OR: return (ball){((x.mid == 1) | (y.mid == 1)) ? 1 : x.mid + y.mid, 0};
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_UNEQUAL: return comparison(op, x, y, doubt);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return to_integer(op, x, doubt);
    case OP_MODULO: return modulo(x, y, doubt);
    case OP_GCD:
        *doubt = !whole_and_exact(x) || !whole_and_exact(y);
        return (ball){*doubt ? 0 : (double)greatest_common_divisor((int64_t)x.mid, (int64_t)y.mid),
                      0};
    default: return arithmetic(op, x, y, rounds, doubt);
    }
}

#endif
