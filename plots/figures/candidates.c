/* Candidates for a limit, against the band of its estimate as n grows. */
#include "plots/figures/figure.h"

#include <string.h>

enum { MOST_LINES = 6, LINES_WITHOUT_CANDIDATES = 3 };

/* A quantity with no limit to estimate is drawn itself, which shows why. Of an expression in
 * limits, the term at fault is drawn. */
static void draw_values(chart *c, const report *data)
{
    const report_table *points = report_find(data, "points");
    const char *x = points->columns[0].name, *name = report_cell(points, 0, "limit").text;
    c->remark = "It diverges, or approaches a limit too slowly to tell: no interval is given.";
    pane_plot(chart_add_panel(c, x, name), (trace_style){MARK_DOTS, INK_BLUE, .size = 0.7},
              (trace_columns){points, x, "value"});
}

static void draw_band(chart *c, const report *data, const char *limit)
{
    const report_table *forms = report_find(data, "forms"), *band = report_find(data, "band");
    const char *end = band->columns[0].name;
    pane *p = chart_add_panel(c, end, chart_text(c, "estimate of %s", limit));
    const char *interval =
        chart_text(c, "%g%% %s interval", c->level, c->allows_for_drift ? "drift" : "window");
    pane_plot(p, (trace_style){MARK_BAND, INK_SHADE, interval},
              (trace_columns){band, end, .low = "low", .high = "high"});
    pane_plot(p, (trace_style){MARK_LINE, INK_GUIDE, "estimate"},
              (trace_columns){band, end, "estimate"});
    const bool any_given =
        report_number(forms, report_row_of_largest(forms, "given"), "given") != 0;
    uint32_t lines = 0;
    for (size_t row = 0; row < report_rows(forms) && lines < MOST_LINES; row++) {
        if (any_given ? report_number(forms, row, "given") == 0 : row >= LINES_WITHOUT_CANDIDATES)
            continue;
        const trace_style style = {MARK_LEVEL, lines % INK_BLACK,
                                   chart_formula(c, report_cell(forms, row, "form").text),
                                   .size = 1.2, .dash = 1 + lines % (DASHES - 1)};
        trace_add(pane_add_trace(p, style), (chart_point){.y = report_number(forms, row, "value")});
        lines++;
    }
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *target = report_find(data, "target");
    if (strcmp(report_cell(target, 0, "converges").text, "no") == 0)
        draw_values(c, data);
    else
        draw_band(c, data, report_cell(target, 0, "name").text);
}

static bool check(const report *data, error *err)
{
    return report_find(data, "band") ||
           FAIL(err,
                "plot candidates needs --limit NAME or --of EXPR, and draws one limit at a time");
}

extern const command command_identify;

const figure figure_candidates = {
    .name = "candidates",
    .summary = "a limit's interval as n grows, with closed forms that might equal the limit",
    .height = 3.2,
    .analysis = &command_identify,
    .undrawn = "error show with",
    .check = check,
    .draw = draw,
};
