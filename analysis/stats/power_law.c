/* For each alpha on a grid the best line is fitted, which gives the *profile* of the squared
 * error. Brent's method refines the least. The interval for L is then a profile interval: it
 * holds every L that some alpha fits with a squared error close to the least, where an F test
 * against the slow noise says what is close. */
#include "analysis/stats/power_law.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_min.h>
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

typedef struct {
    const series *points;
    series linear; /* the same y, against (x / first x)^-alpha */
    double level;
    line_fit line;
    error *err;
    bool failed;
} profile_fit;

double power_law_at(const power_law *law, double x)
{
    return law->limit + law->scale * pow(x, -law->alpha);
}

/* GSL's minimiser cannot be told of a failure, so that is kept in `failed`. */
static double error_at(double alpha, void *context)
{
    profile_fit *p = context;
    for (size_t i = 0; i < p->points->count; i++)
        p->linear.x[i] = pow(p->points->x[i] / p->points->x[0], -alpha);
    p->failed = p->failed || !slow_line(&p->linear, p->level, &p->line, p->err);
    return p->line.squared_error;
}

/* Leaves the limit's variance for a unit of noise in `leverage`. */
static power_law law_at(profile_fit *p, double alpha, double *leverage)
{
    const double squared_error = error_at(alpha, p);
    *leverage = p->line.intercept_leverage;
    return (power_law){.alpha = alpha,
                       .limit = p->line.intercept.value,
                       .scale = p->line.slope.value * pow(p->points->x[0], alpha),
                       .squared_error = squared_error};
}

/* Brent's method, between a grid point's neighbours. */
static double refine(profile_fit *p, const power_law *near)
{
    gsl_min_fminimizer *minimiser = gsl_min_fminimizer_alloc(gsl_min_fminimizer_brent);
    gsl_function function = {error_at, p};
    if (!minimiser) return near->alpha;
    double alpha = near->alpha;
    int status = gsl_min_fminimizer_set(minimiser, &function, alpha, near[-1].alpha, near[1].alpha);
    for (int i = 0; i < 25 && status == GSL_SUCCESS; i++) {
        status = gsl_min_fminimizer_iterate(minimiser);
        alpha = gsl_min_fminimizer_x_minimum(minimiser);
    }
    gsl_min_fminimizer_free(minimiser);
    return alpha;
}

/* A pair (L, alpha) is accepted if its squared error is within `allowance` of the least. */
static void set_interval(power_law *law, double leverage, double least_error, double allowance)
{
    const double spare = allowance - (law->squared_error - least_error);
    const double margin = spare >= 0 ? sqrt(spare * leverage) : NAN;
    law->low = law->limit - margin;
    law->high = law->limit + margin;
}

static void fit_profile(profile_fit *p, double least_alpha, double most_alpha, power_law_fit *fit)
{
    double leverage[POWER_LAW_PROFILE], best_leverage;
    const size_t last = POWER_LAW_PROFILE - 1;
    size_t best = 0;
    for (size_t i = 0; i <= last; i++) {
        const double alpha = least_alpha * pow(most_alpha / least_alpha, (double)i / (double)last);
        fit->profile[i] = law_at(p, i == last ? most_alpha : alpha, &leverage[i]);
        if (fit->profile[i].squared_error < fit->profile[best].squared_error) best = i;
    }
    if (p->failed) return;
    fit->bound = best == 0 ? BOUND_LOWER : best == last ? BOUND_UPPER : BOUND_NONE;
    if (least_alpha == most_alpha) fit->bound = BOUND_FIXED;
    const power_law *near = &fit->profile[best];
    fit->best = law_at(p, fit->bound == BOUND_NONE ? refine(p, near) : near->alpha, &best_leverage);

    /* The last line fitted was the best one, so the noise is measured on its residuals. */
    const double noise = p->line.long_run_variance, freedom = p->line.slope.freedom;
    const double allowance = noise * gsl_cdf_fdist_Qinv(1 - p->level, 1, freedom);
    const double least_error = fit->best.squared_error;
    set_interval(&fit->best, best_leverage, least_error, allowance);
    for (size_t i = 0; i <= last; i++) {
        set_interval(&fit->profile[i], leverage[i], least_error, allowance);
        fit->best.low = fmin(fit->best.low, fit->profile[i].low);
        fit->best.high = fmax(fit->best.high, fit->profile[i].high);
    }
    fit->identified = fit->bound == BOUND_FIXED || isnan(fit->profile[0].low);
    const double fitted = fit->bound == BOUND_FIXED ? 1 : 2; /* besides L */
    fit->beats_constant = fit->constant_error - least_error >
                          fitted * noise * gsl_cdf_fdist_Qinv(1 - p->level, fitted, freedom);
}

bool power_law_fit_to(const series *points, double least_alpha, double most_alpha, double level,
                      power_law_fit *fit, error *err)
{
    INVARIANT(0 < least_alpha && least_alpha <= most_alpha);
    if (!slow_noise_has_enough(points, err) || !series_is_right_of_zero(points, err)) return false;
    for (size_t i = 0; i < points->count; i++)
        if (!value_is_squarable(points->y[i], err)) return false;
    profile_fit p = {.points = points, .linear = *points, .level = level, .err = err};
    p.linear.x = memory_array(points->count, sizeof(double), err);
    if (!p.linear.x) return false;
    fit->constant = gsl_stats_mean(points->y, 1, points->count);
    fit->constant_error = gsl_stats_tss(points->y, 1, points->count);
    fit_profile(&p, least_alpha, most_alpha, fit);
    free(p.linear.x);
    return !p.failed;
}
