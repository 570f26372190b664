/* The last ratio of each family in every game, and how its spread between replicas shrinks. */
#include "analysis/source/family.h"
#include "plots/figure.h"

/* The limits of a family are consecutive, and end in that of the last row. */
static const char *last_limit(const report *data, family which)
{
    const report_table *t = report_find(data, "shrinkage");
    const size_t end = report_rows(t) * (which + 1) / FAMILIES;
    return report_cell(t, MAX(end, 1) - 1, "limit").text;
}

static bool check(const report *data, error *err)
{
    for (family which = 0; which < FAMILIES; which++) {
        const report_table *t = report_find(data, "replicas");
        const char *limit = last_limit(data, which);
        if (!limit || !(report_number(t, report_row_of(t, limit), "sd") > 0))
            return FAIL_SHORT(err, "the replicas do not differ on the first window");
    }
    return true;
}

/* A window is drawn at the geometric mean of its ends, with a tic at each end. */
static void set_windows(FILE *script, const report_table *t)
{
    double least = INFINITY, most = 0;
    fputs("set logscale x; set xtics (", script);
    for (size_t row = 0; row < report_rows(t); row++) {
        const double last = report_number(t, row, "last_a");
        least = fmin(least, report_number(t, row, "first_a"));
        if (last > most) fprintf(script, "%.0f, ", last);
        most = fmax(most, last);
    }
    fprintf(script, "%.0f); set xrange [%.0f:%.0f]\n", least, least, fmax(most, least + 1));
}

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    set_windows(script, report_find(data, "replicas"));
    fputs("set multiplot layout 2,2 margins 0.13,0.96,0.11,0.89 spacing 0.18,0.13\n"
          "middle(shift) = shift*sqrt(column('first_a')*column('last_a'))\n"
          "of(value) = only(strcol('limit') eq limit, column(value))\n",
          script);
    const report_table *exponents = report_find(data, "shrinkage");
    for (family which = 0; which < FAMILIES; which++) {
        const char *limit = last_limit(data, which);
        const size_t row = report_row_of(exponents, limit);
        const double low = report_number(exponents, row, "low");
        script_string(script, "limit", limit);
        script_string(script, "exponent",
                      isfinite(low) ? text_format("exponent %.2f (%.2f to %.2f)",
                                                  report_number(exponents, row, "estimate"), low,
                                                  report_number(exponents, row, "high"))
                                          .text
                                    : "");
        fprintf(script, "tint = %s; top = %d\n", family_name(which), which == FAMILY_HIGH);
        fputs("unset logscale y; unset label; set format y '%g'; set ytics autofreq\n"
              "if (top) { set key at screen 0.13,0.995 left top vertical } else { "
              "unset key }\n"
              "set xlabel top ? '' : 'a'\n"
              "set ylabel limit.': window mean' noenhanced\n"
              "plot $means using (middle(0.9)):(only(column('seed') > 0, of('mean'))) "
              "pt 6 ps 1.6*DOT lc rgb GREY title 'replicas', \\\n"
              "  $replicas using (middle(1.1)):(of('true_game')) pt 13 ps 3*DOT lc rgb tint "
              "title 'true game'\n"
              "unset key; set logscale y; set format y '%g'; set ytics (1); unset mytics\n"
              "do for [p = 1:8] { set ytics add (1/10.0**p, 2/10.0**p, 5/10.0**p) }\n"
              "set label exponent at graph 1,1.07 right\n"
              "set ylabel 'sd between replicas'\n"
              "plot $replicas using (middle(1)):(of('sd')):(of('sd_low')):(of('sd_high')) "
              "with yerrorbars pt 7 ps 2*DOT lc rgb tint\n",
              script);
    }
    fputs("unset multiplot\n", script);
}

extern const command command_replicas;

const figure figure_replicas = {
    .name = "replicas",
    .summary = "the limits in perturbed games, and their spread",
    .height = 4.4,
    .analysis = &command_replicas,
    .check = check,
    .draw = draw,
};
