/* Any expression against another. */
#include "analysis/query/points.h"
#include "plots/figures/cloud.h"
#include "plots/figures/figure.h"

typedef struct {
    text_list of;
    const char *against, *by, *colour;
    case_scope scope;
} scatter_options;

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const scatter_options *o = r->options;
    const frame_options *frame = &r->output.frame;
    const points_wanted wanted = {
        o->against, o->of.items[0],     o->by, frame_ends(&frame->x), frame_ends(&frame->y),
        &o->of,     .colour = o->colour};
    query *q = query_open(r, data, &o->scope, err);
    point_cloud *cloud = q ? points_ask(q, &o->scope, wanted, err) : NULL;
    const bool ok = cloud && query_run(q, err) && points_report(cloud, out, err);
    points_free(cloud);
    query_close(q);
    return ok;
}

static bool prepare(request *r, error *err)
{
    scatter_options *o = r->options;
    if (o->of.count > MOST_DRAWN_GROUPS)
        return FAIL(err, "--of: a figure can tell at most %d expressions apart", MOST_DRAWN_GROUPS);
    if (o->of.count > 1 && o->by)
        return FAIL(err, "colour shows either the values of --by or several --of, and not both");
    if (o->colour && (o->by || o->of.count > 1))
        return FAIL(err, "colour shows either the value of --colour or %s, and not both",
                    o->by ? "the values of --by" : "several --of");
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    {"against", "EXPR", "the horizontal axis", FIELD(scatter_options, against)},
    {"of", "EXPR", "the vertical axis; may be repeated, and each then has a colour",
     FIELD(scatter_options, of)},
    {"by", "EXPR", "give each value of this a colour", FIELD(scatter_options, by)},
    {"colour", "EXPR", "colour each point by the value of this, on a continuous scale",
     FIELD(scatter_options, colour), .alias = "color"},
    SCOPE_OPTIONS(scatter_options),
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(scatter_options),
                                 .needs = NEEDS_LAYERS,
                                 .prepare = prepare,
                                 .analyse = analyse};

static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    cloud_add_panel(c, data, INK_BLUE);
}

const figure figure_scatter = {
    .name = "scatter",
    .summary = "any expression against another",
    .operands = "--of EXPR --against EXPR SOURCE",
    .example = "chomp plot scatter --of c/a --against b/a --colour d/a --range 90:100 -n 100 -o "
               "scatter.png",
    .height = 3.8,
    .analysis = &analysis,
    .required = "of against",
    .draw = draw,
};
