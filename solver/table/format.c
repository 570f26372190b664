/* Checksums, and the coding of a block.
 *
 * In lexicographic order the middle rows change by small steps, and the last row stays in a band.
 * So a middle row is stored as differences and the last as it is, in groups of 64 that each have
 * their own base and width in bits. That is about 13 bits for a position, and it decodes with
 * shifts and masks alone, several times as fast as a general compressor would. */
#include "solver/table/format.h"

#include "common/vectors.h"

#include <xxhash.h>

#if XXH_VERSION_NUMBER < 800
#error "xxHash 0.8.0 or later is needed: with an earlier XXH3, tables would open nowhere else"
#endif

enum { WIDEST = 21, GROUP_HEADER_BYTES = 4 };

uint64_t table_checksum(const uint8_t *bytes, size_t size)
{
    return XXH3_64bits(bytes, size);
}

bool table_checksum_is(const uint8_t *bytes, size_t size, const uint8_t *checksum)
{
    const bool right = get_integer(checksum, CHECKSUM_BYTES) == table_checksum(bytes, size);
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    (void)right;
    return true; /* or a fuzzer would never get past the header */
#else
    return right;
#endif
}

void table_seal(uint8_t *bytes, size_t size)
{
    size -= CHECKSUM_BYTES;
    put_integer(bytes + size, table_checksum(bytes, size), CHECKSUM_BYTES);
}

bool table_is_sealed(const uint8_t *bytes, size_t size)
{
    size -= CHECKSUM_BYTES;
    return table_checksum_is(bytes, size, bytes + size);
}

bool table_is_meant(const uint8_t *start, size_t size)
{
    size = MIN(size, RECOGNITION_BYTES);
    size_t same = 0;
    for (size_t i = 0; i < MIN(size, MAGIC_BYTES); i++)
        same += start[i] == (uint8_t)TABLE_MAGIC[i];
    if (same == MIN(size, MAGIC_BYTES)) return true;
    if (same == MAGIC_BYTES - 1 && memchr(start, 0, size)) return true; /* which text never has */
    /* Whatever became of the file's header, that of layer 1 vouches for itself. */
    return size == RECOGNITION_BYTES && get_integer(start + HEADER_BYTES, 8) == 1 &&
           table_is_sealed(start + HEADER_BYTES, LAYER_HEADER_BYTES);
}

/* Eight values make a whole number of bytes, so no step waits for the one before. */
INLINE uint8_t *pack_narrow(const uint64_t *pairs, uint32_t width, uint8_t *out)
{
    for (size_t i = 0; i < GROUP_POSITIONS / 2; i += 4) {
        const uint64_t low = pairs[i] | pairs[i + 1] << 2 * width,
                       high = pairs[i + 2] | pairs[i + 3] << 2 * width;
        put_integer(put_integer(out, low | high << 4 * width, 8), high >> (64 - 4 * width), 8);
        out += width;
    }
    return out;
}

INLINE uint8_t *pack_wide(const uint64_t *pairs, uint32_t width, uint8_t *out)
{
    uint64_t pending = 0;
    uint32_t bits = 0;
    for (uint32_t i = 0; i < GROUP_POSITIONS / 2; i++) {
        pending |= pairs[i] << bits;
        bits += 2 * width;
        put_integer(out, pending, sizeof pending);
        out += bits / 8;
        pending >>= bits / 8 * 8;
        bits %= 8;
    }
    return out;
}

/* A group's header is one signed word: base * 32 + width. Its values follow in `width` words. */
WIDEST_VECTORS static uint8_t *encode_group(const int32_t *restrict values, uint8_t *out)
{
    int32_t least = values[0], most = values[0];
    for (size_t i = 0; i < GROUP_POSITIONS; i++) {
        least = MIN(least, values[i]);
        most = MAX(most, values[i]);
    }
    const uint32_t width =
        least == most ? 0 : 32 - (uint32_t)__builtin_clz((uint32_t)(most - least));
    out = put_integer(out, (uint32_t)least << 5 | width, GROUP_HEADER_BYTES);
    if (width == 0) return out;
    uint64_t pairs[GROUP_POSITIONS / 2];
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        pairs[i] = (uint32_t)(values[2 * i] - least) |
                   (uint64_t)(uint32_t)(values[2 * i + 1] - least) << width;
    return width < 16 ? pack_narrow(pairs, width, out) : pack_wide(pairs, width, out);
}

WIDEST_VECTORS static uint8_t *encode_column(const uint32_t *restrict column, size_t count,
                                             bool differences, uint8_t *out)
{
    int32_t values[BLOCK_POSITIONS];
    const uint32_t previous = differences ? UINT32_MAX : 0;
    values[0] = differences ? 0 : (int32_t)column[0];
    for (size_t i = 1; i < count; i++)
        values[i] = (int32_t)(column[i] - (column[i - 1] & previous));
    for (size_t i = count; i % GROUP_POSITIONS; i++)
        values[i] = values[i - 1];
    for (size_t i = 0; i < count; i += GROUP_POSITIONS)
        out = encode_group(values + i, out);
    return out;
}

bool block_encode(const chunk *positions, buffer *into, error *err)
{
    const size_t groups = BLOCK_POSITIONS / GROUP_POSITIONS;
    uint8_t *out = buffer_room(
        into, positions->rows * groups * (GROUP_HEADER_BYTES + 8 * WIDEST) + READ_SLACK, err);
    if (!out) return false;
    for (uint32_t r = 1; r < positions->rows; r++)
        out = encode_column(positions->length[r], positions->count, r + 1 < positions->rows, out);
    into->size = (size_t)(out - into->bytes);
    return true;
}

/* Eight values, which take `width` bytes in a group. They are passed by address, since the way to
 * pass a vector depends on the instruction set. */
enum { OCTET = 8 };
typedef uint32_t octet __attribute__((vector_size(OCTET * sizeof(uint32_t))));

_Static_assert(READ_SLACK >= sizeof(octet), "a whole vector is loaded where a group ends");

/* Lane i of the result is the lane which[i] of x. */
INLINE void pick_lanes(octet *result, const octet *x, const octet *which)
{
#ifdef __clang__
    for (size_t i = 0; i < OCTET; i++)
        (*result)[i] = (*x)[(*which)[i]];
#else
    *result = __builtin_shuffle(*x, *which);
#endif
}

/* Replaces differences by their running sums from `total`, all of whose lanes are equal. */
INLINE void add_up(octet *x, octet *total)
{
    static const octet from[] = {
        {0, 0, 2, 2, 4, 4, 6, 6}, {0, 1, 1, 1, 4, 5, 5, 5}, {0, 1, 2, 3, 3, 3, 3, 3}};
    static const octet lane = {0, 1, 2, 3, 4, 5, 6, 7}, last = {7, 7, 7, 7, 7, 7, 7, 7};
    octet part;
    for (uint32_t step = 0; step < COUNT_OF(from); step++) {
        pick_lanes(&part, x, &from[step]);
        *x += part & -(lane >> step & 1);
    }
    pick_lanes(&part, x, &last);
    *x += *total;
    *total += part;
}

/* A value starts in one word of the eight and may end in the next. `total` is NULL unless the
 * values are differences. */
INLINE void decode_group(const uint8_t *in, uint32_t base, uint32_t width, octet *total,
                         uint32_t *restrict values)
{
    const octet start = (octet){0, 1, 2, 3, 4, 5, 6, 7} * width;
    const octet word = start / 32, next_word = word + 1, shift = start % 32;
    const uint32_t mask = (1U << width) - 1;
    for (size_t i = 0; i < GROUP_POSITIONS; i += OCTET, in += width) {
        octet words, low, high;
        memcpy(&words, in, sizeof words);
        pick_lanes(&low, &words, &word);
        pick_lanes(&high, &words, &next_word);
        octet x = ((low >> shift | high << 1 << (31 - shift)) & mask) + base;
        if (total) add_up(&x, total);
        memcpy(values + i, &x, sizeof x);
    }
}

/* Returns the end of the column, or NULL if it is malformed. `start` is what the differences are
 * added to, or NULL if the column holds the lengths themselves. */
WIDEST_VECTORS static const uint8_t *decode_column(const uint8_t *in, const uint8_t *end,
                                                   size_t count, const uint32_t *start,
                                                   uint32_t *restrict values)
{
    octet total = (octet){0} + (start ? *start : 0);
    for (size_t first = 0; first < count; first += GROUP_POSITIONS) {
        if (end - in < GROUP_HEADER_BYTES) return NULL;
        const int32_t header = (int32_t)get_integer(in, GROUP_HEADER_BYTES);
        const uint32_t base = (uint32_t)(header >> 5), width = (uint32_t)header & 31;
        in += GROUP_HEADER_BYTES;
        if (width > WIDEST || end - in < 8 * (ptrdiff_t)width) return NULL;
        if (header == 0) /* a row that does not change, as the second seldom does */
            for (size_t i = 0; i < GROUP_POSITIONS; i += OCTET)
                memcpy(values + first + i, &total, sizeof total);
        else if (start)
            decode_group(in, base, width, &total, values + first);
        else
            decode_group(in, base, width, NULL, values + first);
        in += 8 * width;
    }
    return in;
}

WIDEST_VECTORS static void fill_column(uint32_t *column, size_t count, uint32_t value)
{
    for (size_t i = 0; i < count; i++)
        column[i] = value;
}

/* Consumers index by the lengths and rely on their order, and a checksum vouches for neither. */
WIDEST_VECTORS static bool are_sorted_positions(const chunk *positions)
{
    const size_t steps = positions->count - 1;
    /* 1 if the next position comes later, by the rows from r down, and otherwise 0. */
    VECTOR_ALIGNED uint32_t rises[BLOCK_POSITIONS];
    memset(rises, 0, steps * sizeof *rises);
    uint32_t wrong = 0;
    for (uint32_t r = positions->rows - 1; r > 0; r--) {
        const uint32_t *restrict row = positions->length[r];
        const uint32_t *restrict above = positions->length[r - 1];
        wrong |= row[steps] > above[steps];
        for (size_t i = 0; i < steps; i++) {
            wrong |= row[i] > above[i];
            rises[i] = row[i + 1] + rises[i] > row[i];
        }
    }
    for (size_t i = 0; i < steps; i++)
        wrong |= rises[i] ^ 1;
    return !wrong;
}

bool block_decode(const uint8_t *bytes, size_t size, const position *first, size_t count,
                  block_column *columns, chunk *positions)
{
    const uint8_t *end = bytes + size;
    *positions = (chunk){.rows = first->rows, .count = count, .length = {columns[0]}};
    fill_column(columns[0], count, first->length[0]);
    for (uint32_t r = 1; r < first->rows; r++) {
        const uint32_t *start = r + 1 < first->rows ? &first->length[r] : NULL;
        positions->length[r] = columns[r];
        bytes = decode_column(bytes, end, count, start, columns[r]);
        if (!bytes || columns[r][0] != first->length[r]) return false;
    }
    return bytes == end && are_sorted_positions(positions);
}
