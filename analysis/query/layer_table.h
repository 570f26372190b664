/* Computes the table of at(A, X): the value of X in each layer. */
#ifndef ANALYSIS_QUERY_LAYER_TABLE_H
#define ANALYSIS_QUERY_LAYER_TABLE_H

#include "analysis/expr/aggregate.h"
#include "analysis/query/cases.h"

/* Makes room in `a` for the layers up to `last`, and sets `to` to a consumer of the layers. */
bool layer_table_init(case_consumer *to, expr_aggregate *a, uint32_t last, error *err);

#endif
