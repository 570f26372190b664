/* Cuts a node into pieces and sieves them, on one thread or two. */
#ifndef SOLVER_KERNELS_GENERAL_LEAPFROG_H
#define SOLVER_KERNELS_GENERAL_LEAPFROG_H

#include "solver/kernels/general/search.h"

enum {
    SEARCHERS = 2,
    WINDOW_BITS = 1 << 25,          /* the largest child that the second search has arrays for */
    LEAST_BACKLOG = 2 * PIECE_BITS, /* positions that a search must hold until its turn */
};

/* Sieves the children 0 .. last of the node at level j where searches[0] stands, and leaves
 * own[j - 1] ready for the rest. If the crew has a second thread, they must fit in the window. */
void leapfrog_sieve(crew *threads, tree_cursor searches[SEARCHERS], uint32_t j, uint32_t last);

#endif
