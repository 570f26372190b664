/* The cases on a grid of two expressions, coloured by their number or by the mean of a third. */
#include "analysis/query/binning.h"
#include "common/text/named_list.h"
#include "plots/figures/cloud.h"
#include "plots/figures/figure.h"
#include "plots/scale.h"

#include <string.h>

enum { MOST_DRAWN_CELLS = 4000000 }; /* in all the panels */

typedef struct {
    const char *against, *of, *by;
    uint32_t bins;
    bool normalise;
    case_scope scope;
    named_list coordinates; /* what `against` means */
} map_options;

static bool sums_fit_a_colour_bar(const binning *b)
{
    const binned_cases *all = b->selections;
    for (const cell_counts *own = all->of_group; own < all->of_group + all->groups.count; own++)
        for (size_t i = 0; own->sums && i < b->layout.cells; i++)
            if (!axis_admits(&(axis){0}, own->sums[i])) return false;
    return true;
}

static void add_cells(report *out, const map_options *o, const binning *b)
{
    report_table *t = report_add_table(out, "cells", "The cells of %s that have cases", o->against);
    t->role = TABLE_BULK;
    if (o->by) COLUMNS(t, GENERAL("group", 6));
    COLUMNS(t, GENERAL("x", 6), GENERAL("y", 6), INTEGER("count"));
    if (o->of || o->normalise) COLUMNS(t, GENERAL(o->of ? "mean" : "share", 6));
    const binned_cases *all = b->selections;
    for (size_t group = 0; group < all->groups.count; group++) {
        const cell_counts *own = &all->of_group[group];
        const double total = (double)all->groups.cases[group];
        for (size_t i = 0; i < b->layout.cells; i++) {
            const double count = (double)own->counts[i];
            if (count == 0) continue;
            const real_range x = binning_cell_ends(b, i, 0), y = binning_cell_ends(b, i, 1);
            if (o->by) CELLS(t, NUM(all->groups.keys[group]));
            CELLS(t, NUM((x.first + x.last) / 2), NUM((y.first + y.last) / 2), NUM(count));
            if (o->of || o->normalise) CELLS(t, NUM(o->of ? own->sums[i] / count : count / total));
        }
    }
}

static double bin_width(const bins *chosen)
{
    return (chosen->edges[chosen->count] - chosen->edges[0]) / (double)chosen->count;
}

/* Of what the user's axis will span; missing if the data decide. */
static cell length_shown(const axis_options *a)
{
    return NUM(frame_ends(a).last - frame_ends(a).first);
}

static void add_axes(report *out, const request *r, const binning *b)
{
    const binned_cases *all = b->selections;
    const map_options *o = r->options;
    report_table *t = report_add_table(out, "axes", "What is counted");
    COLUMNS(t, TEXT("x"), TEXT("y"), TEXT("of"), TEXT("over"), TEXT("where"),
            GENERAL("cell_width", 6), GENERAL("cell_height", 6), GENERAL("width", 6),
            GENERAL("height", 6), INTEGER("cases"), INTEGER("undefined"), INTEGER("beyond"));
    CELLS(t, STR(o->coordinates.names[0]), STR(o->coordinates.names[1]), STR(o->of),
          STR(query_domain(b->query)->kind->name), STR(o->scope.where),
          NUM(bin_width(&b->chosen[0])), NUM(bin_width(&b->chosen[1])),
          length_shown(&r->output.frame.x), length_shown(&r->output.frame.y), NUM(all->inside),
          NUM(all->undefined), NUM(all->outside));
}

static bool add_tables(report *out, const request *r, const binning *b, error *err)
{
    const map_options *o = r->options;
    const few_groups *groups = &b->selections->groups;
    const binned_cases *all = b->selections;
    if (all->inside == 0)
        return domain_refuse_empty(query_domain(b->query), all->outside ? ", within the axes" : "",
                                   err);
    if (!sums_fit_a_colour_bar(b)) return FAIL(err, "--of: its sum in a cell is beyond 1e150");
    if (groups->count * b->layout.cells > MOST_DRAWN_CELLS)
        return FAIL(err, "%zu panels would have more than %s cells; give fewer --bins",
                    groups->count, text_of_count(MOST_DRAWN_CELLS).text);
    add_cells(out, o, b);
    add_axes(out, r, b);
    if (o->by) few_groups_report(groups, b->by, o->by, out);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const map_options *o = r->options;
    const frame_options *frame = &r->output.frame;
    const binning_wanted wanted = {
        2,
        {{o->coordinates.texts[0], frame_ends(&frame->x), o->bins, EDGES_NEAR_ENDS},
         {o->coordinates.texts[1], frame_ends(&frame->y), o->bins, EDGES_NEAR_ENDS}},
        "--against",
        .of = o->of,
        .by = o->by};
    binning b;
    const bool ok =
        binning_run(&b, r, data, &o->scope, &wanted, err) && add_tables(out, r, &b, err);
    binning_clear(&b);
    return ok;
}

static bool prepare(request *r, error *err)
{
    map_options *o = r->options;
    if (!named_list_read(&o->coordinates, o->against, 2, err)) return FAIL_IN(err, "--against");
    if (o->coordinates.count < 2)
        return FAIL(err, "--against: a map needs two expressions, as in 'b/a, c/a'");
    if (o->of) request_unused(r, &o->normalise, "with --of");
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    {"against", "'X, Y'",
     "the horizontal and the vertical coordinate. Each is binned over --xrange or --yrange; by "
     "default, over 0:1 for a ratio such as c/a, and otherwise over the range of the data, which "
     "takes an extra pass",
     FIELD(map_options, against)},
    {"of", "EXPR", "colour each cell by the mean of this (default: by its number of cases)",
     FIELD(map_options, of)},
    {"by", "EXPR", "give each value of this a panel of its own, up to 12", FIELD(map_options, by)},
    {"bins", "N",
     "the bins along each axis; whole numbers may get fewer, so that each bin spans as many",
     FIELD(map_options, bins), .initial = "200", .least = 1, .most = MOST_BINS},
    {"normalise", NULL, "colour each cell by its share of its panel's cases",
     FIELD(map_options, normalise), .alias = "normalize"},
    SCOPE_OPTIONS(map_options),
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(map_options),
                                 .needs = NEEDS_LAYERS,
                                 .prepare = prepare,
                                 .analyse = analyse};

/* Returns the column of "cells" that the colours show. */
static const char *label_colours(chart *c, const report_table *cells, const report_table *axes)
{
    const char *over = report_cell(axes, 0, "over").text, *of = report_cell(axes, 0, "of").text;
    const bool has_shares = report_has_column(cells, "share");
    c->colours.label = of ? chart_text(c, "mean of %s", of)
                       : has_shares
                           ? "share of the cases"
                           : chart_text(c, "%s in a cell", strcmp(over, "all") ? over : "cases");
    return of ? "mean" : has_shares ? "share" : "count";
}

/* From the first to the last cell that has a case in any panel. */
static real_range reach_of(const report_table *cells, const char *name, double cell_size)
{
    real_range reach = {INFINITY, -INFINITY};
    for (size_t row = 0; row < report_rows(cells); row++) {
        const double middle = report_number(cells, row, name);
        reach = (real_range){fmin(reach.first, middle - cell_size / 2),
                             fmax(reach.last, middle + cell_size / 2)};
    }
    return reach;
}

static double length_of(const report_table *axes, const char *name, real_range reach)
{
    const cell given = report_cell(axes, 0, name);
    return cell_is_missing(given) ? reach.last - reach.first : given.number;
}

/* Panels with square units get more height than they can fill, and the chart then shrinks. */
static void arrange(chart *c, size_t panels, bool has_square_units)
{
    c->columns = panels <= 3 ? panels : panels == 4 ? 2 : panels <= 9 ? 3 : 4;
    const size_t rows = (panels + c->columns - 1) / c->columns;
    const double side = (c->width - 1.6) / (double)c->columns;
    c->may_shrink = has_square_units;
    if (panels > 1) c->height = 1 + (double)rows * (side * (has_square_units ? 2 : 1) + 0.3);
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *cells = report_find(data, "cells"), *axes = report_find(data, "axes");
    const report_table *groups = report_find(data, "groups");
    const char *shown = label_colours(c, cells, axes);
    const trace_style style = {MARK_MAP, .width = report_number(axes, 0, "cell_width"),
                               .height = report_number(axes, 0, "cell_height")};
    const real_range x = reach_of(cells, "x", style.width), y = reach_of(cells, "y", style.height);
    const double aspect = length_of(axes, "height", y) / length_of(axes, "width", x);
    const bool has_square_units = aspect >= 0.4 && aspect <= 2;
    const size_t panels = MAX(report_rows(groups), 1);
    arrange(c, panels, has_square_units);
    cloud_remark_on_counts(c, data, "", "axes");
    for (size_t i = 0; i < panels; i++) {
        pane *p =
            chart_add_panel(c, report_cell(axes, 0, "x").text, report_cell(axes, 0, "y").text);
        p->title = report_cell(groups, i, "name").text;
        p->has_square_units = has_square_units;
        axis_fix(&p->x, x.first, x.last);
        axis_fix(&p->y, y.first, y.last);
        trace *t = pane_add_trace(p, style);
        const double key = report_number(groups, i, "group");
        for (size_t row = 0; row < report_rows(cells); row++)
            if (group_keys_are_equal(report_number(cells, row, "group"), key))
                trace_add(t, (chart_point){report_number(cells, row, "x"),
                                           report_number(cells, row, "y"),
                                           .value = report_number(cells, row, shown)});
    }
}

const figure figure_map = {
    .name = "map",
    .summary = "the cases on a grid, coloured by their number or by a mean",
    .operands = "--against 'X, Y' SOURCE",
    .example =
        "chomp plot map --against 'c/a, d/a' --by low --range 180:200 --bins 100 -n 200 -o map.png",
    .height = 5,
    .form = FORM_MAP,
    .analysis = &analysis,
    .required = "against",
    .draw = draw,
};
