#include "analysis/stats/drift.h"

#include "common/system/memory.h"

#include <stdlib.h>

bool drift_limit(const series *points, double level, estimate *limit, error *err)
{
    static const double exponents[] = {0.5, 1, 2};
    if (!slow_noise_has_enough(points, err) || !series_is_right_of_zero(points, err)) return false;
    /* The same y against x^-alpha, whose intercept is the value at x = infinity. Dividing x by
     * its first value keeps the powers near 1. */
    series linear = *points;
    linear.x = memory_array(points->count, sizeof(double), err);
    double low = INFINITY, high = -INFINITY;
    line_fit line = {0};
    bool ok = linear.x != NULL;
    for (size_t k = 0; ok && k < COUNT_OF(exponents); k++) {
        for (size_t i = 0; i < points->count; i++)
            linear.x[i] = pow(points->x[i] / points->x[0], -exponents[k]);
        ok = slow_line(&linear, level, &line, err);
        low = fmin(low, line.intercept.low);
        high = fmax(high, line.intercept.high);
    }
    free(linear.x);
    if (!ok) return false;
    /* The standard error is the one that would give this interval, so that z can be taken from
     * it. */
    const uint32_t freedom = line.intercept.freedom;
    const double margin_of_one = estimate_make(0, 1, freedom, level).high;
    *limit = (estimate){(low + high) / 2, (high - low) / 2 / margin_of_one, low, high, freedom};
    return true;
}
