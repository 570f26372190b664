/* Each argument is checked as it is added, and a case keeps the weightiest fault that it has met.
 * The world is asked only about the cases that have none. */
#include "analysis/expr/lookup.h"

#include "common/invariant.h"
#include "common/vectors.h"

#include <math.h>
#include <string.h>

enum { NO_FAULT = -1 };

void lookup_begin(lookup *l, const expr_variable *name, const expr_world *world, size_t count)
{
    l->name = name;
    l->world = world;
    l->count = count;
    l->arguments = 0;
    for (size_t i = 0; i < count; i++) {
        l->above[i] = INFINITY;
        l->fault[i] = NO_FAULT;
    }
}

WIDEST_VECTORS void lookup_add(lookup *restrict l, const double *restrict values,
                               const int32_t *restrict reasons)
{
    static const int32_t no_reasons[EXPR_BLOCK];
    INVARIANT(l->arguments < LOOKUP_MOST_ARGUMENTS);
    const bool of_position = l->name->kind == NAME_OF_POSITION;
    /* A position has the poisoned square. A layer that is not there is merely outside the data. */
    const double least = !of_position ? -INFINITY : l->arguments == 0 ? 1 : 0;
    const double least_held = l->arguments == 0 ? 1 : 0;
    const double most_held = l->arguments < l->world->rows ? l->world->n : 0;
    const int32_t if_malformed = of_position ? MISSING_NO_POSITION : MISSING_OTHERWISE;
    uint32_t *restrict lengths = l->lengths[l->arguments++];
    const int32_t *restrict why = reasons ? reasons : no_reasons;
    for (size_t i = 0, count = l->count; i < count; i++) {
        const double x = values[i];
        const bool held = (x >= least_held) & (x <= most_held);
        const bool malformed = (x < least) | (x > l->above[i]) | (x != rint(x));
        const int32_t if_missing = why[i], before = l->fault[i];
        int32_t fault = held ? NO_FAULT : MISSING_BEYOND_DATA;
        fault = malformed ? if_malformed : fault;
        fault = isnan(x) ? if_missing : fault;
        l->fault[i] = MAX(before, fault);
        l->above[i] = x;
        lengths[i] = (uint32_t)(int32_t)(held ? x : 0);
    }
}

static void find_layers(const lookup *l, double *values)
{
    const uint32_t *a = l->lengths[0];
    for (size_t i = 0; i < l->count; i++)
        if (a[i] > 0) values[i] = l->world->of_layer(l->world->context, l->name->index, a[i]);
}

static void find_positions(const lookup *l, double *values)
{
    static const uint32_t empty_row[EXPR_BLOCK];
    const uint32_t *lengths[LOOKUP_MOST_ARGUMENTS];
    for (size_t r = 0; r < l->world->rows; r++)
        lengths[r] = r < l->arguments ? l->lengths[r] : empty_row;
    l->world->of_positions(l->world->context, l->name->index, lengths, l->count, values);
}

WIDEST_VECTORS void lookup_finish(lookup *restrict l, double *restrict values,
                                  int32_t *restrict reasons)
{
    for (size_t i = 0, count = l->count; i < count; i++) {
        l->lengths[0][i] = l->fault[i] == NO_FAULT ? l->lengths[0][i] : 0;
        reasons[i] = MAX(l->fault[i], MISSING_OTHERWISE);
        values[i] = NAN;
    }
    if (l->name->kind == NAME_OF_LAYER)
        find_layers(l, values);
    else
        find_positions(l, values);
}
