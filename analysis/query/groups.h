/* Cases in groups, by the value of --by. */
#ifndef ANALYSIS_QUERY_GROUPS_H
#define ANALYSIS_QUERY_GROUPS_H

#include "analysis/expr/expr.h"
#include "common/report/report.h"

/* What tells groups apart. NaN is the group in which --by has no value. */
double group_key(double value);

static inline bool group_keys_are_equal(double x, double y)
{
    return x == y || (isnan(x) && isnan(y));
}

typedef struct {
    char text[4 * EXPR_LONGEST + 64];
} group_name;

/* As "a % 3 = 1", or "low". */
group_name group_name_of(double key, bool is_condition, const char *by);

/* For qsort, on doubles: by increasing key, with NaN last. */
int group_keys_compare(const void *left, const void *right);

/* As many as a figure can tell apart. */
enum { MOST_DRAWN_GROUPS = 12 };

/* Zero-initialise. */
typedef struct {
    size_t count;
    double keys[MOST_DRAWN_GROUPS];
    uint64_t cases[MOST_DRAWN_GROUPS];
} few_groups;

/* Counts so many cases in the group with this key, which is added if need be, and gives its place.
 */
bool few_groups_add(few_groups *g, double key, uint64_t cases, size_t *place, error *err);

/* Gives the keys of a block's cases; all are 0 if `by` is NULL. */
bool groups_of_cases(const expr *by, const expr_block *cases, double *keys, error *err);

/* Adds the table "groups": each one's key, its name in a legend, and its cases. */
void few_groups_report(const few_groups *g, const expr *by, const char *by_text, report *out);

#endif
