/* The width of the cone against c, and its residual by c mod m. */
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *line = report_find(data, "slope");
    script_number(script, "slope", report_number(line, 0, "estimate"));
    script_number(script, "intercept", report_number(line, 0, "intercept"));
    script_number(script, "cut", report_number(line, 0, "cut_off"));
    script_number(script, "modulus", report_number(report_find(data, "periodicity"), 0, "modulus"));
    fputs("set multiplot layout 1,2 margins 0.1,0.97,0.17,0.96 spacing 0.11,0\n"
          "set key inside top left vertical\n"
          "set xlabel 'c'; set ylabel 'range of a − b'\n"
          "width(flag) = only(column('cut_off') == flag, column('width'))\n"
          "plot $slices using 'c':(11.0/8*column('c')) with lines dashtype 2 lc rgb HIGH "
          "title 'slope 11/8', \\\n"
          "  $slices using 'c':(intercept + slope*column('c')) with lines lc rgb LOW "
          "title sprintf('slope %.3f', slope), \\\n"
          "  $slices using 'c':(width(0)) pt 7 ps 1.2*DOT lc rgb LOW notitle, \\\n"
          "  for [shown=1:(cut > 0)] $slices using 'c':(width(1)) pt 2 ps 1.5*DOT lc rgb GREY "
          "title 'cut off by n'\n"
          "unset key; set xrange [-1:modulus]\n"
          "set xlabel sprintf('c mod %.0f', modulus); set ylabel 'residual'\n"
          "plot $residuals using 'residue':'residual' pt 7 ps 1.2*DOT lc rgb LOW\n"
          "unset multiplot\n",
          script);
}

extern const command command_cone;

const figure figure_cone = {
    .name = "cone",
    .summary = "the cone's width against c, and its residual",
    .height = 3,
    .analysis = &command_cone,
    .undrawn = "level",
    .draw = draw,
};
