/* The Grundy values of the boards, and their ratio to n. */
#include "plots/figures/figure.h"

static bool check(const report *data, error *err)
{
    return report_rows(report_find(data, "boards")) > 1 ||
           FAIL(err, "plot grundy needs -n N, of at least 2, and no position");
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *boards = report_find(data, "boards");
    const trace_style dots = {MARK_DOTS, INK_BLUE, .size = report_rows(boards) < 100 ? 1.5 : 0.8};
    c->columns = 2;
    pane *p = chart_add_panel(
        c, "n", text_format("Grundy value of %.0f × n", report_number(boards, 0, "rows")).text);
    const trace *values = pane_plot(p, dots, (trace_columns){boards, "columns", "grundy"});
    trace *ratios = pane_add_trace(chart_add_panel(c, "n", "value / n"), dots);
    for (size_t i = 0; values && i < values->count; i++)
        trace_add(ratios,
                  (chart_point){values->points[i].x, values->points[i].y / values->points[i].x});
}

extern const command command_grundy;

const figure figure_grundy = {
    .name = "grundy",
    .summary = "the Grundy values of the boards K x n, against n",
    .height = 2.7,
    .analysis = &command_grundy,
    .check = check,
    .draw = draw,
};
