/* What the figures of a user's own expressions share. */
#ifndef PLOTS_FIGURES_CLOUD_H
#define PLOTS_FIGURES_CLOUD_H

#include "plots/chart.h"

/* The ink of the group in this row of "groups". The two families keep their own. */
ink cloud_group_ink(const report_table *groups, size_t row);

/* Sets the chart's remark to the condition of the table "axes", and then `more`. Either may lack.
 */
void cloud_remark(chart *c, const report *data, const char *more);

/* The same, and then the cases that were counted, `detail`, and those that were left out because
 * they lie beyond the `limit` or have no value. */
void cloud_remark_on_counts(chart *c, const report *data, const char *detail, const char *limit);

/* Dots that are smaller the more points there are. */
trace_style cloud_dots(const report *data, ink own);

/* Adds a panel with the points of points_report, by colour or by group if they have one, and else
 * in `own`. */
pane *cloud_add_panel(chart *c, const report *data, ink own);

#endif
