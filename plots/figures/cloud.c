#include "plots/figures/cloud.h"

#include "analysis/query/groups.h"

#include <string.h>

_Static_assert((int)MOST_DRAWN_GROUPS <= (int)SERIES_INKS, "each group has an ink of its own");

ink cloud_group_ink(const report_table *groups, size_t row)
{
    const char *name = report_cell(groups, row, "name").text;
    if (strcmp(name, "high") == 0) return INK_ORANGE;
    return strcmp(name, "low") == 0 ? INK_BLUE : (ink)row;
}

void cloud_remark(chart *c, const report *data, const char *more)
{
    const char *where = report_cell(report_find(data, "axes"), 0, "where").text;
    c->remark = more;
    if (where)
        c->remark = chart_text(c, "where %s%s%s", chart_formula(c, where), more ? "; " : "",
                               more ? more : "");
}

static const char *more_cases(chart *c, const report_table *axes, const char *name,
                              const char *words)
{
    const uint64_t count = (uint64_t)report_number(axes, 0, name);
    return count > 0 ? chart_text(c, "; %s more %s", text_of_count(count).text, words) : "";
}

void cloud_remark_on_counts(chart *c, const report *data, const char *detail, const char *limit)
{
    const report_table *axes = report_find(data, "axes");
    cloud_remark(c, data,
                 chart_text(c, "%s cases%s%s%s",
                            text_of_count((uint64_t)report_number(axes, 0, "cases")).text, detail,
                            more_cases(c, axes, "beyond", chart_text(c, "beyond the %s", limit)),
                            more_cases(c, axes, "undefined", "with no value")));
}

trace_style cloud_dots(const report *data, ink own)
{
    const size_t shown = report_rows(report_find(data, "points"));
    return (trace_style){MARK_DOTS, own, .size = shown < 500 ? 1.6 : shown < 5000 ? 1 : 0.6};
}

/* A point whose colour has no value is grey, and lies behind the others. */
static void add_shaded_dots(pane *p, const report_table *points, trace_style dots, const char *name)
{
    chart *c = p->owner;
    trace *plain = pane_add_trace(p, (trace_style){MARK_DOTS, INK_MIST, .size = dots.size});
    dots.is_shaded = true;
    trace *shaded = pane_add_trace(p, dots);
    for (size_t row = 0; row < report_rows(points); row++) {
        const chart_point point = {report_number(points, row, "x"), report_number(points, row, "y"),
                                   .value = report_number(points, row, "colour")};
        trace_add(isnan(point.value) ? plain : shaded, point);
    }
    if (plain && plain->count > 0) plain->style.title = chart_text(c, "%s has no value", name);
    if (shaded && shaded->count > 0) c->colours.label = name;
}

pane *cloud_add_panel(chart *c, const report *data, ink own)
{
    const report_table *axes = report_find(data, "axes"), *points = report_find(data, "points");
    const report_table *groups = report_find(data, "groups");
    const uint64_t shown = report_rows(points), cases = (uint64_t)report_number(axes, 0, "cases");
    cloud_remark(c, data,
                 shown < cases ? chart_text(c, "%s of %s cases, at random",
                                            text_of_count(shown).text, text_of_count(cases).text)
                               : NULL);
    pane *p = chart_add_panel(c, report_cell(axes, 0, "x").text, report_cell(axes, 0, "y").text);
    trace_style dots = cloud_dots(data, own);
    const char *colour = report_cell(axes, 0, "colour").text;
    if (colour)
        add_shaded_dots(p, points, dots, colour);
    else if (!groups)
        pane_plot(p, dots, (trace_columns){points, "x", "y"});
    for (size_t row = 0; row < report_rows(groups); row++) {
        dots.ink = cloud_group_ink(groups, row);
        dots.title = report_cell(groups, row, "name").text;
        pane_plot(p, dots,
                  (trace_columns){points, "x", "y", .where = "group",
                                  .is = report_cell(groups, row, "group")});
    }
    return p;
}
