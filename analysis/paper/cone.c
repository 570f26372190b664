/* The paper's cone.
 *
 * A *slice* is the triples (a, b, c) with one value of c that extend to a P-position. Its width
 * is the range of a - b among them. The paper finds that the width grows linearly with c, with a
 * periodic term on top. Here the slope gets an interval, and the residuals are tested for the
 * period. The data stop at a = n, which makes a slice at large c look too narrow, so such slices
 * are flagged and left out of the fit. */
#include "analysis/command/command.h"
#include "analysis/paper/census.h"
#include "analysis/stats/autocorrelation.h"
#include "analysis/stats/slow_noise.h"
#include "common/invariant.h"
#include "common/report/quote.h"

typedef struct {
    optional_range range;
    uint32_t step;
    range_list moduli;
    optional_whole lag;
    double level;
} cone_options;

enum { PAPER_LAST_C = 300 };

/* The correlation at the modulus is ranked among this many lags on either side of it. */
enum { REACH = 10 };

/* The last few layers may have no position as far out as the cone goes, so a slice counts as cut
 * off while it is still this far from n. */
enum { LEAST_MARGIN = 4, LAYERS_FOR_EACH_OF_MARGIN = 50 };

typedef struct {
    uint32_t least, most, holes; /* of a - b */
    double fill;                 /* the share of the band's triples that extend */
    bool cut_off;
} slice;

static slice slice_at(const census *counts, uint32_t c)
{
    const uint32_t n = counts->layers.last;
    slice s = {.least = UINT32_MAX};
    uint32_t used = 0;
    double extending = 0;
    for (uint32_t difference = 0; difference + c <= n; difference++) {
        const uint32_t count = census_extending(counts, difference, c);
        if (count == 0) continue;
        s.least = MIN(s.least, difference);
        s.most = difference;
        used++;
        extending += count;
    }
    if (used == 0) return (slice){.cut_off = true, .fill = NAN};
    INVARIANT(s.least <= s.most && used <= s.most - s.least + 1);
    const uint32_t differences = s.most - s.least + 1;
    s.holes = differences - used;
    /* Each difference has a triple for every b from c to n - difference. */
    const double mean_triples = n + 1 - c - (s.least + s.most) / 2.0;
    s.fill = extending / (differences * mean_triples);
    /* a - b is largest near b = c, where it can be at most n - c. */
    const uint32_t margin = LEAST_MARGIN + n / LAYERS_FOR_EACH_OF_MARGIN;
    s.cut_off = c + s.most + margin > n;
    return s;
}

/* A periodic term would make the residuals at c and c + m alike, so every c is used here. */
static bool add_periodicity(report *out, const census *counts, range used, const line_fit *line,
                            uint32_t modulus, error *err)
{
    lag_sums sums;
    if (!lag_sums_init(&sums, modulus + REACH, err)) return false;
    report_table *test =
        report_add_table(out, "periodicity", "The residual at c against that at c + m");
    report_table *t = report_add_table(out, "residuals", "The residual at every c, and c mod m");
    t->role = TABLE_BULK;
    COLUMNS(t, INTEGER("c"), INTEGER("residue"), FIXED("residual", 2));
    for (uint32_t c = used.first; c <= used.last; c++) {
        const slice s = slice_at(counts, c);
        const double residual = s.most - s.least - line->intercept.value - line->slope.value * c;
        lag_sums_add(&sums, &residual, 1);
        CELLS(t, NUM(c), NUM(c % modulus), NUM(residual));
    }
    const bool long_enough = !isnan(autocorrelation(&sums, modulus + REACH));
    COLUMNS(test, INTEGER("modulus"), FIXED("r", 3), INTEGER("rank"), INTEGER("among"));
    CELLS(test, NUM(modulus), NUM(autocorrelation(&sums, modulus)),
          long_enough ? NUM(lag_rank(&sums, autocorrelation, modulus, REACH)) : BLANK,
          NUM(MIN(modulus - 1, REACH) + 1 + REACH));
    lag_sums_clear(&sums);
    return true;
}

static bool add_report(report *out, const census *counts, range slices, const cone_options *o,
                       error *err)
{
    report_table *t = report_add_table(out, "slices", "The range of a - b in each slice");
    t->role = TABLE_BULK;
    COLUMNS(t, INTEGER("c"), INTEGER("least"), INTEGER("most"), INTEGER("width"), INTEGER("holes"),
            FIXED("fill", 3), FLAG("cut_off"));
    series widths = {0};
    size_t whole = 0, with_holes = 0;
    uint32_t last_whole = 0;
    double fill = 0;
    bool ok = true, cut_off = false;
    for (uint32_t c = slices.first; ok && c <= slices.last; c += o->step) {
        const slice s = slice_at(counts, c);
        /* The cone widens with c, so every slice after one that is cut off is cut off too. */
        cut_off = cut_off || s.cut_off;
        CELLS(t, NUM(c), NUM(s.least), NUM(s.most), NUM(s.most - s.least), NUM(s.holes),
              NUM(s.fill), NUM(cut_off));
        ok = series_append(&widths, c, s.most - s.least, err);
        if (cut_off) continue;
        whole++;
        with_holes += s.holes > 0;
        fill += s.fill;
        last_whole = c;
    }
    /* The whole slices come first. The fit to all slices shows what ignoring the cut would cost. */
    series kept = widths;
    kept.count = whole;
    line_fit line, naive;
    const double level = o->level;
    ok = ok &&
         (slow_line(&kept, level, &line, err) ||
          FAIL_IN(err, "too few whole slices; use a larger n or a smaller --step")) &&
         slow_line(&widths, level, &naive, err);
    if (ok) {
        t = report_add_table(out, "slope", "The width against c at n = %u, with a %g%% interval",
                             counts->layers.last, 100 * level);
        COLUMNS(t, ESTIMATE_COLUMNS(4), FIXED("intercept", 2), INTEGER("slices"),
                INTEGER("cut_off"), DETAIL(FIXED("slope_with_cut_off", 4)),
                INTEGER("slices_with_holes"), FIXED("mean_fill", 3));
        CELLS(t, ESTIMATE_CELLS(line.slope), NUM(line.intercept.value), NUM(whole),
              NUM(widths.count - whole), NUM(naive.slope.value), NUM(with_holes),
              NUM(fill / (double)whole));
        report_summary(out,
                       "The range of a - b widens with c at a slope of %s (%g%%). There are holes "
                       "in %zu of the %zu whole slices.",
                       quote_interval(out, line.slope.low, line.slope.high).text, 100 * level,
                       with_holes, whole);
        ok = add_periodicity(out, counts, (range){slices.first, last_whole}, &line,
                             VALUE_OR(o->lag, o->moduli.items[0].first), err);
    }
    series_clear(&widths);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const cone_options *o = r->options;
    const range modulus = o->moduli.items[0];
    if (o->lag.given)
        request_unused(r, &o->moduli, "with --lag");
    else if (o->moduli.count > 1 || modulus.last > modulus.first)
        say(r->messages, "warning", "--mod: only the first, %u, is used", modulus.first);
    range slices = VALUE_OR(o->range, ((range){o->step, PAPER_LAST_C}));
    slices.last = MIN(slices.last, data->n);
    census counts = {.layers = {1, data->n}, .last_c = slices.last};
    const bool ok =
        census_take(&counts, 1, data, 0, err) && add_report(out, &counts, slices, o, err);
    census_clear(&counts);
    report_note(out,
                "A hole is a value of a - b inside the band that never occurs. The fill is the "
                "share of the band's triples that extend: a contiguous band would have 1.");
    return ok;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_RANGE(cone_options, "the values of c (default 5:300)"),
    {"step", "S", "the step in c", FIELD(cone_options, step), .initial = "5", .least = 1,
     .most = MAX_LENGTH},
    {"mod", "M", "the period to look for in the residuals", FIELD(cone_options, moduli),
     .initial = "112", .least = 2, .most = MOST_MODULUS},
    {"lag", "M", "another name for --mod", FIELD(cone_options, lag), .least = 1, .most = MOST_LAG},
    OPTION_LEVEL(cone_options),
    REPORT_OPTIONS,
    {0},
};

const command command_cone = {
    .name = "cone",
    .operands = "SOURCE",
    .summary = "the width of the cone of extending triples",
    .description =
        "Measures the width of the cone, which is the range of a - b in the slice at each c. It "
        "fits the slope of that width against c, with an interval, and looks for a period in the "
        "residuals. It also gives the share of the triples in each slice that extend. A slice that "
        "reaches the end of the data is flagged and left out.",
    .example = "chomp cone -n 500",
    .options = options,
    .options_size = sizeof(cone_options),
    .needs = NEEDS_POSITIONS,
    .rows = {4, 4},
    .analyse = analyse,
};
