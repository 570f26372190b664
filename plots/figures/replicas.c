/* The last ratio of each family in every game, and how its spread between replicas shrinks. */
#include "analysis/source/family.h"
#include "plots/figures/figure.h"

#include <string.h>

/* The limits of a family are consecutive, and end in that of the last row. */
static const char *last_limit(const report *data, family which)
{
    const report_table *t = report_find(data, "shrinkage");
    const size_t end = report_rows(t) * (which + 1) / FAMILIES;
    return report_cell(t, MAX(end, 1) - 1, "limit").text;
}

static bool check(const report *data, error *err)
{
    for (family which = 0; which < FAMILIES; which++) {
        const report_table *t = report_find(data, "replicas");
        const char *limit = last_limit(data, which);
        if (!limit || !(report_number(t, report_row_of(t, limit), "sd") > 0))
            return FAIL_SHORT(err, "the replicas do not differ on the first window");
    }
    return true;
}

/* A window is drawn at the geometric mean of its ends. */
static double middle_of(const report_table *t, size_t row)
{
    return sqrt(report_number(t, row, "first_a") * report_number(t, row, "last_a"));
}

static bool is_of(const report_table *t, size_t row, const char *limit)
{
    return strcmp(report_cell(t, row, "limit").text, limit) == 0;
}

/* The true game stands a little to the right of the replicas, so that neither hides the other. */
static void add_means(chart *c, const report *data, const char *limit, ink own)
{
    const report_table *means = report_find(data, "means");
    pane *p = chart_add_panel(c, "a", chart_text(c, "%s: window mean", limit));
    p->x.is_log = true;
    trace *others = pane_add_trace(p, (trace_style){MARK_RINGS, INK_GREY, "replicas", .size = 1.6});
    trace *game = pane_add_trace(
        p, (trace_style){MARK_DOTS, own, chart_text(c, "true game, %s", limit), .size = 2.4});
    for (size_t row = 0; row < report_rows(means); row++) {
        const bool is_true = report_number(means, row, "seed") == 0;
        if (is_of(means, row, limit))
            trace_add(is_true ? game : others,
                      (chart_point){middle_of(means, row) * (is_true ? 1.1 : 0.95),
                                    report_number(means, row, "mean")});
    }
}

static void add_spread(chart *c, const report *data, const char *limit, ink own)
{
    const report_table *windows = report_find(data, "replicas"),
                       *powers = report_find(data, "shrinkage");
    pane *p = chart_add_panel(c, "a", "s.d. of replicas");
    p->x.is_log = p->y.is_log = true;
    const size_t at = report_row_of(powers, limit);
    if (isfinite(report_number(powers, at, "low")))
        p->title =
            chart_text(c, "exponent %.2f (%.2f to %.2f)", report_number(powers, at, "estimate"),
                       report_number(powers, at, "low"), report_number(powers, at, "high"));
    trace *t = pane_add_trace(p, (trace_style){MARK_INTERVALS, own, .size = 2});
    for (size_t row = 0; row < report_rows(windows); row++)
        if (is_of(windows, row, limit))
            trace_add(t, (chart_point){middle_of(windows, row), report_number(windows, row, "sd"),
                                       .low = report_number(windows, row, "sd_low"),
                                       .high = report_number(windows, row, "sd_high")});
}

/* The panels' titles give the exponents from all the windows. */
static void add_remark(chart *c, const report *data, const char *limit)
{
    const report_table *t = report_find(data, "without_last");
    const size_t at = report_row_of(t, limit);
    if (!isfinite(report_number(t, at, "low")) || (c->remark && strstr(c->remark, limit))) return;
    c->remark = chart_text(c, "%s%s %s %.2f (%.2f to %.2f)",
                           c->remark ? c->remark : "Without the last window", c->remark ? "," : ":",
                           limit, report_number(t, at, "estimate"), report_number(t, at, "low"),
                           report_number(t, at, "high"));
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    c->columns = 2;
    for (family which = 0; which < FAMILIES; which++) {
        add_means(c, data, last_limit(data, which), family_ink(which));
        add_spread(c, data, last_limit(data, which), family_ink(which));
        add_remark(c, data, last_limit(data, which));
    }
    c->remark = chart_text(
        c, "%g%% intervals: by χ² for the bars, and by the jackknife for the exponents. %s",
        c->level, c->remark ? c->remark : "");
}

extern const command command_replicas;

const figure figure_replicas = {
    .name = "replicas",
    .summary = "the limits in perturbed games, and their spread",
    .height = 4.4,
    .form = FORM_STACK,
    .analysis = &command_replicas,
    .check = check,
    .draw = draw,
};
