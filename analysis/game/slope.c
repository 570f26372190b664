#include "analysis/game/slope.h"

short_text slope_name(slope_choice which)
{
    return text_format("%c%u", which.kind == AGAINST_LENGTH ? 'S' : 'W', which.opening_row);
}

range opening_slope_range(const estimator *method, uint32_t last_a)
{
    return method->drift ? drift_range(last_a) : (range){MAX(last_a / 10, 1), last_a};
}

bool opening_series(const families *f, slope_choice which, series *points, error *err)
{
    if (which.kind == AGAINST_NUMBER && (size_t)(f->end - f->layers) != f->n)
        return FAIL_SHORT(err, "%s counts boards, so it needs every layer from a = 1",
                          slope_name(which).text);
    for (const layer_summary *layer = f->layers; layer < f->end; layer++) {
        const uint32_t length = layer->opening[which.opening_row - 1];
        const double value = which.kind == AGAINST_LENGTH ? length : (double)points->count + 1;
        if (length != NO_OPENING && !series_append(points, layer->a, value, err)) return false;
    }
    return true;
}

/* The layers are chosen by a and the scatter is in the length, so regressing a on the length would
 * flatten the slope. The length is regressed on a, and the line is then turned over. */
static bool slope_of_openings(const series *points, double level, line_fit *line, error *err)
{
    line_fit inverse;
    if (!slow_line(points, level, &inverse, err)) return false;
    if (!(inverse.slope.low > 0))
        return FAIL_SHORT(err, "their growth with a is within the noise; use a larger n");
    const double slope = 1 / inverse.slope.value;
    const uint32_t freedom = inverse.slope.freedom;
    *line = (line_fit){
        .slope = estimate_make(slope, inverse.slope.standard_error * slope * slope, freedom, level),
        .intercept = estimate_make(-inverse.intercept.value * slope,
                                   inverse.intercept.standard_error * slope, freedom, level)};
    return true;
}

/* A slope is the limit of a over the length. The line's intercept is then a drift like 1/a. */
static bool slope_with_drift(const series *lengths, double level, estimate *e, error *err)
{
    series ratios = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < lengths->count; i++)
        ok = lengths->y[i] == 0 ||
             series_append(&ratios, lengths->x[i], lengths->x[i] / lengths->y[i], err);
    ok = ok && drift_limit(&ratios, level, e, err);
    series_clear(&ratios);
    return ok;
}

bool opening_slope(const series *points, range layers, const estimator *method, line_fit *line,
                   error *err)
{
    const series inside = series_between(points, layers.first, layers.last);
    *line = (line_fit){.intercept.value = NAN};
    return method->drift ? slope_with_drift(&inside, method->level, &line->slope, err)
                         : slope_of_openings(&inside, method->level, line, err);
}

bool report_opening_slopes(report *out, const families *f, uint32_t last_a, const estimator *method,
                           error *err)
{
    const range layers = opening_slope_range(method, last_a);
    report_table *t = report_add_table(out, "slopes",
                                       "The slope of a against the length that the opening leaves "
                                       "(S), and against the number of such openings (W), on %u:%u",
                                       layers.first, layers.last);
    COLUMNS(t, TEXT("limit"), INTEGER("opening_row"), ESTIMATE_COLUMNS(7), FIXED("intercept", 2),
            FIXED("reciprocal", 5));
    for (slope_kind kind = 0; kind < SLOPE_KINDS; kind++) {
        for (slope_choice which = {kind, 2}; which.opening_row <= f->rows; which.opening_row++) {
            line_fit line;
            CELLS(t, STR(slope_name(which).text), NUM(which.opening_row));
            series points = {0};
            const bool ok = opening_series(f, which, &points, err) &&
                            opening_slope(&points, layers, method, &line, err);
            series_clear(&points);
            if (ok)
                CELLS(t, ESTIMATE_CELLS(line.slope), NUM(line.intercept.value),
                      NUM(1 / line.slope.value));
            else if (lacks_data(err))
                CELLS(t, BLANK, BLANK, BLANK, BLANK, BLANK, BLANK);
            else
                return false;
        }
    }
    return true;
}
