/* What a reader must be told before trusting the estimate of a limit, in the same words for every
 * command. */
#ifndef ANALYSIS_LIMITS_CAUTIONS_H
#define ANALYSIS_LIMITS_CAUTIONS_H

#include "analysis/limits/quantity.h"

/* The quantities of a report that failed the test of convergence. Zero-initialise. */
typedef struct {
    const quantity *first; /* or NULL */
    convergence verdict;   /* on the first */
    size_t others;         /* the failures of other quantities */
} divergences;

void divergences_add(divergences *found, const quantity *q, convergence verdict);

/* If there are any, the report leads with them. */
void divergences_report(const divergences *found, report *out);

/* Adds a note if a drift interval that ends at `end` rests on too few layers to be trusted. If the
 * tables hold that interval it warns as well, since CSV and figures have no notes. */
void caution_if_short(const request *r, const quantity_list *all, double end, bool is_in_tables,
                      report *out);

#endif
