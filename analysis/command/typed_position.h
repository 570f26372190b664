/* A position on the command line: 5 5 3, 5,5,3, '(5, 5, 3)', '[5,5,3]' or '{5,5,3}'. */
#ifndef ANALYSIS_COMMAND_TYPED_POSITION_H
#define ANALYSIS_COMMAND_TYPED_POSITION_H

#include "analysis/command/command.h"
#include "solver/moves/long_position.h"

/* Takes all the operands that are left. Fails unless they are a position with a <= `most`. */
bool request_take_position(request *r, uint64_t most, long_position *p, error *err);

#endif
