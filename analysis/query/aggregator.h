/* Computes an aggregate for each layer. It is exact if every value is a fraction whose parts are
 * below 2^50, and a sum has no more than some thousands of denominators. Otherwise it is a ball. */
#ifndef ANALYSIS_QUERY_AGGREGATOR_H
#define ANALYSIS_QUERY_AGGREGATOR_H

#include "analysis/expr/aggregate.h"
#include "analysis/query/cases.h"

/* Makes room for the layers up to `last`. */
bool aggregate_reserve(expr_aggregate *a, uint32_t last, error *err);

/* A consumer of the positions, which applies the aggregate's own `where`. */
case_consumer aggregator_of(expr_aggregate *a);

#endif
