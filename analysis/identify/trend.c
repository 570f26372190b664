#include "analysis/identify/trend.h"

/* The band has evenly spaced ends, since it is drawn. The trend is read, so it has fewer, each
 * sqrt(2) times as far out as the one before. */
enum { BAND_STEPS = 80, MOST_TREND_STEPS = 32, LEAST_TREND_CASES = 40 };

static const series_axis *axis_of(const limit_study *l)
{
    return &l->what->points.axis;
}

static real_range window_at(const limit_study *l, double end)
{
    const series_axis *axis = axis_of(l);
    if (!l->has_window) return quantity_window(l->what, &l->method, end);
    if (end == axis->end) return l->window; /* untouched by rounding */
    const double scale = (end - axis->origin) / axis_length(axis);
    return (real_range){axis->origin + axis_round(axis, scale * (l->window.first - axis->origin)),
                        axis->origin + axis_round(axis, scale * (l->window.last - axis->origin))};
}

bool study_estimate(const limit_study *l, double end, estimate *e, error *err)
{
    return quantity_estimate(l->what, &l->method, window_at(l, end), e, err);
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

static bool add_band(report *out, const limit_study *l, error *err)
{
    const series_axis *axis = axis_of(l);
    report_table *t =
        report_add_table(out, "band", "The estimate and its interval as %s grows", axis->end_name);
    t->bulky = true;
    COLUMNS(t, end_column(axis), ESTIMATE_COLUMNS(7));
    for (uint32_t step = BAND_STEPS / 8; step <= BAND_STEPS; step++) {
        const double end = place_at(axis, axis_floor(axis, axis_length(axis) * step / BAND_STEPS));
        estimate e;
        if (study_estimate(l, end, &e, err))
            CELLS(t, NUM(end), ESTIMATE_CELLS(e));
        else if (!lacks_data(err))
            return false;
    }
    return true;
}

/* How one of the user's candidates has fared as the data grew. */
typedef struct {
    uint32_t fitted, stood_out;
    double first_end; /* at which it stood out, if it has */
} track_record;

static void add_records(report *out, const series_axis *axis, const ranking *final,
                        const track_record *records, size_t steps)
{
    report_table *t = report_add_table(
        out, "record",
        "At how many of those %s each candidate fitted, and stood out, and where it first did",
        axis->end_name);
    COLUMNS(t, TEXT("form"), INTEGER("steps"), INTEGER("fitted"), INTEGER("stood_out"),
            axis_column(axis, text_format("first_%s", axis->end_name).text));
    for (size_t i = 0; i < final->count; i++)
        if (final->forms[i].given)
            CELLS(t, STR(ranked_text(&final->forms[i])), NUM(steps), NUM(records[i].fitted),
                  NUM(records[i].stood_out),
                  records[i].stood_out ? NUM(records[i].first_end) : BLANK);
}

static bool add_trend(report *out, const limit_study *l, const form_census *census,
                      const ranking *final, error *err)
{
    const series_axis *axis = axis_of(l);
    report_table *t = report_add_table(
        out, "trend",
        "%s as %s grows: its interval, the form that stands out, and each candidate's z",
        l->what->name, axis->end_name);
    COLUMNS(t, end_column(axis), FIXED("estimate", 7), FIXED("low", 7), FIXED("high", 7),
            TEXT("match"));
    for (size_t i = 0; i < final->count; i++)
        if (final->forms[i].given) COLUMNS(t, FIXED(ranked_text(&final->forms[i]), 2));
    track_record records[COUNT_OF(final->forms)] = {0};
    for (int step = MOST_TREND_STEPS; step >= 0; step--) {
        const double length = axis_round(axis, axis_length(axis) / pow(M_SQRT2, step));
        const double end = place_at(axis, length);
        estimate e;
        ranking best;
        if (length < LEAST_TREND_CASES * axis->spacing) continue;
        if (!study_estimate(l, end, &e, err)) {
            if (lacks_data(err)) continue;
            return false;
        }
        const measurement then = measurement_of_estimate(&e);
        if (!ranking_init(&best, census, then, 1, &(text_list){0}, err)) return false;
        const bool match = best.count && best.forms[0].stands_out;
        CELLS(t, NUM(end), NUM(e.value), NUM(e.low), NUM(e.high),
              match ? STR(ranked_text(&best.forms[0])) : BLANK);
        for (size_t i = 0; i < final->count; i++) {
            if (!final->forms[i].given) continue;
            const double z = (final->forms[i].value - then.value) / then.uncertainty;
            CELLS(t, NUM(z));
            records[i].fitted += fabs(z) <= FITS_WITHIN;
            if (!match || best.forms[0].value != final->forms[i].value) continue;
            if (records[i].stood_out == 0) records[i].first_end = end;
            records[i].stood_out++;
        }
    }
    add_records(out, axis, final, records, report_rows(t));
    return true;
}

bool trend_report(report *out, const limit_study *l, const form_census *census,
                  const ranking *final, error *err)
{
    return add_trend(out, l, census, final, err) && add_band(out, l, err);
}
