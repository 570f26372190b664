#include "analysis/game/slope.h"

short_text slope_name(slope_choice which)
{
    return text_format("%c%u", which.kind == AGAINST_LENGTH ? 'S' : 'W', which.opening_row);
}

range opening_slope_range(uint32_t last_a)
{
    return (range){MAX(last_a / 10, 1), last_a};
}

/* The layers are chosen by a and the scatter is in the length, so regressing a on the length would
 * flatten the slope. The length is regressed on a, and the line is then turned over. */
bool opening_slope(const families *f, slope_choice which, range layers, double level,
                   line_fit *line, error *err)
{
    if (which.kind == AGAINST_NUMBER && (size_t)(f->end - f->layers) != f->n)
        return FAIL_SHORT(err, "%s counts boards, so it needs every layer from a = 1",
                          slope_name(which).text);
    series points = {0};
    bool ok = true;
    uint32_t number = 0;
    for (const layer_summary *layer = f->layers; ok && layer < f->end; layer++) {
        const uint32_t length = layer->opening[which.opening_row - 1];
        number += length != NO_OPENING;
        if (range_holds(layers, layer->a) && length != NO_OPENING)
            ok = series_append(&points, layer->a, which.kind == AGAINST_LENGTH ? length : number,
                               err);
    }
    line_fit inverse;
    ok = ok && slow_line(&points, level, &inverse, err) &&
         (inverse.slope.low > 0 ||
          FAIL_SHORT(err, "their growth with a is within the noise; use a larger n"));
    series_clear(&points);
    if (!ok) return FAIL_IN(err, "openings in row %u", which.opening_row);
    const double slope = 1 / inverse.slope.value;
    const uint32_t freedom = inverse.slope.freedom;
    *line = (line_fit){
        .slope = estimate_make(slope, inverse.slope.standard_error * slope * slope, freedom, level),
        .intercept = estimate_make(-inverse.intercept.value * slope,
                                   inverse.intercept.standard_error * slope, freedom, level)};
    return true;
}

bool report_opening_slopes(report *out, const families *f, uint32_t last_a, double level,
                           error *err)
{
    const range layers = opening_slope_range(last_a);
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
            if (opening_slope(f, which, layers, level, &line, err))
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
