/* The sieve on several MPI ranks, which divide row1 among them. */
#ifndef SOLVER_MPI_RING_H
#define SOLVER_MPI_RING_H

#include "solver/sieve.h"
#include "solver/summary.h"

/* Every rank calls these with the same options, and gets the same answer from the first two. */

/* The cores that each rank has to itself, or the fewest if they differ. */
uint32_t ring_cores(void);

/* Fills in each rank's threads and memory, and refuses a board that cannot fit. */
bool ring_check(sieve_options *options, error *err);

/* Only rank 0 visits. After a failure the other ranks are waiting, so the caller must abort. */
bool ring_run(const sieve_options *options, const summary_visitor *visitor, error *err);

#endif
