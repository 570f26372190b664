#include "analysis/query/running.h"

#include "analysis/expr/running_sum.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>

/* What the cases so far have left for the next. */
typedef struct {
    uint32_t count;
    uint32_t latest;   /* the ordinal of the last of them; or 0, a place that no case reads */
    stored_value kept; /* the latest term for prev, and the extreme for cummin and cummax */
    running_sum sum;
    double long_bytes; /* that the values in the table take besides their places */
} history;

typedef struct {
    expr_aggregate *aggregate;
    history *past; /* which all the batches share, since they come one at a time */
    size_t places; /* in the table, which is allocated when the first case comes */
    double *bytes_held, bytes_available;
} runner;

static bool hold(const runner *r, double bytes, error *err)
{
    *r->bytes_held += bytes;
    return *r->bytes_held <= r->bytes_available ||
           memory_suffices(*r->bytes_held, r->bytes_available,
                           "running functions keep a value for each case, and need at least", err);
}

/* Takes `from`, and leaves it missing. */
static void move(stored_value *to, stored_value *from)
{
    stored_clear(to);
    *to = *from;
    *from = stored_missing(MISSING_OTHERWISE);
}

/* Where rough values are too close to order, the extreme is within the wider radius of the more
 * extreme midpoint. */
static void keep_extreme(stored_value *extreme, stored_value *term, int sign)
{
    const ball x = extreme->value, y = term->value;
    const bool is_rough = stored_is_rough(extreme) || stored_is_rough(term);
    if (isnan(x.mid) || sign * stored_compare(term, extreme) > 0) move(extreme, term);
    if (!is_rough || !(fabs(x.mid - y.mid) <= x.radius + y.radius)) return;
    stored_make_rough(extreme);
    extreme->value.radius = fmax(x.radius, y.radius);
}

/* For the functions of all the terms so far, which pass over a missing one. */
static bool accumulate(const runner *r, stored_value *term, stored_value *result, error *err)
{
    const aggregate_kind kind = r->aggregate->facts->kind;
    if (isnan(term->value.mid)) {
        move(result, term);
        return true;
    }
    if (kind == AGGREGATE_CUMSUM) return running_sum_add(&r->past->sum, term, result, err);
    keep_extreme(&r->past->kept, term, kind == AGGREGATE_CUMMAX ? 1 : -1);
    return stored_copy(result, &r->past->kept, err);
}

/* May take `term`. */
static bool add_case(const runner *r, uint32_t ordinal, stored_value *term, error *err)
{
    INVARIANT(ordinal > r->past->latest && ordinal < r->places);
    const aggregate_kind kind = r->aggregate->facts->kind;
    stored_value *result =
        &r->aggregate->values[kind == AGGREGATE_NEXT ? r->past->latest : ordinal];
    r->past->latest = ordinal;
    r->past->count++;
    switch (kind) {
    case AGGREGATE_INDEX: *result = stored_fraction(r->past->count, 1); break;
    case AGGREGATE_NEXT: move(result, term); break;
    case AGGREGATE_PREV:
        move(result, &r->past->kept);
        move(&r->past->kept, term);
        break;
    default:
        if (!accumulate(r, term, result, err)) return false;
    }
    if (r->past->long_bytes > RUNNING_MOST_LONG_BYTES && !stored_is_exact(result))
        stored_make_rough(result);
    r->past->long_bytes += stored_extra_bytes(result);
    return hold(r, stored_extra_bytes(result), err);
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    (void)state;
    const runner *r = context;
    expr_aggregate *a = r->aggregate;
    if (!a->values && !aggregate_reserve(a, r->places, err)) return false;
    const uint32_t *ordinals = cases->columns[cases->names->ordinal.index];
    stored_value terms[EXPR_BLOCK];
    bool ok = expr_evaluate_stored(a->of, cases, terms, err);
    for (size_t i = 0; i < cases->count; i++) {
        ok = ok && add_case(r, ordinals[i], &terms[i], err);
        stored_clear(&terms[i]);
    }
    return ok;
}

static void free_runner(void *context)
{
    runner *r = context;
    if (r->past) {
        stored_clear(&r->past->kept);
        running_sum_clear(&r->past->sum);
    }
    free(r->past);
    free(r);
}

bool running_init(case_consumer *to, expr_aggregate *a, const domain *over, range part,
                  double *bytes_held, error *err)
{
    INVARIANT(over->kind->scan != NULL);
    runner *r = memory_array(1, sizeof *r, err);
    if (!r) return false;
    *to = (case_consumer){.context = r, .add = add_cases, .discard = free_runner};
    *r = (runner){a, memory_array(1, sizeof(history), err), .bytes_available = memory_available(1)};
    r->bytes_held = bytes_held;
    if (!r->past) return false;
    r->past->kept = stored_missing(MISSING_OTHERWISE);
    running_sum_init(&r->past->sum);
    const double places = 1 + (over->kind->is_sequence ? part.last : over->names.ordinal.bound);
    if (!hold(r, places * sizeof(stored_value), err)) return false;
    r->places = (size_t)places;
    return true;
}
