/* Printing into memory. */
#ifndef COMMON_CONTAINERS_TEXT_STREAM_H
#define COMMON_CONTAINERS_TEXT_STREAM_H

#include "common/error.h"

#include <stdio.h>

/* Do not move it while it is open. */
typedef struct {
    FILE *file;
    char *text;
    size_t size;
} text_stream;

bool text_stream_open(text_stream *s, error *err);

/* All that was printed, for free(); NULL if memory ran out. */
char *text_stream_close(text_stream *s, error *err);

#endif
