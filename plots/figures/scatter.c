/* Any expression against another. */
#include "analysis/query/points.h"
#include "plots/figures/cloud.h"
#include "plots/figures/figure.h"

typedef struct {
    const char *of, *against, *by;
    case_scope scope;
} scatter_options;

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const scatter_options *o = r->options;
    const frame_options *frame = &r->output.frame;
    const points_wanted wanted = {o->against, o->of, o->by, frame_ends(&frame->x),
                                  frame_ends(&frame->y)};
    query *q = query_open(r, data, &o->scope, err);
    point_cloud *cloud = q ? points_ask(q, &o->scope, wanted, err) : NULL;
    const bool ok = cloud && query_run(q, err) && points_report(cloud, out, err);
    points_free(cloud);
    query_close(q);
    return ok;
}

static bool prepare(request *r, error *err)
{
    return scope_prepare(r, &((scatter_options *)r->options)->scope, err);
}

static const option options[] = {
    {"against", "EXPR", "the horizontal axis", FIELD(scatter_options, against)},
    {"of", "EXPR", "the vertical axis", FIELD(scatter_options, of)},
    {"by", "EXPR", "give each value of this a colour", FIELD(scatter_options, by)},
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
    .height = 3.8,
    .analysis = &analysis,
    .required = "of against",
    .draw = draw,
};
