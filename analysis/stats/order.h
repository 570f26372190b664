/* The k-th smallest of some fractions. They are counted while they fit in fraction_counts, and
 * listed from the first that does not. */
#ifndef ANALYSIS_STATS_ORDER_H
#define ANALYSIS_STATS_ORDER_H

#include "analysis/stats/fraction_counts.h"
#include "common/containers/buffer.h"

/* Zero-initialise. */
typedef struct {
    fraction_counts counted;
    buffer listed; /* of fractions */
} order_statistics;

bool order_add(order_statistics *o, fraction_run run, error *err);

/* From 0. There must be more than k. */
fraction order_kth(order_statistics *o, uint64_t k);

void order_clear(order_statistics *o);

#endif
