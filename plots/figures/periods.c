/* The columns (c, d) coloured by period, and the b at which their periods start. */
#include "plots/figures/figure.h"

#include <string.h>

static bool leave_blocks_out(request *r, const source *data, error *err)
{
    (void)data;
    return request_preset(r, "max-block", "0", err);
}

static bool need_a_triangle(request *r, const source *data, error *err)
{
    return source_require_rows(data, 4, 4, err) && leave_blocks_out(r, data, err);
}

static bool has_a_period(const report *data, error *err)
{
    return report_rows(report_find(data, "periods")) > 0 ||
           FAIL_SHORT(err, "no column shows a period; leave the source out, to prove them");
}

/* The status of the columns that have a period. */
static const char *how_known(const report *data)
{
    return report_number(report_find(data, "totals"), 0, "observed") != 0 ? "observed" : "proved";
}

static bool has_status(const report_table *columns, size_t row, const char *status)
{
    return strcmp(report_cell(columns, row, "status").text, status) == 0;
}

static bool has_factor_above_three(uint64_t period)
{
    for (uint64_t prime = 2; prime <= 3; prime++)
        while (period % prime == 0)
            period /= prime;
    return period > 1;
}

/* A trace that has no points leaves the legend. */
static void drop_title_if_empty(trace *t)
{
    if (t && t->count == 0) t->style.title = NULL;
}

/* Gives each period a colour of its own, unless there are too many to name. */
static void set_colours(chart *c, const report *data)
{
    const report_table *periods = report_find(data, "periods");
    axis *bar = &c->colours;
    *bar = (axis){chart_text(c, "%s period", how_known(data))};
    bar->is_log = report_rows(periods) > MOST_TICKS;
    bar->has_classes = !bar->is_log;
    if (bar->is_log) return;
    axis_fix(bar, 0.5, (double)report_rows(periods) + 0.5);
    for (size_t row = 0; row < report_rows(periods); row++) {
        tick *t = &bar->ticks.items[bar->ticks.count++];
        t->at = (double)row + 1;
        snprintf(t->label, sizeof t->label, "%.0f", report_number(periods, row, "period"));
    }
}

static double colour_of(const chart *c, const report *data, double period)
{
    if (!c->colours.has_classes) return period;
    return 1.0 +
           (double)report_row_of(report_find(data, "periods"), text_format("%.0f", period).text);
}

static void draw_periods(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *columns = report_find(data, "columns");
    const double max_c = report_number(report_find(data, "totals"), 0, "max_c");
    set_colours(c, data);
    pane *p = chart_add_panel(c, "c", "d");
    p->has_square_units = true;
    axis_fix(&p->x, -0.5, max_c + 0.5);
    axis_fix(&p->y, -0.5, max_c + 0.5);
    trace *ends = pane_add_trace(p, (trace_style){MARK_BOXES, INK_PALE, "ends", .width = 1});
    trace *unsettled =
        pane_add_trace(p, (trace_style){MARK_BOXES, INK_RED, "not settled", .width = 0.5});
    trace *periods = pane_add_trace(p, (trace_style){MARK_MAP});
    trace *rough =
        pane_add_trace(p, (trace_style){MARK_RINGS, INK_RED, "a prime factor above 3", .size = 4});
    for (size_t row = 0; row < report_rows(columns); row++) {
        const double x = report_number(columns, row, "c"), y = report_number(columns, row, "d");
        const double period = report_number(columns, row, "period");
        if (has_status(columns, row, "ends")) {
            trace_add(ends, (chart_point){x, y, .low = y - 0.5, .high = y + 0.5});
        } else if (!has_status(columns, row, how_known(data))) {
            trace_add(unsettled, (chart_point){x, y, .low = y - 0.25, .high = y + 0.25});
        } else {
            trace_add(periods, (chart_point){x, y, .value = colour_of(c, data, period)});
            if (has_factor_above_three((uint64_t)period)) trace_add(rough, (chart_point){x, y});
        }
    }
    drop_title_if_empty(unsettled);
    drop_title_if_empty(rough);
}

static void draw_starts(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *columns = report_find(data, "columns");
    const double max_c = report_number(report_find(data, "totals"), 0, "max_c");
    pane *p = chart_add_panel(c, "c",
                              text_format("b at which the %s period starts", how_known(data)).text);
    p->y.is_log = true;
    trace *constant =
        pane_add_trace(p, (trace_style){MARK_DOTS, INK_BLUE, "period 1", .size = 1.2});
    trace *longer =
        pane_add_trace(p, (trace_style){MARK_DOTS, INK_ORANGE, "a longer period", .size = 1.4});
    for (size_t row = 0; row < report_rows(columns); row++)
        if (has_status(columns, row, how_known(data)))
            trace_add(report_number(columns, row, "period") == 1 ? constant : longer,
                      (chart_point){report_number(columns, row, "c"),
                                    fmax(report_number(columns, row, "start_b"), 1)});
    drop_title_if_empty(longer);
    trace *diagonal =
        pane_add_trace(p, (trace_style){MARK_LINE, INK_GREY, "b = c", .size = 0.7, .dash = 1});
    for (uint32_t third_row = 1; third_row <= max_c; third_row++)
        trace_add(diagonal, (chart_point){third_row, third_row});
}

extern const command command_periods;

static const char undrawn[] = "of against over where range threshold max-block max-d certificate";

const figure figure_periods = {
    .name = "periods",
    .summary = "the columns (c, d), coloured by period",
    .height = 4.8,
    .form = FORM_MAP,
    .analysis = &command_periods,
    .undrawn = undrawn,
    .adapt = need_a_triangle,
    .check = has_a_period,
    .draw = draw_periods,
};

const figure figure_starts = {
    .name = "starts",
    .summary = "the b at which the period of each column (c, d) starts, against c",
    .height = 3.2,
    .analysis = &command_periods,
    .undrawn = undrawn,
    .adapt = leave_blocks_out,
    .check = has_a_period,
    .draw = draw_starts,
};
