/* Computes the table of a *running function*, such as cumsum(X) or prev(X): its value in each of
 * the cases that it follows. Those come in order and on one thread, as a domain's own scan gives
 * them. */
#ifndef ANALYSIS_QUERY_RUNNING_H
#define ANALYSIS_QUERY_RUNNING_H

#include "analysis/expr/aggregate.h"
#include "analysis/query/domain.h"

/* Sets `to` to a consumer of the cases in `part`. Discard that even after a failure. `bytes_held`
 * is shared by the running functions of a query, and a table that would not fit beside the others
 * is refused here, before any of them is allocated. */
bool running_init(case_consumer *to, expr_aggregate *a, const domain *over, range part,
                  double *bytes_held, error *err);

#endif
