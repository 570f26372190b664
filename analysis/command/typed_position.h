/* A position on the command line: 5 5 3, 5,5,3, '(5, 5, 3)', '[5,5,3]' or '{5,5,3}'. */
#ifndef ANALYSIS_COMMAND_TYPED_POSITION_H
#define ANALYSIS_COMMAND_TYPED_POSITION_H

#include "analysis/command/command.h"

/* Like a position, but its rows may be longer than any that can be solved. */
typedef struct {
    uint32_t rows;
    uint64_t length[MAX_ROWS];
} typed_position;

/* Takes all the operands that are left. Fails unless they are a position with a <= `most`. */
bool request_take_position(request *r, uint64_t most, typed_position *p, error *err);

/* For one that was taken with `most` no more than MAX_LENGTH. */
position position_of_typed(const typed_position *typed);

#endif
