/* A linear formula for one expression in terms of others: by least squares, or by minimax. */
#include "analysis/stats/formula.h" /* first, as it must come before gmp.h */

#include "analysis/cases/bounds.h"
#include "analysis/cases/regress.h"
#include "analysis/cases/regression.h"
#include "analysis/expr/exact.h"
#include "analysis/query/points.h"
#include "analysis/stats/minimax.h"
#include "common/report/quote.h"

/* One use of the command, or of its figure. */
typedef struct {
    const regress_options *options;
    query *query;
    const frame_options *frame; /* NULL unless it is drawn */
    point_cloud *cloud;
} regress_job;

static bool ask_for_points(regress_job *job, const regression_model *fitted, error *err)
{
    if (!job->frame) return true;
    const regress_options *o = job->options;
    /* --yrange acts on one panel only, so it must not take cases from the other. */
    const points_wanted wanted = {fitted ? "fitted value" : o->regressors.texts[0], o->of,
                                  .across = job->frame->x.limits, .up = {-INFINITY, INFINITY},
                                  .fitted = fitted};
    job->cloud = points_ask(job->query, &o->scope, wanted, err);
    return job->cloud != NULL;
}

static report_table *add_main_table(report *out, const regress_job *job, const char *method)
{
    return report_add_table(out, "regress", "%s of %s against %s over %s %s", method,
                            job->options->of, job->options->against,
                            query_domain(job->query)->kind->name, query_describe(job->query).text);
}

static void add_line(report *out, double slope, double intercept, const char *title)
{
    report_table *t = report_add_table(out, "line", "The line that is drawn");
    COLUMNS(t, GENERAL("slope", 10), GENERAL("intercept", 10), TEXT("title"));
    CELLS(t, NUM(slope), NUM(intercept), STR(title));
}

/* Returns how many of them have an interval. */
static size_t add_coefficients(report *out, const regress_job *job, const regression *g)
{
    const regress_options *o = job->options;
    report_table *t = add_main_table(out, job, "Least squares fit");
    COLUMNS(t, TEXT("term"), GENERAL("estimate", 10), DETAIL(GENERAL("standard_error", 2)),
            GENERAL("low", 6), GENERAL("high", 6), DETAIL(INTEGER("freedom")),
            DETAIL(TEXT("interval")));
    size_t intervals = 0;
    for (size_t term = 0; term <= o->regressors.count; term++) {
        const estimate e = regression_coefficient(g, term, o->level);
        CELLS(t, STR(term == 0 ? "intercept" : o->regressors.names[term - 1]), ESTIMATE_CELLS(e),
              e.freedom ? NUM(e.freedom) : BLANK, STR(e.freedom ? "slow waves" : "none"));
        intervals += e.freedom > 0;
    }
    return intervals;
}

static void note_intervals(report *out, const regress_job *job, const regression *g,
                           size_t intervals)
{
    const domain_axis *axis = query_domain(job->query)->kind->axis;
    const size_t stretches = g->checking.all.count;
    if (intervals > 0)
        report_note(out,
                    "The %g%% intervals are not the textbook ones: they allow for slow waves in "
                    "the residuals, along the %s. They do not allow for a formula of the wrong "
                    "shape, nor for residuals that wander without bound, as those of a running "
                    "total can. `chomp plot regress` shows the residuals.",
                    100 * job->options->level, axis->steps);
    if (stretches < SLOW_NOISE_LEAST_POINTS)
        report_caution(
            out,
            "There are no intervals. To measure slow waves, the cases must be spread over "
            "%d stretches of the %s, and these lie in %zu.",
            SLOW_NOISE_LEAST_POINTS, axis->steps, stretches);
    else if (intervals <= g->model.count)
        report_caution(out, "A term has no interval if the fit leaves no residual by which to "
                            "measure its error.");
}

static void sum_up(report *out, const regress_options *o, const linear_fit *fit)
{
    const report_table *t = report_find(out, "regress");
    formula f = {0};
    formula_append(&f, "%s", QUOTE(t, 0, "estimate"));
    for (size_t term = 0; term < o->regressors.count; term++) {
        const short_text slope = quote_cell(t, term + 1, "estimate");
        const char *name = o->regressors.names[term];
        const bool is_negative = *slope.text == '-', is_bare = text_is_one_term(name);
        formula_append(&f, " %c %s*%s%s%s", is_negative ? '-' : '+', slope.text + is_negative,
                       is_bare ? "" : "(", name, is_bare ? "" : ")");
    }
    report_summary(out, "%s is about %s.", o->of, formula_text(&f));
    if (isfinite(fit->r_squared))
        report_summary(out, "That accounts for %.6g%% of its variance.",
                       floor(1e4 * fit->r_squared) / 100);
    formula_clear(&f);
}

static void add_least_squares(report *out, const regress_job *job, const regression *g)
{
    const linear_fit *fit = &g->model.fit;
    const largest_residual *largest = &g->checking.all.largest;
    if (!job->frame) note_intervals(out, job, g, add_coefficients(out, job, g));
    report_table *t = report_add_table(out, "fit", "How well it fits");
    COLUMNS(t, INTEGER("cases"), FIXED("r_squared", 10), GENERAL("max_residual", 6),
            TEXT("max_residual_at"), UNLESS_EMPTY(INTEGER("undefined")));
    CELLS(t, NUM(fit->cases.count), NUM(fit->r_squared), NUM(largest->size),
          STR(case_key_text(&largest->witness).text), NUM(g->fitting.all.undefined));
    if (!job->frame) {
        sum_up(out, job->options, fit);
        return;
    }
    const bool is_simple = g->model.count == 1;
    add_line(out, is_simple ? fit->slopes[0] : 1, is_simple ? fit->intercept : 0, "least squares");
}

static bool fit_least_squares(regress_job *job, report *out, error *err)
{
    const named_list *regressors = &job->options->regressors;
    regression g = {{regressors->texts, regressors->count}};
    const bool ok = regression_ask(&g, job->query, job->options->of, err) &&
                    ask_for_points(job, regressors->count > 1 ? &g.model : NULL, err) &&
                    query_run(job->query, err);
    if (ok) add_least_squares(out, job, &g);
    regression_clear(&g);
    return ok;
}

static double nearest_double(const mpq_t value)
{
    return ball_of_rational(value).mid;
}

static void add_fraction(report_table *t, const mpq_t value)
{
    formula f = {0};
    formula_append(&f, "%Qd", value);
    CELLS(t, STR(formula_text(&f)));
    formula_clear(&f);
}

static void note_minimax(report *out, const hull_subject *s, const minimax_line *line)
{
    formula f = {0};
    formula_append(&f, "In each of these cases %s is within %Qd of ", s->of, line->error);
    formula_append_line(&f, line->slope, s->against, line->intercept);
    formula_append(&f, ", and no line has a smaller error. The fractions are exact.");
    if (!mpq_equal(line->slope, line->steepest))
        formula_append(&f, " Other lines have the same error, with slopes up to %Qd.",
                       line->steepest);
    report_finding(out, "%s", formula_text(&f));
    formula_clear(&f);
}

static void add_minimax(report *out, const regress_job *job, const hull_subject *s, const hull *h)
{
    minimax_line line;
    minimax_init(&line, h);
    const double slope = nearest_double(line.slope), intercept = nearest_double(line.intercept);
    report_table *t = add_main_table(out, job, "Minimax line");
    COLUMNS(t, TEXT("slope"), TEXT("intercept"), TEXT("error"));
    add_fraction(t, line.slope);
    add_fraction(t, line.intercept);
    add_fraction(t, line.error);
    t = report_add_table(out, "fit", "The same line in decimals");
    COLUMNS(t, INTEGER("cases"), GENERAL("slope", 10), GENERAL("intercept", 10),
            GENERAL("max_residual", 6), INTEGER("undefined"));
    CELLS(t, NUM(s->cases - s->undefined), NUM(slope), NUM(intercept),
          NUM(nearest_double(line.error)), NUM(s->undefined));
    note_minimax(out, s, &line);
    if (job->frame) add_line(out, slope, intercept, "minimax line");
    minimax_clear(&line);
}

static bool fit_minimax(regress_job *job, report *out, error *err)
{
    const regress_options *o = job->options;
    hull_subject subject = {job->query, &o->scope, o->of, o->regressors.texts[0]};
    hull h = {0};
    const bool ok =
        ask_for_points(job, NULL, err) && bounds_hull(job->query, &subject, "--minimax", &h, err);
    if (ok) add_minimax(out, job, &subject, &h);
    hull_clear(&h);
    return ok;
}

static bool run(const request *r, source *data, const frame_options *frame, report *out, error *err)
{
    const regress_options *o = r->options;
    regress_job job = {o, query_open(r, data, &o->scope, err), frame};
    const bool ok =
        job.query &&
        (o->minimax ? fit_minimax(&job, out, err) : fit_least_squares(&job, out, err)) &&
        (!frame || points_report(job.cloud, out, err));
    const char *caveat = ok ? query_domain(job.query)->caveat : NULL;
    if (caveat) report_caution(out, "%s", caveat);
    points_free(job.cloud);
    query_close(job.query);
    return ok;
}

bool regress_with_points(const request *r, source *data, report *out, error *err)
{
    return run(r, data, &r->output.frame, out, err);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const regress_options *o = r->options;
    if (o->minimax) request_unused(r, &o->level, "with --minimax, whose line has no interval");
    return run(r, data, NULL, out, err);
}

#define EXAMPLE "chomp regress d --against 'a, b, c' -n 200"

bool regress_prepare(request *r, error *err)
{
    regress_options *o = r->options;
    if (!o->of) o->of = request_take_operand(r);
    if (!o->of || !o->against)
        return FAIL(err, "regress needs an expression and --against, as in: " EXAMPLE);
    if (!named_list_read(&o->regressors, o->against, MOST_REGRESSORS, err))
        return FAIL_IN(err, "--against");
    if (o->minimax && o->regressors.count > 1)
        return FAIL(err, "--minimax fits a line, so --against takes one expression, and not %zu",
                    o->regressors.count);
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    SOURCE_OPTIONS, REGRESS_OPTIONS, OPTION_LEVEL(regress_options), REPORT_OPTIONS, {0},
};

const command command_regress = {
    .name = "regress",
    .operands = "EXPR --against EXPR,... SOURCE",
    .summary = "fit a linear formula to any quantity",
    .description = "Fits EXPR by a constant plus a multiple of each quantity in --against, by "
                   "least squares over the cases. Neighbouring cases are not independent, so the "
                   "intervals of the coefficients allow for slow waves in the residuals. --minimax "
                   "instead gives the line whose greatest error is least, in exact fractions.",
    .example = EXAMPLE,
    .options = options,
    .options_size = sizeof(regress_options),
    .needs = NEEDS_LAYERS,
    .prepare = regress_prepare,
    .analyse = analyse,
};
