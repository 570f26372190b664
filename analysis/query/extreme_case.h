/* For argmax(X, Y) and argmin(X, Y): the first of the cases so far in which Y is extreme. */
#ifndef ANALYSIS_QUERY_EXTREME_CASE_H
#define ANALYSIS_QUERY_EXTREME_CASE_H

#include "analysis/expr/aggregate.h"

/* Zero-initialise. */
typedef struct {
    bool is_found;
    stored_value rank, value; /* Y and X in that case */
} extreme_case;

/* Adds to `ranks` the cases in which Y has no value. */
bool extreme_case_add(extreme_case *best, const expr_aggregate *a, const expr_block *cases,
                      truth_counts *ranks, error *err);

void extreme_case_clear(extreme_case *best);

#endif
