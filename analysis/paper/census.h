/* A census of the triples (a, b, c) that extend to a P-position of four rows, counted by their
 * difference a - b and their third row c. The paper's cone and its classifier both look at triples
 * in these two coordinates, so after one pass neither needs the positions again. */
#ifndef ANALYSIS_PAPER_CENSUS_H
#define ANALYSIS_PAPER_CENSUS_H

#include "analysis/source/source.h"

/* Give `layers` and `last_c`, and zero the rest. */
typedef struct {
    range layers;    /* the values of a that are counted */
    uint32_t last_c; /* triples with a longer third row are left out */
    /* Indexed by [a - b][c]. A layer has one triple for each cell at most, so no count exceeds the
     * number of layers, and census_take refuses more layers than 16 bits can count. */
    uint16_t *counts;
} census;

/* Fills each of the `parts` in one pass over the source. The caller will need `more_bytes_per_c`
 * afterwards for each value of c, so that a run too large for that is refused before the pass.
 * Clear the parts even after a failure. */
bool census_take(census *parts, size_t count, source *data, double more_bytes_per_c, error *err);
void census_clear(census *counted);

/* How many of the triples with this a - b and this c extend. */
uint32_t census_extending(const census *counted, uint32_t difference, uint32_t c);

#endif
