/* The cases, their hull, and the chief inequalities. */
#include "analysis/cases/bounds.h"
#include "analysis/query/points.h"
#include "plots/figures/cloud.h"
#include "plots/figures/figure.h"

typedef struct {
    const char *of, *against;
    case_scope scope;
    uint32_t show;
} bounds_options;

enum { LINE_POINTS = 200 }; /* so that it may be cut by the panel, or bent by --log */

static double width_of(const report_table *facets, size_t row)
{
    return report_number(facets, row, "second_x") - report_number(facets, row, "first_x");
}

/* Those that bound the longest stretches of x, but none that the edge of the data has made. */
static void choose_facets(report *out, uint32_t most)
{
    const report_table *bounds = report_find(out, "bounds"), *facets = report_find(out, "facets");
    report_table *t =
        report_add_table(out, "shown", "The rows of the bounds that are drawn as lines");
    COLUMNS(t, INTEGER("row"));
    while (report_rows(t) < most && !out->incomplete) {
        size_t best = 0;
        double widest = 0;
        for (size_t row = 1; row <= report_rows(bounds); row++) {
            const bool is_taken = report_row_of(t, text_format("%zu", row).text) < report_rows(t);
            if (is_taken || report_number(bounds, row - 1, "edge") != 0 ||
                !(width_of(facets, row - 1) > widest))
                continue;
            best = row;
            widest = width_of(facets, row - 1);
        }
        if (best == 0) return;
        CELLS(t, NUM(best));
    }
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const bounds_options *o = r->options;
    const frame_options *frame = &r->output.frame;
    const points_wanted wanted = {o->against, o->of, NULL, frame_ends(&frame->x),
                                  frame_ends(&frame->y)};
    query *q = query_open(r, data, &o->scope, err);
    point_cloud *cloud = q ? points_ask(q, &o->scope, wanted, err) : NULL;
    const bool ok = cloud && bounds_find(q, o->of, o->against, &o->scope, out, err) &&
                    points_report(cloud, out, err);
    if (ok) choose_facets(out, o->show);
    points_free(cloud);
    query_close(q);
    return ok;
}

/* The expression is an operand, as for the command, unless it is given as for the other figures. */
static bool prepare(request *r, error *err)
{
    bounds_options *o = r->options;
    if (!o->of) o->of = request_take_operand(r);
    if (!o->of)
        return FAIL(err, "plot bounds needs an expression, as in: chomp plot bounds 'a - b' "
                         "--against c -n 200 -o bounds.pdf");
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    {"against", "EXPR", "the horizontal axis, in which the bounds are linear",
     FIELD(bounds_options, against)},
    {"of", "EXPR", "the vertical axis; another way to give the first EXPR",
     FIELD(bounds_options, of)},
    {"show", "N",
     "how many inequalities to draw, from the one that is tight for the longest stretch",
     FIELD(bounds_options, show), .initial = "3", .most = SERIES_INKS},
    SCOPE_OPTIONS(bounds_options),
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(bounds_options),
                                 .needs = NEEDS_LAYERS,
                                 .prepare = prepare,
                                 .analyse = analyse};

static void add_facet(trace *t, const report_table *facets, size_t row, real_range across)
{
    const double slope = report_number(facets, row, "slope"),
                 intercept = report_number(facets, row, "intercept");
    for (int i = 0; i <= LINE_POINTS; i++) {
        const double x = across.first + (across.last - across.first) * i / LINE_POINTS;
        trace_add(t, (chart_point){x, slope * x + intercept});
    }
    trace_add(t, (chart_point){NAN, NAN});
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *facets = report_find(data, "facets"), *shown = report_find(data, "shown");
    pane *p = cloud_add_panel(c, data, INK_MIST);
    trace *outline =
        pane_add_trace(p, (trace_style){MARK_LINE, INK_GREY, "the hull of all cases", .size = 0.5});
    trace *corners = pane_add_trace(p, (trace_style){MARK_DOTS, INK_GREY, .size = 1.3});
    real_range whole = {INFINITY, -INFINITY};
    for (size_t row = 0; row < report_rows(facets); row++) {
        const real_range own = {report_number(facets, row, "first_x"),
                                report_number(facets, row, "second_x")};
        add_facet(outline, facets, row, own);
        trace_add(corners, (chart_point){own.first, report_number(facets, row, "first_y")});
        trace_add(corners, (chart_point){own.last, report_number(facets, row, "second_y")});
        whole = (real_range){fmin(whole.first, own.first), fmax(whole.last, own.last)};
    }
    for (uint32_t i = 0; i < report_rows(shown); i++) {
        const size_t row = (size_t)report_number(shown, i, "row") - 1;
        /* The remark has the premise already. */
        const char *title = chart_formula(c, report_cell(facets, row, "conclusion").text);
        add_facet(
            pane_add_trace(p, (trace_style){MARK_LINE, i, title, .dash = i, .is_backdrop = true}),
            facets, row, whole);
    }
}

const figure figure_bounds = {
    .name = "bounds",
    .summary = "the cases, with the inequalities that `bounds` finds",
    .operands = "EXPR --against EXPR SOURCE",
    .example = "chomp plot bounds 'a - b' --against c -n 100 -o bounds.png",
    .height = 4.2,
    .analysis = &analysis,
    .required = "against",
    .draw = draw,
};
