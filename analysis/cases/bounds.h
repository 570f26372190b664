/* What the figure of bounds takes from the command. */
#ifndef ANALYSIS_CASES_BOUNDS_H
#define ANALYSIS_CASES_BOUNDS_H

#include "analysis/query/query.h"

/* Runs the query, with any other question that it has been asked, and adds the tables of facets.h.
 */
bool bounds_find(query *q, const char *of, const char *against, const case_scope *scope,
                 report *out, error *err);

#endif
