/* An expression over layers, as a series. */
#ifndef ANALYSIS_QUERY_SEQUENCE_H
#define ANALYSIS_QUERY_SEQUENCE_H

#include "analysis/query/query.h"
#include "analysis/stats/series.h"

/* Zero-initialise, do not move it until the query has run, and clear `points` afterwards. */
typedef struct {
    bool keeps_missing; /* as NaN; otherwise such a layer is left out */
    series points;      /* (a, value) */
    const expr *of;
} sequence;

/* Running the query then fills it from the layers that have `where`, which may be NULL. */
bool sequence_ask(sequence *s, query *q, const char *of, const char *where, error *err);

#endif
