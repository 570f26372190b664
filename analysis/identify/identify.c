/* Closed forms for a given value, or for a limit and its measured interval. */
#include "analysis/command/command.h"
#include "analysis/expr/expr.h"
#include "analysis/identify/sets.h"
#include "analysis/identify/trend.h"
#include "analysis/identify/verdict.h"
#include "analysis/limits/cautions.h"
#include "analysis/limits/derived.h"
#include "common/report/quote.h"
#include "common/text/items.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *value;
    optional_real uncertainty;
    text_list candidates, with;
    char written_out[MOST_ITEMS][EXPR_LONGEST + 1]; /* the candidates that use --let */
    candidate_set sets[MOST_ITEMS];                 /* the candidates, if --limit is a list */
    form_reach reach;
    optional_window range;
    uint32_t shown;
    form_bounds bounds;
    quantity_choice quantity;
    estimator method;
} identify_options;

static bool has_match(const ranking *r)
{
    return r->count > 0 && r->forms[0].stands_out;
}

/* The tables hold the user to every digit, so a second search without the last gets a note. */
static bool try_as_double(const identify_options *o, const form_census *census,
                          const measurement *target, report *out, error *err)
{
    const measurement loose = measurement_as_double(target);
    ranking ranked;
    if (!ranking_init(&ranked, census, loose, o->shown, &o->candidates, err)) return false;
    if (has_match(&ranked))
        report_finding(out,
                       "The value may be a double, whose last digits are often wrong. With --error "
                       "%g, %s stands out.",
                       loose.uncertainty, ranked_text(&ranked.forms[0]));
    return true;
}

static bool rank(const identify_options *o, measurement target, form_census *census,
                 ranking *ranked, error *err)
{
    form_census_init(census, o->bounds, target.value);
    census->reach = o->reach;
    return ranking_init(ranked, census, target, o->shown, &o->candidates, err);
}

static bool identify_value(const identify_options *o, report *out, error *err)
{
    measurement target;
    form_census census;
    ranking ranked;
    if (!measurement_read(&target, o->value, o->uncertainty, err) ||
        !rank(o, target, &census, &ranked, err))
        return false;
    verdict_report(out, &ranked, &census, &(subject){.name = ""}, target);
    return !target.may_be_a_double || has_match(&ranked) ||
           try_as_double(o, &census, &target, out, err);
}

static bool is_within_reach(const estimate *e)
{
    return fabs(e->value) <= 1e6;
}

/* "from 0.2448 to 0.2523 (95%, allowing for drift, on 1666:10000)" */
static short_text describe(const report *out, const estimate *e, const estimator *method,
                           real_range window)
{
    return text_format(
        "from %s (%g%%, %s %s)", quote_interval(out, e->low, e->high).text, 100 * method->level,
        method->drift ? "allowing for drift, on" : "for its level on", window_text(window).text);
}

/* The tables are for the level on a window, or for the user's own uncertainty, and either can
 * reject the true limit. So the report leads with what --drift alone would say, if it can. */
static bool lead_with_drift(const identify_options *o, const limit_study *l, report *out,
                            error *err)
{
    const estimator method = {l->method.level, .drift = true};
    real_range window = study_window(l, l->what->points.axis.end);
    if (!l->method.drift) window = quantity_window(l->what, &method, window.last);
    if (window.first <= 0) return true;
    estimate e;
    convergence verdict;
    if (!quantity_estimate(l->what, &method, window, &e, &verdict, err)) return lacks_data(err);
    if (!is_within_reach(&e)) return true;
    form_census census;
    ranking ranked;
    if (!rank(o, measurement_of_estimate(&e), &census, &ranked, err)) return false;
    verdict_lead(out, &ranked, l->what->name, describe(out, &e, &method, window).text);
    if (!l->method.drift)
        report_advice(out,
                      "What follows does not allow for drift, and so can reject the true limit. "
                      "Add --drift for the tables behind the verdict above.");
    return true;
}

static bool report_forms(const identify_options *o, const limit_study *l, const estimate *e,
                         const convergence *verdict, report *out, error *err)
{
    if (!is_within_reach(e))
        return FAIL(err, "the limit must be from -1e6 to 1e6, and seems to be %g", e->value);
    const series_axis *axis = &l->what->points.axis;
    const optional_real own = o->uncertainty;
    const measurement target =
        own.given ? measurement_of(e->value, own.value) : measurement_of_estimate(e);
    form_census census;
    ranking ranked;
    if (!rank(o, target, &census, &ranked, err)) return false;
    const short_text interval = describe(out, e, &l->method, study_window(l, axis->end));
    const bool leads = l->method.drift && !own.given;
    if (leads)
        verdict_lead(out, &ranked, l->what->name, interval.text);
    else if (!lead_with_drift(o, l, out, err))
        return false;
    report_note(out, "%s is %.7g, with the interval %.7g to %.7g, as limits gives it. %s",
                l->what->name, e->value, e->low, e->high,
                own.given
                    ? "The uncertainty after +/- is the one that --error gave; the trend uses "
                      "the intervals."
                    : "The uncertainty, which is the unit of z, is a quarter of that width.");
    estimator_note(out, &l->method, axis);
    const subject about = {l->what->name, own.given ? NULL : interval.text, verdict,
                           !leads && report_has_answer(out)};
    verdict_report(out, &ranked, &census, &about, target);
    return trend_report(out, l, &census, &ranked, err);
}

/* The usual parts are there, so that a script finds them. The values are added for the figure. */
static bool report_divergence(const limit_study *l, const convergence *verdict, report *out,
                              error *err)
{
    const quantity *q = l->what;
    divergences_report(&(divergences){q, *verdict}, out);
    verdict_report_none(out, &(subject){q->name, "which does not converge", verdict});
    if (!trend_report(out, l, NULL, &(ranking){0}, err)) return false;
    convergence on_term;
    if (quantity_is_derived(q) &&
        !derived_find_divergence(q, study_window(l, q->points.axis.end).last, &q, &on_term, err))
        return false;
    const series *points = &q->points;
    report_table *t = report_add_table(out, "points", "The values of %s", q->name);
    t->role = TABLE_BULK;
    COLUMNS(t, axis_column_among(&points->axis, points->axis.name, "value limit"),
            GENERAL("value", 6), TEXT("limit"));
    for (size_t i = 0; i < points->count; i++)
        CELLS(t, NUM(points->x[i]), NUM(q->is_slope ? points->x[i] / points->y[i] : points->y[i]),
              STR(q->name));
    return true;
}

static bool identify_limit(const request *r, const quantity_list *one, real_range given,
                           report *out, error *err)
{
    const identify_options *o = r->options;
    const limit_study l = {one->items, o->method, o->range.given, given};
    estimate e;
    convergence verdict;
    sequences_note(&one->from, out);
    if (!study_estimate(&l, one->axis.end, &e, &verdict, err)) return false;
    if (verdict.is_rejected) return report_divergence(&l, &verdict, out, err);
    if (!report_forms(o, &l, &e, &verdict, out, err)) return false;
    caution_if_short(r, one, study_window(&l, one->axis.end).last, o->method.drift, out);
    return true;
}

static bool identify_sets(const request *r, const quantity_list *all, real_range given, report *out,
                          error *err)
{
    const identify_options *o = r->options;
    const set_study study = {all,       o->sets,   o->candidates.count,
                             o->bounds, o->method, {given, o->range.given}};
    return sets_report(out, r, &study, err);
}

static bool identify_limits(const request *r, source *data, report *out, error *err)
{
    const identify_options *o = r->options;
    real_range given = o->range.value;
    quantity_list all = {0};
    const bool ok = quantities_collect(&all, r, data, &o->quantity, &given, o->range.given, err) &&
                    (all.count > 1 ? identify_sets : identify_limit)(r, &all, given, out, err);
    quantities_clear(&all);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const identify_options *o = r->options;
    const bool ok = o->value ? identify_value(o, out, err) : identify_limits(r, data, out, err);
    /* The forms are the main table, and a user who asks for so many gets them all. */
    if (ok && request_gave(r, &o->shown)) out->tables->role = TABLE_ANSWER;
    return ok;
}

/* A form is judged by how simple it is, so a name must not stand in for any part of it. */
static bool read_candidate(const request *r, const char **text, char *written_out, error *err)
{
    expr *e = expr_parse_with(*text, NULL, r->definitions, err);
    if (!e) return false;
    request_note_reading(r, *text, e);
    const char *full = expr_written_out(e);
    const bool fits = !full || strlen(full) <= EXPR_LONGEST;
    if (full && fits) *text = memcpy(written_out, full, strlen(full) + 1);
    expr_free(e);
    return fits || FAIL(err, "with its names written out, it passes %d characters", EXPR_LONGEST);
}

static bool read_set(const request *r, const char *typed, size_t count, candidate_set *set,
                     error *err)
{
    char copy[MOST_IN_SET * EXPR_LONGEST], *rest = copy;
    if (item_count(typed) != count)
        return FAIL(err,
                    "--limit has %zu limits, so give as many forms, with commas between them: "
                    "'%.100s' has %zu",
                    count, typed, item_count(typed));
    if ((size_t)snprintf(copy, sizeof copy, "%s", typed) >= sizeof copy)
        return FAIL(err, "the set is too long");
    set->typed = typed;
    for (size_t i = 0; i < count; i++) {
        const char *text = item_take(&rest);
        if (strlen(text) > EXPR_LONGEST)
            return FAIL(err, "a form may have at most %d characters", EXPR_LONGEST);
        memcpy(set->forms[i], text, strlen(text) + 1);
        if (!read_candidate(r, &text, set->forms[i], err)) return false;
    }
    return true;
}

static bool read_candidates(const request *r, identify_options *o, error *err)
{
    const size_t count = o->quantity.name ? item_count(o->quantity.name) : 1;
    if (count > MOST_IN_SET)
        return FAIL(err, "--limit: at most %d limits can be judged together", MOST_IN_SET);
    if (count > 1 && o->candidates.count == 0)
        return FAIL(err,
                    "several limits need a --candidate with a form for each, such as '16/7, 8/3'; "
                    "`chomp relations` searches among limits");
    for (size_t i = 0; i < o->candidates.count; i++) {
        const char **text = &o->candidates.items[i];
        if (!(count > 1 ? read_set(r, *text, count, &o->sets[i], err)
                        : read_candidate(r, text, o->written_out[i], err)))
            return FAIL_IN(err, "--candidate");
    }
    const void *const for_one_limit[] = {&o->uncertainty, &o->with, &o->shown};
    for (size_t i = 0; count > 1 && i < COUNT_OF(for_one_limit); i++)
        request_unused(r, for_one_limit[i], "with several limits");
    return true;
}

static bool prepare(request *r, error *err)
{
    identify_options *o = r->options;
    if (o->bounds.degree == 1) {
        request_unused(r, &o->bounds.radical, "with --max-degree 1");
        request_unused(r, &o->bounds.multiplier, "with --max-degree 1");
        request_unused(r, &o->bounds.coefficient, "with --max-degree 1");
    }
    if (!read_candidates(r, o, err)) return false;
    if (!constant_list_read(&o->reach.constants, &o->with, err)) return FAIL_IN(err, "--with");
    /* A user who sets a bound does not want forms beyond it. */
    o->reach.past_bounds =
        !request_gave(r, &o->bounds.denominator) && !request_gave(r, &o->bounds.radical) &&
        !request_gave(r, &o->bounds.multiplier) && !request_gave(r, &o->bounds.coefficient);
    if (o->quantity.name || o->quantity.of.count > 0) return quantity_prepare(r, &o->quantity, err);
    if (r->operand_count != 1 || r->source.solve.n > 0 || o->range.given)
        return FAIL(err, "identify takes one decimal, or --limit NAME or --of EXPR, and a source");
    r->wants_source = false;
    o->value = request_take_operand(r);
    quantity_keep_to_layers(r, &o->quantity, "on a given value");
    request_unused(r, &o->quantity.cases.scope.threshold, "on a given value");
    request_unused(r, &o->quantity.cases.scope.where, "on a given value");
    request_unused(r, &o->method.drift, "on a given value");
    request_unused(r, &o->method.level, "on a given value; --error gives the uncertainty");
    /* Read here too, so that a batch of recipes finds a bad value before it does any work. */
    measurement target;
    return measurement_read(&target, o->value, o->uncertainty, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"limit", "EXPR", LIMIT_HELP, FIELD(identify_options, quantity.name)},
    QUANTITY_OPTIONS(identify_options, OF_HELP),
    OPTION_DRIFT(identify_options),
    {"error", "E", "the uncertainty (default: half a unit of the last digit, or the limit's own)",
     FIELD(identify_options, uncertainty), .most = 1e4},
    {"candidate", "EXPR",
     "a closed form of your own, or for a list of limits, a list of forms; may be repeated",
     FIELD(identify_options, candidates)},
    {"with", "LIST", "constants to build forms from, such as 'pi,log(2)'; may be repeated",
     FIELD(identify_options, with)},
    {"range", "LO:HI",
     "the window; it is scaled down to show how the estimate changed with n (default: as for "
     "`chomp limits`)",
     FIELD(identify_options, range)},
    {"show", "COUNT", "how many forms to show", FIELD(identify_options, shown), .initial = "10",
     .least = 1, .most = MOST_RANKED},
    {"max-denominator", "Q", "the largest denominator of a fraction",
     FIELD(identify_options, bounds.denominator), .initial = "2000", .least = 1, .most = 10000},
    {"max-radical", "M", "the largest |p|, r and s in a radical (p + q*sqrt(r))/s",
     FIELD(identify_options, bounds.radical), .initial = "50", .least = 1, .most = 200},
    {"max-multiplier", "M", "the largest |q| in such a radical",
     FIELD(identify_options, bounds.multiplier), .initial = "10", .least = 1, .most = 50},
    {"max-coefficient", "M", "the largest coefficient of a polynomial whose roots are tried",
     FIELD(identify_options, bounds.coefficient), .initial = "10", .least = 1, .most = 30},
    {"max-degree", "D",
     "1 for fractions only, 2 to add radicals, 3 to add cubics, 4 to add nested radicals and sums "
     "of two, and so on",
     FIELD(identify_options, bounds.degree), .initial = "8", .least = 1, .most = MOST_DEGREE},
    OPTION_METHOD_LEVEL(identify_options),
    REPORT_OPTIONS,
    {0},
};

const command command_identify = {
    .name = "identify",
    .operands = "VALUE | --limit EXPR SOURCE | --of EXPR SOURCE",
    .summary = "rank closed forms for a value or a limit",
    .description =
        "Looks for closed forms that match a decimal VALUE, or a limit that it estimates from the "
        "data. It searches fractions, radicals and roots of cubics, and ranks them by fit and "
        "simplicity together. For each form it gives the error in units of the uncertainty, and "
        "how many forms as simple would land as close by chance. Test a form of your own with "
        "--candidate. If --limit is a list, each --candidate is a list of as many forms, and gets "
        "one verdict as a set. VALUE may state its uncertainty, as in '1.7320508(3)' or Sage's "
        "'1.7320508?'. If VALUE has about 9 to 100 digits, and you give no --max option but "
        "--max-degree, the search also covers larger fractions, sums of two radicals, nested "
        "radicals and minimal polynomials. `chomp plot candidates` draws the comparison.",
    .example = "chomp identify --limit L3H -n 1000 --drift --candidate 1/4",
    .options = options,
    .options_size = sizeof(identify_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
