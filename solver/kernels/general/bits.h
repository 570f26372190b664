/* Arrays of bits that may be read from any bit on. What lies past the end of one is arbitrary, and
 * the next word may be read or written. */
#ifndef SOLVER_KERNELS_GENERAL_BITS_H
#define SOLVER_KERNELS_GENERAL_BITS_H

#include "common/error.h"
#include "common/vectors.h"

#include <stdint.h>

INLINE size_t words_for(size_t bits)
{
    return (bits + 63) / 64;
}

/* For 1 <= count <= 64. */
INLINE uint64_t low_bits(size_t count)
{
    return UINT64_MAX >> (64 - count);
}

/* The i-th word of the bits that start at `from`. */
INLINE uint64_t word_from(const uint64_t *bits, size_t from, size_t i)
{
    const uint64_t *at = bits + from / 64 + i;
    return at[0] >> from % 64 | at[1] << 1 << (63 - from % 64);
}

INLINE bool bit_is_set(const uint64_t *bits, size_t at)
{
    return bits[at / 64] >> at % 64 & 1;
}

INLINE void set_bit(uint64_t *bits, size_t at)
{
    bits[at / 64] |= UINT64_C(1) << at % 64;
}

INLINE void clear_bit(uint64_t *bits, size_t at)
{
    bits[at / 64] &= ~(UINT64_C(1) << at % 64);
}

/* The first bit below `end` that is set both in `x`, counted from `from`, and in `y`; or else a
 * number that is at least `end`. */
INLINE uint32_t first_common(const uint64_t *x, size_t from, const uint64_t *y, uint32_t end)
{
    for (uint32_t i = 0; 64 * i < end; i++) {
        const uint64_t common = word_from(x, from, i) & y[i];
        if (common) return 64 * i + (uint32_t)__builtin_ctzll(common);
    }
    return end;
}

/* Sets `both`, which may be `y`, to those common bits. Whether there is any among the `count`. */
INLINE bool intersect(uint64_t *both, const uint64_t *restrict x, size_t from, const uint64_t *y,
                      size_t count)
{
    const size_t last = (count - 1) / 64;
    uint64_t any = 0;
    for (size_t i = 0; i < last; i++) {
        both[i] = word_from(x, from, i) & y[i];
        any |= both[i];
    }
    both[last] = word_from(x, from, last) & y[last] & low_bits(count - 64 * last);
    return (any | both[last]) != 0;
}

INLINE void copy_words(uint64_t *to, const uint64_t *bits, size_t from, size_t words)
{
    for (size_t i = 0; i < words; i++)
        to[i] = word_from(bits, from, i);
}

/* Extends an array of `end` bits by a copy of `count` of its own, which start at `from`. */
INLINE void append(uint64_t *bits, size_t end, size_t from, size_t count)
{
    uint64_t *first = bits + end / 64;
    const size_t used = end % 64;
    *first = (*first & ~(UINT64_MAX << used)) | word_from(bits, from, 0) << used;
    copy_words(first + 1, bits, from + 64 - used, (used + count - 1) / 64);
}

#endif
