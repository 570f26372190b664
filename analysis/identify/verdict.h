/* Reports a ranking. */
#ifndef ANALYSIS_IDENTIFY_VERDICT_H
#define ANALYSIS_IDENTIFY_VERDICT_H

#include "analysis/identify/ranking.h"
#include "common/report/report.h"

/* Adds the parts forms, rationals and target, and the notes that give the verdict and its rule.
 * `name` is that of a limit, or empty. */
void verdict_report(report *out, const ranking *r, const form_census *census, const char *name,
                    measurement target);

#endif
