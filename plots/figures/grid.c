#include "plots/figures/grid.h"

#include "analysis/query/binning.h"

enum { DEFAULT_SIDE = 300, LEAST_SIDE = 10 };

static void add_tables(const grid_panels *m, const binning *b, report *out)
{
    report_table *t =
        report_add_table(out, "grid", "d in each panel, blank where there is no position");
    t->role = TABLE_BULK;
    COLUMNS(t, INTEGER(row_name_of(m->across, 4).text), INTEGER(row_name_of(m->up, 4).text));
    for (size_t panel = 0; panel < m->count; panel++)
        COLUMNS(t, GENERAL(text_format("d_%zu", panel + 1).text, 6));
    for (size_t i = 0; i < b->layout.cells; i++) {
        CELLS(t, NUM(binning_cell_ends(b, i, 0).first + 0.5),
              NUM(binning_cell_ends(b, i, 1).first + 0.5));
        for (size_t panel = 0; panel < m->count; panel++) {
            const cell_counts *own = binned_group(b->selections, m->values[panel]);
            CELLS(t, own && own->counts[i] ? NUM(own->sums[i] / (double)own->counts[i]) : BLANK);
        }
    }
    t = report_add_table(out, "panels", "What each panel holds fixed");
    COLUMNS(t, INTEGER("panel"), INTEGER(row_name_of(m->fixed, 4).text), INTEGER("side"));
    for (size_t panel = 0; panel < m->count; panel++)
        CELLS(t, NUM(panel + 1), NUM(m->values[panel]), NUM(m->side));
}

bool grid_collect(source *data, const grid_panels *m, report *out, error *err)
{
    const row_name fixed = row_name_of(m->fixed, 4), across = row_name_of(m->across, 4),
                   up = row_name_of(m->up, 4);
    short_text where = text_format("%s == %u", fixed.text, m->values[0]);
    for (size_t panel = 1; panel < m->count; panel++)
        where = text_format("%s or %s == %u", where.text, fixed.text, m->values[panel]);
    const case_scope scope = {.where = where.text, .range = {{1, m->side}, true}};
    const binning_wanted wanted = {2,
                                   {{across.text, {0, m->side}, ROOM_FOR_BINS, EDGES_NEAR_ENDS},
                                    {up.text, {0, m->side}, ROOM_FOR_BINS, EDGES_NEAR_ENDS}},
                                   .of = "d",
                                   .by = fixed.text};
    if (!source_require_whole(data, err)) return false;
    binning b;
    const bool ok = binning_run(&b, NULL, data, &scope, &wanted, err);
    if (ok) add_tables(m, &b, out);
    binning_clear(&b);
    return ok;
}

bool grid_choose_side(const request *r, optional_range layers, const source *data, uint32_t *side,
                      error *err)
{
    if (layers.given && layers.value.first > 1 && layers.value.first < layers.value.last)
        say(r->messages, "warning", "--range: a map uses only its end");
    *side = MIN(layers.given ? layers.value.last : DEFAULT_SIDE, data->n);
    return *side >= LEAST_SIDE || FAIL_SHORT(err, "a map needs at least %d layers", LEAST_SIDE);
}

size_t grid_step(const report *data)
{
    const report_table *grid = report_find(data, "grid");
    return (size_t)grid->cells[grid->column_count + 1].number; /* where the second cell starts */
}

trace *grid_add_panel(chart *c, const report *data, size_t panel, const char *lead, const char *up)
{
    const report_table *grid = report_find(data, "grid"), *panels = report_find(data, "panels");
    const char *fixed = panels->columns[1].name;
    c->colours.label = "d";
    pane *p = chart_add_panel(c, grid->columns[0].name, up);
    p->title = chart_text(c, "%s%s = %.0f", lead, fixed, report_number(panels, panel, fixed));
    const double step = (double)grid_step(data);
    return pane_add_trace(p, (trace_style){MARK_MAP, .width = step, .height = step});
}

chart_point grid_point(const report *data, size_t panel, size_t row)
{
    const report_table *grid = report_find(data, "grid");
    const cell *cells = grid->cells + row * grid->column_count;
    const double to_middle = ((double)grid_step(data) - 1) / 2;
    return (chart_point){cells[0].number + to_middle, cells[1].number + to_middle,
                         .value = cells[2 + panel].number};
}
