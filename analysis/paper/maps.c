/* Grids of positions for pictures: two layers, and three slices of the cone. */
#include "analysis/source/family.h"
#include "common/memory.h"

#include <stdlib.h>

enum { PANELS = 3, DEFAULT_SIDE = 300, LARGEST_SIDE = 1000 };

/* Each panel is the positions with one value of the row `fixed`, as d over two other rows. */
typedef struct {
    uint32_t fixed, across, up;
    uint32_t side;
    size_t count;
    uint32_t values[PANELS];
    uint32_t *d_after; /* [panel][across][up]: d + 1, or 0 */
} maps;

static uint32_t *pixel(const maps *m, size_t panel, uint32_t x, uint32_t y)
{
    return &m->d_after[(panel * (m->side + 1) + x) * (m->side + 1) + y];
}

static bool mark_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a, (void)err;
    const maps *m = context;
    for (size_t i = 0; i < layer->count; i++)
        for (size_t panel = 0; panel < m->count; panel++)
            if (layer->length[m->fixed][i] == m->values[panel])
                *pixel(m, panel, layer->length[m->across][i], layer->length[m->up][i]) =
                    layer->length[3][i] + 1;
    return true;
}

static bool add_maps(source *data, maps *m, report *out, error *err)
{
    m->d_after = memory_array(m->count * (m->side + 1) * (m->side + 1), sizeof(uint32_t), err);
    layer_visitor visitor = {mark_layer, m};
    const consumer to = consumer_of_whole_layers(&visitor);
    const bool ok = m->d_after && source_scan(data, m->side, &to, err);
    const row_name fixed = row_name_of(m->fixed, 4);
    report_table *t =
        report_add_table(out, "grid", "d in each panel, blank where there is no position");
    t->bulky = true;
    COLUMNS(t, INTEGER(row_name_of(m->across, 4).text), INTEGER(row_name_of(m->up, 4).text));
    for (size_t panel = 0; panel < m->count; panel++)
        COLUMNS(t, INTEGER(text_format("d_%zu", panel + 1).text));
    for (uint32_t x = 0; ok && x <= m->side; x++) {
        for (uint32_t y = 0; y <= m->side; y++) {
            CELLS(t, NUM(x), NUM(y));
            for (size_t panel = 0; panel < m->count; panel++)
                CELLS(t, *pixel(m, panel, x, y) ? NUM(*pixel(m, panel, x, y) - 1) : BLANK);
        }
    }
    t = report_add_table(out, "panels", "What each panel holds fixed");
    COLUMNS(t, INTEGER("panel"), INTEGER(fixed.text), INTEGER("side"));
    for (size_t panel = 0; panel < m->count; panel++)
        CELLS(t, NUM(panel + 1), NUM(m->values[panel]), NUM(m->side));
    free(m->d_after);
    return ok;
}

static bool choose_side(const source *data, const parameters *given, uint32_t *side, error *err)
{
    *side = MIN(parameters_range(given, (range){1, DEFAULT_SIDE}).last, data->n);
    if (*side > LARGEST_SIDE) return FAIL(err, "a map goes up to a = %d at most", LARGEST_SIDE);
    if (*side < 10) return FAIL_SHORT(err, "a map needs at least 10 layers");
    return source_require_rows(data, 4, 4, err);
}

bool analyse_layer_maps(source *data, const parameters *given, report *out, error *err)
{
    maps m = {.fixed = 0, .across = 1, .up = 2, .count = FAMILIES};
    families f;
    if (!choose_side(data, given, &m.side, err) || !families_init(&f, data, given, err))
        return false;
    for (family which = 0; which < FAMILIES; which++) {
        const layer_summary *layer = family_last_layer(&f, which, m.side);
        if (!layer) return FAIL_SHORT(err, "no %s layer up to a = %u", family_name(which), m.side);
        m.values[which] = layer->a;
    }
    return add_maps(data, &m, out, err);
}

bool analyse_slice_maps(source *data, const parameters *given, report *out, error *err)
{
    maps m = {.fixed = 2, .across = 0, .up = 1, .count = PANELS};
    if (!choose_side(data, given, &m.side, err)) return false;
    for (uint32_t panel = 0; panel < PANELS; panel++)
        m.values[panel] = m.side * (panel + 1) / 10;
    return add_maps(data, &m, out, err);
}
