/* The CSV file that `chomp openings` writes, read back. */
#ifndef ANALYSIS_GAME_SAVED_OPENINGS_H
#define ANALYSIS_GAME_SAVED_OPENINGS_H

#include "common/containers/buffer.h"
#include "common/system/messenger.h"
#include "solver/rules/rules.h"

typedef struct {
    uint32_t rows, columns;
    square move;
} opening;

/* Appends each line as an `opening`. Each is a move on its board, but is not checked to win. */
bool saved_openings_read(buffer *into, const char *path, messenger messages, error *err);

#endif
