/* Three slices of the cone, as maps. */
#include "plots/grid.h"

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

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    grid_draw(script, data, "");
}

const figure figure_slices = {
    .name = "slices",
    .summary = "three slices of the cone, as maps of d over (a, b)",
    .height = 2.5,
    .analysis = &analysis,
    .draw = draw,
};
