/* Fits the ends of a chart's axes to its data. */
#ifndef PLOTS_SCALE_H
#define PLOTS_SCALE_H

#include "plots/chart.h"

/* Whether an axis has a place for this value, within its ends or not. */
bool axis_admits(const axis *a, double value);

/* Whether the point has all that its mark needs, and a place on both axes. */
bool pane_admits(const pane *p, const trace *t, const chart_point *point);

/* How many dots have a value but no place: it is vast, or not positive on a logarithmic axis. */
size_t scale_count_left_out(const chart *c);

/* Gives every axis both its ends. The points beyond an end that was given do not count, and panels
 * in one column that show the same x get the same ends. Fails if there is nothing to show. */
bool scale_across(chart *c, error *err);

/* The same for y and the colours, afterwards. */
void scale_up(chart *c);

#endif
