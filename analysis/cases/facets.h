/* A finished hull as a report: each facet is an inequality that `check` takes. */
#ifndef ANALYSIS_CASES_FACETS_H
#define ANALYSIS_CASES_FACETS_H

#include "analysis/query/query.h"
#include "analysis/stats/hull.h"

/* What the hull is of. */
typedef struct {
    const query *query;
    const case_scope *scope;
    const char *of, *against;
    bool of_is_condition;
    uint64_t cases, undefined; /* the second are among the first */
} hull_subject;

/* Adds the table "bounds", whose fractions are exact and so are text, and the same rows as numbers
 * in the table "facets". The facets of `dated` have their `since`. */
bool facets_report(const hull *dated, const hull_subject *subject, report *out, error *err);

#endif
