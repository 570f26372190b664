/* The link between a layer's family and the winning opening on its board. */
#include "analysis/game/slope.h"
#include "plots/figures/figure.h"

static void draw(chart *c, const report *data, uint32_t rows)
{
    static const char across[] = "length of the first row, a";
    const report_table *layers = report_find(data, "layers");
    const short_text ratio = text_format("ratio_%s", row_name_of(rows - 1, rows).text);
    pane *medians = chart_add_panel(
        c, across, text_format("median of %s", ratio_name(rows - 1, rows).text).text);
    pane *lengths = chart_add_panel(c, across, "length left by the opening");
    for (uint32_t row = 2; row <= rows; row++) {
        const double slope = report_number(report_find(data, "slopes"), row - 2, "estimate");
        const char *title = slope > 0 ? chart_text(c, "row %u: a ≈ %.3f × length", row, slope)
                                      : chart_text(c, "row %u", row);
        const ink own = (row - 2) % SERIES_INKS;
        pane_plot(medians, (trace_style){MARK_DOTS, own, title},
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
