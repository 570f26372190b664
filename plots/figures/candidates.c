/* Candidates for a limit, against the band of its estimate as n grows. */
#include "plots/figures/figure.h"

enum { MOST_LINES = 6, LINES_WITHOUT_CANDIDATES = 3 };

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *forms = report_find(data, "forms"), *band = report_find(data, "band");
    const char *limit = report_cell(report_find(data, "target"), 0, "name").text;
    const char *end = band->columns[0].name;
    pane *p = chart_add_panel(c, end, chart_text(c, "estimate of %s", limit));
    pane_plot(p, (trace_style){MARK_BAND, INK_SHADE, "interval"},
              (trace_columns){band, end, .low = "low", .high = "high"});
    pane_plot(p, (trace_style){MARK_LINE, INK_BLACK, "estimate"},
              (trace_columns){band, end, "estimate"});
    const bool any_given =
        report_number(forms, report_row_of_largest(forms, "given"), "given") != 0;
    uint32_t lines = 0;
    for (size_t row = 0; row < report_rows(forms) && lines < MOST_LINES; row++) {
        if (any_given ? report_number(forms, row, "given") == 0 : row >= LINES_WITHOUT_CANDIDATES)
            continue;
        const trace_style style = {MARK_LEVEL, lines % INK_BLACK,
                                   report_cell(forms, row, "form").text, .size = 1.2,
                                   .dash = 1 + lines % (DASHES - 1)};
        trace_add(pane_add_trace(p, style), (chart_point){.y = report_number(forms, row, "value")});
        lines++;
    }
}

static bool check(const report *data, error *err)
{
    return report_find(data, "band") ||
           FAIL(err, "plot candidates needs --limit NAME or --of EXPR");
}

extern const command command_identify;

const figure figure_candidates = {
    .name = "candidates",
    .summary = "closed forms against a limit's interval as n grows",
    .height = 3.2,
    .analysis = &command_identify,
    .undrawn = "error show with",
    .check = check,
    .draw = draw,
};
