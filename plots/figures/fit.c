/* The power law for the last ratio of each family, or for --of, and how its limit depends on the
 * exponent. */
#include "analysis/source/family.h"
#include "plots/figures/figure.h"

#include <string.h>

/* One row of two panels. */
static void add_fit(chart *c, const report *data, size_t row, const char *label, ink own)
{
    const report_table *fits = report_find(data, "fits");
    const char *limit = report_cell(fits, row, "limit").text;
    const report_table *points = report_find(data, "points"),
                       *profile = report_find(data, "profile");
    const char *x = points->columns[1].name;
    const char *against = report_cell(report_find(data, "quantity"), 0, "against").text;
    pane *p = chart_add_panel(c, against ? against : x, label);
    pane_plot(p, (trace_style){MARK_DOTS, own, .size = 0.7},
              (trace_columns){points, x, "value", .where = "limit", .is = STR(limit)});
    pane_plot(p, (trace_style){MARK_LINE, INK_GUIDE, "power law", .size = 1.3},
              (trace_columns){points, x, "fitted", .where = "limit", .is = STR(limit)});
    p = chart_add_panel(c, "exponent α", "limit L");
    p->x.is_log = true;
    if (strcmp(report_cell(fits, row, "converges").text, "no") == 0)
        p->title = "diverges, or too slow to tell";
    else
        pane_plot(p,
                  (trace_style){MARK_BAND, INK_SHADE,
                                chart_text(c, "%g%% confidence region for L and α", c->level)},
                  (trace_columns){profile, "alpha", NULL, "low", "high", "limit", STR(limit)});
    pane_plot(p, (trace_style){MARK_LINE, own, .size = 1.3},
              (trace_columns){profile, "alpha", "L", .where = "limit", .is = STR(limit)});
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    const char *of = report_cell(report_find(data, "quantity"), 0, "of").text;
    const char *name = of ? of : chart_text(c, "median of %s", ratio_name(rows - 1, rows).text);
    const report_table *fits = report_find(data, "fits");
    const size_t count = of ? report_rows(fits) : FAMILIES;
    c->columns = 2;
    if (count == 1) c->height *= 0.65;
    for (family which = 0; which < count; which++) {
        const size_t row = of ? which : report_row_of(fits, limit_name(which, rows - 1).text);
        const char *limit = report_cell(fits, row, "limit").text;
        add_fit(c, data, row,
                count == 1 ? limit : chart_text(c, "%s: %s", family_name(which), name),
                count == 1 ? INK_BLUE : family_ink(which));
    }
}

extern const command command_fit;

const figure figure_fit = {
    .name = "fit",
    .summary = "the power laws that `fit` finds, and the limit that each exponent gives",
    .height = 4.4,
    .analysis = &command_fit,
    .undrawn = "family",
    .draw = draw,
};
