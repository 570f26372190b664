/* The slow solver that the fast one is tested against: retrograde search straight from the rules,
 * as in the first version of Garg's paper. It does not assume unique extension. */
#ifndef SOLVER_RULES_ORACLE_H
#define SOLVER_RULES_ORACLE_H

#include "solver/stream/stream.h"

#define ORACLE_MAX_POSITIONS 1e9

/* Gives the layers 1 .. n to the consumer. Refuses more than ORACLE_MAX_POSITIONS. */
bool oracle_run(uint32_t rows, uint32_t n, const consumer *to, error *err);

#endif
