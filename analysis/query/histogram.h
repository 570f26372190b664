/* Exact counts of an expression's values, in two passes: one to choose the bins, and one to fill
 * them. Neither keeps anything for a case. */
#ifndef ANALYSIS_QUERY_HISTOGRAM_H
#define ANALYSIS_QUERY_HISTOGRAM_H

#include "analysis/query/query.h"

typedef struct {
    const char *of;
    const char *by;    /* may be NULL */
    uint32_t bins;     /* 0 for as many as suit the data */
    real_range within; /* the values beyond are counted apart */
    bool has_shares;   /* each bin also gets its share of its group's cases in all the bins */
} histogram_wanted;

/* Adds the tables "bins" and "axes", and with `by`, "groups". */
bool histogram_count(const request *r, source *data, const case_scope *scope,
                     histogram_wanted wanted, report *out, error *err);

#endif
