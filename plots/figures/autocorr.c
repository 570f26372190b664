/* The paper's Figure 2: alone, and with the first differences and their noise below it. */
#include "plots/figures/figure.h"

static void mark_lag(pane *p, double tested)
{
    const trace_style style = {MARK_UPRIGHT, INK_ORANGE, chart_text(p->owner, "lag %.0f", tested),
                               .dash = 1};
    trace_add(pane_add_trace(p, style), (chart_point){tested});
}

static void add_differences(chart *c, const report *data, size_t row, double tested)
{
    const report_table *noise = report_find(data, "noise");
    const char *end = noise->columns[0].name;
    const double n = report_number(noise, row, end), z = report_number(noise, row, "z");
    pane *p = chart_add_panel(c, "lag", "of differences");
    p->title = isfinite(z) ? chart_text(c, "%s = %.15g: lag %.0f is %.1f s.d. %s the mean", end, n,
                                        tested, fabs(z), z < 0 ? "below" : "above")
                           : chart_text(c, "%s = %.15g", end, n);
    trace *band =
        pane_add_trace(p, (trace_style){MARK_BAND, INK_SHADE, "noise: 95% for all lags at once"});
    static const char *const ends[] = {"first_lag", "last_lag"};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        trace_add(band, (chart_point){report_number(noise, row, ends[i]),
                                      .low = report_number(noise, row, "low"),
                                      .high = report_number(noise, row, "high")});
    mark_lag(p, tested);
    pane_plot(
        p, (trace_style){MARK_LINE, INK_BLUE, .size = 0.7},
        (trace_columns){report_find(data, "differences"), "lag", "r", .where = end, .is = NUM(n)});
}

static double tested_lag(const report *data)
{
    return report_number(report_find(data, "peak"), 0, "lag");
}

static pane *add_lags(chart *c, const report *data)
{
    pane *p = chart_add_panel(c, "lag", "autocorrelation");
    mark_lag(p, tested_lag(data));
    pane_plot(p, (trace_style){MARK_LINE, INK_BLUE},
              (trace_columns){report_find(data, "lags"), "lag", "r"});
    return p;
}

static void draw_alone(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    trace *zero =
        pane_add_trace(add_lags(c, data), (trace_style){MARK_LEVEL, INK_GREY, .size = 0.5});
    trace_add(zero, (chart_point){0});
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *peak = report_find(data, "peak");
    const char *end = peak->columns[0].name;
    add_lags(c, data)->title =
        chart_text(c, "%s = %.15g", end, report_number(peak, report_rows(peak) - 1, end));
    for (size_t row = report_rows(report_find(data, "noise")); row-- > 0;)
        add_differences(c, data, row, tested_lag(data));
}

extern const command command_autocorr;

const figure figure_lags = {
    .name = "lags",
    .summary = "the autocorrelation of d (the paper's Figure 2)",
    .height = 2.8,
    .analysis = &command_autocorr,
    .draw = draw_alone,
};

const figure figure_autocorr = {
    .name = "autocorr",
    .summary = "the autocorrelation of d, and that of its differences against their noise",
    .height = 4.8,
    .analysis = &command_autocorr,
    .draw = draw,
};
