#include "analysis/stats/slow_noise.h"

#include "common/invariant.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>

estimate estimate_make(double value, double standard_error, uint32_t freedom, double level)
{
    const double margin = gsl_cdf_tdist_Qinv((1 - level) / 2, freedom) * standard_error;
    return (estimate){value, standard_error, value - margin, value + margin, freedom};
}

bool estimate_covers(const estimate *e, double value)
{
    return e->low <= value && value <= e->high;
}

estimate estimate_hull(const estimate *parts, size_t count, double level)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, parts[i].low);
        high = fmax(high, parts[i].high);
    }
    const uint32_t freedom = parts[0].freedom;
    const double margin_of_one = estimate_make(0, 1, freedom, level).high;
    return (estimate){(low + high) / 2, (high - low) / 2 / margin_of_one, low, high, freedom};
}

double slow_cosine(uint32_t j, size_t place, size_t count)
{
    return cos(M_PI * j * ((double)place + 0.5) / (double)count);
}

/* The sum of the squared projections of y - intercept - slope * x on the slowest cosines. Each
 * cosine comes from the two before it, by Chebyshev's recurrence. */
static double slow_energy(const series *s, double intercept, double slope, uint32_t cosines)
{
    INVARIANT(cosines <= SLOW_COSINES);
    double projections[SLOW_COSINES] = {0};
    for (size_t i = 0; i < s->count; i++) {
        const double residual = s->y[i] - intercept - slope * s->x[i];
        const double first = slow_cosine(1, i, s->count);
        double before = 1, cosine = first;
        for (uint32_t j = 0; j < cosines; j++) {
            projections[j] += residual * cosine;
            const double next = 2 * first * cosine - before;
            before = cosine;
            cosine = next;
        }
    }
    double energy = 0;
    for (uint32_t j = 0; j < cosines; j++)
        energy += 2 * projections[j] * projections[j] / (double)s->count;
    return energy;
}

real_range noise_stretch(const series_axis *axis, real_range window)
{
    const double halfway = axis->origin + axis_floor(axis, (window.last - axis->origin) / 2);
    return (real_range){fmin(window.first, halfway), window.last};
}

/* One cosine for each window that fits in the stretch. The fastest cosine then has a period of
 * about two windows, and faster noise would average out within a window. */
uint32_t noise_cosines(size_t window_count, size_t stretch_count)
{
    const size_t windows = (stretch_count + window_count / 2) / window_count;
    return (uint32_t)MAX(FEWEST_SLOW_COSINES, MIN(windows, SLOW_COSINES));
}

estimate slow_mean(const series *window, const series *stretch, double level)
{
    INVARIANT(window->count > 0 && window->count <= stretch->count);
    INVARIANT(stretch->count >= SLOW_NOISE_LEAST_POINTS);
    const uint32_t cosines = noise_cosines(window->count, stretch->count);
    const double centre = gsl_stats_mean(stretch->y, 1, stretch->count);
    const double long_run = slow_energy(stretch, centre, 0, cosines) / cosines;
    return estimate_make(gsl_stats_mean(window->y, 1, window->count),
                         sqrt(long_run / (double)window->count), cosines, level);
}

bool slow_noise_has_enough(const series *points, error *err)
{
    return points->count >= SLOW_NOISE_LEAST_POINTS ||
           FAIL_SHORT(err,
                      "an interval needs %d points, and there are %zu; use %s or a wider range",
                      SLOW_NOISE_LEAST_POINTS, points->count,
                      points->axis.longer ? points->axis.longer : "more data");
}

bool slow_line(const series *points, double level, line_fit *fit, error *err)
{
    if (!slow_noise_has_enough(points, err)) return false;
    const double x_mean = gsl_stats_mean(points->x, 1, points->count);
    const double x_spread = gsl_stats_tss_m(points->x, 1, points->count, x_mean);
    if (!(x_spread > 0)) return FAIL_SHORT(err, "all the points have the same x");
    double intercept, slope, unused[3];
    gsl_fit_linear(points->x, 1, points->y, 1, points->count, &intercept, &slope, &unused[0],
                   &unused[1], &unused[2], &fit->squared_error);
    /* A smooth x lies among the slow cosines, so fitting the slope uses one of them up. */
    const uint32_t freedom = SLOW_COSINES - 1;
    const double noise = slow_energy(points, intercept, slope, SLOW_COSINES) / freedom;
    const double leverage = 1 / (double)points->count + x_mean * x_mean / x_spread;
    fit->long_run_variance = noise;
    fit->intercept_leverage = leverage;
    fit->intercept = estimate_make(intercept, sqrt(noise * leverage), freedom, level);
    fit->slope = estimate_make(slope, sqrt(noise / x_spread), freedom, level);
    return true;
}

bool window_mean(const series *points, real_range window, double level, estimate *mean, error *err)
{
    const series_axis *axis = &points->axis;
    const real_range around = noise_stretch(axis, window);
    const series inside = series_within(points, window), stretch = series_within(points, around);
    if (inside.count == 0)
        return FAIL_SHORT(err, "no %s in %s; widen --range or %s", axis->point,
                          window_text(window).text, axis->denser);
    if (stretch.count < SLOW_NOISE_LEAST_POINTS)
        return FAIL_SHORT(err,
                          "too few %s in %s to measure the noise (%zu, and %d are needed); use %s",
                          axis->points, window_text(around).text, stretch.count,
                          SLOW_NOISE_LEAST_POINTS, axis->longer);
    *mean = slow_mean(&inside, &stretch, level);
    return true;
}
