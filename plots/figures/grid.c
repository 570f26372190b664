#include "plots/figures/grid.h"

#include "common/system/memory.h"

#include <stdlib.h>

enum { DEFAULT_SIDE = 300, LEAST_SIDE = 10, LARGEST_SIDE = 1000 };

static uint32_t *pixel(const grid_panels *m, size_t panel, uint32_t x, uint32_t y)
{
    return &m->d_after[(panel * (m->side + 1) + x) * (m->side + 1) + y];
}

static bool mark_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    (void)err;
    const grid_panels *m = context;
    for (size_t i = 0; i < layer->count; i++)
        for (size_t panel = 0; panel < m->count; panel++)
            if (layer->length[m->fixed][i] == m->values[panel])
                *pixel(m, panel, layer->length[m->across][i], layer->length[m->up][i]) =
                    layer->length[3][i] + 1;
    return true;
}

bool grid_collect(source *data, grid_panels *m, report *out, error *err)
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

bool grid_choose_side(const request *r, optional_range layers, const source *data, uint32_t *side,
                      error *err)
{
    if (layers.given && layers.value.first > 1 && layers.value.first < layers.value.last)
        say(r->messages, "warning", "--range: a map uses only its end");
    *side = MIN(layers.given ? layers.value.last : DEFAULT_SIDE, data->n);
    if (*side > LARGEST_SIDE) return FAIL(err, "a map goes up to a = %d at most", LARGEST_SIDE);
    return *side >= LEAST_SIDE || FAIL_SHORT(err, "a map needs at least %d layers", LEAST_SIDE);
}

trace *grid_add_panel(chart *c, const report *data, size_t panel, const char *lead, const char *up)
{
    const report_table *grid = report_find(data, "grid"), *panels = report_find(data, "panels");
    const char *fixed = panels->columns[1].name;
    c->colours.label = "d";
    pane *p = chart_add_panel(c, grid->columns[0].name, up);
    p->title = chart_text(c, "%s%s = %.0f", lead, fixed, report_number(panels, panel, fixed));
    return pane_add_trace(p, (trace_style){MARK_MAP});
}

chart_point grid_point(const report *data, size_t panel, size_t row)
{
    const report_table *grid = report_find(data, "grid");
    const cell *cells = grid->cells + row * grid->column_count;
    return (chart_point){cells[0].number, cells[1].number, .value = cells[2 + panel].number};
}
