/* The count, mean, spread, extremes and quantiles of an expression, by group. */
#include "analysis/command/command.h"
#include "analysis/query/groups.h"
#include "analysis/query/query.h"
#include "analysis/stats/distribution.h"
#include "analysis/stats/fraction_counts.h"

typedef struct {
    const char *of, *by;
    case_scope scope;
} stats_options;

enum { MOST_GROUPS = 20000, BINS_IN_A_LAYER = 1 << 17, BINS_IN_ALL = 1 << 21 };

/* Of the groups of a layer, so many count their fractions in arrays. */
enum { GROUPS_WITH_ARRAYS = 8 };

/* The first case that has the value. */
typedef struct {
    fraction value;
    case_key witness; /* has no values until there is a case */
} extreme;

typedef struct {
    double key;
    uint64_t undefined;
    distribution values;
    fraction_counts counted; /* which join the values when the layer ends */
    extreme least, most;
} group;

/* All groups share one budget of bins, and so one coarseness. */
typedef struct {
    map groups;
    size_t bins;
    uint32_t dropped_bits;
} grouping;

typedef struct {
    const expr *of, *by;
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

/* `side` is -1 for a minimum and 1 for a maximum. */
static bool beats(const fraction *value, const extreme *record, int side)
{
    return record->witness.count == 0 || fraction_compare(value, &record->value) == side;
}

static void note_extremes(group *g, const expr_block *cases, fraction_run all, size_t first,
                          size_t end)
{
    for (size_t i = first; i < end; i++) {
        if (g->least.witness.count)
            i += values_strictly_between(all.value + i, end - i, g->least.value.value,
                                         g->most.value.value);
        if (i == end || isnan(all.value[i])) continue;
        extreme seen = {fraction_at(all, i), case_key_of(cases, i)};
        if (beats(&seen.value, &g->least, -1)) g->least = seen;
        if (beats(&seen.value, &g->most, 1)) g->most = seen;
    }
}

static bool add_value(grouping *layer, group *g, double value, uint64_t times, error *err)
{
    const size_t before = g->values.bins.count;
    if (isnan(value))
        g->undefined += times;
    else if (!distribution_add(&g->values, value, times, err))
        return false;
    layer->bins += g->values.bins.count - before;
    return true;
}

static bool add_run(grouping *layer, group *g, fraction_run run, error *err)
{
    const bool has_array = g - group_at(layer, 0) < GROUPS_WITH_ARRAYS;
    for (size_t i = 0; i < run.count; i++) {
        if (has_array) i += fraction_counts_add(&g->counted, fraction_run_part(run, i, run.count));
        if (i < run.count && !add_value(layer, g, run.value[i], 1, err)) return false;
    }
    return true;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const describer *d = context;
    grouping *layer = state;
    expr_fractions of;
    double keys[EXPR_BLOCK];
    if (!expr_evaluate_fractions(d->of, cases, &of, NULL, err) ||
        (d->by && !expr_evaluate(d->by, cases, keys, err)))
        return false;
    const fraction_run all = {cases->count, of.value, of.numerator, of.denominator};
    for (size_t first = 0, end; first < all.count; first = end) {
        end = d->by ? first + 1 +
                          values_equal_to(keys + first + 1, all.count - first - 1, keys[first])
                    : all.count;
        group *g = group_of(layer, d->by ? group_key(keys[first]) : 0, err);
        if (!g || !add_run(layer, g, fraction_run_part(all, first, end), err)) return false;
        note_extremes(g, cases, all, first, end);
    }
    return keep_within(layer, BINS_IN_A_LAYER, err);
}

static bool empty_arrays(grouping *layer, error *err)
{
    for (size_t at = 0; at < MIN(layer->groups.count, GROUPS_WITH_ARRAYS); at++) {
        group *g = group_at(layer, at);
        const fraction_counts *c = &g->counted;
        for (size_t i = 0; i < c->size; i++)
            if (c->counts[i] &&
                !add_value(layer, g, fraction_counts_at(c, i).value, c->counts[i], err))
                return false;
    }
    return keep_within(layer, BINS_IN_A_LAYER, err);
}

static void merge_extreme(extreme *total, const extreme *part, int side)
{
    if (part->witness.count && beats(&part->value, total, side)) *total = *part;
}

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    grouping *all = &((describer *)context)->all, *layer = state;
    if (!empty_arrays(layer, err)) return false;
    if (layer->dropped_bits > all->dropped_bits && !coarsen(all, layer->dropped_bits, err))
        return false;
    for (size_t i = 0; i < layer->groups.count; i++) {
        const group *part = group_at(layer, i);
        group *total = group_of(all, part->key, err);
        if (!total) return false;
        const size_t before = total->values.bins.count;
        total->undefined += part->undefined;
        merge_extreme(&total->least, &part->least, -1);
        merge_extreme(&total->most, &part->most, 1);
        if (!distribution_merge(&total->values, &part->values, err)) return false;
        all->bins += total->values.bins.count - before;
    }
    return keep_within(all, BINS_IN_ALL, err);
}

static void release_grouping(void *state)
{
    grouping *g = state;
    for (size_t i = 0; i < g->groups.count; i++) {
        distribution_clear(&group_at(g, i)->values);
        fraction_counts_clear(&group_at(g, i)->counted);
    }
    map_clear(&g->groups);
}

static const struct {
    const char *name;
    double share;
} quantiles[] = {{"min", 0},    {"q05", 0.05}, {"q25", 0.25}, {"median", 0.5},
                 {"q75", 0.75}, {"q95", 0.95}, {"max", 1}};

static void add_extreme(report_table *t, const extreme *e)
{
    const bool is_exact = e->witness.count && e->value.denominator > 0;
    CELLS(t, is_exact ? STR(fraction_text(e->value.numerator, e->value.denominator).text) : BLANK,
          e->witness.count ? STR(case_key_text(&e->witness).text) : BLANK);
}

static void add_groups(report *out, describer *d, const stats_options *o, const query *q)
{
    const domain *over = query_domain(q);
    grouping *all = &d->all;
    const bool by_condition = d->by && expr_type_of(d->by) == EXPR_CONDITION;
    report_table *t =
        report_add_table(out, "stats", "%s over %s %s%s%s%s", o->of, over->kind->name,
                         query_describe(q).text, o->by ? ", by " : "", o->by ? o->by : "",
                         by_condition ? " (1 where it holds, and 0 where not)" : "");
    if (o->by) COLUMNS(t, GENERAL("group", 6));
    COLUMNS(t, INTEGER("count"), GENERAL("mean", 6), GENERAL("sd", 4));
    for (size_t k = 0; k < COUNT_OF(quantiles); k++)
        COLUMNS(t, GENERAL(quantiles[k].name, 6));
    COLUMNS(t, FLAG("exact"), GENERAL("quantile_error", 1), INTEGER("undefined"), TEXT("min_exact"),
            TEXT("min_at"), TEXT("max_exact"), TEXT("max_at"));
    map_sort(&all->groups, sizeof(group));
    for (size_t i = 0; i < all->groups.count; i++) {
        group *g = group_at(all, i);
        distribution_finish(&g->values);
        if (o->by) CELLS(t, NUM(g->key));
        CELLS(t, NUM(g->values.count), NUM(distribution_mean(&g->values)),
              NUM(distribution_sd(&g->values)));
        double error_bound = 0;
        for (size_t k = 0; k < COUNT_OF(quantiles); k++)
            CELLS(t, NUM(distribution_quantile(&g->values, quantiles[k].share, &error_bound)));
        CELLS(t, NUM(error_bound == 0), NUM(error_bound), NUM(g->undefined));
        add_extreme(t, &g->least);
        add_extreme(t, &g->most);
    }
    report_note(out,
                "Where the quantiles are not exact, each is within quantile_error of the truth. "
                "Cases in which the expression has no value are counted apart, as undefined.");
    if (over->caveat) report_note(out, "%s", over->caveat);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const stats_options *o = r->options;
    describer d = {0};
    const question_spec spec = {{&d, sizeof(grouping), add_cases, end_layer, release_grouping},
                                {{o->of, &d.of}, {o->by, &d.by, "--by"}}};
    query *q = query_of(r, data, &o->scope, &spec, err);
    const bool ok =
        q && query_run(q, err) && (d.all.bins > 0 || domain_refuse_empty(query_domain(q), "", err));
    if (ok) add_groups(out, &d, o, q);
    release_grouping(&d.all);
    query_close(q);
    return ok;
}

static bool prepare(request *r, error *err)
{
    stats_options *o = r->options;
    o->of = request_take_operand(r);
    if (!o->of) return FAIL(err, "stats needs an expression, as in: %s", r->command->example);
    return scope_prepare(r, &o->scope, err);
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
                   "memory, and says whether the quantiles are exact. Each extreme comes with the "
                   "first case that has it, and as a fraction if it is one.",
    .example = "chomp stats 'd/a' --by 'a % 7' --where 'c > 0' -n 200",
    .options = options,
    .options_size = sizeof(stats_options),
    .needs = NEEDS_LAYERS,
    .prepare = prepare,
    .analyse = analyse,
};
