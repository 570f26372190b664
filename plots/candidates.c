/* Candidates for a limit, against the band of its estimate as n grows. */
#include "plots/figure.h"

enum { MOST_LINES = 6, LINES_WITHOUT_CANDIDATES = 3 };

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    const report_table *forms = report_find(data, "forms");
    const bool any_given =
        report_number(forms, report_row_of_largest(forms, "given"), "given") != 0;
    fprintf(script, "array name[%d]; array level[%d]\n", MOST_LINES, MOST_LINES);
    size_t lines = 0;
    for (size_t row = 0; row < report_rows(forms) && lines < MOST_LINES; row++) {
        if (any_given ? report_number(forms, row, "given") == 0 : row >= LINES_WITHOUT_CANDIDATES)
            continue;
        lines++;
        script_string(script, text_format("name[%zu]", lines).text,
                      report_cell(forms, row, "form").text);
        script_number(script, text_format("level[%zu]", lines).text,
                      report_number(forms, row, "value"));
    }
    script_string(script, "limit", report_cell(report_find(data, "target"), 0, "name").text);
    const double uncertainty = report_number(report_find(data, "target"), 0, "uncertainty");
    fprintf(script, "set format y '%%.%.0ff'\n",
            fmax(ceil(-log10(4 * uncertainty)), 1) + (uncertainty < 2e-4));
    fprintf(script,
            "set xlabel 'n'; set ylabel 'estimate of '.limit noenhanced; set autoscale xfix\n"
            "set key above vertical maxrows 3; set offsets 0, 0, graph 0.04, graph 0.04\n"
            "plot $band using 'n':'low':'high' with filledcurves fillstyle solid noborder "
            "lc '#d8d8d8' title 'interval', \\\n"
            "  $band using 'n':'estimate' with lines lw 1.5 lc 'black' title 'estimate', \\\n"
            "  for [i=1:%zu] $band using 'n':(level[i]) with lines lw 1.8 dashtype i "
            "lc rgb colour(i) title name[i] noenhanced\n",
            lines);
}

static bool check(const report *data, error *err)
{
    return report_find(data, "band") ||
           FAIL(err, "plot candidates needs --limit NAME or --of EXPR");
}

extern const command command_identify;

const figure figure_candidates = {
    .name = "candidates",
    .summary = "closed forms against a limit's interval as n grows",
    .height = 3.5,
    .analysis = &command_identify,
    .undrawn = "error show with",
    .check = check,
    .draw = draw,
};
