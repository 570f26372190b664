/* A *breakdown* is the distribution and the extremes of some expressions, in each group of cases.
 * Each expression has its own groups and its own budget of memory, so its numbers do not depend on
 * what else is described. */
#ifndef ANALYSIS_CASES_BREAKDOWN_H
#define ANALYSIS_CASES_BREAKDOWN_H

#include "analysis/query/cases.h"
#include "analysis/stats/distribution.h"
#include "analysis/stats/fraction_counts.h"

enum { MOST_DESCRIBED = 16, MOST_GROUP_KEYS = 8, MOST_GROUPS = 20000 };

/* The first case that has the value. */
typedef struct {
    fraction value;
    case_key witness; /* has no values until there is a case */
} extreme;

typedef struct {
    double hash;                  /* by which the map finds it */
    double keys[MOST_GROUP_KEYS]; /* 0 beyond those in use */
    uint64_t undefined;
    distribution values;
    fraction_counts counted; /* which join the values when the layer ends */
    extreme least, most;
} group;

/* All groups share one budget of bins, and so one coarseness. */
typedef struct {
    map groups;
    size_t bins;
    uint32_t dropped_bits;
} grouping;

static inline group *group_at(const grouping *g, size_t i)
{
    return (group *)g->groups.records + i;
}

/* Zero-initialise, and fill in the counts and the expressions. */
typedef struct {
    size_t count, key_count;
    const expr *of[MOST_DESCRIBED], *by[MOST_GROUP_KEYS];
    grouping all[MOST_DESCRIBED];
} breakdown;

case_consumer breakdown_consumer(breakdown *t);

/* After the last case: puts the groups in the order of their keys, ready for quantiles. */
void breakdown_finish(breakdown *t);

/* Whether no expression had a value in any case. */
bool breakdown_is_empty(const breakdown *t);

void breakdown_clear(breakdown *t);

#endif
