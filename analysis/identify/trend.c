#include "analysis/identify/trend.h"

enum { BAND_STEPS = 80, MOST_TREND_STEPS = 32, LEAST_TREND_N = 40 };

static range window_at(const limit_study *l, uint32_t n)
{
    if (!l->window.given) return quantity_window(l->what, &l->method, n);
    const double scale = (double)n / l->n;
    return (range){(uint32_t)lround(scale * l->window.value.first),
                   (uint32_t)lround(scale * l->window.value.last)};
}

bool study_estimate(const limit_study *l, uint32_t n, estimate *e, error *err)
{
    return quantity_estimate(l->what, &l->method, window_at(l, n), e, err);
}

/* Even a quantity with no noise at all is only known to the digits that expressions promise. */
measurement measurement_of_estimate(const estimate *e)
{
    const double least = 1e-12 * fmax(fabs(e->value), 1e-3);
    return measurement_of(e->value, fmax((e->high - e->value) / FITS_WITHIN, least));
}

static bool add_band(report *out, const limit_study *l, error *err)
{
    report_table *t = report_add_table(out, "band", "The estimate and its interval as n grows");
    t->bulky = true;
    COLUMNS(t, INTEGER("n"), ESTIMATE_COLUMNS(7));
    for (uint32_t step = BAND_STEPS / 8; step <= BAND_STEPS; step++) {
        const uint32_t n = l->n * step / BAND_STEPS;
        estimate e;
        if (study_estimate(l, n, &e, err))
            CELLS(t, NUM(n), ESTIMATE_CELLS(e));
        else if (!lacks_data(err))
            return false;
    }
    return true;
}

/* How one of the user's candidates has fared as n grew. */
typedef struct {
    uint32_t fitted, stood_out, first_n;
} track_record;

static void add_records(report *out, const ranking *final, const track_record *records,
                        size_t steps)
{
    report_table *t = report_add_table(
        out, "record",
        "At how many of those n each candidate fitted, and stood out, and where it first did");
    COLUMNS(t, TEXT("form"), INTEGER("steps"), INTEGER("fitted"), INTEGER("stood_out"),
            INTEGER("first_n"));
    for (size_t i = 0; i < final->count; i++)
        if (final->forms[i].given)
            CELLS(t, STR(ranked_text(&final->forms[i])), NUM(steps), NUM(records[i].fitted),
                  NUM(records[i].stood_out), records[i].first_n ? NUM(records[i].first_n) : BLANK);
}

static bool add_trend(report *out, const limit_study *l, const form_census *census,
                      const ranking *final, error *err)
{
    report_table *t = report_add_table(
        out, "trend",
        "%s as n grows: its interval, the form that stands out, and each candidate's z",
        l->what->name);
    COLUMNS(t, INTEGER("n"), FIXED("estimate", 7), FIXED("low", 7), FIXED("high", 7),
            TEXT("match"));
    for (size_t i = 0; i < final->count; i++)
        if (final->forms[i].given) COLUMNS(t, FIXED(ranked_text(&final->forms[i]), 2));
    track_record records[COUNT_OF(final->forms)] = {0};
    for (int step = MOST_TREND_STEPS; step >= 0; step--) {
        const uint32_t n = (uint32_t)lround(l->n / pow(M_SQRT2, step));
        estimate e;
        ranking best;
        if (n < LEAST_TREND_N) continue;
        if (!study_estimate(l, n, &e, err)) {
            if (lacks_data(err)) continue;
            return false;
        }
        const measurement then = measurement_of_estimate(&e);
        if (!ranking_init(&best, census, then, 1, &(text_list){0}, err)) return false;
        const bool match = best.count && best.forms[0].stands_out;
        CELLS(t, NUM(n), NUM(e.value), NUM(e.low), NUM(e.high),
              match ? STR(ranked_text(&best.forms[0])) : BLANK);
        for (size_t i = 0; i < final->count; i++) {
            if (!final->forms[i].given) continue;
            const double z = (final->forms[i].value - then.value) / then.uncertainty;
            CELLS(t, NUM(z));
            records[i].fitted += fabs(z) <= FITS_WITHIN;
            if (match && best.forms[0].value == final->forms[i].value &&
                records[i].stood_out++ == 0)
                records[i].first_n = n;
        }
    }
    add_records(out, final, records, report_rows(t));
    return true;
}

bool trend_report(report *out, const limit_study *l, const form_census *census,
                  const ranking *final, error *err)
{
    return add_trend(out, l, census, final, err) && add_band(out, l, err);
}
