/* The one reader of a name's value in a case, so that all the evaluators see the same number. */
#ifndef ANALYSIS_EXPR_VARIABLE_H
#define ANALYSIS_EXPR_VARIABLE_H

#include "analysis/expr/expr.h"
#include "common/invariant.h"

#include <math.h>

/* A denominator for all the values of a name. Only a field has none, as each value has its own.
 * A name of a layer may be a half, as a median is. */
static inline double variable_denominator(const expr_variable *v)
{
    INVARIANT(v->kind != NAME_FIELD);
    return v->kind == NAME_COLUMN ? 1 : 2;
}

/* A column, a field, or a name of the case's own layer. */
static inline expr_number variable_read(const expr_variable *v, const expr_block *cases, size_t i)
{
    INVARIANT(v->kind != NAME_OF_POSITION);
    if (v->kind == NAME_FIELD) return cases->records[i][v->index];
    if (v->kind == NAME_COLUMN) {
        const uint32_t value = cases->columns[v->index][i];
        return value == EXPR_MISSING ? expr_number_missing() : expr_number_whole(value);
    }
    const double value = cases->world->of_layer(cases->world->context, v->index, cases->a);
    return (expr_number){value, variable_denominator(v)};
}

#endif
