/* One expression against another, as no more points than a figure can show. */
#ifndef ANALYSIS_QUERY_POINTS_H
#define ANALYSIS_QUERY_POINTS_H

#include "analysis/query/groups.h"
#include "analysis/query/regressors.h"

typedef struct {
    const char *against, *of;
    const char *by;        /* may be NULL */
    real_range across, up; /* the cases beyond these are passed over, so a close view stays full */
    const text_list
        *several; /* or NULL. If it has more than `of`, each is a group, and `by` is NULL */
    /* Unless NULL, x is the value that this model fits to the case, and `against` only names it. */
    const regression_model *fitted;
    /* Unless NULL, a third value for each point. There is then one group, and no `fitted`. */
    const char *colour;
} points_wanted;

typedef struct point_cloud point_cloud;

/* The result, which is for points_free, fills as the query runs. Report it before the query closes.
 */
point_cloud *points_ask(query *q, const case_scope *scope, points_wanted wanted, error *err);
void points_free(point_cloud *cloud); /* takes NULL */

/* Adds the tables "points" and "axes", and if there are groups, "groups". Fails if there is no
 * point. */
bool points_report(point_cloud *cloud, report *out, error *err);

#endif
