/* How well a mod m predicts the family, for each m. */
#include "plots/figures/figure.h"

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *scan = report_find(data, "scan");
    pane *p = chart_add_panel(c, "modulus m", "accuracy");
    trace *band =
        pane_add_trace(p, (trace_style){MARK_BAND, INK_SHADE, "shuffled labels, ±2 s.d."});
    for (size_t row = 0; row < report_rows(scan); row++) {
        const double middle = report_number(scan, row, "shuffled");
        const double reach = 2 * report_number(scan, row, "shuffled_sd");
        trace_add(band, (chart_point){report_number(scan, row, "modulus"), middle,
                                      .low = middle - reach, .high = middle + reach});
    }
    pane_plot(p, (trace_style){MARK_DOTS, INK_ORANGE, "on its own layers", .size = 1.3},
              (trace_columns){scan, "modulus", "accuracy"});
    pane_plot(p, (trace_style){MARK_RINGS, INK_GUIDE, "the chosen modulus", .size = 4},
              (trace_columns){report_find(data, "moduli"), "modulus", "accuracy"});
    pane_plot(p, (trace_style){MARK_DOTS, INK_BLUE, "on held-out layers", .size = 1.2},
              (trace_columns){scan, "modulus", "held_out"});
    pane_plot(p, (trace_style){MARK_LINE, INK_GUIDE, "base rate", .size = 0.7, .dash = 1},
              (trace_columns){scan, "modulus", "base_rate"});
}

extern const command command_predict;

const figure figure_predict = {
    .name = "predict",
    .summary = "how well a mod m predicts a layer's family, beside a control",
    .height = 3.3,
    .analysis = &command_predict,
    .draw = draw,
};
