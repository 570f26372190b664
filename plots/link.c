/* The link between a layer's family and the winning opening on its board. */
#include "analysis/game/slope.h"
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    const report_table *slopes = report_find(data, "slopes");
    script_string(script, "ratio", text_format("ratio_%s", row_name_of(rows - 1, rows).text).text);
    script_string(script, "name", ratio_name(rows - 1, rows).text);
    fprintf(script, "rows = %u\narray slope[rows]\n", rows);
    for (uint32_t row = 2; row <= rows; row++)
        script_number(script, text_format("slope[%u]", row).text,
                      report_number(slopes, row - 2, "estimate"));
    fputs("shape(row) = word('5 7 9 13 11', (row - 2) % 5 + 1) + 0\n"
          "in_row(row, value) = only(column('opening_row') == row, value)\n"
          "line(row) = slope[row] > 0 ? sprintf('row %d: a ≈ %.3f × length', row, slope[row]) "
          ": sprintf('row %d', row)\n"
          "set multiplot layout 2,1 margins 0.115,0.965,0.1,0.98 spacing 0,0.04\n"
          "set autoscale xfix\n"
          "unset key\n"
          "set format x ''; set format y '%.2f'\n"
          "set ylabel 'median of '.name\n"
          "plot for [row=2:rows] $layers using 'a':(in_row(row, column(ratio))) "
          "pt shape(row) ps DOT lc rgb colour(row - 1)\n"
          "set key inside top left vertical\n"
          "set format x '%g'; set format y '%g'\n"
          "set xlabel 'length of the first row, a'\n"
          "set ylabel 'length left by the opening'\n"
          "plot for [row=2:rows] $layers using 'a':(in_row(row, column('opening_length'))) "
          "pt shape(row) ps 0.7*DOT lc rgb colour(row - 1) notitle, \\\n"
          "  for [row=2:rows] keyentry with points pt shape(row) ps 2*DOT "
          "lc rgb colour(row - 1) title line(row)\n"
          "unset multiplot\n",
          script);
}

extern const command command_families;

const figure figure_link = {
    .name = "link",
    .summary = "the families by the row of the winning opening, and its lines",
    .height = 5.2,
    .analysis = &command_families,
    .adapt = figure_settled_layers,
    .undrawn = "threshold",
    .draw = draw,
};
