/* Closed forms for a given value, or for a limit and its measured interval. */
#include "analysis/command/command.h"
#include "analysis/explore/identify/ranking.h"
#include "analysis/explore/identify/trend.h"
#include "analysis/query/expr/expr.h"

typedef struct {
    const char *value;
    optional_real uncertainty;
    text_list candidates;
    optional_range range;
    uint32_t shown;
    form_bounds bounds;
    quantity_choice quantity;
    estimator method;
} identify_options;

static void add_forms(report *out, const ranking *r, const char *name, measurement target)
{
    report_table *t = report_add_table(out, "forms", "Closed forms for %s%s%.10g +/- %.2g", name,
                                       *name ? " = " : "", target.value, target.uncertainty);
    COLUMNS(t, TEXT("form"), TEXT("kind"), GENERAL("value", 9), GENERAL("error", 2), FIXED("z", 2),
            GENERAL("chance", 2), FLAG("fits"), FLAG("stands_out"), FLAG("given"));
    for (const ranked_form *f = r->forms; f < r->forms + r->count; f++)
        CELLS(t, STR(ranked_text(f)), STR(f->kind), NUM(f->value), NUM(f->value - target.value),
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

static void add_verdict(report *out, const ranking *r, const char *name, measurement target,
                        bool by_digits)
{
    const uint64_t fitting = r->fitting;
    size_t given_fitting = 0;
    for (size_t i = 0; i < r->count; i++)
        given_fitting += r->forms[i].given && r->forms[i].fits;
    const bool match = r->count > 0 && r->forms[0].stands_out;
    report_table *t = report_add_table(out, "target", "The value, and how many forms are near it");
    t->bulky = true;
    COLUMNS(t, TEXT("name"), GENERAL("value", 10), GENERAL("uncertainty", 2), TEXT("match"),
            INTEGER("fitting"), INTEGER("radicals_within_one"));
    CELLS(t, STR(name), NUM(target.value), NUM(target.uncertainty),
          match ? STR(ranked_text(&r->forms[0])) : BLANK, NUM(fitting),
          NUM(r->radicals_within_one));
    if (match)
        report_note(out,
                    "%s stands out: it fits, and a form as simple seldom would by chance. That is "
                    "evidence, not proof.",
                    ranked_text(&r->forms[0]));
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
                "z is the error in units of the uncertainty, and a form fits if %s. chance "
                "is how many forms as simple would land as close by luck. A form stands out if "
                "fewer than %g as simple would fit at all by luck.",
                by_digits ? "rounding or cutting it gives the value's digits"
                          : text_format("|z| <= %g", FITS_WITHIN).text,
                STANDS_OUT_BELOW);
}

static bool measure_value(const identify_options *o, measurement *target, error *err)
{
    double value;
    if (!text_to_real(o->value, &value, err))
        return FAIL_IN(err, "identify takes a decimal, or --limit NAME");
    *target = o->uncertainty.given ? measurement_of(value, o->uncertainty.value)
                                   : measurement_of_digits(value, 2 * text_half_unit(o->value));
    if (fabs(value) > 1e6) return FAIL(err, "the value must be from -1e6 to 1e6");
    return o->uncertainty.given || target->uncertainty <= 0.1 ||
           FAIL(err, "an uncertainty of %g fits too much; give more digits, or --error",
                target->uncertainty);
}

static bool search(const identify_options *o, const limit_study *l, measurement target, report *out,
                   error *err)
{
    const char *name = l ? l->what->name : "";
    form_census census;
    ranking ranked;
    form_census_init(&census, o->bounds, target.value);
    if (!ranking_init(&ranked, &census, target, o->shown, &o->candidates, err)) return false;
    add_forms(out, &ranked, name, target);
    add_rationals(out, target, census.bounds.denominator);
    add_verdict(out, &ranked, name, target, !l && !o->uncertainty.given);
    return !l || trend_report(out, l, &census, &ranked, err);
}

static bool identify_limit(const identify_options *o, const limit_study *l, report *out, error *err)
{
    estimate e;
    if (!study_estimate(l, l->n, &e, err)) return false;
    if (fabs(e.value) > 1e6)
        return FAIL(err, "the limit must be from -1e6 to 1e6, and seems to be %g", e.value);
    report_note(out, "%s is %.7g, with the interval %.7g to %.7g, as limits gives it. %s",
                l->what->name, e.value, e.low, e.high,
                o->uncertainty.given
                    ? "The uncertainty after +/- is the one that --error gave; the trend uses the "
                      "intervals."
                    : "The uncertainty after +/- is the unit of z: a quarter of that width.");
    estimator_note(out, &l->method);
    return search(o, l,
                  o->uncertainty.given ? measurement_of(e.value, o->uncertainty.value)
                                       : measurement_of_estimate(&e),
                  out, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const identify_options *o = r->options;
    measurement target;
    if (o->value) return measure_value(o, &target, err) && search(o, NULL, target, out, err);
    quantity_list one = {0};
    limit_study l = {.method = o->method, .n = data->n, .window = o->range};
    bool ok = (!l.window.given || source_clip(data, &l.window.value, err)) &&
              quantities_collect(&one, r, data, &o->quantity, err);
    l.what = one.items;
    ok = ok && identify_limit(o, &l, out, err);
    quantities_clear(&one);
    return ok;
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
    if (o->quantity.name) {
        request_unused(r, &o->quantity.of, "with --limit");
        request_unused(r, &o->quantity.where, "with --limit; use --of");
        o->quantity.of = o->quantity.where = NULL;
    }
    if (o->quantity.name || o->quantity.of) return true;
    if (r->operand_count != 1 || r->source.solve.n > 0 || o->range.given)
        return FAIL(err, "identify takes one decimal, or --limit NAME or --of EXPR, and a source");
    r->wants_source = false;
    o->value = request_take_operand(r);
    request_unused(r, &o->quantity.threshold, "on a given value");
    request_unused(r, &o->quantity.where, "on a given value");
    request_unused(r, &o->method.drift, "on a given value");
    request_unused(r, &o->method.level, "on a given value; --error gives the uncertainty");
    measurement target;
    return measure_value(o, &target, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"limit", "NAME",
     "a limit (L1H, L2H, L3H, L1L, L2L, L3L) or a slope of the openings (S2, S3, S4, W2, W3, W4)",
     FIELD(identify_options, quantity.name)},
    QUANTITY_OPTIONS(identify_options),
    OPTION_DRIFT(identify_options),
    {"error", "E", "the uncertainty (default: half a unit of the last digit, or the limit's own)",
     FIELD(identify_options, uncertainty), .most = 1e4},
    {"candidate", "EXPR", "a closed form of your own; may be repeated",
     FIELD(identify_options, candidates)},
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
    {"max-degree", "D", "1 for fractions only, 2 to add radicals, 3 to add cubics",
     FIELD(identify_options, bounds.degree), .initial = "3", .least = 1, .most = 3},
    OPTION_METHOD_LEVEL(identify_options),
    REPORT_OPTIONS,
    {0},
};

const command command_identify = {
    .name = "identify",
    .operands = "VALUE | --limit NAME SOURCE | --of EXPR SOURCE",
    .summary = "rank closed forms for a value or a limit",
    .description =
        "Searches fractions, radicals and roots of cubics, and ranks them by fit and simplicity "
        "together. For each it gives the error in units of the uncertainty, and how many forms as "
        "simple would land as close by chance. `chomp plot candidates` draws the comparison.",
    .example = "chomp identify --limit L3H -n 500 --candidate 1/4 --candidate '(32-5*sqrt(23))/32'",
    .options = options,
    .options_size = sizeof(identify_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
