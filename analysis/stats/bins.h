/* The bins of a histogram: equal in width, with round edges, and true to data on a lattice. */
#ifndef ANALYSIS_STATS_BINS_H
#define ANALYSIS_STATS_BINS_H

#include "common/error.h"
#include "common/range.h"

enum {
    MOST_BINS = 1000,              /* that a user may ask for */
    ROOM_FOR_BINS = MOST_BINS + 1, /* so that each length from 0 to 1000 can have its own */
    MOST_REFINED = 256,            /* cases in one call of bins_refine_cells */
};

/* What the choice of bins needs to know of the values. Zero-initialise. */
typedef struct {
    uint64_t count;
    double least, most;
    /* While all are whole numbers or halves, any two differ by a multiple of half this. */
    int64_t twice_spacing;
    bool is_off_lattice;
} value_survey;

void survey_add(value_survey *s, double value);
/* Adds those of the values that lie in the range. */
void survey_add_within(value_survey *s, const double *values, size_t count, real_range within);
void survey_merge(value_survey *s, const value_survey *part);

/* Bin i has the values from edges[i] up to but not including edges[i + 1], which the last includes.
 * An edge is a fraction that was rounded once, so a value that equals it exactly does so here. */
typedef struct {
    size_t count;
    double edges[ROOM_FOR_BINS + 1];
} bins;

/* `wanted` bins, or if that is 0, as many as suit the data. On a lattice each bin holds the same
 * number of its points, and its edges lie between two, so there may be fewer. */
void bins_choose(bins *b, const value_survey *values, size_t wanted);

/* Just so many bins from one end to the other. The ends are taken as the decimals that they were
 * typed as. Fails if the bins would be too narrow to tell their edges apart. */
bool bins_between(bins *b, real_range ends, size_t count, error *err);

/* What stands for the cell of a case that has none. */
enum { CELL_UNDEFINED = -2, CELL_OUTSIDE = -1 };

/* Adds a coordinate to the cells of some cases, which start as 0: each becomes cell * b->count plus
 * the bin of its value. Having no value counts for more than lying outside. */
void bins_refine_cells(const bins *b, const double *values, size_t count, int32_t *cells);

#endif
