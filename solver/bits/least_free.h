/* The least number that is in none of some bit sets, for each width of vector. Each of these adds
 * it to all the sets and returns it, or returns the sets' size in bits if there is none.
 *
 * A set is `pieces` vectors, `stride` words apart, each on a boundary of its own size. The vector
 * versions store whole vectors, since a load that spans a narrower store must wait for it. */
#ifndef SOLVER_BITS_LEAST_FREE_H
#define SOLVER_BITS_LEAST_FREE_H

#include "common/vectors.h"
#include "solver/bits/vector_kind.h"

#include <stdint.h>

typedef uint32_t least_free_taker(uint64_t *const *sets, uint32_t count, size_t pieces,
                                  size_t stride);

INLINE uint32_t take_by_words(uint64_t *const *sets, uint32_t count, size_t pieces, size_t stride)
{
    for (size_t piece = 0, w = 0; piece < pieces; piece++, w += stride) {
        uint64_t taken = 0;
        for (uint32_t i = 0; i < count; i++)
            taken |= sets[i][w];
        const uint64_t bit = ~taken & (taken + 1);
        if (!bit) continue;
        for (uint32_t i = 0; i < count; i++)
            sets[i][w] |= bit;
        return (uint32_t)piece * 64 + (uint32_t)__builtin_ctzll(bit);
    }
    return (uint32_t)pieces * 64;
}

#ifdef __x86_64__

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi")))
#define AVX512 __attribute__((target("avx512f,avx512dq,avx512cd,bmi")))

AVX2 static inline uint32_t take_by_avx2(uint64_t *const *sets, uint32_t count, size_t pieces,
                                         size_t stride)
{
    static const _Alignas(32)
        int64_t only[4][4] = {{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}};
    const __m256i ones = _mm256_set1_epi64x(-1);
    for (size_t piece = 0, w = 0; piece < pieces; piece++, w += stride) {
        __m256i taken = _mm256_setzero_si256();
        for (uint32_t i = 0; i < count; i++)
            taken |= *(const __m256i *)(sets[i] + w);
        const uint32_t full =
            (uint32_t)_mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(taken, ones));
        if (full == 0xf) continue;
        const uint32_t lane = (uint32_t)__builtin_ctz(~full);
        const __m256i bit = ~taken & _mm256_sub_epi64(taken, ones) & *(const __m256i *)only[lane];
        for (uint32_t i = 0; i < count; i++)
            *(__m256i *)(sets[i] + w) |= bit;
        return ((uint32_t)piece * 4 + lane) * 64 + (uint32_t)__builtin_ctzll((uint64_t)bit[lane]);
    }
    return (uint32_t)pieces * 256;
}

AVX512 static inline uint32_t take_by_avx512(uint64_t *const *sets, uint32_t count, size_t pieces,
                                             size_t stride)
{
    const __m512i ones = _mm512_set1_epi64(-1);
    for (size_t piece = 0, w = 0; piece < pieces; piece++, w += stride) {
        __m512i taken = _mm512_setzero_si512();
        for (uint32_t i = 0; i < count; i++)
            taken |= *(const __m512i *)(sets[i] + w);
        const uint32_t open = _mm512_cmpneq_epi64_mask(taken, ones);
        if (!open) continue;
        const uint32_t lane = (uint32_t)__builtin_ctz(open);
        const __m512i bit = _mm512_maskz_andnot_epi64((__mmask8)(open & -open), taken,
                                                      _mm512_sub_epi64(taken, ones));
        for (uint32_t i = 0; i < count; i++)
            *(__m512i *)(sets[i] + w) |= bit;
        const uint64_t word = (uint64_t)_mm512_maskz_compress_epi64((__mmask8)open, bit)[0];
        return ((uint32_t)piece * 8 + lane) * 64 + (uint32_t)__builtin_ctzll(word);
    }
    return (uint32_t)pieces * 512;
}

#endif

#endif
