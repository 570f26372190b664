/* The width of the cone against c, and its residual by c mod m. */
#include "plots/figures/figure.h"

static void add_line(pane *p, trace_style style, const report_table *slices, double slope,
                     double intercept)
{
    trace *t = pane_add_trace(p, style);
    for (size_t row = 0; row < report_rows(slices); row++) {
        const double third_row = report_number(slices, row, "c");
        trace_add(t, (chart_point){third_row, intercept + slope * third_row});
    }
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *line = report_find(data, "slope"), *slices = report_find(data, "slices");
    const double slope = report_number(line, 0, "estimate");
    c->columns = 2;
    pane *p = chart_add_panel(c, "c", "range of a − b");
    add_line(p, (trace_style){MARK_LINE, INK_ORANGE, "slope 11/8", .dash = 1}, slices, 11.0 / 8, 0);
    add_line(p, (trace_style){MARK_LINE, INK_BLUE, chart_text(c, "slope %.3f", slope), .size = 0.7},
             slices, slope, report_number(line, 0, "intercept"));
    pane_plot(p, (trace_style){MARK_DOTS, INK_BLUE, .size = 1.2},
              (trace_columns){slices, "c", "width", .where = "cut_off", .is = NUM(false)});
    if (report_number(line, 0, "cut_off") > 0)
        pane_plot(p, (trace_style){MARK_CROSSES, INK_GREY, "cut off by n", .size = 1.5},
                  (trace_columns){slices, "c", "width", .where = "cut_off", .is = NUM(true)});

    const double modulus = report_number(report_find(data, "periodicity"), 0, "modulus");
    p = chart_add_panel(c, text_format("c mod %.0f", modulus).text, "residual");
    axis_fix(&p->x, -1, modulus);
    pane_plot(p, (trace_style){MARK_DOTS, INK_BLUE, .size = 1.2},
              (trace_columns){report_find(data, "residuals"), "residue", "residual"});
}

extern const command command_cone;

const figure figure_cone = {
    .name = "cone",
    .summary = "the cone's width against c, and its residuals from a line",
    .height = 3,
    .analysis = &command_cone,
    .undrawn = "level",
    .draw = draw,
};
