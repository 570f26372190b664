/* The last HIGH and the last LOW layer, as maps. */
#include "analysis/source/family.h"
#include "plots/grid.h"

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

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    grid_draw(script, data, "HIGH, LOW,");
}

const figure figure_layers = {
    .name = "layers",
    .summary = "one HIGH and one LOW layer, as maps of d over (b, c)",
    .height = 3.2,
    .analysis = &analysis,
    .draw = draw,
};
