#include "analysis/query/histogram.h"

#include "analysis/query/groups.h"
#include "analysis/stats/bins.h"
#include "analysis/stats/series.h"
#include "common/system/memory.h"

#include <stdlib.h>

/* Of a layer, or of all. The first pass fills the survey, and the second the rest. */
typedef struct {
    value_survey survey;
    uint64_t undefined, beyond;
    few_groups groups;
    uint64_t *counts; /* by group and then bin */
} tallied;

typedef struct {
    histogram_wanted wanted;
    const expr *of, *by;
    bins chosen; /* none, during the first pass */
    tallied all;
} counter;

static bool make_counts(const counter *c, tallied *t, error *err)
{
    const size_t groups = c->by ? MOST_DRAWN_GROUPS : 1;
    if (!t->counts) t->counts = memory_array(groups * c->chosen.count, sizeof *t->counts, err);
    return t->counts != NULL;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const counter *c = context;
    tallied *layer = state;
    expr_fractions of; /* whose values are rounded once, as the edges are */
    double keys[EXPR_BLOCK];
    if (!expr_evaluate_fractions(c->of, cases, &of, NULL, err) ||
        !groups_of_cases(c->by, cases, keys, err) || !make_counts(c, layer, err))
        return false;
    for (size_t i = 0; i < cases->count; i++) {
        const double value = of.value[i];
        size_t group;
        if (!real_range_holds(c->wanted.within, value))
            *(isnan(value) ? &layer->undefined : &layer->beyond) += 1;
        else if (!few_groups_add(&layer->groups, keys[i], 1, &group, err))
            return false;
        else if (c->chosen.count == 0)
            survey_add(&layer->survey, value);
        else
            layer->counts[group * c->chosen.count + bins_find(&c->chosen, value)]++;
    }
    return true;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    counter *c = context;
    const tallied *layer = state;
    const size_t width = c->chosen.count;
    survey_merge(&c->all.survey, &layer->survey);
    c->all.undefined += layer->undefined;
    c->all.beyond += layer->beyond;
    for (size_t i = 0, group; i < layer->groups.count; i++) {
        if (!few_groups_add(&c->all.groups, layer->groups.keys[i], layer->groups.cases[i], &group,
                            err) ||
            !make_counts(c, &c->all, err))
            return false;
        for (size_t bin = 0; bin < width; bin++)
            c->all.counts[group * width + bin] += layer->counts[i * width + bin];
    }
    return true;
}

static void release_tallied(void *state)
{
    free(((tallied *)state)->counts);
}

/* The query holds the expressions, so the caller closes it, even after a failure. */
static bool run_pass(counter *c, const request *r, source *data, const case_scope *scope, query **q,
                     error *err)
{
    release_tallied(&c->all);
    c->all = (tallied){0};
    const question_spec spec = {{c, sizeof(tallied), add_cases, end_layer, release_tallied},
                                {{c->wanted.of, &c->of, "--of"}, {c->wanted.by, &c->by, "--by"}}};
    query_close(*q);
    *q = query_of(r, data, scope, &spec, err);
    return *q && query_run(*q, err);
}

static bool choose_bins(counter *c, const domain *over, error *err)
{
    const value_survey *values = &c->all.survey;
    if (values->count == 0)
        return domain_refuse_empty(over, c->all.beyond ? ", within --xrange" : "", err);
    if (!value_is_squarable(MAX(fabs(values->least), fabs(values->most)), err)) return false;
    bins_choose(&c->chosen, values, c->wanted.bins);
    return true;
}

static void add_tables(const counter *c, const domain *over, const char *where, report *out)
{
    const tallied *all = &c->all;
    report_table *t =
        report_add_table(out, "bins", "The cases with %s from low up to high", c->wanted.of);
    if (c->by) COLUMNS(t, GENERAL("group", 6));
    COLUMNS(t, GENERAL("low", 6), GENERAL("high", 6), INTEGER("count"));
    if (c->wanted.has_shares) COLUMNS(t, GENERAL("share", 6));
    uint64_t cases = 0;
    for (size_t group = 0; group < all->groups.count; group++) {
        cases += all->groups.cases[group];
        for (size_t bin = 0; bin < c->chosen.count; bin++) {
            const uint64_t count = all->counts[group * c->chosen.count + bin];
            if (c->by) CELLS(t, NUM(all->groups.keys[group]));
            CELLS(t, NUM(c->chosen.edges[bin]), NUM(c->chosen.edges[bin + 1]), NUM(count));
            if (c->wanted.has_shares)
                CELLS(t, NUM((double)count / (double)all->groups.cases[group]));
        }
    }
    t = report_add_table(out, "axes", "What is counted");
    COLUMNS(t, TEXT("x"), TEXT("over"), TEXT("where"), INTEGER("cases"), INTEGER("undefined"),
            INTEGER("beyond"));
    CELLS(t, STR(c->wanted.of), STR(over->kind->name), STR(where), NUM(cases), NUM(all->undefined),
          NUM(all->beyond));
    if (c->by) few_groups_report(&all->groups, c->by, c->wanted.by, out);
}

bool histogram_count(const request *r, source *data, const case_scope *scope,
                     histogram_wanted wanted, report *out, error *err)
{
    counter c = {wanted};
    query *q = NULL;
    /* The first pass gives the warnings. */
    const bool ok = run_pass(&c, r, data, scope, &q, err) &&
                    choose_bins(&c, query_domain(q), err) &&
                    run_pass(&c, NULL, data, scope, &q, err);
    if (ok) add_tables(&c, query_domain(q), scope->where, out);
    query_close(q);
    release_tallied(&c.all);
    return ok;
}
