/* The paper's Figure 1: the median of the last row over a, in two bands. */
#include "analysis/source/family.h"
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    script_number(script, "threshold", report_number(report_find(data, "rule"), 0, "threshold"));
    script_string(script, "ratio", text_format("ratio_%s", row_name_of(rows - 1, rows).text).text);
    script_string(script, "name", ratio_name(rows - 1, rows).text);
    fputs("set xlabel 'length of the first row, a'\n"
          "set ylabel 'median of '.name.' in the layer'\n"
          "set autoscale xfix\n"
          "set format y '%.2f'\n"
          "points(f) = only(strcol('family') eq f, column(ratio))\n"
          "plot $layers using 'a':(points('HIGH')) pt 7 ps DOT lc rgb HIGH notitle, \\\n"
          "  $layers using 'a':(points('LOW')) pt 5 ps DOT lc rgb LOW notitle, \\\n"
          "  keyentry with points pt 7 ps 2*DOT lc rgb HIGH title 'HIGH', \\\n"
          "  keyentry with points pt 5 ps 2*DOT lc rgb LOW title 'LOW', \\\n"
          "  threshold dashtype 2 lc rgb GREY title sprintf('threshold %.3g', threshold)\n",
          script);
}

extern const command command_families;

const figure figure_bands = {
    .name = "bands",
    .summary = "the two families of layers (the paper's Figure 1)",
    .height = 3.4,
    .analysis = &command_families,
    .adapt = figure_settled_layers,
    .draw = draw,
};
