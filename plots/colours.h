/* The colours that a user chooses for the series of a figure. */
#ifndef PLOTS_COLOURS_H
#define PLOTS_COLOURS_H

#include "analysis/command/shared_options.h"
#include "plots/chart.h"

/* Reads a list such as "red, #0077bb". */
bool colours_read(const char *text, colour_list *colours, error *err);

/* Here a series is all the traces that share one of the SERIES_INKS, in any panel, so that dots and
 * their line change together. The series take the colours in the order in which they are first
 * drawn, and any further series stay as they are. Returns how many series the chart has. */
size_t colours_apply(const colour_list *colours, chart *c);

#endif
