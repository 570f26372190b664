/* The search for a limit's closed form, repeated as if the data had stopped earlier. A true form
 * should fit at every length of the data, while one that fits by accident comes and goes. */
#ifndef ANALYSIS_IDENTIFY_TREND_H
#define ANALYSIS_IDENTIFY_TREND_H

#include "analysis/identify/ranking.h"
#include "analysis/limits/quantity.h"

typedef struct {
    const quantity *what;
    estimator method;
    bool has_window;   /* otherwise the estimator's own is used */
    real_range window; /* for all the data; it shrinks in proportion */
} limit_study;

/* The window, and the estimate, as if the data stopped at `end`, on the axis. */
real_range study_window(const limit_study *l, double end);
bool study_estimate(const limit_study *l, double end, estimate *e, convergence *verdict,
                    error *err);

/* So that a form fits exactly when the interval holds it. */
measurement measurement_of_estimate(const estimate *e);

/* Adds the tables "trend", "record" and "band". `census` is NULL if all the data say that the
 * quantity does not converge; no shorter run of them then gets a form, or an interval for a limit.
 */
bool trend_report(report *out, const limit_study *l, const form_census *census,
                  const ranking *final, error *err);

#endif
