/* The bins of a histogram: equal in width, with round edges, and true to data on a lattice. */
#ifndef ANALYSIS_STATS_BINS_H
#define ANALYSIS_STATS_BINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_BINS = 1000 };

/* What the choice of bins needs to know of the values. Zero-initialise. */
typedef struct {
    uint64_t count;
    double least, most;
    /* While all are whole numbers or halves, any two differ by a multiple of half this. */
    int64_t twice_spacing;
    bool is_off_lattice;
} value_survey;

void survey_add(value_survey *s, double value);
void survey_merge(value_survey *s, const value_survey *part);

/* Bin i has the values from edges[i] up to but not including edges[i + 1], which the last includes.
 * An edge is a fraction that was rounded once, so a value that equals it exactly does so here. */
typedef struct {
    size_t count;
    double edges[MOST_BINS + 1];
} bins;

/* `wanted` bins, or if that is 0, as many as suit the data. On a lattice each bin holds the same
 * number of its points, and its edges lie between two, so there may be fewer. */
void bins_choose(bins *b, const value_survey *values, size_t wanted);

/* For a value that was surveyed. */
size_t bins_find(const bins *b, double value);

#endif
