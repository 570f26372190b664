/* Each family's median ratios against a, in a panel each. */
#include "analysis/source/family.h"
#include "plots/figures/figure.h"

static bool has_both_families(const report *out, error *err)
{
    const size_t layers = report_rows(out->tables);
    size_t high = 0;
    for (size_t row = 0; row < layers; row++)
        high += strcmp(report_cell(out->tables, row, "family").text, family_name(FAMILY_HIGH)) == 0;
    return (high > 0 && high < layers) ||
           FAIL_SHORT(err,
                      "no %s layer to draw; use a larger n, a wider --range or another --threshold",
                      family_name(high ? FAMILY_LOW : FAMILY_HIGH));
}

static void draw(chart *c, const report *data, uint32_t rows)
{
    c->columns = FAMILIES;
    c->height = fmax(c->height, rows - 1.0);
    for (uint32_t row = 1; row < rows; row++) {
        const short_text ratio = text_format("ratio_%s", row_name_of(row, rows).text);
        for (family which = 0; which < FAMILIES; which++) {
            pane *p = chart_add_panel(c, "a",
                                      text_format("median of %s", ratio_name(row, rows).text).text);
            if (row == 1) p->title = family_name(which);
            pane_plot(p, (trace_style){MARK_DOTS, family_ink(which), .size = 0.7},
                      (trace_columns){report_find(data, "layers"), "a", ratio.text,
                                      .where = "family", .is = STR(family_name(which))});
        }
    }
}

extern const command command_families;

const figure figure_ratios = {
    .name = "ratios",
    .summary = "the median ratios of both families against a",
    .height = 5.2,
    .form = FORM_STACK,
    .analysis = &command_families,
    .adapt = figure_settled_layers,
    .check = has_both_families,
    .draw = draw,
};
