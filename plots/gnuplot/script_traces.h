/* The part of a script that is about the series: their data, and how each is drawn. */
#ifndef PLOTS_GNUPLOT_SCRIPT_TRACES_H
#define PLOTS_GNUPLOT_SCRIPT_TRACES_H

#include "plots/gnuplot/script_text.h"

#include <stdio.h>

/* The lines of a data block. Returns how many points they hold. */
size_t script_points(FILE *script, const pane *p, const trace *t);

/* "using ... with ...", for those data. The variables DOT and POINT must hold the terminal's sizes
 * for a usual dot and for a point of type. */
void script_clause(const script_writer *to, const pane *p, const trace *t);

/* "with ...", for its entry in the legend. */
void script_sample(FILE *script, const trace *t);

/* A line across a map is drawn on a wider white one, so that it shows on dark cells too. */
bool script_needs_halo(const pane *p, const trace *t);
void script_halo(FILE *script, const trace *t);

#endif
