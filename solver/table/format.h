/* The layout of a table file. docs/table-format.md is its specification. */
#ifndef SOLVER_TABLE_FORMAT_H
#define SOLVER_TABLE_FORMAT_H

#include "common/containers/buffer.h"
#include "solver/rules/rules.h"

#include <string.h>

#define TABLE_MAGIC "\211CHOMP\r\n"
#define TABLE_END_MAGIC "CHOMPEND"

enum {
    VERSION_WITHOUT_SUMMARY = 1,
    TABLE_VERSION = 2,
    MAGIC_BYTES = 8,
    CHECKSUM_BYTES = 8,
    HEADER_BYTES = 24,
    LAYER_HEADER_BYTES = 32,
    RECOGNITION_BYTES = HEADER_BYTES + LAYER_HEADER_BYTES,
    TRAILER_BYTES = 32,
    BLOCK_POSITIONS = 2048,
    GROUP_POSITIONS = 64,
    READ_SLACK = 32, /* that may be read, but is not used, after a block */
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "a table's integers are little-endian");

static inline uint64_t get_integer(const uint8_t *bytes, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, bytes, size);
    return value;
}

static inline uint8_t *put_integer(uint8_t *bytes, uint64_t value, size_t size)
{
    memcpy(bytes, &value, size);
    return bytes + size;
}

/* A block's entry in its layer's directory: its size, its checksum and its first position. */
static inline size_t entry_bytes(uint32_t rows)
{
    return 4 + CHECKSUM_BYTES + 4 * (size_t)(rows - 1);
}

static inline uint64_t blocks_for(uint64_t positions)
{
    return (positions + BLOCK_POSITIONS - 1) / BLOCK_POSITIONS;
}

uint64_t table_checksum(const uint8_t *bytes, size_t size);
bool table_checksum_is(const uint8_t *bytes, size_t size, const uint8_t *checksum);

/* A sealed part ends in the checksum of what comes before. `size` includes it. */
void table_seal(uint8_t *bytes, size_t size);
bool table_is_sealed(const uint8_t *bytes, size_t size);

/* Whether a file that starts with these bytes is meant as a table, even if its header is damaged.
 * It looks at no more than RECOGNITION_BYTES. */
bool table_is_meant(const uint8_t *start, size_t size);

/* Room for one block's positions, a column for each row. */
typedef uint32_t block_column[BLOCK_POSITIONS];

/* Appends the encoding of at most BLOCK_POSITIONS sorted positions. */
bool block_encode(const chunk *positions, buffer *into, error *err);

/* Decodes `count` positions, of which `first` is the first, into `columns`. False unless the bytes
 * are exactly those of distinct positions in increasing order. */
bool block_decode(const uint8_t *bytes, size_t size, const position *first, size_t count,
                  block_column *columns, chunk *positions);

#endif
