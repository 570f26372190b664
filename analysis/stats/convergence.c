/* Each exponent alpha on a grid gives a law y = L + C * x^-alpha, with log x in the place of x^0.
 * The laws with alpha >= 1/2 are *covered* by the intervals. Convergence is rejected if the best
 * law of all beats every covered one, by an F test against the slow noise in its residuals. */
#include "analysis/stats/convergence.h"

#include "analysis/stats/slow_noise.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_pow_int.h>
#include <gsl/gsl_statistics_double.h>

/* Exponents are counted in tenths, so that 0 and 1/2 are exact. */
enum { STEEPEST = -50, LOGARITHM = 0, FIRST_COVERED = 5, LAST_COVERED = 20, TENTHS = 10 };

/* Growth slower than x^0.3 is hard to tell from a power of log x, and so is not named. */
enum { SLOWEST_NAMED = -3 };

static const double significance = 0.001;

/* As a share of the values. Laws that differ by less than this differ only in rounding. */
static const double precision = 1e-12;

/* The laws and the slow cosines are smooth, so the means of runs of neighbouring points say as
 * much about them as the points do. That makes the search cheap, however long the series is. */
enum { MOST_MEANS = 256 };

typedef struct {
    size_t count;
    double x[MOST_MEANS], y[MOST_MEANS];
    double tenth_root[MOST_MEANS]; /* of x over the first x; each law is a whole power of it */
} run_means;

/* A power needs x > 0, so an axis that starts below 0 is measured from its start. */
static run_means means_of(const series *points)
{
    const double zero = fmin(points->axis.origin, 0);
    run_means means = {MIN(points->count, MOST_MEANS)};
    for (size_t i = 0; i < means.count; i++) {
        const size_t first = i * points->count / means.count;
        const size_t length = (i + 1) * points->count / means.count - first;
        means.x[i] = gsl_stats_mean(points->x + first, 1, length) - zero;
        means.y[i] = gsl_stats_mean(points->y + first, 1, length);
        means.tenth_root[i] = pow(means.x[i] / means.x[0], 1.0 / TENTHS);
    }
    return means;
}

/* The same y against the law's power of x, in which the law is a straight line. */
static run_means straightened(const run_means *means, int exponent)
{
    run_means line = *means;
    for (size_t i = 0; i < means->count; i++) {
        const double root = means->tenth_root[i];
        line.x[i] = exponent == LOGARITHM ? TENTHS * log(root) : gsl_pow_int(root, -exponent);
    }
    return line;
}

static double squared_error(const run_means *means, int exponent)
{
    const run_means line = straightened(means, exponent);
    double unused[5], sum;
    gsl_fit_linear(line.x, 1, line.y, 1, line.count, &unused[0], &unused[1], &unused[2], &unused[3],
                   &unused[4], &sum);
    return sum;
}

static int best_exponent(const run_means *means, int first, int last)
{
    int best = last;
    double least = INFINITY;
    for (int exponent = first; exponent <= last; exponent++) {
        const double sum = squared_error(means, exponent);
        if (!(sum < least)) continue;
        best = exponent;
        least = sum;
    }
    return best;
}

/* The greatest squared error that the noise explains, beside that of the best law. It is infinite
 * if all the points have one x. */
static double tolerated_error(const run_means *means, int best)
{
    run_means line = straightened(means, best);
    line_fit fit;
    error same_x;
    if (!slow_line(&(series){.count = line.count, .x = line.x, .y = line.y}, 1 - significance, &fit,
                   &same_x))
        return INFINITY;
    double rounding = 0;
    for (size_t i = 0; i < line.count; i++)
        rounding += pow(precision * line.y[i], 2);
    return fit.squared_error + rounding +
           fit.long_run_variance * gsl_cdf_fdist_Qinv(significance, 1, fit.slope.freedom);
}

/* The roundest power of x that the data accept, or 0 if they need none or one beyond the grid.
 * Values that fall towards 0 may follow such a power too, but dividing them by it would not help.
 */
static double growth_of(const run_means *means, int best, double tolerated)
{
    if (best == STEEPEST || best > SLOWEST_NAMED) return 0;
    if (fabs(means->y[means->count - 1]) <= fabs(means->y[0])) return 0;
    for (int unit = TENTHS; unit >= TENTHS / 2; unit /= 2) {
        const int rounded = unit * (int)lround((double)best / unit);
        if (squared_error(means, rounded) <= tolerated) return fabs((double)rounded / TENTHS);
    }
    return -(double)best / TENTHS;
}

static convergence compare_laws(const run_means *means, int best)
{
    if (best >= FIRST_COVERED) return (convergence){0};
    const double tolerated = tolerated_error(means, best);
    const int covered = best_exponent(means, FIRST_COVERED, LAST_COVERED);
    if (!(squared_error(means, covered) > tolerated)) return (convergence){0};
    return (convergence){true, growth_of(means, best, tolerated)};
}

/* Growth such as 2^x fits no law of the grid, and its misfit would pass for noise. Its logarithm
 * does fit one. That of a series which falls to 0 diverges too, so the values must grow. */
static bool grows_past_every_law(const run_means *means)
{
    run_means logs = *means;
    for (size_t i = 0; i < means->count; i++) {
        const double ratio = means->y[i] / means->y[0];
        if (!(ratio > 0 && isfinite(ratio))) return false;
        logs.y[i] = log(ratio);
    }
    return logs.y[logs.count - 1] > 1 &&
           compare_laws(&logs, best_exponent(&logs, STEEPEST, LAST_COVERED)).is_rejected;
}

convergence convergence_test(const series *points, double end)
{
    const series_axis axis = axis_up_to(&points->axis, end);
    const series stretch = series_within(points, axis_without_first_part(&axis, 6));
    if (stretch.count < SLOW_NOISE_LEAST_POINTS) return (convergence){0};
    const run_means means = means_of(&stretch);
    convergence verdict = compare_laws(&means, best_exponent(&means, STEEPEST, LAST_COVERED));
    verdict.is_rejected = verdict.is_rejected || grows_past_every_law(&means);
    return verdict;
}
