/* How the noise in the medians changes with a. In each octave of a, a line is taken off; what is
 * left is jitter from one layer to the next, and slow waves. */
#include "analysis/command/command.h"
#include "analysis/source/family.h"

#include <gsl/gsl_fit.h>

typedef struct {
    optional_real threshold;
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
    while (covariance(octave, &line, lag) > 0)
        lag++;
    found[JITTER] = sqrt(all - slow);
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
    CELLS(t, STR(text_format("%s %s", limit, measure_names[m]).text), ESTIMATE_CELLS(e));
}

static bool add_limit(report *out, const families *f, family which, double level, error *err)
{
    const short_text name = limit_name(which, f->rows - 1);
    series points = {0}, logs[MEASURES] = {0};
    bool ok = family_series(f, which, f->rows - 1, &points, err);
    uint32_t last = f->n;
    while (last / 4 >= FIRST_OCTAVE)
        last /= 2;
    for (uint32_t first = last / 2 + 1; ok && first < f->n; first = last + 1) {
        last = first * 3 > f->n ? f->n : 2 * (first - 1);
        const series octave = series_between(&points, first, last);
        double found[MEASURES];
        ok = measure_octave(&octave, level, found, err) ||
             FAIL_IN(err, "%s on %u:%u", name.text, first, last);
        if (!ok) break;
        CELLS(&out->tables[0], STR(name.text), NUM(first), NUM(last), NUM(found[JITTER]),
              NUM(found[HEIGHT]), NUM(found[LENGTH]));
        for (measure m = 0; ok && m < MEASURES; m++)
            ok = found[m] == 0 || series_append(&logs[m], log(last), log(found[m]), err);
    }
    for (measure m = 0; m < MEASURES; m++) {
        add_exponent(&out->tables[1], name.text, m, &logs[m], level);
        series_clear(&logs[m]);
    }
    series_clear(&points);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const waves_options *o = r->options;
    families f;
    if (!families_init(&f, data, o->threshold, err)) return false;
    report_table *t =
        report_add_table(out, "octaves", "The noise in the median of %s, by octave of a",
                         ratio_name(f.rows - 1, f.rows).text);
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
    if (!add_limit(out, &f, FAMILY_HIGH, o->level, err) ||
        !add_limit(out, &f, FAMILY_LOW, o->level, err))
        return false;
    if (report_rows(t) == 0) request_unused(r, &o->level, "with too few octaves for exponents");
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_THRESHOLD(waves_options),
    OPTION_LEVEL(waves_options),
    REPORT_OPTIONS,
    {0},
};

const command command_waves = {
    .name = "waves",
    .operands = "SOURCE",
    .summary = "how the noise in the medians scales with a",
    .description = "Splits the noise in the last ratio's median into jitter and slow waves, in "
                   "each octave of a, and fits the power of a that each follows.",
    .example = "chomp waves -n 500",
    .options = options,
    .options_size = sizeof(waves_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
