/* The nodes that are too large for leapfrog.h. Their children are taken one after another, and all
 * the threads share the copying between them. */
#ifndef SOLVER_KERNELS_GENERAL_TRUNK_H
#define SOLVER_KERNELS_GENERAL_TRUNK_H

#include "solver/kernels/general/leapfrog.h"

typedef struct {
    crew crew;
    tree_cursor searches[SEARCHERS];
} trunk;

/* Grows an array from T(j, x - 1) to T(j, x). */
void trunk_admit(trunk *t, uint64_t *bits, uint32_t j, uint32_t x);

void trunk_copy(trunk *t, uint64_t *to, const uint64_t *from, size_t words);

/* Sieves the node (j, m) at which searches[0] stands. */
void trunk_sieve(trunk *t, uint32_t j, uint32_t m);

#endif
