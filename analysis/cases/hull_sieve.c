#include "analysis/cases/hull_sieve.h"

#include "common/system/memory.h"
#include "common/vectors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SLOTS = 4096 };

/* Numerators. The slot is that of x modulo SLOTS, and x is NaN while it is empty. */
typedef struct sieve_slot {
    double x, y[HULL_SIDES];
} slot;

static bool open_slots(hull_sieve *s, size_t key_count, error *err)
{
    s->key_count = (uint32_t)key_count;
    s->witnesses = memory_array(key_count * SLOTS * HULL_SIDES, sizeof(uint32_t), err);
    s->slots = s->witnesses ? memory_array(SLOTS, sizeof(slot), err) : NULL;
    if (!s->slots) return false;
    for (size_t at = 0; at < SLOTS; at++)
        s->slots[at].x = NAN;
    return true;
}

static fraction fraction_of(double numerator, double denominator)
{
    return (fraction){numerator / denominator, numerator, denominator};
}

static bool pour_slot(const hull_sieve *s, size_t at, hull *into, error *err)
{
    const slot *from = &s->slots[at];
    if (isnan(from->x)) return true;
    const size_t width = s->key_count;
    hull_point p = {fraction_of(from->x, s->x_denominator)};
    for (hull_side side = 0; side < HULL_SIDES; side++) {
        p.y = fraction_of(from->y[side], s->y_denominator);
        memcpy(p.label, s->witnesses + (at * HULL_SIDES + side) * width, width * sizeof(uint32_t));
        if (!hull_add_to_side(into, side, &p, err)) return false;
    }
    return true;
}

static inline void keep_witness(uint32_t *key, size_t width, const expr_block *cases, size_t i)
{
    for (size_t k = 0; k < width; k++)
        key[k] = cases->columns[k][i];
}

static inline bool fill_slots(hull_sieve *s, size_t width, const expr_block *cases, const double *x,
                              const double *y, size_t first, size_t end, error *err)
{
    slot *slots = s->slots;
    uint32_t *witnesses = s->witnesses;
    for (size_t i = first; i < end; i++) {
        const size_t at = (uint64_t)(int64_t)x[i] % SLOTS;
        slot *to = &slots[at];
        if (__builtin_expect(to->x != x[i], 0)) {
            if (!pour_slot(s, at, &s->rest, err)) return false;
            *to = (slot){x[i], {[HULL_UPPER] = -INFINITY, [HULL_LOWER] = INFINITY}};
        }
        if (y[i] > to->y[HULL_UPPER]) {
            to->y[HULL_UPPER] = y[i];
            keep_witness(witnesses + (at * HULL_SIDES + HULL_UPPER) * width, width, cases, i);
        }
        if (y[i] < to->y[HULL_LOWER]) {
            to->y[HULL_LOWER] = y[i];
            keep_witness(witnesses + (at * HULL_SIDES + HULL_LOWER) * width, width, cases, i);
        }
    }
    return true;
}

/* Four rows get a loop of their own, in which a key is copied without counting. */
static bool add_run(hull_sieve *s, const expr_block *cases, const double *x, const double *y,
                    size_t first, size_t end, error *err)
{
    return s->key_count == 4 ? fill_slots(s, 4, cases, x, y, first, end, err)
                             : fill_slots(s, s->key_count, cases, x, y, first, end, err);
}

WIDEST_VECTORS static bool all_fit(const hull_sieve *s, const double *x_denominators,
                                   const double *y_denominators, size_t count)
{
    int64_t misfits = 0;
    for (size_t i = 0; i < count; i++)
        misfits +=
            (x_denominators[i] != s->x_denominator) | (y_denominators[i] != s->y_denominator);
    return misfits == 0;
}

bool hull_sieve_add(hull_sieve *s, const expr_block *cases, const expr_fractions *x,
                    const expr_fractions *y, error *err)
{
    if (s->slots && all_fit(s, x->denominator, y->denominator, cases->count))
        return add_run(s, cases, x->numerator, y->numerator, 0, cases->count, err);
    for (size_t i = 0; i < cases->count; i++) {
        if (isnan(x->value[i]) || isnan(y->value[i])) continue;
        /* A layer's only case is not worth a table. */
        if (!s->slots && cases->count > 1) {
            s->x_denominator = x->denominator[i];
            s->y_denominator = y->denominator[i];
            if (!open_slots(s, cases->names->key_count, err)) return false;
        }
        if (s->slots && x->denominator[i] == s->x_denominator &&
            y->denominator[i] == s->y_denominator) {
            if (!add_run(s, cases, x->numerator, y->numerator, i, i + 1, err)) return false;
            continue;
        }
        hull_point p = {{x->value[i], x->numerator[i], x->denominator[i]},
                        {y->value[i], y->numerator[i], y->denominator[i]}};
        keep_witness(p.label, cases->names->key_count, cases, i);
        if (!hull_add(&s->rest, &p, err)) return false;
    }
    return true;
}

bool hull_sieve_pour(const hull_sieve *s, hull *into, error *err)
{
    for (size_t at = 0; s->slots && at < SLOTS; at++)
        if (!pour_slot(s, at, into, err)) return false;
    return hull_merge(into, &s->rest, err);
}

void hull_sieve_clear(hull_sieve *s)
{
    free(s->slots);
    free(s->witnesses);
    hull_clear(&s->rest);
    *s = (hull_sieve){0};
}
