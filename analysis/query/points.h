/* One expression against another, as points. */
#ifndef ANALYSIS_QUERY_POINTS_H
#define ANALYSIS_QUERY_POINTS_H

#include "analysis/query/query.h"
#include "analysis/stats/series.h"

/* Thins the points out evenly, to fewer than `most`. */
typedef struct {
    size_t most;
    uint64_t cases; /* how many there were */
} thinning;

/* Appends (`against`, `of`) for the cases `where` both are defined. */
bool points_collect(const request *r, source *data, const case_scope *scope, const char *against,
                    const char *of, series *points, thinning *thin, error *err);

#endif
