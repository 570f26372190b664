#include "analysis/query/binning.h"

#include "analysis/expr/shortcuts.h"
#include "analysis/stats/series.h"
#include "common/system/memory.h"

#include <stdlib.h>

_Static_assert((int)EXPR_BLOCK <= (int)MOST_REFINED, "a block is placed at once");

/* The consumer of one selection in one pass. */
typedef struct counter {
    const binning *grid;
    const expr *coordinates[MOST_COORDINATES], *of, *by;
    value_survey *surveys; /* of all the selections, in the pass that finds the ranges */
    binned_cases *all;     /* in the pass that counts */
} counter;

/* Asks one question for each selection. */
static bool ask(query *q, const case_scope *scope, const binning *b, counter *counters,
                case_consumer to, error *err)
{
    const binning_wanted *w = &b->wanted;
    const domain *over = query_open_domain(q, err);
    for (size_t s = 0; over && s < b->count; s++) {
        counter *c = to.context = &counters[s];
        question_spec spec = {to, .over = over->kind,
                              .where = s == 0 ? scope->where : w->versus.items[s - 1],
                              .where_option = s == 0 ? NULL : "--versus"};
        query_term *term = spec.terms;
        for (size_t k = 0; k < w->dimensions; k++)
            *term++ = (query_term){w->coordinates[k].text, &c->coordinates[k], w->option};
        if (c->all) *term++ = (query_term){w->of, &c->of, "--of"};
        if (c->all) *term = (query_term){w->by, &c->by, "--by"};
        if (!query_ask(q, &spec, err)) return false;
    }
    return over != NULL;
}

/* Choosing the bins. */

static bool is_surveyed(const grid_coordinate *x)
{
    return x->edges == EDGES_FROM_DATA || !isfinite(x->within.first) || !isfinite(x->within.last);
}

static bool survey_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const counter *c = context;
    value_survey *surveys = state;
    for (size_t k = 0; k < c->grid->wanted.dimensions; k++) {
        const grid_coordinate *x = &c->grid->wanted.coordinates[k];
        double values[EXPR_BLOCK];
        if (!is_surveyed(x)) continue;
        if (!expr_evaluate_nearest(c->coordinates[k], cases, values, err)) return false;
        survey_add_within(&surveys[k], values, cases->count, x->within);
    }
    return true;
}

static bool end_survey(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    (void)err;
    const counter *c = context;
    for (size_t k = 0; k < MOST_COORDINATES; k++)
        survey_merge(&c->surveys[k], (const value_survey *)state + k);
    return true;
}

static bool survey(const binning *b, source *data, const case_scope *scope, value_survey *surveys,
                   error *err)
{
    counter counters[MOST_SELECTIONS];
    for (size_t s = 0; s < b->count; s++)
        counters[s] = (counter){b, .surveys = surveys};
    const case_consumer to = {NULL, MOST_COORDINATES * sizeof *surveys, survey_cases, end_survey};
    query *q = query_open(NULL, data, scope, err); /* the other pass gives the warnings */
    const bool ok = q && ask(q, scope, b, counters, to, err) && query_run(q, err);
    query_close(q);
    return ok;
}

static bool divide_range(bins *chosen, const grid_coordinate *x, const expr *e, error *err)
{
    value_survey wholes = {0};
    survey_add(&wholes, ceil(x->within.first));
    survey_add(&wholes, floor(x->within.last));
    wholes.twice_spacing = 2;
    const bool holds_wholes = !wholes.is_off_lattice && ceil(x->within.first) <= x->within.last;
    if (x->edges == EDGES_AT_ENDS || expr_type_of(e) == EXPR_NUMBER || !holds_wholes)
        return bins_between(chosen, x->within, x->bins, err);
    bins_choose(chosen, &wholes, x->bins);
    return true;
}

static bool fit_bins(binning *b, size_t k, const value_survey *values, error *err)
{
    const grid_coordinate *x = &b->wanted.coordinates[k];
    const domain *over = query_domain(b->query);
    bins *chosen = &b->chosen[k];
    if (!is_surveyed(x)) return divide_range(chosen, x, b->counters->coordinates[k], err);
    if (values->count == 0) {
        const short_text detail = text_format(", within the range given for %.60s", x->text);
        return domain_refuse_empty(over, real_range_is_bounded(x->within) ? detail.text : "", err);
    }
    if (!value_is_squarable(MAX(fabs(values->least), fabs(values->most)), err)) return false;
    bins_choose(chosen, values, x->bins);
    return true;
}

static bool choose_bins(binning *b, source *data, const case_scope *scope, error *err)
{
    binning_wanted *w = &b->wanted;
    bool needs_survey = false;
    for (size_t k = 0; k < w->dimensions; k++) {
        grid_coordinate *x = &w->coordinates[k];
        const real_range unit = {fmax(x->within.first, 0), fmin(x->within.last, 1)};
        if (x->edges != EDGES_FROM_DATA && is_surveyed(x) && unit.first < unit.last &&
            expr_is_scaled_length(b->counters->coordinates[k]))
            x->within = unit;
        needs_survey = needs_survey || is_surveyed(x);
    }
    value_survey surveys[MOST_COORDINATES] = {0};
    if (needs_survey && !survey(b, data, scope, surveys, err)) return false;
    b->layout = (cell_layout){1, w->of != NULL};
    for (size_t k = 0; k < w->dimensions; k++) {
        if (!fit_bins(b, k, &surveys[k], err)) return false;
        b->layout.cells *= b->chosen[k].count;
    }
    return true;
}

/* Counting. */

/* The state of a batch. Its groups alternate from 0, whatever came before. */
typedef struct {
    binned_cases own;
    uint32_t latest_step;
} batch_counts;

/* The cases of a block, ready to be counted. */
typedef struct {
    int32_t cells[EXPR_BLOCK];
    double values[EXPR_BLOCK]; /* of `of` */
} placed_cases;

/* Bins that were fitted to the data have round edges, and so may reach past the range. */
static void move_outside(const grid_coordinate *x, double *values, size_t count)
{
    if (!is_surveyed(x) || !real_range_is_bounded(x->within)) return;
    for (size_t i = 0; i < count; i++)
        if (values[i] < x->within.first || values[i] > x->within.last) values[i] = INFINITY;
}

static bool place_cases(const counter *c, const expr_block *cases, placed_cases *placed, error *err)
{
    for (size_t i = 0; i < cases->count; i++)
        placed->cells[i] = 0;
    for (size_t k = 0; k < c->grid->wanted.dimensions; k++) {
        if (!expr_evaluate_nearest(c->coordinates[k], cases, placed->values, err)) return false;
        move_outside(&c->grid->wanted.coordinates[k], placed->values, cases->count);
        bins_refine_cells(&c->grid->chosen[k], placed->values, cases->count, placed->cells);
    }
    if (!c->of) return true;
    if (!expr_evaluate(c->of, cases, placed->values, err)) return false;
    for (size_t i = 0; i < cases->count; i++)
        placed->cells[i] = isnan(placed->values[i]) ? CELL_UNDEFINED : placed->cells[i];
    return true;
}

static bool find_keys(const counter *c, batch_counts *batch, const expr_block *cases, double *keys,
                      error *err)
{
    if (!c->grid->wanted.alternates) return groups_of_cases(c->by, cases, keys, err);
    for (size_t i = 0; i < cases->count; i++) {
        batch->own.steps += batch->own.steps == 0 || cases->columns[0][i] != batch->latest_step;
        batch->latest_step = cases->columns[0][i];
        keys[i] = (double)((batch->own.steps - 1) % 2);
    }
    return true;
}

static bool is_one_group(const counter *c, const expr_block *cases)
{
    const uint32_t *axis = cases->columns[0];
    if (c->grid->wanted.alternates) return axis[0] == axis[cases->count - 1];
    return !c->by || expr_is_steady(c->by);
}

/* Cases go in runs of one group, and most blocks are a single run. A run starts at a case that has
 * a cell, so that no other makes a group. Those without one inside a run wait for total_up. */
static bool count_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const counter *c = context;
    batch_counts *batch = state;
    const bool is_one_run = is_one_group(c, cases);
    placed_cases placed;
    double keys[EXPR_BLOCK];
    expr_block room;
    if (!place_cases(c, cases, &placed, err) ||
        !find_keys(c, batch, is_one_run ? cases_part(cases, 0, 1, &room) : cases, keys, err))
        return false;
    for (size_t first = 0, end, group; first < cases->count; first = end) {
        if (placed.cells[first] < 0) {
            batch->own.outside += placed.cells[first] == CELL_OUTSIDE;
            batch->own.undefined += placed.cells[first] == CELL_UNDEFINED;
            end = first + 1;
            continue;
        }
        const double key = keys[is_one_run ? 0 : first];
        end = is_one_run ? cases->count : first + 1;
        while (end < cases->count && group_keys_are_equal(keys[end], key))
            end++;
        if (!few_groups_add(&batch->own.groups, key, end - first, &group, err) ||
            !cell_counts_add(&batch->own.of_group[group], c->grid->layout, placed.cells + first,
                             placed.values + first, end - first, err))
            return false;
    }
    return true;
}

static bool end_batch(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    const counter *c = context;
    const binned_cases *part = &((const batch_counts *)state)->own;
    const bool swaps_groups = c->all->steps % 2 == 1;
    c->all->steps += part->steps;
    c->all->outside += part->outside;
    c->all->undefined += part->undefined;
    for (size_t i = 0, group; i < part->groups.count; i++) {
        const double key = swaps_groups ? 1 - part->groups.keys[i] : part->groups.keys[i];
        if (!few_groups_add(&c->all->groups, key, part->groups.cases[i], &group, err) ||
            !cell_counts_merge(&c->all->of_group[group], &part->of_group[i], c->grid->layout, err))
            return false;
    }
    return true;
}

/* Takes the cases that have no cell out of their groups. */
static void total_up(binned_cases *binned)
{
    for (size_t i = 0; i < binned->groups.count; i++) {
        const uint64_t *counts = binned->of_group[i].counts;
        binned->outside += counts[CELL_OUTSIDE];
        binned->undefined += counts[CELL_UNDEFINED];
        binned->groups.cases[i] -= counts[CELL_OUTSIDE] + counts[CELL_UNDEFINED];
        binned->inside += binned->groups.cases[i];
    }
}

static void binned_cases_clear(binned_cases *binned)
{
    for (size_t i = 0; i < binned->groups.count; i++)
        cell_counts_clear(&binned->of_group[i]);
}

static void release_batch(void *state)
{
    binned_cases_clear(&((batch_counts *)state)->own);
}

static holding counter_holds(const void *context, pass_size size)
{
    (void)size;
    const counter *c = context;
    const double one = cell_counts_bytes(c->grid->layout);
    const double in_all = one * (c->by ? MOST_DRAWN_GROUPS : 1 + c->grid->wanted.alternates);
    return (holding){c->by && !expr_is_steady(c->by) ? in_all : one, in_all};
}

bool binning_run(binning *b, const request *r, source *data, const case_scope *scope,
                 const binning_wanted *wanted, error *err)
{
    *b = (binning){*wanted, .count = 1 + wanted->versus.count};
    b->counters = memory_array(b->count, sizeof *b->counters, err);
    if (!b->counters) return false;
    for (size_t s = 0; s < b->count; s++)
        b->counters[s] = (counter){b, .all = &b->selections[s]};
    const case_consumer to = {NULL,      sizeof(batch_counts), count_cases,
                              end_batch, release_batch,        counter_holds};
    b->query = query_open(r, data, scope, err);
    if (!b->query || !ask(b->query, scope, b, b->counters, to, err)) return false;
    b->by = b->counters->by;
    if (!choose_bins(b, data, scope, err) || !query_run(b->query, err)) return false;
    for (size_t s = 0; s < b->count; s++)
        total_up(&b->selections[s]);
    return true;
}

void binning_clear(binning *b)
{
    query_close(b->query);
    free(b->counters);
    for (size_t s = 0; s < b->count; s++)
        binned_cases_clear(&b->selections[s]);
}

const cell_counts *binned_group(const binned_cases *binned, double key)
{
    for (size_t i = 0; i < binned->groups.count; i++)
        if (group_keys_are_equal(binned->groups.keys[i], key)) return &binned->of_group[i];
    return NULL;
}

real_range binning_cell_ends(const binning *b, size_t cell_number, size_t coordinate)
{
    for (size_t k = coordinate + 1; k < b->wanted.dimensions; k++)
        cell_number /= b->chosen[k].count;
    const double *edge = b->chosen[coordinate].edges + cell_number % b->chosen[coordinate].count;
    return (real_range){edge[0], edge[1]};
}
