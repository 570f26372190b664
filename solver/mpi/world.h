/* MPI's ranks as a team. Every rank makes these calls, and gets the same answer. */
#ifndef SOLVER_MPI_WORLD_H
#define SOLVER_MPI_WORLD_H

#include "solver/sieve/sieve.h"

team world_team(void);

/* The cores that each rank has to itself, or the fewest if they differ. */
uint32_t world_cores(void);

/* Fills in each rank's threads and memory, and refuses a board that cannot fit. */
bool world_check(sieve_options *options, error *err);

#endif
