/* Least squares for y = L + C * x^-alpha, with alpha between bounds.
 *
 * For a fixed alpha the model is a straight line in x^-alpha, so only alpha is searched. */
#ifndef ANALYSIS_STATS_POWER_LAW_H
#define ANALYSIS_STATS_POWER_LAW_H

#include "analysis/stats/slow_noise.h"

enum { POWER_LAW_PROFILE = 49 };

typedef struct {
    double alpha, limit, scale, squared_error;
    double low, high; /* for the limit, with this alpha; NaN if the data reject this alpha */
} power_law;

typedef struct {
    power_law best; /* its interval allows for every alpha that the data accept */
    power_law profile[POWER_LAW_PROFILE];
    enum { BOUND_NONE, BOUND_LOWER, BOUND_UPPER, BOUND_FIXED } bound;
    /* As alpha falls to 0 the limit can be anything, so it is identified only if the data reject
     * the least alpha tried, or if alpha is fixed. */
    bool identified;
    bool beats_constant;
    double constant, constant_error;
} power_law_fit;

/* Fails unless x is positive. */
bool power_law_fit_to(const series *points, double least_alpha, double most_alpha, double level,
                      power_law_fit *fit, error *err);

double power_law_at(const power_law *law, double x);

#endif
