/* The paper's Figure 1: the median of the last row over a, in two bands. */
#include "analysis/source/family.h"
#include "plots/figures/figure.h"

static void draw(chart *c, const report *data, uint32_t rows)
{
    const double threshold = report_number(report_find(data, "rule"), 0, "threshold");
    const short_text ratio = text_format("ratio_%s", row_name_of(rows - 1, rows).text);
    pane *p = chart_add_panel(
        c, "length of the first row, a",
        text_format("median of %s in the layer", ratio_name(rows - 1, rows).text).text);
    for (family which = 0; which < FAMILIES; which++)
        pane_plot(p, (trace_style){MARK_DOTS, family_ink(which), family_name(which)},
                  (trace_columns){report_find(data, "layers"), "a", ratio.text, .where = "family",
                                  .is = STR(family_name(which))});
    const trace_style dashed = {MARK_LEVEL, INK_GREY, chart_text(c, "threshold %.3g", threshold),
                                .size = 0.7, .dash = 1};
    trace_add(pane_add_trace(p, dashed), (chart_point){.y = threshold});
}

extern const command command_families;

const figure figure_bands = {
    .name = "bands",
    .summary = "the two families of layers (the paper's Figure 1)",
    .height = 3.4,
    .analysis = &command_families,
    .adapt = figure_settled_layers,
    .draw = draw,
};
