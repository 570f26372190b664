/* Vectors of LANES 32-bit words, on the compiler's generic vector types. Define LANES as 4, 8 or 16
 * before including this. */
#ifndef SOLVER_BITS_LANES_H
#define SOLVER_BITS_LANES_H

#include "common/vectors.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef uint32_t lanes __attribute__((vector_size(4 * LANES)));
typedef int32_t signed_lanes __attribute__((vector_size(4 * LANES)));
typedef float float_lanes __attribute__((vector_size(4 * LANES)));
typedef uint32_t quad __attribute__((vector_size(16)));

/* Shuffles take literal indices, so these stand in for loops over the lanes. */
#define FOUR(F, k) F(k), F((k) + 1), F((k) + 2), F((k) + 3)
#define FOUR_SHIFTS(F, k) F((k) + 1) F((k) + 2) F((k) + 3) F((k) + 4)
#define SAME(k) (k)
#if LANES == 4
#define LANE_NUMBERS(k) FOUR(SAME, k)
#define EACH_SHIFT(F) FOUR_SHIFTS(F, 0)
#define EACH_QUAD(F) F(0)
#elif LANES == 8
#define LANE_NUMBERS(k) FOUR(SAME, k), FOUR(SAME, (k) + 4)
#define EACH_SHIFT(F) FOUR_SHIFTS(F, 0) FOUR_SHIFTS(F, 4)
#define EACH_QUAD(F) F(0), F(4)
#else
#define LANE_NUMBERS(k)                                                                            \
    FOUR(SAME, k), FOUR(SAME, (k) + 4), FOUR(SAME, (k) + 8), FOUR(SAME, (k) + 12)
#define EACH_SHIFT(F) FOUR_SHIFTS(F, 0) FOUR_SHIFTS(F, 4) FOUR_SHIFTS(F, 8) FOUR_SHIFTS(F, 12)
#define EACH_QUAD(F) F(0), F(4), F(8), F(12)
#endif

static const lanes lane_number = {LANE_NUMBERS(0)};

INLINE lanes splat(uint32_t word)
{
    return (lanes){0} + word;
}

INLINE lanes load(const uint32_t *words)
{
    lanes vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

INLINE void store(uint32_t *words, lanes vector)
{
    memcpy(words, &vector, sizeof vector);
}

INLINE uint32_t union_of_lanes(lanes vector)
{
    quad parts[LANES / 4], all = {0};
    memcpy(parts, &vector, sizeof vector);
    for (int i = 0; i < LANES / 4; i++)
        all |= parts[i];
    all |= __builtin_shufflevector(all, all, 2, 3, 0, 1);
    return all[0] | all[1];
}

/* Transposes four vectors within each quad: word j of a quad of to[i] is word i of that quad of
 * from[j]. Shuffles that stay within a quad are the cheap ones on every instruction set. */
INLINE void transpose_quads(lanes to[4], const lanes from[4])
{
#define LOW(k) (k), (k) + LANES, (k) + 1, (k) + 1 + LANES
#define HIGH(k) LOW((k) + 2)
#define ZIP(x, y, HALF) __builtin_shufflevector(x, y, EACH_QUAD(HALF))
    const lanes low_02 = ZIP(from[0], from[2], LOW), high_02 = ZIP(from[0], from[2], HIGH);
    const lanes low_13 = ZIP(from[1], from[3], LOW), high_13 = ZIP(from[1], from[3], HIGH);
    to[0] = ZIP(low_02, low_13, LOW);
    to[1] = ZIP(low_02, low_13, HIGH);
    to[2] = ZIP(high_02, high_13, LOW);
    to[3] = ZIP(high_02, high_13, HIGH);
#undef ZIP
#undef HIGH
#undef LOW
}

INLINE quad quad_at(const lanes *vector, size_t i)
{
    quad words;
    memcpy(&words, (const char *)vector + i * sizeof words, sizeof words);
    return words;
}

/* Writes the words that the low four bits of `chosen` pick, and returns how many. It has no branch,
 * and always writes a whole quad, for which there must be room. */
INLINE size_t write_chosen(uint32_t *to, quad words, uint64_t chosen)
{
    static const struct {
        quad from;
        size_t count;
    } choices[16] = {
        {{0}, 0},    {{0}, 1},       {{1}, 1},       {{0, 1}, 2},       {{2}, 1},    {{0, 2}, 2},
        {{1, 2}, 2}, {{0, 1, 2}, 3}, {{3}, 1},       {{0, 3}, 2},       {{1, 3}, 2}, {{0, 1, 3}, 3},
        {{2, 3}, 2}, {{0, 2, 3}, 3}, {{1, 2, 3}, 3}, {{0, 1, 2, 3}, 4},
    };
    const quad from = choices[chosen % 16].from;
#ifdef __clang__ /* which lacks the builtin */
    const quad packed = {words[from[0]], words[from[1]], words[from[2]], words[from[3]]};
#else
    const quad packed = __builtin_shuffle(words, from);
#endif
    memcpy(to, &packed, sizeof packed);
    return choices[chosen % 16].count;
}

/* An instruction set may define this, to do it in one instruction. */
#ifndef ANY_COMMON_BIT
#define ANY_COMMON_BIT(x, y) (union_of_lanes((x) & (y)) != 0)
#endif

INLINE bool any_bit(lanes vector)
{
    return ANY_COMMON_BIT(vector, vector);
}

#endif
