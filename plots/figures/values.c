/* The Grundy values of one layer, as a map. */
#include "plots/figures/figure.h"

enum { LONGEST_SIDE = 600 };

static bool analyse(const request *r, source *data, report *out, error *err)
{
    (void)r;
    const uint32_t a = data->n;
    if (a > LONGEST_SIDE)
        return FAIL(err, "a map has at most %d squares a side; give a smaller -n", LONGEST_SIDE);
    grundy_values kept;
    const bool ok = source_grundy(data, (range){a, a}, &kept, err);
    report_table *t = report_add_table(
        out, "map", "The Grundy values with a = %u, and the rows below c as long as c", a);
    COLUMNS(t, INTEGER("b"), INTEGER("c"), INTEGER("grundy"));
    for (uint32_t c = 0; ok && c <= a; c++) {
        for (uint32_t b = 0; b <= a; b++) {
            const uint32_t *lengths[MAX_ROWS] = {&a, &b};
            for (uint32_t row = 2; row < data->rows; row++)
                lengths[row] = &c;
            double value = NAN;
            if (c <= b) grundy_values_look_up(&kept, lengths, 1, &value);
            CELLS(t, NUM(b), NUM(c), NUM(value));
        }
    }
    grundy_values_clear(&kept);
    return ok;
}

static const option options[] = {{0}};

static const command analysis = {
    .options = options, .needs = NEEDS_LAYERS, .rows = {3, MAX_ROWS}, .analyse = analyse};

/* The report goes by c and then b, and a map the other way round. */
static void draw(chart *c, const report *data, uint32_t rows)
{
    const report_table *values = report_find(data, "map");
    const size_t a = (size_t)report_number(values, report_rows(values) - 1, "b");
    c->title = chart_text(c, "a = %zu, with %u rows%s", a, rows,
                          rows > 3 ? ", the lower ones as long as c" : "");
    c->colours.label = "Grundy value";
    pane *p = chart_add_panel(c, "b", "c");
    p->has_square_units = true;
    trace *t = pane_add_trace(p, (trace_style){MARK_MAP});
    for (size_t across = 0; across <= a; across++)
        for (size_t up = 0; up <= across; up++)
            trace_add(
                t, (chart_point){(double)across, (double)up,
                                 .value = report_number(values, up * (a + 1) + across, "grundy")});
}

const figure figure_values = {
    .name = "values",
    .summary = "the Grundy values of the last layer, as a map over (b, c)",
    .height = 4.4,
    .form = FORM_MAP,
    .analysis = &analysis,
    .draw = draw,
};
