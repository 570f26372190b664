/* Closed forms for a given value, or for a limit and its measured interval. */
#include "analysis/command/command.h"
#include "analysis/explore/identify/verdict.h"
#include "analysis/game/slope.h"
#include "analysis/query/expr/expr.h"

#include <strings.h>

typedef struct {
    const char *value, *limit;
    optional_real uncertainty;
    text_list candidates, with;
    form_reach reach;
    optional_range range;
    uint32_t shown;
    form_bounds bounds;
    optional_real threshold;
    double level;
} identify_options;

enum { BAND_STEPS = 80, MOST_TREND_STEPS = 32, LEAST_TREND_N = 40 };

/* A family's limit, or with `row` 0, a slope of the openings. */
typedef struct {
    short_text name;
    family which;
    uint32_t row;
    slope_choice slope;
    families data;
    optional_range window; /* at the last n */
    double level;
} limit;

static bool limit_named(limit *l, const char *name, uint32_t rows, error *err)
{
    for (uint32_t row = 1; row < rows; row++) {
        const slope_choice length = {AGAINST_LENGTH, row + 1}, number = {AGAINST_NUMBER, row + 1};
        const limit choices[] = {{limit_name(FAMILY_HIGH, row), FAMILY_HIGH, row},
                                 {limit_name(FAMILY_LOW, row), FAMILY_LOW, row},
                                 {slope_name(length), .slope = length},
                                 {slope_name(number), .slope = number}};
        for (size_t i = 0; i < COUNT_OF(choices); i++) {
            *l = choices[i];
            if (strcasecmp(l->name.text, name) == 0) return true;
        }
    }
    return FAIL(err,
                "--limit: no limit '%.40s'; choose from L1H to L%uH, L1L to L%uL, and the slopes "
                "S2 to S%u and W2 to W%u",
                name, rows - 1, rows - 1, rows, rows);
}

static bool limit_init(limit *l, const request *r, source *data, error *err)
{
    const identify_options *o = r->options;
    if (!limit_named(l, o->limit, data->rows, err)) return false;
    if (l->row == 0) request_unused(r, &o->threshold, "on a slope");
    l->window = o->range;
    l->level = o->level;
    return (!l->window.given || source_clip(data, &l->window.value, err)) &&
           families_init(&l->data, data, o->threshold, err);
}

/* The window when the data stop at n: the user's, shrunk in proportion; or as `limits` has it. */
static range window_at(const limit *l, uint32_t n)
{
    if (!l->window.given) return l->row ? families_last_window(n) : opening_slope_range(n);
    const double scale = (double)n / l->data.n;
    return (range){(uint32_t)lround(scale * l->window.value.first),
                   (uint32_t)lround(scale * l->window.value.last)};
}

static bool limit_estimate(const limit *l, uint32_t n, estimate *e, error *err)
{
    if (l->row) return family_limit(&l->data, l->which, l->row, window_at(l, n), l->level, e, err);
    line_fit line;
    if (!opening_slope(&l->data, l->slope, window_at(l, n), l->level, &line, err)) return false;
    *e = line.slope;
    return true;
}

/* So that a form fits exactly when the interval holds it. */
static measurement measurement_of_estimate(const estimate *e)
{
    return measurement_of(e->value, (e->high - e->value) / FITS_WITHIN);
}

static bool add_band(report *out, const limit *l, error *err)
{
    report_table *t = report_add_table(out, "band", "The estimate and its interval as n grows");
    t->bulky = true;
    COLUMNS(t, INTEGER("n"), ESTIMATE_COLUMNS(7));
    for (uint32_t step = BAND_STEPS / 8; step <= BAND_STEPS; step++) {
        const uint32_t n = l->data.n * step / BAND_STEPS;
        estimate e;
        if (limit_estimate(l, n, &e, err))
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

/* Repeats the search at smaller n, to show whether its answer has settled. */
static bool add_trend(report *out, const limit *l, const form_census *census, const ranking *final,
                      error *err)
{
    report_table *t = report_add_table(
        out, "trend",
        "%s as n grows: its interval, the form that stands out, and each candidate's z",
        l->name.text);
    COLUMNS(t, INTEGER("n"), FIXED("estimate", 7), FIXED("low", 7), FIXED("high", 7),
            TEXT("match"));
    for (size_t i = 0; i < final->count; i++)
        if (final->forms[i].given) COLUMNS(t, FIXED(ranked_text(&final->forms[i]), 2));
    track_record records[COUNT_OF(final->forms)] = {0};
    for (int step = MOST_TREND_STEPS; step >= 0; step--) {
        const uint32_t n = (uint32_t)lround(l->data.n / pow(M_SQRT2, step));
        estimate e;
        ranking best;
        if (n < LEAST_TREND_N) continue;
        if (!limit_estimate(l, n, &e, err)) {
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

static bool measure_limit(const request *r, source *data, limit *l, measurement *target, error *err)
{
    const identify_options *o = r->options;
    estimate e;
    if (!limit_init(l, r, data, err) || !limit_estimate(l, data->n, &e, err)) return false;
    *target = o->uncertainty.given ? measurement_of(e.value, o->uncertainty.value)
                                   : measurement_of_estimate(&e);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const identify_options *o = r->options;
    limit l = {0};
    measurement target;
    const bool measured = o->limit ? measure_limit(r, data, &l, &target, err)
                                   : measurement_read(&target, o->value, o->uncertainty, err);
    if (!measured) return false;
    form_census census;
    ranking ranked;
    form_census_init(&census, o->bounds, target.value);
    census.reach = o->reach;
    if (!ranking_init(&ranked, &census, target, o->shown, &o->candidates, err)) return false;
    verdict_report(out, &ranked, &census, l.name.text, target);
    if (!o->limit) return true;
    if (o->uncertainty.given)
        report_note(out,
                    "The uncertainty is the one that --error gave. The trend uses each estimate's "
                    "own %g%% interval, which covers no slow drift.",
                    100 * o->level);
    else
        report_note(out,
                    "The uncertainty is a quarter of the width of the %g%% interval, which covers "
                    "no slow drift.",
                    100 * o->level);
    return add_trend(out, &l, &census, &ranked, err) && add_band(out, &l, err);
}

static bool prepare(request *r, error *err)
{
    identify_options *o = r->options;
    if (o->bounds.degree == 1) {
        request_unused(r, &o->bounds.radical, "with --max-degree 1");
        request_unused(r, &o->bounds.multiplier, "with --max-degree 1");
        request_unused(r, &o->bounds.coefficient, "with --max-degree 1");
    }
    for (size_t i = 0; i < o->candidates.count; i++) {
        double value;
        if (!expr_constant(o->candidates.items[i], &value, err)) return FAIL_IN(err, "--candidate");
    }
    if (!constant_list_read(&o->reach.constants, &o->with, err)) return FAIL_IN(err, "--with");
    o->reach.past_bounds =
        !request_gave(r, &o->bounds.denominator) && !request_gave(r, &o->bounds.radical) &&
        !request_gave(r, &o->bounds.multiplier) && !request_gave(r, &o->bounds.coefficient);
    if (o->limit) return true;
    if (r->operand_count != 1 || r->source.solve.n > 0 || o->range.given)
        return FAIL(err, "identify takes one decimal, or --limit NAME and a source");
    r->wants_source = false;
    o->value = request_take_operand(r);
    request_unused(r, &o->threshold, "without --limit");
    request_unused(r, &o->level, "without --limit; --error gives the uncertainty");
    measurement target;
    return measurement_read(&target, o->value, o->uncertainty, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"limit", "NAME",
     "a limit (L1H, L2H, L3H, L1L, L2L, L3L) or a slope of the openings (S2, S3, S4, W2, W3, W4)",
     FIELD(identify_options, limit)},
    {"error", "E", "the uncertainty (default: half a unit of the last digit, or the limit's own)",
     FIELD(identify_options, uncertainty), .most = 1e4},
    {"candidate", "EXPR", "a closed form of your own; may be repeated",
     FIELD(identify_options, candidates)},
    {"with", "LIST", "constants to build forms from, such as 'pi,log(2)'; may be repeated",
     FIELD(identify_options, with)},
    OPTION_RANGE(identify_options, "the layers to estimate the limit on, shrunk in proportion for "
                                   "the trend (default: as for limits)"),
    {"show", "COUNT", "how many forms to show", FIELD(identify_options, shown), .initial = "10",
     .least = 1, .most = MOST_RANKED},
    {"max-denominator", "Q", "of a fraction", FIELD(identify_options, bounds.denominator),
     .initial = "2000", .least = 1, .most = 10000},
    {"max-radical", "M", "bounds |p|, r and s in (p + q*sqrt(r))/s",
     FIELD(identify_options, bounds.radical), .initial = "50", .least = 1, .most = 200},
    {"max-multiplier", "M", "bounds |q| there", FIELD(identify_options, bounds.multiplier),
     .initial = "10", .least = 1, .most = 50},
    {"max-coefficient", "M", "of a polynomial", FIELD(identify_options, bounds.coefficient),
     .initial = "10", .least = 1, .most = 30},
    {"max-degree", "D",
     "1 for fractions only, 2 to add radicals, 3 to add cubics, 4 to add nested radicals and sums "
     "of two, and so on",
     FIELD(identify_options, bounds.degree), .initial = "8", .least = 1, .most = MOST_DEGREE},
    OPTION_THRESHOLD(identify_options),
    OPTION_LEVEL(identify_options),
    REPORT_OPTIONS,
    {0},
};

const command command_identify = {
    .name = "identify",
    .operands = "VALUE | --limit NAME SOURCE",
    .summary = "rank closed forms for a value or a limit",
    .description =
        "Searches fractions, radicals and roots of cubics, and ranks them by fit and simplicity "
        "together. For each it gives the error in units of the uncertainty, and how many forms as "
        "simple would land as close by chance. Given about 9 to 100 digits, and no bound but "
        "--max-degree, it also finds larger fractions, sums of two radicals, nested radicals and "
        "minimal polynomials. `chomp plot candidates` draws the comparison.",
    .example = "chomp identify --limit L3H -n 500 --candidate 1/4 --candidate '(32-5*sqrt(23))/32'",
    .options = options,
    .options_size = sizeof(identify_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .prepare = prepare,
    .analyse = analyse,
};
