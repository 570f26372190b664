/* The runs of analyses that the audit draws on. Each is made when it is first needed. */
#ifndef ANALYSIS_PAPER_RUNS_H
#define ANALYSIS_PAPER_RUNS_H

#include "analysis/analyses.h"

/* clang-format off */
#define PAPER_L3H_CANDIDATES {2, {"1/4", "(32-5*sqrt(23))/32"}}
#define PAPER_L3L_CANDIDATES {3, {"3/16", "9/49", "20/109"}}
/* clang-format on */

typedef struct runs runs;

runs *runs_open(source *data, error *err);
void runs_close(runs *all);

typedef struct {
    double value;         /* NaN if the run was not possible, or left the cell empty */
    uint32_t needs_n;     /* nonzero if the source is too short for the run */
    const char *settings; /* the arguments of the chomp command that makes the same run */
} finding;

/* Looks up "RUN|PART|ROW|COLUMN", where ROW is a key for report_row_of, or empty for the first. */
bool runs_look_up(runs *all, const char *reference, finding *found, error *err);

#endif
