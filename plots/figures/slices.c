/* Three slices of the cone, as maps. */
#include "plots/figures/grid.h"

typedef struct {
    optional_range range;
} slices_options;

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const slices_options *o = r->options;
    grid_panels m = {.fixed = 2, .across = 0, .up = 1, .count = MOST_PANELS};
    if (!grid_choose_side(r, o->range, data, &m.side, err)) return false;
    for (uint32_t panel = 0; panel < m.count; panel++)
        m.values[panel] = m.side * (panel + 1) / 10;
    return grid_collect(data, &m, out, err);
}

static const option options[] = {
    OPTION_SIDE(slices_options),
    {0},
};

static const command analysis = {.options = options,
                                 .options_size = sizeof(slices_options),
                                 .needs = NEEDS_POSITIONS,
                                 .rows = {4, 4},
                                 .analyse = analyse};

/* A slice is a thin band along b = a, so it is drawn over a - b, where it fills its panel. */
static void draw(chart *c, const report *data, uint32_t rows)
{
    (void)rows;
    const size_t step = grid_step(data);
    const size_t width = (size_t)report_number(report_find(data, "panels"), 0, "side") / step + 1;
    for (size_t panel = 0; panel < MOST_PANELS; panel++) {
        trace *t = grid_add_panel(c, data, panel, "", "a − b");
        for (size_t a = 0; a < width; a++) {
            for (size_t gap = 0; gap <= a; gap++) {
                chart_point point = grid_point(data, panel, a * width + a - gap);
                point.y = (double)(gap * step);
                if (!isnan(point.value)) trace_add(t, point);
            }
        }
    }
}

const figure figure_slices = {
    .name = "slices",
    .summary = "three slices of the cone, as maps of d over (a, a - b)",
    .height = 4,
    .form = FORM_MAP,
    .analysis = &analysis,
    .draw = draw,
};
