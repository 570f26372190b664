#include "analysis/game/slope.h"

short_text slope_name(slope_choice which)
{
    return text_format("%c%u", which.kind == AGAINST_LENGTH ? 'S' : 'W', which.opening_row);
}

bool opening_series(const families *f, slope_choice which, series *points, error *err)
{
    points->axis = layer_axis(f->n);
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

bool report_opening_slopes(report *out, const families *f, uint32_t last_a, const estimator *method,
                           table_role role, error *err)
{
    const series_axis axis = layer_axis(last_a);
    const real_range window = estimator_slope_window(method, &axis);
    report_table *t = report_add_table(out, "slopes",
                                       "The slope of a against the length that the opening leaves "
                                       "(S), and against the number of such openings (W), on %s",
                                       window_text(window).text);
    t->role = role;
    COLUMNS(t, SYMBOL("limit"), INTEGER("opening_row"), ESTIMATE_COLUMNS(7),
            DETAIL(FIXED("intercept", 2)), DETAIL(FIXED("reciprocal", 5)), CONVERGENCE_COLUMN);
    for (slope_kind kind = 0; kind < SLOPE_KINDS; kind++) {
        for (slope_choice which = {kind, 2}; which.opening_row <= f->rows; which.opening_row++) {
            line_fit line;
            convergence verdict;
            CELLS(t, STR(slope_name(which).text), NUM(which.opening_row));
            series points = {0};
            const bool ok = opening_series(f, which, &points, err) &&
                            estimate_slope(method, &points, window, &line, err) &&
                            slope_convergence(&points, window.last, &verdict, err);
            series_clear(&points);
            if (ok) line.slope = estimate_under(method, verdict, line.slope);
            if (ok)
                CELLS(t, ESTIMATE_CELLS(line.slope), NUM(line.intercept.value),
                      NUM(1 / line.slope.value), CONVERGENCE_CELL(verdict));
            else if (lacks_data(err))
                CELLS(t, BLANK, BLANK, BLANK, BLANK, BLANK, BLANK, BLANK);
            else
                return false;
        }
    }
    return true;
}
