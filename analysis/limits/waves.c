/* How the noise in a quantity changes with a. In each octave of a, a line is taken off; what is
 * left is jitter from one layer to the next, and slow waves. */
#include "analysis/limits/quantity.h"

#include <gsl/gsl_fit.h>

typedef struct {
    quantity_choice quantity;
    double level;
} waves_options;

enum { FIRST_OCTAVE = 250, LEAST_OCTAVES = 3 };
typedef enum { JITTER, HEIGHT, LENGTH, MEASURES } measure;

static const char *const measure_names[MEASURES] = {"jitter", "wave_height", "wave_length"};

static double covariance(const series *s, const line_fit *line, size_t lag)
{
    double sum = 0;
    for (size_t i = lag; i < s->count; i++)
        sum += (s->y[i] - line->intercept.value - line->slope.value * s->x[i]) *
               (s->y[i - lag] - line->intercept.value - line->slope.value * s->x[i - lag]);
    return sum / (double)s->count;
}

/* Jitter adds to the covariance at lag 0 only. A wave's covariance first vanishes at a quarter of
 * its length. */
static bool measure_octave(const series *octave, double level, double found[MEASURES], error *err)
{
    line_fit line;
    if (!slow_line(octave, level, &line, err)) return false;
    const double all = covariance(octave, &line, 0), slow = fmax(covariance(octave, &line, 1), 0);
    size_t lag = 1;
    while (lag + 1 < octave->count && covariance(octave, &line, lag) > 0)
        lag++;
    found[JITTER] = sqrt(fmax(all - slow, 0));
    found[HEIGHT] = sqrt(slow);
    found[LENGTH] = 4 * (octave->x[lag] - octave->x[0]);
    return true;
}

static void add_exponent(report_table *t, const char *limit, measure m, const series *logs,
                         double level)
{
    if (logs->count < LEAST_OCTAVES) return;
    double intercept, slope, unused[3], slope_variance;
    gsl_fit_linear(logs->x, 1, logs->y, 1, logs->count, &intercept, &slope, &unused[0], &unused[1],
                   &slope_variance, &unused[2]);
    const estimate e = estimate_make(slope, sqrt(slope_variance), (uint32_t)logs->count - 2, level);
    CELLS(t, STR(text_format("%.60s %s", limit, measure_names[m]).text), ESTIMATE_CELLS(e));
}

static bool add_limit(report *out, const quantity *q, uint32_t n, double level, error *err)
{
    series logs[MEASURES] = {0};
    bool ok = true;
    uint32_t last = n;
    while (last / 4 >= FIRST_OCTAVE)
        last /= 2;
    for (uint32_t first = last / 2 + 1; ok && first < n; first = last + 1) {
        last = first * 3 > n ? n : 2 * (first - 1);
        const series octave = series_between(&q->values.points, first, last);
        double found[MEASURES];
        ok = measure_octave(&octave, level, found, err) ||
             FAIL_IN(err, "%.100s on %u:%u", q->name, first, last);
        if (!ok) break;
        CELLS(&out->tables[0], STR(q->name), NUM(first), NUM(last), NUM(found[JITTER]),
              NUM(found[HEIGHT]), NUM(found[LENGTH]));
        for (measure m = 0; ok && m < MEASURES; m++)
            ok = found[m] == 0 || series_append(&logs[m], log(last), log(found[m]), err);
    }
    for (measure m = 0; m < MEASURES; m++) {
        add_exponent(&out->tables[1], q->name, m, &logs[m], level);
        series_clear(&logs[m]);
    }
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const waves_options *o = r->options;
    const short_text usual =
        text_format("the median of %s", ratio_name(data->rows - 1, data->rows).text);
    report_table *t = report_add_table(out, "octaves", "The noise in %s, by octave of a",
                                       o->quantity.of ? o->quantity.of : usual.text);
    COLUMNS(t, TEXT("limit"), INTEGER("first_a"), INTEGER("last_a"),
            FIXED(measure_names[JITTER], 5), FIXED(measure_names[HEIGHT], 5),
            INTEGER(measure_names[LENGTH]));
    t = report_add_table(out, "exponents", "The power of a that each follows, with %g%% intervals",
                         100 * o->level);
    COLUMNS(t, TEXT("measure"), ESTIMATE_COLUMNS(2));
    report_note(
        out,
        "Jitter and height are standard deviations. An octave holds few waves, and none longer "
        "than itself, so their height and length are rough. Exponents need %d octaves.",
        LEAST_OCTAVES);
    quantity_list all = {0};
    bool ok = quantities_collect(&all, r, data, &o->quantity, err);
    for (size_t i = 0; ok && i < all.count; i++)
        ok = add_limit(out, &all.items[i], data->n, o->level, err);
    quantities_clear(&all);
    if (ok && report_rows(t) == 0)
        request_unused(r, &o->level, "with too few octaves for exponents");
    return ok;
}

static bool prepare(request *r, error *err)
{
    (void)err;
    ((waves_options *)r->options)->quantity.last_row_only = true;
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    QUANTITY_OPTIONS(waves_options),
    OPTION_LEVEL(waves_options),
    REPORT_OPTIONS,
    {0},
};

const command command_waves = {
    .name = "waves",
    .operands = "SOURCE",
    .summary = "how the noise in the medians scales with a",
    .description = "Splits the noise in the last ratio's median, or in the quantity --of, into "
                   "jitter and slow waves, in "
                   "each octave of a, and fits the power of a that each follows.",
    .example = "chomp waves -n 500",
    .options = options,
    .options_size = sizeof(waves_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
