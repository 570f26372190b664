/* The values of some expressions, case by case, in any format. `list` and `positions` are both
 * this, and differ only in how they choose the expressions. */
#ifndef ANALYSIS_CASES_LISTING_H
#define ANALYSIS_CASES_LISTING_H

#include "analysis/query/query.h"

enum { MOST_LISTED = MAX_ROWS };

typedef struct {
    const case_scope *scope;
    size_t count;
    const char *texts[MOST_LISTED], *headings[MOST_LISTED];
    const char *part;    /* the name of its table in a report */
    const char *caption; /* NULL to describe the scope */
    const char *sort;    /* the cases with the greatest values of this come first; may be NULL */
    uint32_t top;        /* only so many cases; 0 for all */
    int digits;          /* the significant digits of a real in CSV and text; 0 for all */
} listing;

/* For `prepare`. Chooses between the two functions below. */
bool listing_prepare(request *r, error *err);

/* As CSV, a b-file or a NumPy array, in memory for one batch on each thread. With `sort` or `top`,
 * see leaders.h. */
bool listing_stream(const listing *what, const request *r, source *data, output *out, error *err);

/* As a table of at most MOST_IN_A_REPORT cases. */
bool listing_report(const listing *what, const request *r, source *data, report *out, error *err);

#endif
