/* Numbers with a bound on their error, as both evaluators use them. */
#ifndef ANALYSIS_EXPR_BALL_H
#define ANALYSIS_EXPR_BALL_H

#include "analysis/expr/number.h"

#include <math.h>

/* The truth is within `radius` of `mid`. */
typedef struct {
    double mid, radius;
} ball;

/* More than is lost when a number too small for a normal double is rounded. */
#define BALL_LEAST_RADIUS 1e-300

#endif
