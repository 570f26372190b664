#include "analysis/cases/breakdown.h"

#include "analysis/query/groups.h"
#include "common/mix.h"
#include "common/vectors.h"

#include <stdlib.h>
#include <string.h>

enum { BINS_IN_A_LAYER = 1 << 17, BINS_IN_ALL = 1 << 21 };

/* Of the groups of a layer, so many count their fractions in arrays. */
enum { GROUPS_WITH_ARRAYS = 8 };

/* A lone key is its own hash, which no other shares. That of several is a whole number below 2^52,
 * so that its successors are doubles too. */
static double hash_of(const double *keys, size_t count)
{
    if (count == 1) return keys[0];
    uint64_t hash = 0;
    for (size_t k = 0; k < count; k++) {
        const double key = isnan(keys[k]) ? NAN : keys[k] + 0.0; /* one NaN, and no -0 */
        uint64_t bits;
        memcpy(&bits, &key, sizeof bits);
        hash = mix_bits(hash + bits + k);
    }
    return (double)(hash >> 12);
}

static bool has_keys(const group *g, const double *keys, size_t count)
{
    for (size_t k = 0; k < count; k++)
        if (!group_keys_are_equal(g->keys[k], keys[k])) return false;
    return true;
}

/* Adds the group if need be. Where other keys have the same hash, it takes the next. */
static group *find_group(map *groups, const double *keys, size_t count, error *err)
{
    const size_t before = groups->count;
    const double hash = hash_of(keys, count);
    for (uint32_t step = 0;; step++) {
        group *g = map_record(groups, hash + step, sizeof *g, err);
        if (!g) return NULL;
        for (size_t k = 0; groups->count > before && k < count; k++)
            g->keys[k] = keys[k] + 0.0;
        if (count == 1 || has_keys(g, keys, count)) return g;
    }
}

static group *group_of(grouping *g, const double *keys, size_t count, error *err)
{
    for (size_t k = 0; k < count; k++) {
        if (fabs(keys[k]) >= 0x1p53) {
            (void)FAIL(err, "--by reaches %g, and groups can be told apart only below 2^53",
                       keys[k]);
            return NULL;
        }
    }
    group *found = find_group(&g->groups, keys, count, err);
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

/* The values of --by in a block. */
typedef struct {
    size_t count;
    double values[MOST_GROUP_KEYS][EXPR_BLOCK];
} block_keys;

/* Gives the keys of the case `first`, and returns the end of the cases that share them. */
static size_t run_from(const block_keys *by, size_t first, size_t end, double *keys)
{
    for (size_t k = 0; k < by->count; k++) {
        const double *values = by->values[k] + first;
        end = first + 1 + values_equal_to(values + 1, end - first - 1, *values);
        keys[k] = group_key(*values);
    }
    return end;
}

static bool add_expression(grouping *layer, const expr *e, const expr_block *cases,
                           const block_keys *by, error *err)
{
    VECTOR_ALIGNED expr_fractions of;
    if (!expr_evaluate_fractions(e, cases, &of, NULL, err)) return false;
    const fraction_run all = {cases->count, of.value, of.numerator, of.denominator};
    for (size_t first = 0, end; first < all.count; first = end) {
        double keys[MOST_GROUP_KEYS];
        end = run_from(by, first, all.count, keys);
        group *g = group_of(layer, keys, by->count, err);
        if (!g || !add_run(layer, g, fraction_run_part(all, first, end), err)) return false;
        note_extremes(g, cases, all, first, end);
    }
    return keep_within(layer, BINS_IN_A_LAYER, err);
}

/* The state of a batch is a grouping for each of MOST_DESCRIBED expressions. */
static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const breakdown *t = context;
    grouping *layers = state;
    block_keys by;
    by.count = t->key_count;
    for (size_t k = 0; k < by.count; k++)
        if (!expr_evaluate(t->by[k], cases, by.values[k], err)) return false;
    for (size_t i = 0; i < t->count; i++)
        if (!add_expression(&layers[i], t->of[i], cases, &by, err)) return false;
    return true;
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

static bool merge_layer(grouping *all, grouping *layer, size_t key_count, error *err)
{
    if (!empty_arrays(layer, err)) return false;
    if (layer->dropped_bits > all->dropped_bits && !coarsen(all, layer->dropped_bits, err))
        return false;
    for (size_t i = 0; i < layer->groups.count; i++) {
        const group *part = group_at(layer, i);
        group *total = group_of(all, part->keys, key_count, err);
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

static bool end_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    breakdown *t = context;
    grouping *layers = state;
    for (size_t i = 0; i < t->count; i++)
        if (!merge_layer(&t->all[i], &layers[i], t->key_count, err)) return false;
    return true;
}

static void release_groupings(void *state)
{
    grouping *all = state;
    for (grouping *g = all; g < all + MOST_DESCRIBED; g++) {
        for (size_t i = 0; i < g->groups.count; i++) {
            distribution_clear(&group_at(g, i)->values);
            fraction_counts_clear(&group_at(g, i)->counted);
        }
        map_clear(&g->groups);
    }
}

case_consumer breakdown_consumer(breakdown *t)
{
    return (case_consumer){t, sizeof t->all, add_cases, end_layer, release_groupings};
}

static int by_keys(const void *left, const void *right)
{
    const group *x = left, *y = right;
    int order = 0;
    for (size_t k = 0; order == 0 && k < MOST_GROUP_KEYS; k++)
        order = group_keys_compare(&x->keys[k], &y->keys[k]);
    return order;
}

void breakdown_finish(breakdown *t)
{
    for (grouping *g = t->all; g < t->all + t->count; g++) {
        if (g->groups.count > 0) qsort(g->groups.records, g->groups.count, sizeof(group), by_keys);
        for (size_t i = 0; i < g->groups.count; i++)
            distribution_finish(&group_at(g, i)->values);
    }
}

bool breakdown_is_empty(const breakdown *t)
{
    for (size_t i = 0; i < t->count; i++)
        if (t->all[i].bins > 0) return false;
    return true;
}

void breakdown_clear(breakdown *t)
{
    release_groupings(t->all);
}
