/* Looking up another layer or a position, as both evaluators do it. Begin, add each argument's
 * values, and finish. */
#ifndef ANALYSIS_EXPR_LOOKUP_H
#define ANALYSIS_EXPR_LOOKUP_H

#include "analysis/expr/expr.h"

enum { LOOKUP_MOST_ARGUMENTS = 32 };

typedef struct {
    const expr_variable *name;
    const expr_world *world;
    size_t count, arguments;
    double above[EXPR_BLOCK];  /* the latest argument */
    int32_t fault[EXPR_BLOCK]; /* a missing_kind, or -1 while there is none */
    uint32_t lengths[LOOKUP_MOST_ARGUMENTS][EXPR_BLOCK];
} lookup;

void lookup_begin(lookup *l, const expr_variable *name, const expr_world *world, size_t count);

/* `reasons` has a missing_kind for each value that is NaN, or is NULL for MISSING_OTHERWISE. */
void lookup_add(lookup *restrict l, const double *restrict values, const int32_t *restrict reasons);

void lookup_finish(lookup *restrict l, double *restrict values, int32_t *restrict reasons);

#endif
