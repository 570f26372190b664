/* What `identify` does with a list of limits: it judges each --candidate as a set. */
#ifndef ANALYSIS_IDENTIFY_SETS_H
#define ANALYSIS_IDENTIFY_SETS_H

#include "analysis/identify/forms.h"
#include "analysis/identify/set_verdict.h"
#include "analysis/limits/quantity.h"

typedef struct {
    const char *typed;
    char forms[MOST_IN_SET][EXPR_LONGEST + 1]; /* one for each limit, with no names in them */
} candidate_set;

typedef struct {
    const quantity_list *limits;
    const candidate_set *sets;
    size_t set_count;
    form_bounds bounds; /* of the forms that a candidate's simplicity is measured against */
    estimator method;
    optional_window window;
} set_study;

/* Adds the parts sets and members. */
bool sets_report(report *out, const request *r, const set_study *study, error *err);

#endif
