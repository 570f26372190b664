/* Numbers with a bound on their error, as both evaluators use them. */
#ifndef ANALYSIS_EXPR_BALL_H
#define ANALYSIS_EXPR_BALL_H

#include "analysis/expr/number.h"
#include "analysis/expr/operation.h"

#include <math.h>

/* The truth is within `radius` of `mid`. */
typedef struct {
    double mid, radius;
} ball;

/* How far z = op(x, y) can move as x and y move within their balls; infinite if that is unknown.
 * For the operations that are continuous, and not counting the rounding of z itself. */
static inline double ball_spread(operation op, ball x, ball y, double z)
{
    const double least_x = fabs(x.mid) - x.radius, least_y = fabs(y.mid) - y.radius;
    switch (op) {
    case OP_MULTIPLY: return fabs(x.mid) * y.radius + (fabs(y.mid) + y.radius) * x.radius;
    case OP_DIVIDE: return least_y > 0 ? (x.radius + fabs(z) * y.radius) / least_y : INFINITY;
    case OP_SQRT:
    case OP_CBRT: return x.radius == 0 ? 0 : least_x > 0 ? fabs(z) * x.radius / least_x : INFINITY;
    case OP_LOG: return least_x > 0 ? x.radius / least_x : INFINITY;
    case OP_EXP: return x.radius < 1 ? 2 * z * x.radius : INFINITY;
    case OP_POWER: {
        if (x.radius == 0 && y.radius == 0) return 0;
        if (!(least_x > 0) || (x.mid < 0 && y.radius > 0)) return INFINITY;
        const double change = fabs(y.mid) * x.radius / least_x + fabs(log(least_x)) * y.radius;
        return change < 0.1 ? 2 * fabs(z) * change : INFINITY;
    }
    default: return x.radius + y.radius;
    }
}

#endif
