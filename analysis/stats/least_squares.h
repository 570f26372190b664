/* Least squares with an intercept, for any number of cases in bounded memory.
 *
 * The cases are reduced to their mean and the triangular factor R of their deviations from it, by
 * Householder reflections. Two such reductions merge into one in the same way (a "tall skinny QR").
 * Unlike the normal equations, this does not square the condition number. */
#ifndef ANALYSIS_STATS_LEAST_SQUARES_H
#define ANALYSIS_STATS_LEAST_SQUARES_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

/* The *variables* of a case are its regressors x, and then its response y. */
enum { MOST_REGRESSORS = 20, MOST_VARIABLES = MOST_REGRESSORS + 1, MOST_PENDING_CASES = 256 };

/* Cases that wait to be reduced. Each variable has room for one more, which the reduction uses. */
typedef struct {
    size_t count;
    double values[MOST_VARIABLES][MOST_PENDING_CASES + 1];
} pending_cases;

/* Zero-initialise. */
typedef struct {
    size_t regressors;
    uint64_t count;
    /* The mean is origin + offset. The origin is the first case, so that a large part which all the
     * cases share costs no digits. */
    double origin[MOST_VARIABLES], offset[MOST_VARIABLES];
    /* Upper triangular. R'R is the matrix of the sums of products of deviations from the mean. */
    double r[MOST_VARIABLES][MOST_VARIABLES];
} least_squares;

/* Takes the cases out of `cases`. Every value must pass value_is_squarable. */
void least_squares_add(least_squares *s, size_t regressors, pending_cases *cases);
void least_squares_merge(least_squares *s, const least_squares *more);

double least_squares_mean(const least_squares *s, size_t variable);

/* The mean of a variable in `part`, less its mean in `s`. */
double least_squares_shift(const least_squares *s, const least_squares *part, size_t variable);

typedef struct {
    least_squares cases;
    double intercept, slopes[MOST_REGRESSORS];
    double r_squared; /* NaN if y is constant */
} linear_fit;

/* Fails if the cases are too few, or if a regressor is, to within rounding, a linear function of
 * those before it. The error calls the regressors by their `names`. */
bool least_squares_solve(const least_squares *s, const char *const *names, linear_fit *fit,
                         error *err);

/* The fitted y for these regressors. */
double linear_fit_value(const linear_fit *fit, const double *x);

/* The y of a case less its fitted y, without the cancellation that subtracting them would have. */
double linear_fit_residual(const linear_fit *fit, const double *variables);

#endif
