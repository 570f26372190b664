/* The paper's Figure 2, with the first differences below it. */
#include "plots/figure.h"

static void draw(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    script_number(script, "tested", report_number(report_find(data, "peak"), 0, "lag"));
    fputs(
        "set multiplot layout 2,1 margins 0.125,0.97,0.12,0.94 spacing 0,0.05\n"
        "unset key; set autoscale xfix\n"
        "stats $lags using 'lag' nooutput\n"
        "do for [k=1:(STATS_max/tested < 12 ? int(STATS_max/tested) : 12)] {\n"
        "  set arrow from k*tested, graph 0 to k*tested, graph 1 nohead dashtype 2 lc rgb HIGH\n"
        "}\n"
        "set label 1 sprintf('lag %.0f', tested) at tested, graph 1.06 center textcolor rgb HIGH\n"
        "set format x ''; set format y '%.2f'\n"
        "set ylabel 'autocorrelation'\n"
        "plot $lags using 'lag':'r' with lines lw 1.5 lc rgb LOW\n"
        "unset label 1; set format x '%g'; set format y '%.3f'\n"
        "set xlabel 'lag'; set ylabel 'of first differences'\n"
        /* The first few lags are a hundred times the rest, and would flatten them. */
        "shown = STATS_max > 40 ? 20 : 1\n"
        "set xrange [0:STATS_max]\n"
        "plot $lags using 'lag':(only(column('lag') >= shown, column('r_differences'))) "
        "with lines lc rgb LOW\n"
        "unset multiplot\n",
        script);
}

extern const command command_autocorr;

const figure figure_autocorr = {
    .name = "autocorr",
    .summary = "the autocorrelation of d (the paper's Figure 2)",
    .height = 4.2,
    .analysis = &command_autocorr,
    .draw = draw,
};
