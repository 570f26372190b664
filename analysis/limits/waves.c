/* How the noise in a quantity changes along its axis: its size in each octave (stats/octaves.h),
 * and the power of x that this follows. */
#include "analysis/limits/quantity.h"
#include "analysis/stats/octaves.h"
#include "common/report/quote.h"

#include <gsl/gsl_fit.h>

typedef struct {
    quantity_choice quantity;
    optional_window range;
    double level;
} waves_options;

enum { LEAST_OCTAVES = 3 }; /* a line through two would have no error to estimate */

static const char *const measure_names[NOISE_MEASURES] = {"jitter", "wave_height", "wave_length"};

/* A power of x is a straight line in logarithms. The octaves are disjoint and long, so their errors
 * are taken as independent, and the textbook interval serves. */
static void add_exponent(report_table *t, const char *limit, noise_measure m, const series *logs,
                         double level)
{
    if (logs->count < LEAST_OCTAVES) return;
    double intercept, slope, unused[3], slope_variance;
    gsl_fit_linear(logs->x, 1, logs->y, 1, logs->count, &intercept, &slope, &unused[0], &unused[1],
                   &slope_variance, &unused[2]);
    const estimate e = estimate_make(slope, sqrt(slope_variance), (uint32_t)logs->count - 2, level);
    CELLS(t, STR(text_format("%.60s %s", limit, measure_names[m]).text), ESTIMATE_CELLS(e));
}

/* Adds the octave's row, and a point to the logarithms of each measure that is not 0. */
static bool add_octave(report_table *t, const quantity *q, real_range window,
                       series logs[NOISE_MEASURES], error *err)
{
    const series octave = series_within(&q->points, window);
    double found[NOISE_MEASURES];
    if (!measure_noise(&octave, found, err))
        return FAIL_IN(err, "%.100s on %s", q->name, window_text(window).text);
    CELLS(t, STR(q->name), NUM(window.first), NUM(window.last), NUM(found[NOISE_JITTER]),
          NUM(found[NOISE_WAVE_HEIGHT]), NUM(found[NOISE_WAVE_LENGTH]));
    const double distance = window.last - octave.axis.origin;
    for (noise_measure m = 0; m < NOISE_MEASURES; m++)
        if (found[m] != 0 && !series_append(&logs[m], log(distance), log(found[m]), err))
            return false;
    return true;
}

static bool add_quantity(report_table *octaves, report_table *exponents, const quantity *q,
                         const window_list *windows, double level, error *err)
{
    series logs[NOISE_MEASURES] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < windows->count; i++)
        ok = add_octave(octaves, q, windows->items[i], logs, err);
    for (noise_measure m = 0; m < NOISE_MEASURES; m++) {
        add_exponent(exponents, q->name, m, &logs[m], level);
        series_clear(&logs[m]);
    }
    return ok;
}

static void sum_up(report *out, const report_table *t, size_t row, real_range octave)
{
    report_summary(out, "On %s, %s has a jitter of %s, and waves about %s high and %s long.",
                   window_text(octave).text, QUOTE(t, row, "limit"),
                   QUOTE(t, row, measure_names[NOISE_JITTER]),
                   QUOTE(t, row, measure_names[NOISE_WAVE_HEIGHT]),
                   QUOTE(t, row, measure_names[NOISE_WAVE_LENGTH]));
}

static bool add_waves(report *out, const char *what, const quantity_list *all,
                      const window_list *windows, double level, error *err)
{
    const series_axis *axis = &all->axis;
    report_table *octaves =
        report_add_table(out, "octaves", "The noise in %s, by octave of %s", what, axis->name);
    octaves->role = TABLE_EVIDENCE;
    COLUMNS(octaves, TEXT("limit"), WINDOW_COLUMNS(axis), FIXED(measure_names[NOISE_JITTER], 5),
            FIXED(measure_names[NOISE_WAVE_HEIGHT], 5),
            axis_column(axis, measure_names[NOISE_WAVE_LENGTH]));
    report_table *exponents =
        report_add_table(out, "exponents", "The power of %s that each follows, with %g%% intervals",
                         axis->name, 100 * level);
    COLUMNS(exponents, TEXT("measure"), ESTIMATE_COLUMNS(2));
    report_note(
        out,
        "Jitter and height are standard deviations. An octave holds few waves, and none longer "
        "than itself, so their height and length are rough. Exponents need %d octaves.",
        LEAST_OCTAVES);
    for (size_t i = 0; i < all->count; i++) {
        if (!add_quantity(octaves, exponents, &all->items[i], windows, level, err)) return false;
        if (i < FAMILIES)
            sum_up(out, octaves, report_rows(octaves) - 1, windows->items[windows->count - 1]);
    }
    return true;
}

/* The octaves end where the window does. Those that start before it are left out, except that the
 * last is cut short. */
static window_list octaves_within(const series_axis *axis, const real_range *window)
{
    if (!window) return octaves_of(axis);
    const series_axis shorter = axis_up_to(axis, window->last);
    const window_list all = octaves_of(&shorter);
    window_list kept = {0};
    for (size_t i = 0; i < all.count; i++)
        if (all.items[i].first >= window->first || i + 1 == all.count)
            kept.items[kept.count++] =
                (real_range){fmax(all.items[i].first, window->first), all.items[i].last};
    return kept;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const waves_options *o = r->options;
    const char *own = quantity_own(&o->quantity);
    quantity_list all = {0};
    real_range window = o->range.value;
    bool ok = quantities_collect(&all, r, data, &o->quantity, &window, o->range.given, err);
    if (ok) {
        const short_text usual =
            own ? (short_text){""}
                : text_format("the median of %s", ratio_name(data->rows - 1, data->rows).text);
        const window_list octaves = octaves_within(&all.axis, o->range.given ? &window : NULL);
        sequences_note(&all.from, out);
        ok = add_waves(out, own ? own : usual.text, &all, &octaves, o->level, err);
    }
    quantities_clear(&all);
    if (ok && report_rows(report_find(out, "exponents")) == 0)
        request_unused(r, &o->level, "with too few octaves for exponents");
    return ok;
}

static bool prepare(request *r, error *err)
{
    quantity_choice *choice = &((waves_options *)r->options)->quantity;
    /* The last row's ratio is the one that parts the families, so it is the default. */
    choice->last_row_only = true;
    return quantity_prepare(r, choice, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    QUANTITY_OPTIONS(waves_options, OF_HELP),
    {"range", "LO:HI", "only the octaves in this part of the axis (default: all)",
     FIELD(waves_options, range)},
    OPTION_LEVEL(waves_options),
    REPORT_OPTIONS,
    {0},
};

const command command_waves = {
    .name = "waves",
    .operands = "SOURCE",
    .summary = "how the noise in the medians scales with a",
    .description = "Measures how the noise in a quantity shrinks as a grows. The quantity is the "
                   "median ratio of the last row, or --of. In each octave of a (a range over which "
                   "a doubles), the noise is split into jitter and slow waves, and a power of a is "
                   "fitted to each. With --against X, the octaves are those of X.",
    .example = "chomp waves -n 500",
    .options = options,
    .options_size = sizeof(waves_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
