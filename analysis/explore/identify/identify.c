/* Closed forms for a given value, or for a limit and its measured interval. */
#include "analysis/explore/identify/ranking.h"
#include "analysis/game/slope.h"

#include <strings.h>

enum { DEFAULT_SHOWN = 10, BAND_STEPS = 80, MOST_TREND_STEPS = 32, LEAST_TREND_N = 40 };

/* A family's limit, or with `row` 0, a slope of the openings. */
typedef struct {
    families data;
    family which;
    uint32_t row;
    slope_choice slope;
    short_text name;
} limit;

static bool limit_init(limit *l, source *data, const parameters *given, error *err)
{
    if (!families_init(&l->data, data, given, err)) return false;
    for (uint32_t row = 1; row < data->rows; row++) {
        const slope_choice length = {AGAINST_LENGTH, row + 1}, number = {AGAINST_NUMBER, row + 1};
        const limit choices[] = {{l->data, FAMILY_HIGH, row, .name = limit_name(FAMILY_HIGH, row)},
                                 {l->data, FAMILY_LOW, row, .name = limit_name(FAMILY_LOW, row)},
                                 {l->data, .slope = length, slope_name(length)},
                                 {l->data, .slope = number, slope_name(number)}};
        for (size_t i = 0; i < COUNT_OF(choices); i++)
            if (strcasecmp(choices[i].name.text, given->limit) == 0) return (*l = choices[i]), true;
    }
    return FAIL(err,
                "--limit: no limit '%.40s'; choose from L1H to L%uH, L1L to L%uL, and the slopes "
                "S2 to S%u and W2 to W%u",
                given->limit, data->rows - 1, data->rows - 1, data->rows, data->rows);
}

/* On `window`, or if that is NULL, as `limits` would have it with the data up to n. */
static bool limit_estimate(const limit *l, uint32_t n, const range *window, estimate *e, error *err)
{
    if (l->row)
        return family_limit(&l->data, l->which, l->row, window ? *window : families_last_window(n),
                            e, err);
    line_fit line;
    if (!opening_slope(&l->data, l->slope, window ? *window : opening_slope_range(n), &line, err))
        return false;
    *e = line.slope;
    return true;
}

/* No double is known more closely than this. */
static measurement measurement_of(double value, double uncertainty)
{
    return (measurement){value, fmax(uncertainty, 1e-15 * fmax(fabs(value), 1))};
}

/* So that a form fits exactly when the interval holds it. */
static measurement measurement_of_estimate(const estimate *e)
{
    return measurement_of(e->value, (e->high - e->value) / FITS_WITHIN);
}

static void add_forms(report *out, const ranking *r, const char *name, measurement target)
{
    report_table *t = report_add_table(out, "forms", "Closed forms for %s%s%.10g +/- %.2g", name,
                                       *name ? " = " : "", target.value, target.uncertainty);
    COLUMNS(t, TEXT("form"), TEXT("kind"), GENERAL("value", 9), GENERAL("error", 2), FIXED("z", 2),
            GENERAL("chance", 2), FLAG("fits"), FLAG("stands_out"), FLAG("given"));
    for (const ranked_form *f = r->forms; f < r->forms + r->count; f++)
        CELLS(t, STR(f->text.text), STR(f->kind), NUM(f->value), NUM(f->value - target.value),
              NUM(f->z), NUM(f->chance), NUM(f->fits), NUM(f->stands_out), NUM(f->given));
}

static void add_rationals(report *out, measurement target, uint32_t most)
{
    report_table *t = report_add_table(out, "rationals",
                                       "The nearest fraction for each bound on the denominator");
    COLUMNS(t, INTEGER("bound"), TEXT("form"), INTEGER("numerator"), INTEGER("denominator"),
            GENERAL("error", 2), FIXED("z", 2));
    for (uint32_t step = 0, bound = 0; bound < most; step++) {
        static const uint32_t mantissas[] = {5, 10, 20};
        bound = MIN(mantissas[step % 3] * (uint32_t)pow(10, floor(step / 3.0)), most);
        const form best = form_best_rational(target.value, bound);
        CELLS(t, NUM(bound), STR(form_text(&best).text), NUM(best.terms[0]), NUM(best.terms[1]),
              NUM(best.value - target.value),
              NUM((best.value - target.value) / target.uncertainty));
    }
}

static void add_verdict(report *out, const ranking *r, const char *name, measurement target)
{
    size_t fitting = 0, given_fitting = 0;
    for (form_kind kind = 0; kind < FORM_KINDS; kind++)
        fitting += r->fitting[kind];
    for (size_t i = 0; i < r->count; i++)
        given_fitting += r->forms[i].given && r->forms[i].fits;
    const bool match = r->count > 0 && r->forms[0].stands_out;
    report_table *t = report_add_table(out, "target", "The value, and how many forms are near it");
    t->bulky = true;
    COLUMNS(t, TEXT("name"), GENERAL("value", 10), GENERAL("uncertainty", 2), TEXT("match"),
            INTEGER("fitting"), INTEGER("radicals_within_one"));
    CELLS(t, STR(name), NUM(target.value), NUM(target.uncertainty),
          match ? STR(r->forms[0].text.text) : BLANK, NUM(fitting),
          NUM(r->within_one[FORM_RADICAL]));
    if (match)
        report_note(out,
                    "%s stands out: it fits, and a form as simple seldom would by chance. That is "
                    "evidence, not proof.",
                    r->forms[0].text.text);
    else
        report_note(out, "No form stands out: %s.",
                    fitting || given_fitting ? "forms as simple as these would often fit by chance"
                                             : "none within the bounds fits");
    if (fitting > 1)
        report_note(
            out,
            "The data cannot tell apart the %s forms that fit; only their simplicity ranks them.",
            text_of_count(fitting).text);
    if (given_fitting > 1)
        report_note(out, "The data cannot tell apart %zu of your candidates.", given_fitting);
    report_note(out,
                "z is the error in units of the uncertainty, and a form fits if |z| <= %g. chance "
                "is how many forms as simple would land as close by luck. A form stands out if "
                "fewer than %g as simple would fit at all by luck.",
                FITS_WITHIN, STANDS_OUT_BELOW);
}

static void add_band(report *out, const limit *l)
{
    report_table *t = report_add_table(out, "band", "The estimate and its interval as n grows");
    t->bulky = true;
    COLUMNS(t, INTEGER("n"), ESTIMATE_COLUMNS(7));
    for (uint32_t step = BAND_STEPS / 8; step <= BAND_STEPS; step++) {
        const uint32_t n = l->data.n * step / BAND_STEPS;
        estimate e;
        error too_few;
        if (limit_estimate(l, n, NULL, &e, &too_few)) CELLS(t, NUM(n), ESTIMATE_CELLS(e));
    }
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
            CELLS(t, STR(final->forms[i].text.text), NUM(steps), NUM(records[i].fitted),
                  NUM(records[i].stood_out), records[i].first_n ? NUM(records[i].first_n) : BLANK);
}

/* Repeats the search at smaller n, to show whether its answer has settled. */
static void add_trend(report *out, const limit *l, const form_census *census, const ranking *final)
{
    report_table *t = report_add_table(
        out, "trend",
        "%s as n grows: its interval, the form that stands out, and each candidate's z",
        l->name.text);
    COLUMNS(t, INTEGER("n"), FIXED("estimate", 7), FIXED("low", 7), FIXED("high", 7),
            TEXT("match"));
    for (size_t i = 0; i < final->count; i++)
        if (final->forms[i].given) COLUMNS(t, FIXED(final->forms[i].text.text, 2));
    track_record records[COUNT_OF(final->forms)] = {0};
    for (int step = MOST_TREND_STEPS; step >= 0; step--) {
        const uint32_t n = (uint32_t)lround(l->data.n / pow(M_SQRT2, step));
        estimate e;
        ranking best;
        error too_few;
        if (n < LEAST_TREND_N || !limit_estimate(l, n, NULL, &e, &too_few)) continue;
        const measurement then = measurement_of_estimate(&e);
        const bool match = ranking_init(&best, census, then, 1, &(text_list){0}, &too_few) &&
                           best.count && best.forms[0].stands_out;
        CELLS(t, NUM(n), NUM(e.value), NUM(e.low), NUM(e.high),
              match ? STR(best.forms[0].text.text) : BLANK);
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
}

static bool measure(source *data, const parameters *given, limit *l, measurement *target,
                    error *err)
{
    if (!given->limit) {
        double value;
        if (!text_to_real(given->of, &value, err))
            return FAIL_IN(err, "identify takes a decimal, or --limit NAME");
        *target = measurement_of(value, OR_DEFAULT(given->uncertainty, text_half_unit(given->of)));
        if (fabs(value) > 1e6) return FAIL(err, "the value must be from -1e6 to 1e6");
        return target->uncertainty <= 0.1 ||
               FAIL(err, "an uncertainty of %g fits too much; give more digits, or --error",
                    target->uncertainty);
    }
    range window = parameters_range(given, (range){1, data->n});
    estimate e;
    if (!source_clip(data, &window, err) || !limit_init(l, data, given, err) ||
        !limit_estimate(l, data->n, given->ranges.count ? &window : NULL, &e, err))
        return false;
    *target = given->uncertainty > 0 ? measurement_of(e.value, given->uncertainty)
                                     : measurement_of_estimate(&e);
    return true;
}

bool analyse_identify(source *data, const parameters *given, report *out, error *err)
{
    limit l = {0};
    measurement target;
    form_census census;
    ranking r;
    if (!measure(data, given, &l, &target, err)) return false;
    form_census_init(&census, given->bounds, target.value);
    if (!ranking_init(&r, &census, target,
                      MIN(OR_DEFAULT(given->shown, DEFAULT_SHOWN), MOST_RANKED), &given->candidates,
                      err))
        return false;
    add_forms(out, &r, l.name.text, target);
    add_rationals(out, target, census.bounds.denominator);
    add_verdict(out, &r, l.name.text, target);
    if (!given->limit) return true;
    report_note(out,
                "The uncertainty is a quarter of the width of the %g%% interval, which covers no "
                "slow drift.",
                100 * l.data.level);
    add_trend(out, &l, &census, &r);
    add_band(out, &l);
    return true;
}
