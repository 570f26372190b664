#include "analysis/stats/estimator.h"

#include "analysis/stats/drift.h"

#include <string.h>

real_range estimator_window(const estimator *method, const series_axis *axis)
{
    return method->drift ? axis_without_first_part(axis, 6) : axis_last_part(axis, 6);
}

bool estimate_limit(const estimator *method, const series *points, real_range window,
                    estimate *limit, error *err)
{
    if (!method->drift) return window_mean(points, window, method->level, limit, err);
    const series inside = series_within(points, window);
    return drift_limit(&inside, method->level, limit, err);
}

real_range estimator_slope_window(const estimator *method, const series_axis *axis)
{
    return axis_without_first_part(axis, method->drift ? 6 : 10);
}

/* The points are chosen by x and the scatter is in y, so regressing x on y would flatten the slope.
 * y is regressed on x, and that line is then inverted. */
static bool inverse_regression(const series *points, double level, line_fit *line, error *err)
{
    line_fit direct;
    if (!slow_line(points, level, &direct, err)) return false;
    if (!(direct.slope.low > 0))
        return FAIL_SHORT(err, "their growth with %s is within the noise; use %s",
                          points->axis.name, points->axis.longer);
    const double slope = 1 / direct.slope.value;
    const uint32_t freedom = direct.slope.freedom;
    *line = (line_fit){
        .slope = estimate_make(slope, direct.slope.standard_error * slope * slope, freedom, level),
        .intercept = estimate_make(-direct.intercept.value * slope,
                                   direct.intercept.standard_error * slope, freedom, level)};
    return true;
}

bool slope_ratios(const series *points, series *ratios, error *err)
{
    ratios->axis = points->axis;
    for (size_t i = 0; i < points->count; i++)
        if (points->y[i] != 0 &&
            !series_append(ratios, points->x[i], points->x[i] / points->y[i], err))
            return false;
    return true;
}

/* The slope is the limit of x/y. The line's intercept then appears as a drift like 1/x. */
static bool slope_with_drift(const series *points, double level, estimate *slope, error *err)
{
    series ratios = {0};
    const bool ok = slope_ratios(points, &ratios, err) && drift_limit(&ratios, level, slope, err);
    series_clear(&ratios);
    return ok;
}

bool estimate_slope(const estimator *method, const series *points, real_range window,
                    line_fit *line, error *err)
{
    const series inside = series_within(points, window);
    *line = (line_fit){.intercept.value = NAN};
    return method->drift ? slope_with_drift(&inside, method->level, &line->slope, err)
                         : inverse_regression(&inside, method->level, line, err);
}

static bool counts_its_points(const series *points)
{
    for (size_t i = 0; i < points->count; i++)
        if (points->y[i] != (double)i + 1) return false;
    return true;
}

static bool append_gaps(series *gaps, const series *points, error *err)
{
    for (size_t i = 1; i < points->count; i++)
        if (!series_append(gaps, points->x[i], points->x[i] - points->x[i - 1], err)) return false;
    return true;
}

/* If y counts the points, x/y is the running mean of the gaps between them. A running mean is so
 * smooth that its noise passes for a trend, so the gaps themselves are tested. */
bool slope_convergence(const series *points, double end, convergence *verdict, error *err)
{
    series tested = {.axis = points->axis};
    const bool ok = counts_its_points(points) ? append_gaps(&tested, points, err)
                                              : slope_ratios(points, &tested, err);
    if (ok) *verdict = convergence_test(&tested, end);
    series_clear(&tested);
    return ok;
}

estimate estimate_under(const estimator *method, convergence verdict, estimate e)
{
    return method->drift && verdict.is_rejected ? (estimate){NAN, NAN, NAN, NAN} : e;
}

void estimator_note(report *out, const estimator *method, const series_axis *axis)
{
    const bool is_compound = strpbrk(axis->name, " +-*/^%") != NULL;
    const short_text x = text_format(is_compound ? "(%s)" : "%s", axis->name);
    if (method->drift)
        report_note(out,
                    "The %g%% interval is for the limit itself. It allows for slow waves, and for "
                    "an approach like %s^-1/2, 1/%s or 1/%s^2; not for a slower one. The estimate "
                    "is its centre. If the values oscillate for ever, it is for their average.",
                    100 * method->level, x.text, x.text, x.text);
    else
        report_note(out,
                    "The %g%% interval is for the level around its window. It allows for slow "
                    "waves, but not for a drift beyond the window: --drift gives one for the limit "
                    "itself.",
                    100 * method->level);
}
