/* The paper's convergence fit, L + C * a^-alpha, for each family and ratio. Beside it are the
 * profile over alpha, an interval for L, the constant model, and a score on later points.
 *
 * Three parameters can fit almost any slow curve, so a close fit proves little. Each of the other
 * tables tests it in one way. The profile shows how far L moves with an alpha that fits about as
 * well. The constant shows whether there is a trend to fit at all. The later points show whether
 * the law predicts what it has not seen. */
#include "analysis/limits/cautions.h"
#include "analysis/stats/power_law.h"
#include "common/report/quote.h"

typedef struct {
    optional_window range;
    real_range alpha;
    quantity_choice quantity;
    double level;
} fit_options;

/* The tables, which get rows from each quantity in turn, and what all the fits share. */
typedef struct {
    report_table *fits, *constant, *later, *profile, *points, *intervals;
    const series_axis *axis;
    real_range window, alpha;
    double level;
    size_t on_bound, unidentified;
    divergences failed;
} fitting;

static void add_tables(fitting *job, const char *against, report *out)
{
    job->fits = report_add_table(
        out, "fits",
        "The power law%s on %s, with limit L, coefficient C and exponent alpha in %g:%g", against,
        window_text(job->window).text, job->alpha.first, job->alpha.last);
    COLUMNS(job->fits, TEXT("limit"), FIXED("L", 6), GENERAL("C", 4), GENERAL("alpha", 3),
            TEXT("bound"), FIXED("low", 4), FIXED("high", 4), FLAG("identified"),
            CONVERGENCE_COLUMN);
    job->constant = report_add_table(out, "constant", "The power law against a constant");
    COLUMNS(job->constant, TEXT("limit"), FIXED("constant", 6), GENERAL("constant_error", 5),
            GENERAL("power_error", 5), FLAG("power_is_better"));
    job->later = report_add_table(
        out, "later", "Both models on the last sixth of the %s, which they were not fitted to",
        job->axis->points);
    COLUMNS(job->later, TEXT("limit"), AXIS_COLUMN(job->axis, "first_"), FIXED("power", 6),
            FIXED("constant", 6), FIXED("observed", 6), FIXED("low", 6), FIXED("high", 6),
            FLAG("power_holds"), FLAG("constant_holds"));
    job->profile = report_add_table(out, "profile", "The best fit for each alpha");
    COLUMNS(job->profile, TEXT("limit"), GENERAL("alpha", 3), FIXED("L", 6), FIXED("low", 6),
            FIXED("high", 6), GENERAL("power_error", 7));
    job->points =
        report_add_table(out, "points", "The %s and the fitted curves", job->axis->points);
    COLUMNS(job->points, TEXT("limit"),
            axis_column_among(job->axis, job->axis->name, "limit value fitted"),
            GENERAL("value", 6), GENERAL("fitted", 6));
    job->intervals = report_add_table(
        out, "intervals",
        "For comparison, the intervals that limits gives, without and with --drift");
    COLUMNS(job->intervals, TEXT("limit"), FIXED("window_low", 4), FIXED("window_high", 4),
            FIXED("drift_low", 4), FIXED("drift_high", 4));
    job->later->role = TABLE_EVIDENCE;
    job->constant->role = job->intervals->role = TABLE_DETAIL;
    job->profile->role = job->points->role = TABLE_BULK;
}

/* A model can fit well and still predict badly. So if the fit stops short of the last window,
 * both models are held to the mean that is observed there. */
static bool score_later(const fitting *job, const char *name, const series *all,
                        const power_law_fit *fit, error *err)
{
    const real_range window = estimator_window(&(estimator){job->level}, job->axis);
    estimate observed;
    if (window.first <= job->window.last) return true;
    if (!window_mean(all, window, job->level, &observed, err)) return lacks_data(err);
    const series later = series_within(all, window);
    double predicted = 0;
    for (size_t i = 0; i < later.count; i++)
        predicted += power_law_at(&fit->best, later.x[i]) / (double)later.count;
    CELLS(job->later, STR(name), NUM(window.first), NUM(predicted), NUM(fit->constant),
          ESTIMATED(observed, value), ESTIMATED(observed, low), ESTIMATED(observed, high),
          NUM(estimate_covers(&observed, predicted)),
          NUM(estimate_covers(&observed, fit->constant)));
    return true;
}

/* The curve still describes the points, but its L is not known to be a limit. */
static void withhold_intervals(power_law_fit *fit)
{
    fit->identified = false;
    fit->best.low = fit->best.high = NAN;
    for (power_law *law = fit->profile; law < fit->profile + POWER_LAW_PROFILE; law++)
        law->low = law->high = NAN;
}

/* Fits the points in the window. The later points score the fit. */
static bool fit_quantity(fitting *job, const quantity *q, error *err)
{
    const char *name = q->name;
    static const char *const bounds[] = {"none", "lower", "upper", "fixed"};
    const series used = series_within(&q->points, job->window);
    power_law_fit fit;
    if (!power_law_fit_to(&used, job->alpha.first, job->alpha.last, job->level, &fit, err))
        return FAIL_IN(err, "%s on %s", name, window_text(job->window).text);
    convergence verdict;
    if (!quantity_convergence(q, job->window.last, &verdict, err)) return false;
    if (verdict.is_rejected) withhold_intervals(&fit);
    divergences_add(&job->failed, q, verdict);
    const power_law *best = &fit.best;
    CELLS(job->fits, STR(name), WITHIN(best->limit, best->low, best->high), NUM(best->scale),
          NUM(best->alpha), STR(bounds[fit.bound]), ESTIMATED(*best, low), ESTIMATED(*best, high),
          NUM(fit.identified), CONVERGENCE_CELL(verdict));
    CELLS(job->constant, STR(name), NUM(fit.constant), NUM(fit.constant_error),
          NUM(best->squared_error), NUM(fit.beats_constant));
    for (const power_law *law = fit.profile; law < fit.profile + POWER_LAW_PROFILE; law++)
        CELLS(job->profile, STR(name), NUM(law->alpha), NUM(law->limit), NUM(law->low),
              NUM(law->high), NUM(law->squared_error));
    for (size_t i = 0; i < used.count; i++)
        CELLS(job->points, STR(name), NUM(used.x[i]), NUM(used.y[i]),
              NUM(power_law_at(best, used.x[i])));
    job->on_bound += fit.bound == BOUND_LOWER || fit.bound == BOUND_UPPER;
    job->unidentified += !fit.identified && !verdict.is_rejected;
    return score_later(job, name, &q->points, &fit, err);
}

/* An interval for which there are too few points is left blank. */
static bool add_intervals(const fitting *job, const quantity *q, error *err)
{
    CELLS(job->intervals, STR(q->name));
    for (int drift = 0; drift <= 1; drift++) {
        const estimator method = {job->level, drift};
        estimate e = {.low = NAN, .high = NAN};
        convergence verdict;
        if (!quantity_estimate(q, &method, quantity_window(q, &method, job->axis->end), &e,
                               &verdict, err) &&
            !lacks_data(err))
            return false;
        CELLS(job->intervals, ESTIMATED(e, low), ESTIMATED(e, high));
    }
    return true;
}

/* The warnings appear only if some fit has earned them. */
static void add_notes(report *out, const fitting *job)
{
    divergences_report(&job->failed, out);
    const quoted_list limits = quote_intervals(job->fits, 0, 1, "limit");
    if (limits.count > 0)
        report_summary(out, "If the approach is a power law, the limit is from %s (%g%%).",
                       limits.text, 100 * job->level);
    const quoted_list better = quote_rows_where(job->constant, "limit", "power_is_better", "yes");
    report_summary(out, "The power law fits %sbetter than a constant%s%s.",
                   better.count ? "" : "no ", better.count ? " for " : "", better.text);
    report_note(out,
                "The errors are sums of squares. The %g%% interval for L assumes the model, and "
                "%s. The one to quote for the limit is that of limits --drift.",
                100 * job->level,
                job->alpha.first == job->alpha.last
                    ? "the exponent that you fixed"
                    : "takes in every alpha within the bounds that the data accept");
    if (job->on_bound)
        report_caution(out, "Where alpha is on a bound, the bound chose it and the data did not.");
    if (job->unidentified)
        report_caution(out,
                       "Where L is not identified, the data accept the least alpha, and a lower "
                       "bound would widen the interval without end.");
}

static bool add_fits(report *out, const quantity_list *all, real_range window, const fit_options *o,
                     error *err)
{
    fitting job = {.axis = &all->axis, .window = window, .alpha = o->alpha, .level = o->level};
    add_tables(&job, sequences_against(&all->from).text, out);
    for (const quantity *q = all->items; q < all->items + all->count; q++)
        if (!fit_quantity(&job, q, err) || !add_intervals(&job, q, err)) return false;
    if (o->quantity.of.count > 0) {
        report_table *t = report_add_table(out, "quantity", "What is fitted");
        t->role = TABLE_DETAIL;
        COLUMNS(t, TEXT("of"), TEXT("against"));
        CELLS(t, STR(quantity_own(&o->quantity)), STR(all->axis.name));
    }
    sequences_note(&all->from, out);
    add_notes(out, &job);
    return true;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const fit_options *o = r->options;
    real_range given = o->range.value;
    quantity_list all = {0};
    bool ok = quantities_collect(&all, r, data, &o->quantity, &given, o->range.given, err);
    if (ok) {
        const real_range usual = axis_without_first_part(&all.axis, 6);
        ok = add_fits(out, &all, o->range.given ? given : usual, o, err);
    }
    quantities_clear(&all);
    return ok;
}

static bool prepare(request *r, error *err)
{
    quantity_choice *choice = &((fit_options *)r->options)->quantity;
    /* One curve through both families would fit neither, so --of is split between them. */
    choice->of_each_family = true;
    return quantity_prepare(r, choice, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"range", "LO:HI", "the part of the axis to fit (default: all but the first sixth)",
     FIELD(fit_options, range)},
    {"family", NULL, "only this family", FIELD(fit_options, quantity.family),
     .choices = "high|low"},
    {"alpha", "LO:HI", "the bounds on the exponent", FIELD(fit_options, alpha), .initial = "0.05:3",
     .least = 0.001, .most = 20},
    QUANTITY_OPTIONS(fit_options, OF_HELP),
    OPTION_LEVEL(fit_options),
    REPORT_OPTIONS,
    {0},
};

const command command_fit = {
    .name = "fit",
    .operands = "SOURCE",
    .summary = "fit the power law L + C*a^-alpha to the approach to a limit",
    .description =
        "Fits the power law L + C*a^-alpha to each family's median ratios, by least squares, to "
        "estimate the limit L. With --of it fits a quantity of your own, in each family unless you "
        "give --where. It gives an interval for L, and the best L for each alpha, and compares the "
        "fit with a constant. It says when alpha is on one of its bounds, and when the data do not "
        "determine L. Layers beyond --range are held out. With --of E --against X, it fits L + "
        "C*X^-alpha to any records.",
    .example = "chomp fit -n 500 --family high --alpha 0.05:3",
    .options = options,
    .options_size = sizeof(fit_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
