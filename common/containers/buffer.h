/* A growing run of bytes. Zero-initialise. */
#ifndef COMMON_CONTAINERS_BUFFER_H
#define COMMON_CONTAINERS_BUFFER_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
} buffer;

/* Makes room for `extra` more bytes and returns where they go. The caller then adds to `size`. */
uint8_t *buffer_room(buffer *b, size_t extra, error *err);
bool buffer_append(buffer *b, const void *bytes, size_t size, error *err);

/* Gives back the room that is not used. */
void buffer_trim(buffer *b);
void buffer_clear(buffer *b);

#endif
