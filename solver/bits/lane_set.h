/* Sets of the lanes of lanes.h. AVX-512 has registers for them, and applies one to an instruction
 * for nothing. Elsewhere a set is a vector, with all ones in each of its members. */
#ifndef SOLVER_BITS_LANE_SET_H
#define SOLVER_BITS_LANE_SET_H

#include "solver/bits/lanes.h"

#if LANES == 16
#include <immintrin.h>

typedef __mmask16 lane_set;

/* The lanes that are in any of 32 sets. */
INLINE lane_set union_of_32_sets(const lane_set *sets)
{
    const uint32_t two_sets = union_of_lanes((lanes)_mm512_loadu_si512(sets));
    return (lane_set)(two_sets | two_sets >> LANES);
}

INLINE lane_set set_of_nonzero(lanes x)
{
    return _mm512_test_epi32_mask((__m512i)x, (__m512i)x);
}

/* The members in which x is zero. */
INLINE lane_set zero_in(lane_set set, lanes x)
{
    return _mm512_mask_testn_epi32_mask(set, (__m512i)x, (__m512i)x);
}

/* x - 1 in the members, and x in the other lanes. */
INLINE lanes minus_one_in(lane_set set, lanes x)
{
    return (lanes)_mm512_mask_add_epi32((__m512i)x, set, (__m512i)x, _mm512_set1_epi32(-1));
}

/* -x in the members, and 0 in the other lanes. */
INLINE lanes negative_in(lane_set set, lanes x)
{
    return (lanes)_mm512_maskz_sub_epi32(set, _mm512_setzero_si512(), (__m512i)x);
}

/* x without the bits that y and z have in common. */
INLINE lanes without_common(lanes x, lanes y, lanes z)
{
    enum { FIRST_BUT_NOT_BOTH_OTHERS = 0x70 }; /* a truth table */
    return (lanes)_mm512_ternarylogic_epi32((__m512i)x, (__m512i)y, (__m512i)z,
                                            FIRST_BUT_NOT_BOTH_OTHERS);
}

/* Moves x down one lane, and puts a word in the top one. */
INLINE lanes shift_in(lanes x, uint32_t word)
{
    return (lanes)_mm512_alignr_epi32(_mm512_set1_epi32((int)word), (__m512i)x, 1);
}

/* sum | (x & y) in the members, and sum in the other lanes. */
INLINE lanes add_common_in(lane_set set, lanes sum, lanes x, lanes y)
{
    enum { FIRST_OR_BOTH_OTHERS = 0xf8 }; /* a truth table */
    return (lanes)_mm512_mask_ternarylogic_epi32((__m512i)sum, set, (__m512i)x, (__m512i)y,
                                                 FIRST_OR_BOTH_OTHERS);
}

#else

typedef lanes lane_set;

INLINE lane_set union_of_32_sets(const lane_set *sets)
{
    lanes any = {0};
    for (size_t i = 0; i < 32; i++)
        any |= sets[i];
    return any;
}

INLINE lane_set set_of_nonzero(lanes x)
{
    return (lanes)(x != 0);
}

INLINE lane_set zero_in(lane_set set, lanes x)
{
    return set & (lanes)(x == 0);
}

INLINE lanes minus_one_in(lane_set set, lanes x)
{
    return x + set;
}

INLINE lanes negative_in(lane_set set, lanes x)
{
    return -x & set;
}

INLINE lanes without_common(lanes x, lanes y, lanes z)
{
    return x & ~(y & z);
}

INLINE lanes shift_in(lanes x, uint32_t word)
{
    return __builtin_shufflevector(x, splat(word), LANE_NUMBERS(1));
}

INLINE lanes add_common_in(lane_set set, lanes sum, lanes x, lanes y)
{
    return sum | (x & y & set);
}

#endif
#endif
