/* Computes an aggregate: for each layer, or once over all the cases of a domain that has no layers.
 * It is exact if every value is a fraction whose parts are below 2^50, and a sum has no more than
 * some thousands of denominators. Otherwise it is a ball. */
#ifndef ANALYSIS_QUERY_AGGREGATOR_H
#define ANALYSIS_QUERY_AGGREGATOR_H

#include "analysis/expr/aggregate.h"
#include "analysis/query/domain.h"

/* Makes room in `a` for its values, and sets `to` to a consumer of the domain's cases in `part`,
 * which applies the aggregate's own `where`. Discard that even after a failure. It adds to
 * `dropped` the terms that it passes over because their condition has no value. */
bool aggregator_init(case_consumer *to, expr_aggregate *a, const domain *over, range part,
                     uint64_t *dropped, error *err);

#endif
