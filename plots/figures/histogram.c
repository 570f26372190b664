/* How often an expression takes each value. */
#include "analysis/query/binning.h"
#include "plots/figures/cloud.h"
#include "plots/figures/figure.h"

typedef struct {
    const char *of, *by;
    uint32_t bins;
    bool normalise;
    case_scope scope;
} histogram_options;

static void add_bins(report *out, const histogram_options *o, const binning *b)
{
    const binned_cases *all = b->selections;
    report_table *t = report_add_table(out, "bins", "The cases with %s from low up to high", o->of);
    if (o->by) COLUMNS(t, GENERAL("group", 6));
    COLUMNS(t, GENERAL("low", 6), GENERAL("high", 6), INTEGER("count"));
    if (o->normalise) COLUMNS(t, GENERAL("share", 6));
    for (size_t group = 0; group < all->groups.count; group++) {
        for (size_t bin = 0; bin < b->layout.cells; bin++) {
            const real_range ends = binning_cell_ends(b, bin, 0);
            const uint64_t count = all->of_group[group].counts[bin];
            if (o->by) CELLS(t, NUM(all->groups.keys[group]));
            CELLS(t, NUM(ends.first), NUM(ends.last), NUM(count));
            if (o->normalise) CELLS(t, NUM((double)count / (double)all->groups.cases[group]));
        }
    }
}

static void add_tables(report *out, const histogram_options *o, const binning *b)
{
    const binned_cases *all = b->selections;
    add_bins(out, o, b);
    report_table *t = report_add_table(out, "axes", "What is counted");
    COLUMNS(t, TEXT("x"), TEXT("over"), TEXT("where"), INTEGER("cases"), INTEGER("undefined"),
            INTEGER("beyond"));
    CELLS(t, STR(o->of), STR(query_domain(b->query)->kind->name), STR(o->scope.where),
          NUM(all->inside), NUM(all->undefined), NUM(all->outside));
    if (o->by) few_groups_report(&all->groups, b->by, o->by, out);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const histogram_options *o = r->options;
    const binning_wanted wanted = {
        1,
        {{o->of, frame_ends(&r->output.frame.x), o->bins, EDGES_FROM_DATA}},
        "--of",
        .by = o->by};
    binning b;
    const bool ok = binning_run(&b, r, data, &o->scope, &wanted, err);
    if (ok) add_tables(out, o, &b);
    binning_clear(&b);
    return ok;
}

static bool prepare(request *r, error *err)
{
    return scope_prepare(r, &((histogram_options *)r->options)->scope, err);
}

static const option options[] = {
    {"of", "EXPR", "what to count the values of", FIELD(histogram_options, of)},
    {"by", "EXPR", "give each value of this an outline of its own", FIELD(histogram_options, by)},
    {"bins", "N",
     "how many bins; whole numbers may get fewer, so that each bin spans as many (default: up to "
     "100)",
     FIELD(histogram_options, bins), .least = 1, .most = MOST_BINS},
    {"normalise", NULL,
     "show each bin's share of its group, so that groups of different sizes compare",
     FIELD(histogram_options, normalise), .alias = "normalize"},
    SCOPE_OPTIONS(histogram_options),
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(histogram_options),
                                 .needs = NEEDS_LAYERS,
                                 .prepare = prepare,
                                 .analyse = analyse};

static bool has_shares(const report_table *counted)
{
    return report_has_column(counted, "share");
}

static double height_of(const report_table *counted, size_t row)
{
    return report_number(counted, row, has_shares(counted) ? "share" : "count");
}

/* Many bars are one shape, since the seams between them would shimmer. */
static void add_bars(pane *p, const report_table *counted, double width)
{
    const bool are_apart = report_rows(counted) <= 50;
    trace *t =
        pane_add_trace(p, are_apart ? (trace_style){MARK_BOXES, INK_BLUE, .width = 0.9 * width}
                                    : (trace_style){MARK_BAND, INK_BLUE});
    for (size_t row = 0; row < report_rows(counted); row++) {
        const double left = report_number(counted, row, "low"),
                     right = report_number(counted, row, "high");
        const double height = height_of(counted, row);
        trace_add(t, (chart_point){are_apart ? (left + right) / 2 : left, height, .high = height});
        if (!are_apart) trace_add(t, (chart_point){right, height, .high = height});
    }
}

/* Bars would hide each other. */
static void add_outline(pane *p, const report_table *counted, const report_table *groups,
                        uint32_t i)
{
    trace *t = pane_add_trace(p, (trace_style){MARK_LINE, cloud_group_ink(groups, i),
                                               report_cell(groups, i, "name").text,
                                               .dash = i / INK_BLACK});
    double edge = report_number(counted, 0, "low");
    trace_add(t, (chart_point){edge, 0});
    for (size_t row = 0; row < report_rows(counted); row++) {
        if (!group_keys_are_equal(report_number(counted, row, "group"),
                                  report_number(groups, i, "group")))
            continue;
        trace_add(t, (chart_point){edge, height_of(counted, row)});
        edge = report_number(counted, row, "high");
        trace_add(t, (chart_point){edge, height_of(counted, row)});
    }
    trace_add(t, (chart_point){edge, 0});
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *counted = report_find(data, "bins"), *axes = report_find(data, "axes");
    const report_table *groups = report_find(data, "groups");
    const double width = report_number(counted, 0, "high") - report_number(counted, 0, "low");
    cloud_remark_on_counts(c, data, chart_text(c, ", in bins of %.8g", width), "axis");
    const char *up = report_cell(axes, 0, "over").text;
    if (has_shares(counted)) up = chart_text(c, "share of %s%s", groups ? "the group's " : "", up);
    pane *p = chart_add_panel(c, report_cell(axes, 0, "x").text, up);
    p->y.is_count = !has_shares(counted);
    p->y.low = (optional_real){0, true};
    if (!groups) add_bars(p, counted, width);
    for (uint32_t i = 0; i < report_rows(groups); i++)
        add_outline(p, counted, groups, i);
}

const figure figure_histogram = {
    .name = "histogram",
    .summary = "how often an expression takes each value, counted exactly",
    .operands = "--of EXPR SOURCE",
    .example = "chomp plot histogram --of d/a --by high --normalise -n 100 -o histogram.png",
    .height = 3.4,
    .analysis = &analysis,
    .required = "of",
    .draw = draw,
};
