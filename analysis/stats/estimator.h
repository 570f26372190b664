/* The estimators of a limit, from a series on any axis.
 *
 * A limit is either that of the values themselves, or the slope of the line that they follow. Each
 * can be estimated as the level on a window, which is sharp but blind to a drift beyond the window;
 * or with drift (drift.h), which gives a wider interval for the limit itself. */
#ifndef ANALYSIS_STATS_ESTIMATOR_H
#define ANALYSIS_STATS_ESTIMATOR_H

#include "analysis/stats/convergence.h"
#include "analysis/stats/slow_noise.h"

typedef struct {
    double level;
    bool drift; /* for the limit itself; otherwise for the level around a window */
} estimator;

/* The default window for the limit of the values: the last sixth of the axis. A drift shows only
 * over a long range, so with drift it is all but the first sixth. */
real_range estimator_window(const estimator *method, const series_axis *axis);

bool estimate_limit(const estimator *method, const series *points, real_range window,
                    estimate *limit, error *err);

/* A slope needs a long range too, so without drift it uses all but the first tenth. */
real_range estimator_slope_window(const estimator *method, const series_axis *axis);

/* The line x = intercept + slope*y, for values y that grow with x. With drift, the intercept's
 * value is NaN. */
bool estimate_slope(const estimator *method, const series *points, real_range window,
                    line_fit *line, error *err);

/* Appends the ratio x/y at each point. Its limit is that slope. */
bool slope_ratios(const series *points, series *ratios, error *err);

/* convergence_test for that slope. */
bool slope_convergence(const series *points, double end, convergence *verdict, error *err);

/* What may be said of an estimate under this verdict. A window has a level whatever the series does
 * later; but with drift, a series that does not converge gets NaN throughout. */
estimate estimate_under(const estimator *method, convergence verdict, estimate e);

/* Says what the method's intervals mean. */
void estimator_note(report *out, const estimator *method, const series_axis *axis);

#endif
