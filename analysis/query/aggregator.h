/* Computes an aggregate: for each layer, or once over all the cases of a domain that has no layers.
 * It is exact if every value is a fraction whose parts are below 2^50, and a sum has no more than
 * some thousands of denominators. Otherwise it is a ball. */
#ifndef ANALYSIS_QUERY_AGGREGATOR_H
#define ANALYSIS_QUERY_AGGREGATOR_H

#include "analysis/expr/aggregate.h"
#include "analysis/query/domain.h"

typedef struct aggregator aggregator;

/* Makes room in `a` for its values. The result is for aggregator_free, which takes NULL. */
aggregator *aggregator_new(expr_aggregate *a, const domain *over, error *err);
void aggregator_free(aggregator *job);

/* A consumer of all the domain's cases, which applies the aggregate's own `where`. */
case_consumer aggregator_consumer(aggregator *job);

#endif
