/* The winning opening of each board, with the boards that have several marked. */
#include "plots/figures/figure.h"

static bool check_width(double columns, error *err)
{
    enum { MOST_COLUMNS = 200 };
    return (columns >= 2 && columns <= MOST_COLUMNS) ||
           FAIL(err, "the figure of openings needs n from 2 to %d", MOST_COLUMNS);
}

/* A source is refused before it is solved, and saved openings once they are read. */
static bool every_board(request *r, const source *data, error *err)
{
    return (!data || check_width(data->n, err)) && request_preset(r, "all", NULL, err);
}

static double longer_side(const report *data)
{
    const report_table *totals = report_find(data, "totals");
    return fmax(report_number(totals, 0, "rows"), report_number(totals, 0, "columns"));
}

static bool check(const report *data, error *err)
{
    return check_width(longer_side(data), err);
}

/* Writes each board's openings in its cell, one under another. Both tables go board by board. */
static void add_labels(pane *p, const report *data, double points)
{
    const report_table *boards = report_find(data, "boards");
    const report_table *openings = report_find(data, "openings");
    trace *t = pane_add_trace(p, (trace_style){MARK_WORDS, INK_GUIDE, .size = points});
    size_t next = 0;
    for (size_t board = 0; board < report_rows(boards); board++) {
        const size_t count = (size_t)report_number(boards, board, "openings");
        for (size_t i = 0; i < count; i++, next++) {
            const double shift = 0.84 * (((double)i + 0.5) / (double)count - 0.5);
            chart_point label = {report_number(boards, board, "columns"),
                                 report_number(boards, board, "rows") + shift};
            snprintf(label.words, sizeof label.words, "%.0f,%.0f",
                     report_number(openings, next, "row"), report_number(openings, next, "column"));
            trace_add(t, label);
        }
    }
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *totals = report_find(data, "totals"), *boards = report_find(data, "boards");
    pane *p = chart_add_panel(c, "columns", "rows");
    axis_fix(&p->x, 0.5, report_number(totals, 0, "columns") + 0.5);
    axis_fix(&p->y, 0.5, report_number(totals, 0, "rows") + 0.5);
    p->x.is_dense = p->y.is_dense = p->y.is_reversed = true;
    c->height = fmin(c->height, 1.2 + 0.3 * p->y.high.value);
    trace *one =
        pane_add_trace(p, (trace_style){MARK_BOXES, INK_PALE, "one opening", .width = 0.92});
    trace *several =
        pane_add_trace(p, (trace_style){MARK_BOXES, INK_ORANGE, "several", .width = 0.92});
    for (size_t i = 0; i < report_rows(boards); i++) {
        const double count = report_number(boards, i, "openings"),
                     y = report_number(boards, i, "rows");
        if (count > 0)
            trace_add(count == 1 ? one : several,
                      (chart_point){report_number(boards, i, "columns"), y, .low = y - 0.45,
                                    .high = y + 0.45});
    }
    const double side = longer_side(data);
    if (side <= 20) add_labels(p, data, side <= 16 ? 6.5 : 5.5);
}

extern const command command_openings;

const figure figure_openings = {
    .name = "openings",
    .summary = "the winning opening (row,column) of every board up to K x N",
    .height = 5.2,
    .form = FORM_MAP,
    .analysis = &command_openings,
    .undrawn = "all",
    .adapt = every_board,
    .check = check,
    .draw = draw,
};
