/* The last HIGH and the last LOW layer, as maps. */
#include "analysis/source/family.h"
#include "plots/figures/grid.h"

typedef struct {
    optional_range range;
    optional_real threshold;
} layers_options;

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const layers_options *o = r->options;
    grid_panels m = {.fixed = 0, .across = 1, .up = 2, .count = FAMILIES};
    families f;
    if (!grid_choose_side(r, o->range, data, &m.side, err) ||
        !families_init(&f, data, o->threshold, err))
        return false;
    for (family which = 0; which < FAMILIES; which++) {
        const layer_summary *layer = family_last_layer(&f, which, m.side);
        if (!layer) return FAIL_SHORT(err, "no %s layer up to a = %u", family_name(which), m.side);
        m.values[which] = layer->a;
    }
    return grid_collect(data, &m, out, err);
}

static const option options[] = {
    OPTION_SIDE(layers_options),
    OPTION_THRESHOLD(layers_options),
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(layers_options),
                                 .needs = NEEDS_POSITIONS,
                                 .rows = {4, 4},
                                 .analyse = analyse};

/* Both panels start at the shortest b that either has, and not at 0. */
static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *grid = report_find(data, "grid");
    double shortest = INFINITY, longest = 0, highest = 0;
    c->columns = FAMILIES;
    for (family which = 0; which < FAMILIES; which++) {
        trace *t =
            grid_add_panel(c, data, which, text_format("%s, ", family_name(which)).text, "c");
        for (size_t row = 0; row < report_rows(grid); row++) {
            const chart_point point = grid_point(data, which, row);
            if (isnan(point.value)) continue;
            trace_add(t, point);
            shortest = fmin(shortest, point.x);
            longest = fmax(longest, point.x);
            highest = fmax(highest, point.y);
        }
    }
    const double half = (double)grid_step(data) / 2;
    for (pane *p = c->panels; p < c->panels + c->count; p++) {
        axis_fix(&p->x, shortest - half, longest + half);
        axis_fix(&p->y, -0.5, highest + half);
    }
}

const figure figure_layers = {
    .name = "layers",
    .summary = "one HIGH and one LOW layer, as maps of d over (b, c)",
    .height = 3.2,
    .form = FORM_MAP,
    .analysis = &analysis,
    .draw = draw,
};
