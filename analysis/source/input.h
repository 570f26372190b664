/* The bytes of a file or a pipe, with a look at the start before committing to a format. */
#ifndef ANALYSIS_SOURCE_INPUT_H
#define ANALYSIS_SOURCE_INPUT_H

#include "common/error.h"

#include <stdint.h>
#include <stdio.h>

enum { INPUT_BUFFER = 1 << 16 };

/* The warning of every reader that cannot tell. */
#define MAY_BE_CUT_OFF                                                                             \
    "the file ends here without a line end, so the last field may be cut off; if it is whole, "    \
    "end the line"

typedef struct {
    FILE *file;
    const char *name; /* for messages */
    uint8_t *bytes;   /* the current piece: full, unless the input ends within it */
    size_t size;
} input;

/* Opens a path, or standard input for "-", and reads the first piece. Refuses an empty input.
 * A file that the project ships, such as results/runs/4x10000.csv, opens from any folder: where
 * there is no such file, the program's own copy is read. */
bool input_open(input *in, const char *path, error *err);

/* The same, for the program's own copy alone. */
bool input_open_built_in(input *in, const char *path, error *err);

/* The same for a stream, which the input then owns. */
bool input_adopt(input *in, FILE *file, const char *name, error *err);

/* The same for bytes in memory, which must outlive the input. */
bool input_of_bytes(input *in, const void *bytes, size_t size, const char *name, error *err);

/* Reads the next piece, whose size is 0 at the end. */
bool input_advance(input *in, error *err);

void input_close(input *in);

#endif
