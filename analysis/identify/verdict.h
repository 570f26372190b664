/* Reports a ranking. */
#ifndef ANALYSIS_IDENTIFY_VERDICT_H
#define ANALYSIS_IDENTIFY_VERDICT_H

#include "analysis/identify/ranking.h"
#include "analysis/stats/convergence.h"
#include "common/report/report.h"

/* What the value is. For one that the user gave, the name is empty and the rest is unset. */
typedef struct {
    const char *name;
    const char *interval; /* for the heading, in place of the value and its uncertainty; or NULL */
    const convergence *verdict;
    bool is_secondary; /* the report has led with another interval, which allows for drift */
} subject;

/* Adds the parts forms, rationals and target, and the notes that give the verdict and its rule. */
void verdict_report(report *out, const ranking *r, const form_census *census, const subject *about,
                    measurement target);

/* Adds the same parts, with no form in them, for a quantity that does not converge. */
void verdict_report_none(report *out, const subject *about);

/* Leads the report with an interval that allows for drift, and with what `r`, a ranking against
 * that interval, says of the user's candidates. */
void verdict_lead(report *out, const ranking *r, const char *name, const char *interval);

#endif
