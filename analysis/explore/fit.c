/* The paper's convergence fit, L + C * a^-alpha, for each family and ratio. Beside it are the
 * profile over alpha, an interval for L, the constant model, and a score on later layers. */
#include "analysis/query/points.h"
#include "analysis/source/family.h"
#include "analysis/stats/power_law.h"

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

static void score_later(const fitting *job, const char *name, const series *all,
                        const power_law_fit *fit)
{
    const range window = families_last_window(job->n);
    estimate observed;
    error too_few;
    if (window.first <= job->layers.last ||
        !window_mean(all, window, job->level, &observed, &too_few))
        return;
    const series later = series_between(all, window.first, window.last);
    double predicted = 0;
    for (size_t i = 0; i < later.count; i++)
        predicted += power_law_at(&fit->best, later.x[i]) / (double)later.count;
    CELLS(job->later, STR(name), NUM(window.first), NUM(predicted), NUM(fit->constant),
          NUM(observed.value), NUM(observed.low), NUM(observed.high),
          NUM(estimate_covers(&observed, predicted)),
          NUM(estimate_covers(&observed, fit->constant)));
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
    score_later(job, name, all, &fit);
    job->on_bound += fit.bound != BOUND_NONE;
    job->unidentified += !fit.identified;
    return true;
}

static bool fit_family(fitting *job, source *data, const families *f, family which,
                       const parameters *given, error *err)
{
    bool ok = true;
    for (uint32_t row = 1; ok && row < (given->of ? 2 : f->rows); row++) {
        series all = {0};
        const parameters query = {.over = OVER_LAYERS,
                                  .against = "a",
                                  .of = given->of,
                                  .where = which == FAMILY_HIGH ? "high" : "low",
                                  .threshold = f->threshold};
        ok = (given->of ? points_collect(data, &query, &all, NULL, err)
                        : family_series(f, which, row, &all, err)) &&
             fit_series(job, given->of ? family_name(which) : limit_name(which, row).text, &all,
                        err);
        series_clear(&all);
    }
    return ok;
}

bool analyse_fit(source *data, const parameters *given, report *out, error *err)
{
    families f;
    fitting job = {.layers = parameters_range(given, (range){data->n / 6, data->n}),
                   .alpha = given->alpha.last > 0 ? given->alpha : (real_range){0.05, 3},
                   .n = data->n,
                   .level = parameters_level(given)};
    if (!source_clip(data, &job.layers, err) || !families_init(&f, data, given, err)) return false;
    add_tables(&job, out);
    for (family which = 0; which < FAMILIES; which++)
        if ((given->family == 0 || given->family == which + 1) &&
            !fit_family(&job, data, &f, which, given, err))
            return false;
    if (given->of) report_note(out, "The quantity fitted is %s.", given->of);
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
