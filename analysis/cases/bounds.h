/* What the figure of bounds, and regress, take from the command. */
#ifndef ANALYSIS_CASES_BOUNDS_H
#define ANALYSIS_CASES_BOUNDS_H

#include "analysis/cases/facets.h"

/* Runs the query, with any other question that it has been asked, and finds the hull of the cases,
 * which has two values of x. Fills in the rest of the subject. An error says that `asker` needs
 * exact values. Clear the hull even after a failure. */
bool bounds_hull(query *q, hull_subject *subject, const char *asker, hull *dated, error *err);

/* The same, and adds the tables of facets.h. */
bool bounds_find(query *q, const char *of, const char *against, const case_scope *scope,
                 report *out, error *err);

#endif
