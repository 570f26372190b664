/* The count, mean, spread, extremes and quantiles of an expression, by group. */
#include "analysis/command/command.h"
#include "analysis/query/cases.h"
#include "analysis/stats/distribution.h"

typedef struct {
    const char *of, *by;
    case_scope scope;
} stats_options;

enum { MOST_GROUPS = 20000, BINS_IN_A_LAYER = 1 << 17, BINS_IN_ALL = 1 << 21 };

typedef struct {
    double key;
    uint64_t undefined;
    distribution values;
} group;

/* All groups share one budget of bins, and so one coarseness. */
typedef struct {
    map groups;
    size_t bins;
    uint32_t dropped_bits;
} grouping;

typedef struct {
    expr *of, *by, *where;
    grouping all;
} describer;

static group *group_at(const grouping *g, size_t i)
{
    return (group *)g->groups.records + i;
}

static group *group_of(grouping *g, double key, error *err)
{
    if (fabs(key) >= 0x1p53) {
        (void)FAIL(err, "--by reaches %g, and groups can be told apart only below 2^53", key);
        return NULL;
    }
    group *found = map_record(&g->groups, key, sizeof *found, err);
    if (found && g->groups.count > MOST_GROUPS) {
        (void)FAIL(err, "--by makes more than %d groups; coarsen it, as with floor(x/10)",
                   MOST_GROUPS);
        return NULL;
    }
    if (found) found->values.dropped_bits = g->dropped_bits;
    return found;
}

static bool coarsen(grouping *g, uint32_t dropped_bits, error *err)
{
    g->dropped_bits = dropped_bits;
    g->bins = 0;
    for (size_t i = 0; i < g->groups.count; i++) {
        distribution *values = &group_at(g, i)->values;
        if (!distribution_coarsen(values, dropped_bits, err)) return false;
        g->bins += values->bins.count;
    }
    return true;
}

static bool keep_within(grouping *g, size_t budget, error *err)
{
    while (g->bins > budget && g->dropped_bits < MANTISSA_BITS)
        if (!coarsen(g, MAX(g->dropped_bits + 2, MANTISSA_BITS / 2), err)) return false;
    return g->bins <= budget ||
           FAIL(err, "the values and groups are too varied to fit in the memory allowed");
}

/* Two ways to the same fraction can round apart, so a key that is not whole keeps 11 digits. */
static double key_of(double value)
{
    if (value == rint(value) || isnan(value)) return value;
    const double scale = pow(10, 10 - floor(log10(fabs(value))));
    return isfinite(scale) ? rint(value * scale) / scale : value;
}

static bool add_cases(const void *context, void *state, domain over, const expr_block *cases,
                      error *err)
{
    (void)over;
    const describer *d = context;
    grouping *layer = state;
    selection room;
    double values[EXPR_BLOCK], keys[EXPR_BLOCK] = {0};
    cases = cases_select(d->where, cases, &room, err);
    if (!cases || !expr_evaluate(d->of, cases, values, err) ||
        (d->by && !expr_evaluate(d->by, cases, keys, err)))
        return false;
    group *g = NULL;
    for (size_t i = 0; i < cases->count; i++) {
        if ((!g || keys[i] != keys[i - 1]) && !(g = group_of(layer, key_of(keys[i]), err)))
            return false;
        const size_t before = g->values.bins.count;
        g->undefined += isnan(values[i]) != 0;
        if (!isnan(values[i]) && !distribution_add(&g->values, values[i], err)) return false;
        layer->bins += g->values.bins.count - before;
    }
    return keep_within(layer, BINS_IN_A_LAYER, err);
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    grouping *all = &((describer *)context)->all;
    const grouping *layer = state;
    if (layer->dropped_bits > all->dropped_bits && !coarsen(all, layer->dropped_bits, err))
        return false;
    for (size_t i = 0; i < layer->groups.count; i++) {
        const group *part = group_at(layer, i);
        group *total = group_of(all, part->key, err);
        if (!total) return false;
        const size_t before = total->values.bins.count;
        total->undefined += part->undefined;
        if (!distribution_merge(&total->values, &part->values, err)) return false;
        all->bins += total->values.bins.count - before;
    }
    return keep_within(all, BINS_IN_ALL, err);
}

static void release_grouping(void *state)
{
    grouping *g = state;
    for (size_t i = 0; i < g->groups.count; i++)
        distribution_clear(&group_at(g, i)->values);
    map_clear(&g->groups);
}

static const struct {
    const char *name;
    double share;
} quantiles[] = {{"min", 0},    {"q05", 0.05}, {"q25", 0.25}, {"median", 0.5},
                 {"q75", 0.75}, {"q95", 0.95}, {"max", 1}};

static void add_groups(report *out, grouping *all, const stats_options *o, uint32_t n)
{
    report_table *t = report_add_table(
        out, "stats", "%s over %s up to n = %u%s%s%s%s", o->of, domain_name(o->scope.over), n,
        o->scope.where ? ", where " : "", o->scope.where ? o->scope.where : "",
        o->by ? ", by " : "", o->by ? o->by : "");
    if (o->by) COLUMNS(t, GENERAL("group", 6));
    COLUMNS(t, INTEGER("count"), GENERAL("mean", 6), GENERAL("sd", 4));
    for (size_t q = 0; q < COUNT_OF(quantiles); q++)
        COLUMNS(t, GENERAL(quantiles[q].name, 6));
    COLUMNS(t, FLAG("exact"), GENERAL("quantile_error", 1), INTEGER("undefined"));
    map_sort(&all->groups, sizeof(group));
    for (size_t i = 0; i < all->groups.count; i++) {
        group *g = group_at(all, i);
        distribution_finish(&g->values);
        if (o->by) CELLS(t, NUM(g->key));
        CELLS(t, NUM(g->values.count), NUM(distribution_mean(&g->values)),
              NUM(distribution_sd(&g->values)));
        double error_bound = 0;
        for (size_t q = 0; q < COUNT_OF(quantiles); q++)
            CELLS(t, NUM(distribution_quantile(&g->values, quantiles[q].share, &error_bound)));
        CELLS(t, NUM(error_bound == 0), NUM(error_bound), NUM(g->undefined));
    }
    report_note(out,
                "Where the quantiles are not exact, each is within quantile_error of the truth. "
                "Cases in which the expression has no value are counted apart, as undefined.");
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const stats_options *o = r->options;
    const expr_vocabulary names = cases_vocabulary(o->scope.over, data);
    cases_check_threshold(r, &o->scope, o->scope.over == OVER_LAYERS);
    describer d = {.of = expr_parse(o->of, &names, err)};
    const case_consumer to = {&d, sizeof(grouping), add_cases, end_layer, release_grouping};
    const bool ok = d.of &&
                    (!o->by || (d.by = expr_parse(o->by, &names, err)) || FAIL_IN(err, "--by")) &&
                    cases_parse_where(o->scope.where, &names, &d.where, err) &&
                    cases_scan(data, &o->scope, DOMAIN_BIT(o->scope.over), &to, err) &&
                    (d.all.bins > 0 ||
                     FAIL_SHORT(err, "no case up to n = %u is both selected and defined", data->n));
    if (ok) add_groups(out, &d.all, o, cases_last_layer(&o->scope, data));
    release_grouping(&d.all);
    expr_free(d.of);
    expr_free(d.by);
    expr_free(d.where);
    return ok;
}

static bool prepare(request *r, error *err)
{
    stats_options *o = r->options;
    o->of = request_take_operand(r);
    return o->of || FAIL(err, "stats needs an expression, as in: %s", r->command->example);
}

static const option options[] = {
    SOURCE_OPTIONS,
    SCOPE_OPTIONS(stats_options),
    {"by", "EXPR", "make a group for each value of this", FIELD(stats_options, by)},
    REPORT_OPTIONS,
    {0},
};

const command command_stats = {
    .name = "stats",
    .operands = "EXPR SOURCE",
    .summary = "describe any quantity, by group",
    .description = "Gives the count, mean, standard deviation, extremes and quantiles, in bounded "
                   "memory, and says whether the quantiles are exact.",
    .example = "chomp stats 'd/a' --by 'a % 7' --where 'c > 0' -n 200",
    .options = options,
    .options_size = sizeof(stats_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
