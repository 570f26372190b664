/* Estimates and intervals for data whose noise comes in slow waves.
 *
 * The error of a mean over N points depends on the noise at periods of about 2N and longer, which
 * neighbouring points say little about. So the noise is measured there directly: a series is
 * projected on its q slowest cosines, the mean square of the projections estimates the long-run
 * variance, and Student's t with q degrees of freedom allows for how few they are. (This is the
 * equal-weighted cosine estimator; docs/methods.md has the check on real data.) */
#ifndef ANALYSIS_STATS_SLOW_NOISE_H
#define ANALYSIS_STATS_SLOW_NOISE_H

#include "analysis/stats/series.h"
#include "common/range.h"
#include "common/report/report.h"

enum { SLOW_NOISE_LEAST_POINTS = 16 };

/* Fewer cosines leave Student's t too few degrees of freedom. More reach up to frequencies at
 * which the noise is weaker, and so understate it. */
enum { FEWEST_SLOW_COSINES = 4, SLOW_COSINES = 8 };

/* The j-th slowest cosine, for j from 1, at one of `count` places. */
double slow_cosine(uint32_t j, size_t place, size_t count);

typedef struct {
    double value, standard_error, low, high;
    uint32_t freedom; /* degrees of */
} estimate;

#define ESTIMATE_COLUMNS(digits)                                                                   \
    FIXED("estimate", digits), DETAIL(GENERAL("standard_error", 2)), FIXED("low", digits),         \
        FIXED("high", digits)
#define ESTIMATE_CELLS(e)                                                                          \
    ESTIMATED(e, value), NUM((e).standard_error), ESTIMATED(e, low), ESTIMATED(e, high)
#define ESTIMATED(e, field) WITHIN((e).field, (e).low, (e).high)

/* Fills in the interval that holds the truth with probability `level`. */
estimate estimate_make(double value, double standard_error, uint32_t freedom, double level);

bool estimate_covers(const estimate *e, double value);

/* The least interval that holds all of these, which have the same degrees of freedom. The estimate
 * is its centre, and the standard error is the one that would give that interval. */
estimate estimate_hull(const estimate *parts, size_t count, double level);

/* The stretch on which the noise of a window's mean is measured, and how many cosines measure it
 * if the two have so many points. */
real_range noise_stretch(const series_axis *axis, real_range window);
uint32_t noise_cosines(size_t window_count, size_t stretch_count);

/* The mean of `window`, with the noise measured on `stretch`, which has it as a part and has at
 * least SLOW_NOISE_LEAST_POINTS. */
estimate slow_mean(const series *window, const series *stretch, double level);

/* The mean of the points in a window. A short window holds too few waves, so the noise is
 * measured on a longer stretch: from halfway between the origin and the window's end. */
bool window_mean(const series *points, real_range window, double level, estimate *mean, error *err);

typedef struct {
    estimate intercept, slope;
    double squared_error;
    double long_run_variance;  /* of the residuals */
    double intercept_leverage; /* its variance, for a long-run variance of 1 */
} line_fit;

bool slow_noise_has_enough(const series *points, error *err);

/* Least squares for y = intercept + slope * x. Needs SLOW_NOISE_LEAST_POINTS, and x to vary. */
bool slow_line(const series *points, double level, line_fit *fit, error *err);

#endif
