/* The cases with their fit, and below them the residuals. */
#include "analysis/cases/regress.h"
#include "plots/figures/cloud.h"
#include "plots/figures/figure.h"

enum { LINE_POINTS = 200 }; /* so that it may be cut by the panel, or bent by --log */

static const option options[] = {
    {"of", "EXPR", "the quantity to fit; another way to give the first EXPR",
     FIELD(regress_options, of)},
    REGRESS_OPTIONS,
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(regress_options),
                                 .needs = NEEDS_LAYERS,
                                 .prepare = regress_prepare,
                                 .analyse = regress_with_points};

static double line_at(const report_table *line, double x)
{
    return report_number(line, 0, "slope") * x + report_number(line, 0, "intercept");
}

static void add_line(pane *p, const report_table *line, const report_table *points)
{
    double first = INFINITY, last = -INFINITY;
    for (size_t row = 0; row < report_rows(points); row++) {
        first = fmin(first, report_number(points, row, "x"));
        last = fmax(last, report_number(points, row, "x"));
    }
    const char *title = report_cell(line, 0, "title").text;
    trace *t = pane_add_trace(p, (trace_style){MARK_LINE, INK_ORANGE, title});
    for (int i = 0; i <= LINE_POINTS; i++) {
        const double x = first + (last - first) * i / LINE_POINTS;
        trace_add(t, (chart_point){x, line_at(line, x)});
    }
}

/* The levels show how far all the cases reach, which a sample of them may not. */
static void add_residuals(pane *p, const report *data)
{
    const report_table *points = report_find(data, "points"), *line = report_find(data, "line");
    trace *dots = pane_add_trace(p, cloud_dots(data, INK_BLUE));
    for (size_t row = 0; row < report_rows(points); row++) {
        const double x = report_number(points, row, "x");
        trace_add(dots, (chart_point){x, report_number(points, row, "y") - line_at(line, x)});
    }
    trace_add(pane_add_trace(p, (trace_style){MARK_LEVEL, INK_ORANGE}), (chart_point){0});
    const double largest = report_number(report_find(data, "fit"), 0, "max_residual");
    const char *title = chart_text(p->owner, "largest residual, ±%.4g", largest);
    trace *levels = pane_add_trace(p, (trace_style){MARK_LEVEL, INK_GREY, title, .dash = 1});
    trace_add(levels, (chart_point){.y = largest});
    trace_add(levels, (chart_point){.y = -largest});
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    pane *top = cloud_add_panel(c, data, INK_BLUE);
    add_line(top, report_find(data, "line"), report_find(data, "points"));
    add_residuals(chart_add_panel(c, top->x.label, "residual"), data);
}

const figure figure_regress = {
    .name = "regress",
    .summary = "the fit that `regress` finds, and its residuals",
    .operands = "EXPR --against EXPR,... SOURCE",
    .example = "chomp plot regress d --against 'a, b, c' -n 60 -o regress.png",
    .height = 5.2,
    .analysis = &analysis,
    .required = "against",
    .draw = draw,
};
