/* The search for a limit, repeated at smaller n, to show whether its answer has settled. */
#ifndef ANALYSIS_IDENTIFY_TREND_H
#define ANALYSIS_IDENTIFY_TREND_H

#include "analysis/identify/ranking.h"
#include "analysis/limits/quantity.h"

typedef struct {
    const quantity *what;
    estimator method;
    uint32_t n;
    optional_range window; /* at n; it shrinks in proportion */
} limit_study;

/* As if the data stopped at n. */
bool study_estimate(const limit_study *l, uint32_t n, estimate *e, error *err);

/* So that a form fits exactly when the interval holds it. */
measurement measurement_of_estimate(const estimate *e);

/* Adds the tables "trend", "record" and "band". */
bool trend_report(report *out, const limit_study *l, const form_census *census,
                  const ranking *final, error *err);

#endif
