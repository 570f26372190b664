/* The tightest linear inequalities between two expressions, from the hull of their values.
 *
 * Each batch is reduced to its candidates for vertices, on its own thread. Those then join one
 * growing hull, in order, which shows since when each facet has stood. */
#include "analysis/cases/bounds.h"

#include "analysis/cases/hull_sieve.h"

typedef struct {
    const char *of, *against;
    case_scope scope;
} bounds_options;

typedef struct {
    hull_sieve points;
    uint64_t cases, undefined;
} batch_points;

typedef struct {
    hull_subject *subject;
    const char *asker;
    const expr *x, *y;
    hull growing, dated;
} hull_builder;

static bool are_exact(const expr_fractions *f, size_t count)
{
    return fractions_are_exact((fraction_run){count, f->value, f->numerator, f->denominator});
}

static bool refuse_inexact(const hull_builder *b, const char *text, const expr_block *cases,
                           size_t i, error *err)
{
    const case_key key = case_key_of(cases, i);
    return FAIL(err,
                "%s needs exact fractions with parts below 2^50, and at %s '%s' is not known "
                "to be one; scale and round it, as with floor(1000*(%s))",
                b->asker, case_key_text(&key).text, text, text);
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const hull_builder *b = context;
    batch_points *batch = state;
    expr_fractions x, y;
    if (!expr_evaluate_fractions(b->x, cases, &x, NULL, err) ||
        !expr_evaluate_fractions(b->y, cases, &y, NULL, err))
        return false;
    batch->cases += cases->count;
    const bool all_exact = are_exact(&x, cases->count) && are_exact(&y, cases->count);
    for (size_t i = 0; !all_exact && i < cases->count; i++) {
        if (isnan(x.value[i]) || isnan(y.value[i]))
            batch->undefined++;
        else if (y.denominator[i] == 0)
            return refuse_inexact(b, b->subject->of, cases, i, err);
        else if (x.denominator[i] == 0)
            return refuse_inexact(b, b->subject->against, cases, i, err);
    }
    return hull_sieve_add(&batch->points, cases, &x, &y, err);
}

static bool end_batch(void *context, void *state, uint32_t last, error *err)
{
    hull_builder *b = context;
    const batch_points *batch = state;
    b->subject->cases += batch->cases;
    b->subject->undefined += batch->undefined;
    return hull_sieve_pour(&batch->points, &b->growing, err) &&
           hull_date(&b->dated, &b->growing, last, err);
}

static void release_batch(void *state)
{
    hull_sieve_clear(&((batch_points *)state)->points);
}

static bool has_facets(const hull_builder *b, error *err)
{
    const hull_chain *upper = &b->dated.sides[HULL_UPPER];
    if (upper->count == 0) return domain_refuse_empty(query_domain(b->subject->query), "", err);
    const fraction *x = &upper->vertices->x;
    return upper->count > 1 ||
           FAIL_SHORT(err,
                      "--against has only one value, %s, so no line is determined; stats gives "
                      "the extremes",
                      fraction_text(x->numerator, x->denominator).text);
}

bool bounds_hull(query *q, hull_subject *subject, const char *asker, hull *dated, error *err)
{
    hull_builder b = {subject, asker};
    const question_spec spec = {{&b, sizeof(batch_points), add_cases, end_batch, release_batch},
                                {{subject->of, &b.y}, {subject->against, &b.x, "--against"}}};
    const bool ok = query_ask(q, &spec, err) && query_run(q, err) && has_facets(&b, err);
    subject->of_is_condition = ok && expr_type_of(b.y) == EXPR_CONDITION;
    hull_clear(&b.growing);
    *dated = b.dated;
    return ok;
}

bool bounds_find(query *q, const char *of, const char *against, const case_scope *scope,
                 report *out, error *err)
{
    hull_subject subject = {q, scope, of, against};
    hull dated;
    const bool ok = bounds_hull(q, &subject, "bounds", &dated, err) &&
                    facets_report(&dated, &subject, out, err);
    hull_clear(&dated);
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const bounds_options *o = r->options;
    query *q = query_open(r, data, &o->scope, err);
    const bool ok = q && bounds_find(q, o->of, o->against, &o->scope, out, err);
    query_close(q);
    return ok;
}

static bool prepare(request *r, error *err)
{
    bounds_options *o = r->options;
    o->of = request_take_operand(r);
    if (!o->of || !o->against)
        return FAIL(err, "bounds needs an expression and --against, as in: %s",
                    r->command->example);
    return scope_prepare(r, &o->scope, err);
}

static const option options[] = {
    SOURCE_OPTIONS,
    {"against", "EXPR", "the quantity in which the bounds are linear",
     FIELD(bounds_options, against)},
    SCOPE_OPTIONS(bounds_options),
    REPORT_OPTIONS,
    {0},
};

const command command_bounds = {
    .name = "bounds",
    .operands = "EXPR --against EXPR SOURCE",
    .summary = "find the tightest linear inequalities",
    .description =
        "Finds the tightest linear inequalities between two quantities that hold in every case. "
        "These are the edges of the exact convex hull of the points, written so that `chomp check` "
        "can test them on more data. The inequalities that have stood longest as a grows come "
        "first. Those that only mark where the data end come last.",
    .example = "chomp bounds 'a - b' --against c -n 200",
    .options = options,
    .options_size = sizeof(bounds_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
