/* The paper's convergence fit, L + C * a^-alpha, for each family and ratio. Beside it are the
 * profile over alpha, an interval for L, the constant model, and a score on later layers. */
#include "analysis/command/command.h"
#include "analysis/query/points.h"
#include "analysis/source/family.h"
#include "analysis/stats/power_law.h"

typedef struct {
    optional_range range;
    optional_whole family;
    real_range alpha;
    const char *of;
    optional_real threshold;
    double level;
} fit_options;

typedef struct {
    report_table *fits, *constant, *later, *profile, *points;
    range layers;
    real_range alpha;
    uint32_t n;
    double level;
    size_t on_bound, unidentified;
} fitting;

static void add_tables(fitting *job, report *out)
{
    job->fits = report_add_table(
        out, "fits",
        "The power law on %u:%u, with limit L, coefficient C and exponent alpha in %g:%g",
        job->layers.first, job->layers.last, job->alpha.first, job->alpha.last);
    COLUMNS(job->fits, TEXT("limit"), FIXED("L", 6), GENERAL("C", 4), GENERAL("alpha", 3),
            TEXT("bound"), FIXED("low", 4), FIXED("high", 4), FLAG("identified"));
    job->constant = report_add_table(out, "constant", "The power law against a constant");
    COLUMNS(job->constant, TEXT("limit"), FIXED("constant", 6), GENERAL("constant_error", 5),
            GENERAL("power_error", 5), FLAG("power_is_better"));
    job->later = report_add_table(out, "later",
                                  "Both models on the last sixth of the layers, "
                                  "which they were not fitted to");
    COLUMNS(job->later, TEXT("limit"), INTEGER("first_a"), FIXED("power", 6), FIXED("constant", 6),
            FIXED("observed", 6), FIXED("low", 6), FIXED("high", 6), FLAG("power_holds"),
            FLAG("constant_holds"));
    job->profile = report_add_table(out, "profile", "The best fit for each alpha");
    COLUMNS(job->profile, TEXT("limit"), GENERAL("alpha", 3), FIXED("L", 6), FIXED("low", 6),
            FIXED("high", 6), GENERAL("power_error", 7));
    job->points = report_add_table(out, "points", "The layers and the fitted curves");
    COLUMNS(job->points, TEXT("limit"), INTEGER("a"), GENERAL("value", 6), GENERAL("fitted", 6));
    job->profile->bulky = job->points->bulky = true;
}

static bool score_later(const fitting *job, const char *name, const series *all,
                        const power_law_fit *fit, error *err)
{
    const range window = families_last_window(job->n);
    estimate observed;
    if (window.first <= job->layers.last) return true;
    if (!window_mean(all, window, job->level, &observed, err)) return lacks_data(err);
    const series later = series_between(all, window.first, window.last);
    double predicted = 0;
    for (size_t i = 0; i < later.count; i++)
        predicted += power_law_at(&fit->best, later.x[i]) / (double)later.count;
    CELLS(job->later, STR(name), NUM(window.first), NUM(predicted), NUM(fit->constant),
          NUM(observed.value), NUM(observed.low), NUM(observed.high),
          NUM(estimate_covers(&observed, predicted)),
          NUM(estimate_covers(&observed, fit->constant)));
    return true;
}

static bool fit_series(fitting *job, const char *name, const series *all, error *err)
{
    static const char *const bounds[] = {"none", "lower", "upper"};
    const series used = series_between(all, job->layers.first, job->layers.last);
    power_law_fit fit;
    if (!power_law_fit_to(&used, job->alpha.first, job->alpha.last, job->level, &fit, err))
        return FAIL_IN(err, "%s on %u:%u", name, job->layers.first, job->layers.last);
    const power_law *best = &fit.best;
    CELLS(job->fits, STR(name), NUM(best->limit), NUM(best->scale), NUM(best->alpha),
          STR(bounds[fit.bound]), NUM(best->low), NUM(best->high), NUM(fit.identified));
    CELLS(job->constant, STR(name), NUM(fit.constant), NUM(fit.constant_error),
          NUM(best->squared_error), NUM(fit.beats_constant));
    for (const power_law *law = fit.profile; law < fit.profile + POWER_LAW_PROFILE; law++)
        CELLS(job->profile, STR(name), NUM(law->alpha), NUM(law->limit), NUM(law->low),
              NUM(law->high), NUM(law->squared_error));
    for (size_t i = 0; i < used.count; i++)
        CELLS(job->points, STR(name), NUM(used.x[i]), NUM(used.y[i]),
              NUM(power_law_at(best, used.x[i])));
    job->on_bound += fit.bound != BOUND_NONE;
    job->unidentified += !fit.identified;
    return score_later(job, name, all, &fit, err);
}

static bool fit_family(fitting *job, source *data, const families *f, family which,
                       const fit_options *o, error *err)
{
    bool ok = true;
    for (uint32_t row = 1; ok && row < (o->of ? 2 : f->rows); row++) {
        series all = {0};
        const case_scope scope = {.over = OVER_layers,
                                  .where = which == FAMILY_HIGH ? "high" : "low",
                                  .threshold = o->threshold};
        ok = (o->of ? points_collect(NULL, data, &scope, "a", o->of, &all, NULL, err)
                    : family_series(f, which, row, &all, err)) &&
             fit_series(job, o->of ? family_name(which) : limit_name(which, row).text, &all, err);
        series_clear(&all);
    }
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const fit_options *o = r->options;
    families f;
    fitting job = {.layers = VALUE_OR(o->range, ((range){data->n / 6, data->n})),
                   .alpha = o->alpha,
                   .n = data->n,
                   .level = o->level};
    if (!source_clip(data, &job.layers, err) || !families_init(&f, data, o->threshold, err))
        return false;
    add_tables(&job, out);
    for (family which = 0; which < FAMILIES; which++)
        if ((!o->family.given || o->family.value == which) &&
            !fit_family(&job, data, &f, which, o, err))
            return false;
    if (o->of) {
        report_table *t = report_add_table(out, "quantity", "What is fitted");
        COLUMNS(t, TEXT("of"));
        CELLS(t, STR(o->of));
    }
    report_note(out,
                "The errors are sums of squares. The %g%% interval for L takes in every alpha "
                "within the bounds that the data accept, and assumes the model.",
                100 * job.level);
    if (job.on_bound)
        report_note(out, "Where alpha is on a bound, the bound chose it and the data did not.");
    if (job.unidentified)
        report_note(out, "Where L is not identified, the data accept the least alpha, and a lower "
                         "bound would widen the interval without end.");
    return true;
}

static const option options[] = {
    SOURCE_OPTIONS,
    OPTION_RANGE(fit_options, "the layers to fit (default: all but the first sixth)"),
    {"family", NULL, "only this family", FIELD(fit_options, family), .choices = "high|low"},
    {"alpha", "LO:HI", "the bounds on the exponent", FIELD(fit_options, alpha), .initial = "0.05:3",
     .least = 0.001, .most = 20},
    {"of", "EXPR", "fit this expression over layers, such as count/a^2", FIELD(fit_options, of)},
    OPTION_THRESHOLD(fit_options),
    OPTION_LEVEL(fit_options),
    REPORT_OPTIONS,
    {0},
};

const command command_fit = {
    .name = "fit",
    .operands = "SOURCE",
    .summary = "the power law L + C*a^-alpha for each limit",
    .description =
        "Fits each family's median ratios by least squares. It gives an interval for L and the "
        "profile over alpha, compares the fit with a constant, and says when alpha is on a bound "
        "or L is not identified. Layers beyond --range are used to score it.",
    .example = "chomp fit -n 500 --family high --alpha 0.05:3",
    .options = options,
    .options_size = sizeof(fit_options),
    .needs = NEEDS_LAYERS,
    .rows = {3, MAX_ROWS},
    .analyse = analyse,
};
