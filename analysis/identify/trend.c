#include "analysis/identify/trend.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The band has evenly spaced ends, since it is drawn. The trend is read, so it has fewer, each
 * sqrt(2) times as far out as the one before. */
enum { BAND_STEPS = 80, MOST_TREND_STEPS = 32, LEAST_TREND_CASES = 40 };

static const series_axis *axis_of(const limit_study *l)
{
    return &l->what->points.axis;
}

real_range study_window(const limit_study *l, double end)
{
    const series_axis *axis = axis_of(l);
    if (!l->has_window) return quantity_window(l->what, &l->method, end);
    if (end == axis->end) return l->window; /* untouched by rounding */
    const double scale = (end - axis->origin) / axis_length(axis);
    return (real_range){axis->origin + axis_round(axis, scale * (l->window.first - axis->origin)),
                        axis->origin + axis_round(axis, scale * (l->window.last - axis->origin))};
}

bool study_estimate(const limit_study *l, double end, estimate *e, convergence *verdict, error *err)
{
    return quantity_estimate(l->what, &l->method, study_window(l, end), e, verdict, err);
}

/* The place at this distance from the origin. The full length gives the end exactly. */
static double place_at(const series_axis *axis, double distance)
{
    return distance < axis_length(axis) ? axis->origin + distance : axis->end;
}

/* Even a quantity with no noise at all is only known to the digits that expressions promise. */
measurement measurement_of_estimate(const estimate *e)
{
    const double least = 1e-12 * fmax(fabs(e->value), 1e-3);
    return measurement_of(e->value, fmax((e->high - e->value) / FITS_WITHIN, least));
}

static column end_column(const series_axis *axis)
{
    return axis_column_among(axis, axis->end_name, "estimate standard_error low high match");
}

/* The estimate as if the data stopped at one size. */
typedef struct {
    double end;
    estimate e;
    bool may_converge;
    bool in_trend, in_band;
} stage;

/* Every size that a table or the figure shows, once each and in order. */
typedef struct {
    size_t count;
    stage stages[BAND_STEPS + MOST_TREND_STEPS + 1];
} history;

static stage *stage_at(history *h, double end)
{
    for (stage *s = h->stages; s < h->stages + h->count; s++)
        if (s->end == end) return s;
    h->stages[h->count] = (stage){.end = end};
    return &h->stages[h->count++];
}

static int by_end(const void *left, const void *right)
{
    const stage *s = left, *t = right;
    return (s->end > t->end) - (s->end < t->end);
}

static void choose_sizes(history *h, const series_axis *axis)
{
    for (int step = BAND_STEPS / 8; step <= BAND_STEPS; step++) {
        const double length = axis_floor(axis, axis_length(axis) * step / BAND_STEPS);
        stage_at(h, place_at(axis, length))->in_band = true;
    }
    for (int step = 0; step <= MOST_TREND_STEPS; step++) {
        const double length = axis_round(axis, axis_length(axis) / pow(M_SQRT2, step));
        if (length >= LEAST_TREND_CASES * axis->spacing)
            stage_at(h, place_at(axis, length))->in_trend = true;
    }
    qsort(h->stages, h->count, sizeof *h->stages, by_end);
}

/* Drops the sizes that have no interval. */
static bool estimate_stages(history *h, const limit_study *l, bool may_converge, error *err)
{
    size_t kept = 0;
    for (size_t i = 0; i < h->count; i++) {
        stage s = h->stages[i];
        convergence verdict;
        if (!study_estimate(l, s.end, &s.e, &verdict, err)) {
            if (lacks_data(err)) continue;
            return false;
        }
        s.may_converge = may_converge && !verdict.is_rejected;
        if (s.may_converge || !l->method.drift) h->stages[kept++] = s;
    }
    h->count = kept;
    return true;
}

static double z_at(const stage *s, const ranked_form *f)
{
    const measurement then = measurement_of_estimate(&s->e);
    return (f->value - then.value) / then.uncertainty;
}

static void add_band(report *out, const series_axis *axis, const history *h)
{
    report_table *t =
        report_add_table(out, "band", "The estimate and its interval as %s grows", axis->end_name);
    t->role = TABLE_BULK;
    COLUMNS(t, end_column(axis), ESTIMATE_COLUMNS(7));
    for (const stage *s = h->stages; s < h->stages + h->count; s++)
        if (s->in_band) CELLS(t, NUM(s->end), ESTIMATE_CELLS(s->e));
}

/* How one of the user's candidates has fared at the sizes of the trend. */
typedef struct {
    uint32_t fitted, stood_out;
    double first_end; /* at which it stood out, if it has */
} track_record;

/* Fills the cells all_steps, all_fitted and missed_at. */
static void add_whole_record(report_table *t, const history *h, const ranked_form *f)
{
    enum { MOST_NAMED = 6 };
    char sizes[(MOST_NAMED + 1) * sizeof "-1.2345678901e+100 "] = "";
    size_t missed = 0;
    /* The latest misses say the most, so those are the ones named. */
    for (const stage *s = h->stages; s < h->stages + h->count; s++)
        missed += fabs(z_at(s, f)) > FITS_WITHIN;
    if (missed > MOST_NAMED) strcpy(sizes, "...");
    size_t left = missed;
    for (const stage *s = h->stages; s < h->stages + h->count; s++) {
        if (fabs(z_at(s, f)) <= FITS_WITHIN || left-- > MOST_NAMED) continue;
        const size_t length = strlen(sizes);
        snprintf(sizes + length, sizeof sizes - length, "%s%.10g", length ? " " : "", s->end);
    }
    CELLS(t, NUM(h->count), NUM(h->count - missed), missed ? STR(sizes) : BLANK);
}

static void add_records(report *out, const series_axis *axis, const history *h,
                        const ranking *final, const track_record *records, size_t steps)
{
    report_table *t = report_add_table(
        out, "record",
        "Each candidate's record: at how many steps of the trend it fitted and stood out, and "
        "where it first stood out; then how it fared at all the sizes tried, with those of the "
        "figure");
    t->role = TABLE_DETAIL;
    COLUMNS(t, TEXT("form"), INTEGER("steps"), INTEGER("fitted"), INTEGER("stood_out"),
            axis_column(axis, text_format("first_%s", axis->end_name).text), INTEGER("all_steps"),
            INTEGER("all_fitted"), TEXT("missed_at"));
    for (size_t i = 0; i < final->count; i++) {
        if (!final->forms[i].given) continue;
        CELLS(t, STR(ranked_text(&final->forms[i])), NUM(steps), NUM(records[i].fitted),
              NUM(records[i].stood_out), records[i].stood_out ? NUM(records[i].first_end) : BLANK);
        add_whole_record(t, h, &final->forms[i]);
    }
}

static bool add_trend(report *out, const limit_study *l, const history *h,
                      const form_census *census, const ranking *final, error *err)
{
    const series_axis *axis = axis_of(l);
    report_table *t = report_add_table(
        out, "trend", "%s as %s grows: %s, the form that stands out, and each candidate's z",
        l->what->name, axis->end_name,
        l->method.drift ? "its interval" : "the interval for its level");
    t->role = TABLE_DETAIL;
    COLUMNS(t, end_column(axis), FIXED("estimate", 7), FIXED("low", 7), FIXED("high", 7),
            TEXT("match"));
    for (size_t i = 0; i < final->count; i++)
        if (final->forms[i].given) COLUMNS(t, FIXED(ranked_text(&final->forms[i]), 2));
    track_record records[COUNT_OF(final->forms)] = {0};
    for (const stage *s = h->stages; s < h->stages + h->count; s++) {
        if (!s->in_trend) continue;
        ranking best = {0};
        if (s->may_converge &&
            !ranking_init(&best, census, measurement_of_estimate(&s->e), 1, &(text_list){0}, err))
            return false;
        const bool match = best.count && best.forms[0].stands_out;
        CELLS(t, NUM(s->end), ESTIMATED(s->e, value), ESTIMATED(s->e, low), ESTIMATED(s->e, high),
              match ? STR(ranked_text(&best.forms[0])) : BLANK);
        for (size_t i = 0; i < final->count; i++) {
            if (!final->forms[i].given) continue;
            const double z = z_at(s, &final->forms[i]);
            CELLS(t, NUM(z));
            records[i].fitted += fabs(z) <= FITS_WITHIN;
            if (!match || best.forms[0].value != final->forms[i].value) continue;
            if (records[i].stood_out == 0) records[i].first_end = s->end;
            records[i].stood_out++;
        }
    }
    add_records(out, axis, h, final, records, report_rows(t));
    return true;
}

/* Two intervals for one limit that do not meet cannot both be right. */
static void note_conflicts(report *out, const series_axis *axis, const history *h)
{
    if (h->count == 0) return;
    const stage *last = &h->stages[h->count - 1], *latest = NULL;
    size_t conflicts = 0;
    for (const stage *s = h->stages; s < last; s++) {
        const measurement then = measurement_of_estimate(&s->e);
        const measurement now = measurement_of_estimate(&last->e);
        if (then.low <= now.high && now.low <= then.high) continue;
        conflicts++;
        latest = s;
    }
    if (latest)
        report_caution(out,
                       "The last interval does not meet %zu of the %zu earlier ones. The latest of "
                       "those is at %s = %.10g.",
                       conflicts, h->count - 1, axis->end_name, latest->end);
}

bool trend_report(report *out, const limit_study *l, const form_census *census,
                  const ranking *final, error *err)
{
    history h = {0};
    choose_sizes(&h, axis_of(l));
    if (!estimate_stages(&h, l, census != NULL, err) || !add_trend(out, l, &h, census, final, err))
        return false;
    add_band(out, axis_of(l), &h);
    if (l->method.drift) note_conflicts(out, axis_of(l), &h);
    return true;
}
