/* The winning moves of a *thin* position: one whose rows below the second are short enough for all
 * the columns that it can reach to be marched. Its first two rows may then be of any length. */
#ifndef ANALYSIS_GAME_THIN_MOVES_H
#define ANALYSIS_GAME_THIN_MOVES_H

#include "analysis/command/typed_position.h"
#include "analysis/game/winning_moves.h"

#define MOST_THIN_LENGTH UINT64_C(1000000000000)

bool moves_by_columns(const typed_position *p, const source_options *options, winning_moves *found,
                      error *err);

/* By the columns or by the sieve, whichever should be sooner. Refuses what neither can do. */
bool moves_by_cheapest(const typed_position *p, const source_options *options, winning_moves *found,
                       error *err);

#endif
