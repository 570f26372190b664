/* The winning moves of a *thin* position: one whose rows below the second are short enough for all
 * the columns that it can reach to be marched. Its first two rows may then be of any length. */
#ifndef SOLVER_MOVES_THIN_MOVES_H
#define SOLVER_MOVES_THIN_MOVES_H

#include "solver/moves/winning_moves.h"

#define MOST_THIN_LENGTH UINT64_C(1000000000000)

bool moves_by_columns(const long_position *p, const solving_options *options, winning_moves *found,
                      error *err);

/* By the columns or by the sieve, whichever should be sooner. Refuses what neither can do. */
bool moves_by_cheapest(const long_position *p, const solving_options *options, winning_moves *found,
                       error *err);

#endif
