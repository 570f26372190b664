/* Panels of positions coloured by d, for the figures `layers` and `slices`. */
#ifndef PLOTS_FIGURES_GRID_H
#define PLOTS_FIGURES_GRID_H

#include "plots/figures/figure.h"

enum { MOST_PANELS = 3 };

/* Each panel is the positions with one value of the row `fixed`, as d over two other rows. Up to a
 * side of 1000, a cell is one position; beyond that it has the mean d of several. */
typedef struct {
    uint32_t fixed, across, up;
    uint32_t side;
    size_t count;
    uint32_t values[MOST_PANELS];
} grid_panels;

#define OPTION_SIDE(type) OPTION_RANGE(type, "HI is the longest first row (default 300)")

bool grid_choose_side(const request *r, optional_range layers, const source *data, uint32_t *side,
                      error *err);

/* Adds the tables "grid" and "panels". */
bool grid_collect(source *data, const grid_panels *m, report *out, error *err);

/* Adds a panel, whose title starts with `lead`, and returns its empty map. */
trace *grid_add_panel(chart *c, const report *data, size_t panel, const char *lead, const char *up);

/* How many lengths a cell spans each way. */
size_t grid_step(const report *data);

/* The cell in one row of "grid", whose value is NaN if that panel has no position there. */
chart_point grid_point(const report *data, size_t panel, size_t row);

#endif
