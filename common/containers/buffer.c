#include "common/containers/buffer.h"

#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

uint8_t *buffer_room(buffer *b, size_t extra, error *err)
{
    if (!b->bytes || extra > b->capacity - b->size) {
        /* Not zeroed: room that is never used is then never paged in. */
        const size_t capacity = MAX(b->size + extra, 2 * b->capacity + 64);
        uint8_t *bytes = realloc(b->bytes, capacity);
        if (!bytes) {
            (void)FAIL_MEMORY(err);
            return NULL;
        }
        b->bytes = bytes;
        b->capacity = capacity;
    }
    return b->bytes + b->size;
}

bool buffer_append(buffer *b, const void *bytes, size_t size, error *err)
{
    uint8_t *end = buffer_room(b, size, err);
    if (!end) return false;
    if (size) memcpy(end, bytes, size);
    b->size += size;
    return true;
}

void buffer_trim(buffer *b)
{
    uint8_t *bytes = b->size > 0 ? realloc(b->bytes, b->size) : NULL;
    if (bytes) *b = (buffer){.bytes = bytes, .size = b->size, .capacity = b->size};
}

void buffer_clear(buffer *b)
{
    free(b->bytes);
    *b = (buffer){0};
}
