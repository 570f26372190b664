/* Each family's median ratios against a, in a panel each. */
#include "analysis/source/family.h"
#include "plots/figure.h"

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

static void draw(FILE *script, const report *data, uint32_t rows)
{
    const report_table *rule = report_find(data, "rule");
    script_number(script, "first", report_number(rule, 0, "first_a"));
    script_number(script, "last", report_number(rule, 0, "last_a"));
    fprintf(script,
            "set multiplot layout %u,2 margins 0.13,0.965,0.095,0.95 spacing 0.11,0.04\n"
            "unset key\n"
            "set format y '%%.3f'\n"
            "set xrange [first - 1:last + 1]\n"
            "set xtics round_step(last - first)\n",
            rows - 1);
    for (uint32_t row = 1; row < rows; row++) {
        for (family which = 0; which < FAMILIES; which++) {
            const char *name = family_name(which);
            const short_text label = text_format("median of %s", ratio_name(row, rows).text);
            const bool bottom = row + 1 == rows;
            fprintf(script,
                    "set title '%s' offset 0,-0.6\n"
                    "set xlabel '%s'\n"
                    "set format x '%s'\n"
                    "set ylabel '%s'\n"
                    "plot $layers using 'a':(only(strcol('family') eq '%s', column('ratio_%s'))) "
                    "pt %d ps 0.7*DOT lc rgb %s\n",
                    row == 1 ? name : "", bottom ? "a" : "", bottom ? "%g" : "",
                    which == FAMILY_HIGH ? label.text : "", name, row_name_of(row, rows).text,
                    which == FAMILY_HIGH ? 7 : 5, name);
        }
    }
    fputs("unset multiplot\n", script);
}

extern const command command_families;

const figure figure_ratios = {
    .name = "ratios",
    .summary = "the median ratios of both families against a",
    .height = 5.6,
    .analysis = &command_families,
    .adapt = figure_settled_layers,
    .check = has_both_families,
    .draw = draw,
};
