#include "analysis/stats/least_squares.h"

#include "common/invariant.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>

/* Four sums, so that no addition waits for the one before it. */
static double dot(const double *x, const double *y, size_t count)
{
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= count; i += 4) {
        sums[0] += x[i] * y[i];
        sums[1] += x[i + 1] * y[i + 1];
        sums[2] += x[i + 2] * y[i + 2];
        sums[3] += x[i + 3] * y[i + 3];
    }
    for (; i < count; i++)
        sums[0] += x[i] * y[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* Makes R the triangular factor of R stacked on `rows`, which are destroyed. The j-th reflection
 * clears variable j of the rows, and touches no row of R but the j-th. */
static void reflect_into(least_squares *s, pending_cases *rows)
{
    for (size_t j = 0; j <= s->regressors; j++) {
        const double *tail = rows->values[j];
        const double squares = dot(tail, tail, rows->count), old = s->r[j][j];
        /* Only rounding leaves so little, and dividing by it would lose digits to underflow. */
        if (squares < DBL_MIN / DBL_EPSILON) continue;
        const double pivot = -copysign(sqrt(old * old + squares), old), head = old - pivot;
        s->r[j][j] = pivot;
        for (size_t k = j + 1; k <= s->regressors; k++) {
            double *other = rows->values[k];
            const double step =
                (head * s->r[j][k] + dot(tail, other, rows->count)) / (pivot * head);
            s->r[j][k] += step * head;
            for (size_t i = 0; i < rows->count; i++)
                other[i] += step * tail[i];
        }
    }
}

/* Joins `count` more cases, whose mean is that of `s` plus `shift`, and whose deviations from their
 * own mean have the same sums of products as `rows`. One more row accounts for the shift. */
static void join(least_squares *s, uint64_t count, const double *shift, pending_cases *rows)
{
    const double share = (double)count / (double)(s->count + count);
    const double weight = sqrt((double)s->count * share);
    for (size_t k = 0; k <= s->regressors; k++) {
        rows->values[k][rows->count] = weight * shift[k];
        s->offset[k] += share * shift[k];
    }
    rows->count++;
    s->count += count;
    reflect_into(s, rows);
    rows->count = 0;
}

/* Turns the values into deviations from their mean, and returns that mean less the origin. */
static double centre(double *values, size_t count, double origin)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i] - origin;
    const double offset = sum / (double)count;
    for (size_t i = 0; i < count; i++)
        values[i] = (values[i] - origin) - offset;
    return offset;
}

void least_squares_add(least_squares *s, size_t regressors, pending_cases *cases)
{
    INVARIANT(regressors <= MOST_REGRESSORS && cases->count <= MOST_PENDING_CASES);
    if (cases->count == 0) return;
    s->regressors = regressors;
    double shift[MOST_VARIABLES] = {0};
    for (size_t k = 0; k <= regressors; k++) {
        if (s->count == 0) s->origin[k] = cases->values[k][0];
        shift[k] = centre(cases->values[k], cases->count, s->origin[k]) - s->offset[k];
    }
    join(s, cases->count, shift, cases);
}

void least_squares_merge(least_squares *s, const least_squares *more)
{
    if (more->count == 0) return;
    if (s->count == 0) {
        *s = *more;
        return;
    }
    double shift[MOST_VARIABLES] = {0};
    pending_cases rows;
    rows.count = s->regressors + 1;
    for (size_t k = 0; k <= s->regressors; k++) {
        shift[k] = least_squares_shift(s, more, k);
        for (size_t i = 0; i < rows.count; i++)
            rows.values[k][i] = more->r[i][k];
    }
    join(s, more->count, shift, &rows);
}

double least_squares_mean(const least_squares *s, size_t variable)
{
    return s->origin[variable] + s->offset[variable];
}

double least_squares_shift(const least_squares *s, const least_squares *part, size_t variable)
{
    return (part->origin[variable] - s->origin[variable]) +
           (part->offset[variable] - s->offset[variable]);
}

/* The root of the sum of a variable's squared deviations. */
static double spread_of(const least_squares *s, size_t variable)
{
    double spread = 0;
    for (size_t i = 0; i <= variable; i++)
        spread = hypot(spread, s->r[i][variable]);
    return spread;
}

/* The diagonal of R has the part of each regressor's spread that those before it do not explain.
 * That part must exceed what rounding could make: the error of an expression, which is good to 12
 * digits, and the grain of doubles, which is coarse for values that lie far from 0. */
static bool has_full_rank(const least_squares *s, const char *const *names, error *err)
{
    double noise = 1e-11;
    for (size_t k = 0; k < s->regressors; k++) {
        const double spread = spread_of(s, k);
        const double grain = DBL_EPSILON * fabs(least_squares_mean(s, k)) * sqrt((double)s->count);
        if (spread <= 4 * grain)
            return FAIL_SHORT(err,
                              "'%.200s' has the same value in every case, to within rounding, so "
                              "it cannot be told from the intercept; leave it out",
                              names[k]);
        noise = fmax(noise, 4 * grain / spread);
        if (fabs(s->r[k][k]) <= noise * spread)
            return FAIL_SHORT(err,
                              "the terms are collinear: in these cases '%.200s' is a linear "
                              "function of the terms before it, to within rounding; leave it out",
                              names[k]);
    }
    return true;
}

bool least_squares_solve(const least_squares *s, const char *const *names, linear_fit *fit,
                         error *err)
{
    const size_t y = s->regressors;
    if (s->count <= y)
        return FAIL_SHORT(err,
                          "too few cases: %zu coefficients, with the intercept, cannot be found "
                          "from %" PRIu64,
                          y + 1, s->count);
    if (!has_full_rank(s, names, err)) return false;
    *fit = (linear_fit){*s, least_squares_mean(s, y)};
    double explained = 0;
    for (size_t k = y; k-- > 0;) {
        const double known = dot(&s->r[k][k + 1], &fit->slopes[k + 1], y - k - 1);
        fit->slopes[k] = (s->r[k][y] - known) / s->r[k][k] + 0.0; /* which turns -0 into 0 */
        fit->intercept -= fit->slopes[k] * least_squares_mean(s, k);
        explained += s->r[k][y] * s->r[k][y];
    }
    const double total = explained + s->r[y][y] * s->r[y][y];
    fit->r_squared = total > 0 ? explained / total : NAN;
    return true;
}

static double deviation(const least_squares *s, const double *variables, size_t k)
{
    return (variables[k] - s->origin[k]) - s->offset[k];
}

static double fitted_deviation(const linear_fit *fit, const double *x)
{
    double sum = 0;
    for (size_t k = 0; k < fit->cases.regressors; k++)
        sum += fit->slopes[k] * deviation(&fit->cases, x, k);
    return sum;
}

double linear_fit_value(const linear_fit *fit, const double *x)
{
    return least_squares_mean(&fit->cases, fit->cases.regressors) + fitted_deviation(fit, x);
}

double linear_fit_residual(const linear_fit *fit, const double *variables)
{
    return deviation(&fit->cases, variables, fit->cases.regressors) -
           fitted_deviation(fit, variables);
}
