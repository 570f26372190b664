#include "plots/grid.h"

#include "common/memory.h"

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
    if (layers.given && layers.value.first > 1)
        say(r->messages, "warning", "--range: a map starts at 0, so only the end is used");
    *side = MIN(layers.given ? layers.value.last : DEFAULT_SIDE, data->n);
    if (*side > LARGEST_SIDE) return FAIL(err, "a map goes up to a = %d at most", LARGEST_SIDE);
    return *side >= LEAST_SIDE || FAIL_SHORT(err, "a map needs at least %d layers", LEAST_SIDE);
}

/* The palette runs from dark to light as viridis does, so it survives grey print. */
void grid_draw(FILE *script, const report *data, const char *titles)
{
    script_string(script, "families", titles);
    const report_table *grid = report_find(data, "grid"), *panels = report_find(data, "panels");
    const char *fixed = panels->columns[1].name;
    const size_t count = report_rows(panels);
    double largest = 1;
    for (size_t i = 0; i < grid->cell_count; i++)
        if (i % grid->column_count >= 2) largest = fmax(largest, grid->cells[i].number);
    script_string(script, "across", grid->columns[0].name);
    script_string(script, "up", grid->columns[1].name);
    fprintf(
        script,
        "set palette defined (0 '#440154', 1 '#3b528b', 2 '#21918c', 3 '#5ec962', 4 '#e8d520')\n"
        "set cbrange [0:%.0f]; set cblabel 'd'\n"
        "side = %.0f; set xrange [0:side]; set yrange [0:side]\n"
        "step = round_step(side); set xtics step; set ytics "
        "step\n"
        "set colorbox user origin 0.885,0.2 size 0.02,0.68\n"
        "unset key; unset grid; set xlabel across; set ylabel up\n"
        "set multiplot layout 1,%zu margins 0.1,0.86,0.2,0.88 spacing 0.05,0\n",
        largest, report_number(panels, 0, "side"), count);
    for (size_t i = 0; i < count; i++)
        fprintf(script,
                "set title word(families, %zu).' %s = %.0f' offset 0,-0.5\n"
                "plot $grid using across:up:'d_%zu' with image\n"
                "unset ylabel; set format y ''; unset colorbox\n",
                i + 1, fixed, report_number(panels, i, fixed), i + 1);
    fputs("unset multiplot\n", script);
}
