/* The power law for the last ratio of each family, or for --of, and how its limit depends on the
 * exponent. */
#include "analysis/source/family.h"
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    const report_table *points = report_find(data, "points");
    script_number(script, "last", report_number(points, report_rows(points) - 1, "a"));
    const char *of = report_cell(report_find(data, "quantity"), 0, "of").text;
    script_string(script, "name",
                  of ? of : text_format("median of %s", ratio_name(rows - 1, rows).text).text);
    const report_table *fits = report_find(data, "fits");
    const size_t panels = of ? report_rows(fits) : FAMILIES;
    fprintf(script, "panels = %zu; set format y '%s'\n", panels, of ? "%g" : "%.3f");
    fputs("set multiplot layout panels,2 margins 0.13,0.97,0.11,0.92 spacing 0.17,0.06\n"
          "set autoscale xfix\n"
          "of(value) = only(strcol('limit') eq limit, column(value))\n",
          script);
    for (family which = 0; which < panels; which++) {
        script_string(script, "limit",
                      of ? report_cell(fits, which, "limit").text
                         : limit_name(which, rows - 1).text);
        script_string(script, "family", family_name(which));
        fprintf(script, "tint = %s; top = %d; bottom = %d\n", family_name(which),
                which == FAMILY_HIGH, which + 1 == panels);
        fputs("unset logscale x; set xtics round_step(last)\n"
              "if (top) { set key at screen 0.4,0.99 right vertical } else { unset key }\n"
              "set xlabel bottom ? 'a' : ''\n"
              "set ylabel (panels == 1 ? limit : family.': '.name) noenhanced\n"
              "plot $points using 'a':(of('value')) pt 7 ps 0.7*DOT lc rgb tint notitle, \\\n"
              "  $points using 'a':(of('fitted')) with lines lw 2 lc 'black' title 'power law'\n"
              "set logscale x; set xtics (0.01, 0.03, 0.1, 0.3, 1, 3, 10)\n"
              "if (top) { set key at screen 0.97,0.99 right vertical }\n"
              "set xlabel bottom ? 'exponent α' : ''\n"
              "set ylabel 'limit L'\n"
              "plot $profile using 'alpha':(of('low')):(of('high')) with filledcurves "
              "fillstyle solid noborder lc '#d0d0d0' title 'accepted by the data', \\\n"
              "  $profile using 'alpha':(of('L')) with lines lw 2 lc rgb tint notitle\n",
              script);
    }
    fputs("unset multiplot\n", script);
}

extern const command command_fit;

const figure figure_fit = {
    .name = "fit",
    .summary = "the power laws, and the limit for each exponent",
    .height = 4.4,
    .analysis = &command_fit,
    .undrawn = "family",
    .draw = draw,
};
