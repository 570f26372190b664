/* How many cases fall in each cell of a grid, and the sum of a value over them.
 *
 * A few cases are only listed, and many go into arrays. So counting a layer apart and merging it
 * never costs much more than its cases do, however fine the grid is. Sums are made in the order of
 * the cases, and do not depend on how those were divided among the calls. */
#ifndef ANALYSIS_STATS_CELL_COUNTS_H
#define ANALYSIS_STATS_CELL_COUNTS_H

#include "analysis/stats/bins.h"

typedef struct {
    size_t cells;
    bool has_sums;
} cell_layout;

/* Zero-initialise. */
typedef struct {
    /* Each is NULL, or has a place for every cell from CELL_UNDEFINED on, which is negative. */
    uint64_t *counts;
    double *sums;
    size_t listed, capacity;
    struct listed_case *list;
} cell_counts;

/* `values` is read only if the layout has sums. */
bool cell_counts_add(cell_counts *c, cell_layout layout, const int32_t *cells, const double *values,
                     size_t count, error *err);

/* Afterwards `into` has its arrays, even if `part` is empty. */
bool cell_counts_merge(cell_counts *into, const cell_counts *part, cell_layout layout, error *err);

void cell_counts_clear(cell_counts *c);

/* The most that one of them holds. */
double cell_counts_bytes(cell_layout layout);

/* The rest is for those that have their arrays. */

/* The cases that have a cell. */
uint64_t cell_counts_total(const cell_counts *c, cell_layout layout);

/* The total variation distance between the two sets of shares: half the sum of their differences.
 * NaN if either has no case in any cell. */
double cell_counts_distance(const cell_counts *x, const cell_counts *y, cell_layout layout);

#endif
