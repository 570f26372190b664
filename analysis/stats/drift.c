#include "analysis/stats/drift.h"

#include "common/system/memory.h"

#include <stdlib.h>

/* Dividing x by its first value keeps the powers near 1. */
void drift_powers(const series *points, size_t k, double *powers)
{
    static const double exponents[DRIFT_EXPONENTS] = {0.5, 1, 2};
    for (size_t i = 0; i < points->count; i++)
        powers[i] = pow(points->x[i] / points->x[0], -exponents[k]);
}

bool drift_limit(const series *points, double level, estimate *limit, error *err)
{
    if (!slow_noise_has_enough(points, err) || !series_is_right_of_zero(points, err)) return false;
    /* The same y against x^-alpha, whose intercept is the value at x = infinity. */
    series linear = *points;
    linear.x = memory_array(points->count, sizeof(double), err);
    estimate intercepts[DRIFT_EXPONENTS];
    line_fit line = {0};
    bool ok = linear.x != NULL;
    for (size_t k = 0; ok && k < DRIFT_EXPONENTS; k++) {
        drift_powers(points, k, linear.x);
        ok = slow_line(&linear, level, &line, err);
        intercepts[k] = line.intercept;
    }
    free(linear.x);
    if (ok) *limit = estimate_hull(intercepts, DRIFT_EXPONENTS, level);
    return ok;
}
