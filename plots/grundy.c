/* The Grundy values of the boards, and their ratio to n. */
#include "plots/figure.h"

static bool check(const report *data, error *err)
{
    return report_rows(report_find(data, "boards")) > 1 ||
           FAIL(err, "plot grundy needs -n N, of at least 2, and no position");
}

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    fprintf(script, "board = '%.0f × n'\n", report_number(data->tables, 0, "rows"));
    script_number(script, "size", report_rows(data->tables) < 100 ? 1.5 : 0.8);
    fputs("set multiplot layout 1,2 margins 0.1,0.97,0.16,0.95 spacing 0.12\n"
          "set xlabel 'n'; set xrange [0:*]; set autoscale xfixmax; unset key\n"
          "set ylabel 'Grundy value of '.board\n"
          "plot $boards using 'columns':'grundy' pt 7 ps size*DOT lc rgb HIGH\n"
          "set ylabel 'value / n'\n"
          "plot $boards using 'columns':(column('grundy')/column('columns')) pt 7 ps size*DOT lc "
          "rgb HIGH\n"
          "unset multiplot\n",
          script);
}

extern const command command_grundy;

const figure figure_grundy = {
    .name = "grundy",
    .summary = "the Grundy values of the boards K x n, against n",
    .height = 3,
    .analysis = &command_grundy,
    .check = check,
    .draw = draw,
};
