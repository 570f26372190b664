/* Vectors of LANES 32-bit words, on the compiler's generic vector types. Define LANES as 4, 8 or 16
 * before including this. */
#ifndef SOLVER_LANES_H
#define SOLVER_LANES_H

#include "common/vectors.h"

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
#elif LANES == 8
#define LANE_NUMBERS(k) FOUR(SAME, k), FOUR(SAME, (k) + 4)
#define EACH_SHIFT(F) FOUR_SHIFTS(F, 0) FOUR_SHIFTS(F, 4)
#else
#define LANE_NUMBERS(k)                                                                            \
    FOUR(SAME, k), FOUR(SAME, (k) + 4), FOUR(SAME, (k) + 8), FOUR(SAME, (k) + 12)
#define EACH_SHIFT(F) FOUR_SHIFTS(F, 0) FOUR_SHIFTS(F, 4) FOUR_SHIFTS(F, 8) FOUR_SHIFTS(F, 12)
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

INLINE uint32_t union_of_lanes(lanes vector)
{
    quad parts[LANES / 4], all = {0};
    memcpy(parts, &vector, sizeof vector);
    for (int i = 0; i < LANES / 4; i++)
        all |= parts[i];
    all |= __builtin_shufflevector(all, all, 2, 3, 0, 1);
    return all[0] | all[1];
}

#ifndef ANY_COMMON_BIT /* which an instruction set may define, to do it in one instruction */
#define ANY_COMMON_BIT(x, y) (union_of_lanes((x) & (y)) != 0)
#endif

#endif
