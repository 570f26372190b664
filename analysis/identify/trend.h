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

/* As if the data stopped at `end`, on the axis. */
bool study_estimate(const limit_study *l, double end, estimate *e, error *err);

/* So that a form fits exactly when the interval holds it. */
measurement measurement_of_estimate(const estimate *e);

/* Adds the tables "trend", "record" and "band". */
bool trend_report(report *out, const limit_study *l, const form_census *census,
                  const ranking *final, error *err);

#endif
