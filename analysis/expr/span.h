/* Interval arithmetic in which each end is a line in a. So a + 1, 2*a and a - b + c each get a
 * useful bound, and anything else a safe one. */
#ifndef ANALYSIS_EXPR_SPAN_H
#define ANALYSIS_EXPR_SPAN_H

#include "analysis/expr/needs.h"
#include "analysis/expr/operation.h"

/* Stands for infinity. It is beyond any layer, and small enough that no product overflows. */
#define SPAN_FAR 1e12

struct span {
    linear least, most;
};

/* Where a node's value lies in the layers up to `last`. An unknown end is at -SPAN_FAR or SPAN_FAR.
 */
span span_of(const node *n, double last);

span span_between(double least, double most);
span span_sum(span x, span y);
span span_scaled(span x, double factor);
span span_union(span x, span y);

#endif
