#include "analysis/layers/slope.h"

short_text slope_name(uint32_t opening_row)
{
    return text_format("S%u", opening_row);
}

range opening_slope_range(uint32_t last_a)
{
    return (range){MAX(last_a / 10, 1), last_a};
}

/* The layers are chosen by a and the scatter is in the length, so regressing a on the length would
 * flatten the slope. The length is regressed on a, and the line is then turned over. */
bool opening_slope(const families *f, uint32_t opening_row, range layers, line_fit *line,
                   error *err)
{
    series points = {0};
    bool ok = true;
    for (const layer_summary *layer = f->layers; ok && layer < f->end; layer++)
        if (range_holds(layers, layer->a) && layer->opening[opening_row - 1] != NO_OPENING)
            ok = series_append(&points, layer->a, layer->opening[opening_row - 1], err);
    line_fit inverse;
    ok = ok && slow_line(&points, f->level, &inverse, err) &&
         (inverse.slope.low > 0 || FAIL_SHORT(err, "they do not yet grow with a"));
    series_clear(&points);
    if (!ok) return FAIL_IN(err, "openings in row %u", opening_row);
    const double slope = 1 / inverse.slope.value;
    const uint32_t freedom = inverse.slope.freedom;
    *line = (line_fit){
        .slope =
            estimate_make(slope, inverse.slope.standard_error * slope * slope, freedom, f->level),
        .intercept = estimate_make(-inverse.intercept.value * slope,
                                   inverse.intercept.standard_error * slope, freedom, f->level)};
    return true;
}

void report_opening_slopes(report *out, const families *f, uint32_t last_a)
{
    const range layers = opening_slope_range(last_a);
    report_table *t = report_add_table(
        out, "slopes", "The slope of a against the length that the opening leaves, on %u:%u",
        layers.first, layers.last);
    COLUMNS(t, TEXT("limit"), INTEGER("opening_row"), ESTIMATE_COLUMNS(7), FIXED("intercept", 2),
            FIXED("reciprocal", 5));
    for (uint32_t row = 2; row <= f->rows; row++) {
        line_fit line;
        error too_few;
        CELLS(t, STR(slope_name(row).text), NUM(row));
        if (opening_slope(f, row, layers, &line, &too_few))
            CELLS(t, ESTIMATE_CELLS(line.slope), NUM(line.intercept.value),
                  NUM(1 / line.slope.value));
        else
            CELLS(t, BLANK, BLANK, BLANK, BLANK, BLANK, BLANK);
    }
}
