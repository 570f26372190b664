/* The link between a layer's family and the winning opening on its board. */
#include "analysis/game/slope.h"
#include "plots/figures/figure.h"

/* The openings in one row may follow several tracks, and then one slope describes none of them. */
static bool follow_one_line(const report_table *layers, uint32_t opening_row,
                            const report_table *slopes)
{
    const double most_scatter = 0.04; /* root mean square, as a share of a */
    const double slope = report_number(slopes, opening_row - 2, "estimate");
    const double intercept = report_number(slopes, opening_row - 2, "intercept");
    double misses = 0, sizes = 0;
    for (size_t row = 0; row < report_rows(layers); row++) {
        if (report_number(layers, row, "opening_row") != opening_row) continue;
        const double a = report_number(layers, row, "a");
        misses += pow(a - intercept - slope * report_number(layers, row, "opening_length"), 2);
        sizes += a * a;
    }
    return sqrt(misses / sizes) <= most_scatter;
}

static const char *title_of(chart *c, const report *data, uint32_t row)
{
    const report_table *slopes = report_find(data, "slopes");
    const double slope = report_number(slopes, row - 2, "estimate");
    if (!(slope > 0)) return chart_text(c, "row %u", row);
    if (!follow_one_line(report_find(data, "layers"), row, slopes))
        return chart_text(c, "row %u: no single line", row);
    return chart_text(c, "row %u: a ≈ %.3f × length", row, slope);
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    static const char across[] = "length of the first row, a";
    const report_table *layers = report_find(data, "layers");
    const short_text ratio = text_format("ratio_%s", row_name_of(rows - 1, rows).text);
    pane *medians = chart_add_panel(
        c, across, text_format("median of %s", ratio_name(rows - 1, rows).text).text);
    pane *lengths = chart_add_panel(c, across, "length left by the opening");
    for (uint32_t row = 2; row <= rows; row++) {
        const ink own = (row - 2) % SERIES_INKS;
        pane_plot(medians, (trace_style){MARK_DOTS, own, title_of(c, data, row)},
                  (trace_columns){layers, "a", ratio.text, .where = "opening_row", .is = NUM(row)});
        pane_plot(
            lengths, (trace_style){MARK_DOTS, own, .size = 0.7},
            (trace_columns){layers, "a", "opening_length", .where = "opening_row", .is = NUM(row)});
    }
}

extern const command command_families;

const figure figure_link = {
    .name = "link",
    .summary = "each layer's median ratio and opening, marked by the row of that opening",
    .height = 4.6,
    .analysis = &command_families,
    .adapt = figure_settled_layers,
    .undrawn = "threshold",
    .draw = draw,
};
