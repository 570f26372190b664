/* The columns (c, d) coloured by period, and the b at which their periods start. */
#include "plots/figure.h"

static bool leave_blocks_out(request *r, const source *data, error *err)
{
    (void)data;
    return request_preset(r, "max-block", "0", err);
}

static bool need_a_triangle(request *r, const source *data, error *err)
{
    return source_require_rows(data, 4, 4, err) && leave_blocks_out(r, data, err);
}

static bool has_a_period(const report *data, error *err)
{
    return report_rows(report_find(data, "periods")) > 0 ||
           FAIL_SHORT(err, "no column shows a period; leave the source out, to prove them");
}

static void define_totals(FILE *script, const report *data)
{
    const report_table *totals = report_find(data, "totals");
    script_number(script, "max_c", report_number(totals, 0, "max_c"));
    script_number(script, "longest", report_number(totals, 0, "longest"));
    script_number(script, "unsettled", report_number(totals, 0, "not_settled"));
    script_string(script, "known", report_number(totals, 0, "observed") ? "observed" : "proved");
    fputs("set xlabel 'c'; set xrange [-1:max_c + 1]\n"
          "status(word) = strcol('status') eq word\n",
          script);
}

/* A period 2^i 3^j takes its hue from j and its darkness from i, and any other is black. The legend
 * is the table of those that occur, by i and j, in the corner that the triangle leaves empty. */
static void draw_periods(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    define_totals(script, data);
    fputs("times(p, f) = int(p) % f ? 0 : 1 + times(int(p)/f, f)\n"
          "smooth(p) = 2**times(p, 2)*3**times(p, 3) == p\n"
          "stats [*:*] $periods using (times(column('period'), 2)) nooutput\n"
          "twos = STATS_max > 5 ? STATS_max : 5.0\n"
          "array ramps[9] = [0xa6d8f0, 0x2171b5, 0x2a0a5e, 0xffd92f, 0xe6550d, 0x67000d, "
          "0xa1e06b, 0x1a9850, 0x003c1e]\n"
          "part(x, y, t, unit) = unit*int(x/unit % 256*(1 - t) + y/unit % 256*t)\n"
          "mix(x, y, t) = part(x, y, t, 65536) + part(x, y, t, 256) + part(x, y, t, 1)\n"
          "along(k, t) = t < 1 ? mix(ramps[k], ramps[k + 1], t) : "
          "mix(ramps[k + 1], ramps[k + 2], t - 1)\n"
          "hue(p) = int(p) % 9 == 0 ? 7 : int(p) % 3 == 0 ? 4 : 1\n"
          "shade(p) = !(p > 0) ? 0 : smooth(p) ? along(hue(p), 2.0*times(p, 2)/twos) : 0\n"
          "across(p) = only(smooth(p), times(p, 3))\n"
          "set ylabel 'd'; set yrange [-1:max_c + 1]; unset grid; set style fill solid noborder\n"
          "set x2range [-0.5:9]; set y2range [2.2*twos + 2:-1.2]\n"
          "set key above Left reverse; set label known.' period' at second -0.25,-1.2\n"
          "d_if(word) = only(status(word), column('d'))\n"
          "plot $columns using 'c':(d_if('ends')):(0.5):(0.5) with boxxyerror lc '#eeeeee' "
          "title 'ends', \\\n"
          "  for [shown=1:(unsettled > 0)] $columns using 'c':(d_if('not settled')):(0.5):(0.5) "
          "with boxxyerror lc '#aaaaaa' title 'not settled', \\\n"
          "  $columns using 'c':(d_if(known)):(0.5):(0.5):"
          "(status(known) ? shade(column('period')) : 0) "
          "with boxxyerror lc rgb variable notitle, \\\n"
          "  $periods using (p = column('period'), across(p)):(times(p, 2)):(0.14):(0.42):"
          "(shade(p)) axes x2y2 with boxxyerror lc rgb variable notitle, \\\n"
          "  $periods using (p = column('period'), across(p) + 0.2):(times(p, 2)):"
          "(sprintf('%.0f', p)) axes x2y2 with labels left font ',8' notitle",
          script);
    const report_table *periods = report_find(data, "periods");
    bool has_other = false;
    for (size_t i = 0; i < report_rows(periods); i++) {
        uint64_t rest = (uint64_t)report_number(periods, i, "period");
        for (uint64_t prime = 2; prime <= 3; prime++)
            while (rest % prime == 0)
                rest /= prime;
        has_other = has_other || rest > 1;
    }
    fputs(has_other ? ", keyentry with boxes lc 'black' title 'a prime factor above 3'\n" : "\n",
          script);
}

static void draw_starts(FILE *script, const report *data, uint32_t rows)
{
    (void)rows;
    define_totals(script, data);
    fputs("set ylabel 'b at which the '.known.' period starts'\n"
          "set logscale y; set yrange [0.8:10<*]\n"
          "start(test) = only(status(known) && test, "
          "column('start_b') < 1 ? 1 : column('start_b'))\n"
          "plot $columns using 'c':(start(column('period') == 1)) pt 7 ps 1.3*DOT lc rgb LOW "
          "title 'period 1', \\\n"
          "  for [shown=1:(longest > 1)] $columns using 'c':(start(column('period') > 1)) "
          "pt 9 ps 1.8*DOT lc rgb HIGH title 'a longer period', \\\n"
          "  $columns using 'c':(only(column('c') > 0, column('c'))) with lines dashtype 2 "
          "lc rgb GREY title 'b = c'\n",
          script);
}

extern const command command_periods;

static const char undrawn[] = "of over where range threshold max-block max-d certificate";

const figure figure_periods = {
    .name = "periods",
    .summary = "the columns (c, d), coloured by period",
    .height = 5.6,
    .analysis = &command_periods,
    .undrawn = undrawn,
    .adapt = need_a_triangle,
    .check = has_a_period,
    .draw = draw_periods,
};

const figure figure_starts = {
    .name = "starts",
    .summary = "the b at which each column's period starts, against c",
    .height = 3.6,
    .analysis = &command_periods,
    .undrawn = undrawn,
    .adapt = leave_blocks_out,
    .check = has_a_period,
    .draw = draw_starts,
};
