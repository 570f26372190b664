/* A batch gathers its cases in runs of a fixed length, and the batches are merged in order. So the
 * rounding depends neither on the threads, nor on how a source cuts a layer into chunks. */
#include "analysis/cases/regression.h"

#include "common/system/memory.h"

#include <stdlib.h>

typedef struct {
    regression_sums sums;
    pending_cases pending; /* of its last stretch */
} regression_batch;

static bool is_checking(const regression_pass *pass)
{
    return pass == &pass->owner->checking;
}

/* The first pass does not know how far the cases reach, and takes them as one stretch. */
static uint32_t place_of(const regression_pass *pass, uint32_t on_axis)
{
    if (!is_checking(pass)) return 0;
    const range reach = pass->owner->fitting.all.reach;
    const uint64_t length = (uint64_t)reach.last - reach.first + 1;
    return (uint32_t)((uint64_t)(on_axis - reach.first) * MOST_STRETCHES / length);
}

/* Makes the stretch at `place` the last, if it is not. */
static bool move_to(regression_sums *s, uint32_t place, error *err)
{
    if (s->count > 0 && place == s->places[s->count - 1]) return true;
    if (!memory_reserve(&s->stretches, &s->capacity, s->count + 1, sizeof *s->stretches, err))
        return false;
    s->places[s->count++] = (uint8_t)place;
    return true;
}

static void flush(const regression_pass *pass, regression_batch *b)
{
    if (b->pending.count == 0) return;
    least_squares_add(&b->sums.stretches[b->sums.count - 1], pass->owner->model.count, &b->pending);
}

/* The batch's next case is at this value of the axis. */
static bool advance(const regression_pass *pass, regression_batch *b, uint32_t on_axis, error *err)
{
    regression_sums *s = &b->sums;
    if (s->count > 0 && on_axis == s->reach.last) return true;
    s->reach = (range){s->count > 0 ? s->reach.first : on_axis, on_axis};
    const uint32_t place = place_of(pass, on_axis);
    if (s->count > 0 && place != s->places[s->count - 1]) flush(pass, b);
    return move_to(s, place, err);
}

static bool is_defined(const double *variables, size_t width)
{
    for (size_t k = 0; k < width; k++)
        if (isnan(variables[k])) return false;
    return true;
}

static bool keep_case(const regression_pass *pass, regression_batch *b, const double *variables,
                      error *err)
{
    for (size_t k = 0; k <= pass->owner->model.count; k++) {
        if (!value_is_squarable(variables[k], err)) return false;
        b->pending.values[k][b->pending.count] = variables[k];
    }
    if (++b->pending.count == MOST_PENDING_CASES) flush(pass, b);
    return true;
}

static bool beats(double size, const largest_residual *record)
{
    return record->witness.count == 0 || size > record->size;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const regression_pass *pass = context;
    const regression_model *m = &pass->owner->model;
    regression_batch *b = state;
    double values[EXPR_BLOCK][MOST_VARIABLES];
    if (!regressors_evaluate(pass->variables, m->count + 1, cases, values, err)) return false;
    for (size_t i = 0; i < cases->count; i++) {
        if (!is_defined(values[i], m->count + 1)) {
            b->sums.undefined++;
            continue;
        }
        if (!advance(pass, b, cases->columns[0][i], err) || !keep_case(pass, b, values[i], err))
            return false;
        if (!is_checking(pass)) continue;
        const double size = fabs(linear_fit_residual(&m->fit, values[i]));
        if (beats(size, &b->sums.largest))
            b->sums.largest = (largest_residual){size, case_key_of(cases, i)};
    }
    return true;
}

static bool end_batch(void *context, void *state, uint32_t last, error *err)
{
    (void)last;
    regression_pass *pass = context;
    flush(pass, state);
    regression_sums *all = &pass->all;
    const regression_sums *own = &((regression_batch *)state)->sums;
    all->undefined += own->undefined;
    if (own->count == 0) return true;
    all->reach = all->count > 0 ? range_union(all->reach, own->reach) : own->reach;
    if (beats(own->largest.size, &all->largest)) all->largest = own->largest;
    for (size_t i = 0; i < own->count; i++) {
        if (!move_to(all, own->places[i], err)) return false;
        least_squares_merge(&all->stretches[all->count - 1], &own->stretches[i]);
    }
    return true;
}

static void release_batch(void *state)
{
    free(((regression_batch *)state)->sums.stretches);
}

static bool solve(void *context, error *err)
{
    const regression_pass *pass = context;
    regression_model *m = &pass->owner->model;
    if (pass->all.count == 0) return domain_refuse_empty(m->asked->over, "", err);
    return least_squares_solve(pass->all.stretches, m->regressors, &m->fit, err);
}

static const question *ask_pass(regression *g, regression_pass *pass, query *q,
                                const char *response, error *err)
{
    pass->owner = g;
    question_spec spec = {{pass, sizeof(regression_batch), add_cases, end_batch, release_batch,
                           .finish = is_checking(pass) ? NULL : solve},
                          {{response, &pass->variables[g->model.count]}}};
    regressors_add_terms(&g->model, pass->variables, &spec);
    return query_ask(q, &spec, err);
}

bool regression_ask(regression *g, query *q, const char *response, error *err)
{
    g->model.asked = ask_pass(g, &g->fitting, q, response, err);
    return g->model.asked && ask_pass(g, &g->checking, q, response, err);
}

void regression_clear(regression *g)
{
    free(g->fitting.all.stretches);
    free(g->checking.all.stretches);
}

estimate regression_coefficient(const regression *g, size_t term, double level)
{
    const regression_sums *all = &g->checking.all;
    return slow_coefficient(&g->model.fit, (stretch_list){all->stretches, all->count}, term, level);
}
