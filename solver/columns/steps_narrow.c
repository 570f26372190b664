/* Why it is fast. A column's window and the last row's slot at each step stay in registers, so no
 * step waits for a store; and nothing passes through a general register until the group is done. */
#include "solver/columns/steps_narrow.h"

#ifdef __x86_64__

#include "common/vectors.h"

#include <immintrin.h>
#include <string.h>

enum { GAPS_IN_A_WORD = 4 };

/* The lowest bit that is not set; none if all are. Adding 1 to the mask of the full words carries
 * into the first that is not. */
AVX512 INLINE __m512i lowest_zero(__m512i taken, __mmask8 *its_word)
{
    const __m512i ones = _mm512_set1_epi64(-1);
    const __mmask8 full = _mm512_cmpeq_epi64_mask(taken, ones);
    *its_word = _kandn_mask8(full, _kadd_mask8(full, 1));
    return _mm512_maskz_andnot_epi64(*its_word, taken, _mm512_sub_epi64(taken, ones));
}

/* Takes a column through the group, unless it ends there or overflows: it then changes nothing and
 * returns false. Both are rare, and both show as a gap of 0. */
AVX512 INLINE bool try_column(const step_work *work, const instruction *i, uint32_t rows,
                              __m512i *last_slot)
{
    const __m512i top_bits = _mm512_setr_epi64(63, 127, 191, 255, 319, 383, 447, 511);
    __m512i *slots = (__m512i *)work->slots,
            *window_at = (__m512i *)work->state->windows + i->column;
    __m512i window = *window_at, bits[GROUP_STEPS], gaps[GROUP_STEPS / GAPS_IN_A_WORD] = {{0}};
#pragma GCC unroll 8
    for (uint32_t t = 0; t < GROUP_STEPS; t++) {
        __m512i taken = last_slot[t];
        for (uint32_t r = 0; r + 1 < rows; r++)
            taken |= slots[(size_t)i->slots[r] * GROUP_STEPS + t];
        __mmask8 its_word;
        bits[t] = lowest_zero(taken | window, &its_word);
        window |= bits[t];
        const __m512i gap = _mm512_maskz_sub_epi64(its_word, top_bits - (work->first_step + t),
                                                   _mm512_lzcnt_epi64(bits[t]));
        gaps[t / GAPS_IN_A_WORD] |= gap << (16 * (t % GAPS_IN_A_WORD));
    }
    const __m512i both =
        _mm512_unpacklo_epi64(gaps[0], gaps[1]) | _mm512_unpackhi_epi64(gaps[0], gaps[1]);
    const __m256i half = _mm512_castsi512_si256(both) | _mm512_extracti64x4_epi64(both, 1);
    const __m128i all = _mm256_castsi256_si128(half) | _mm256_extracti128_si256(half, 1);
    if (__builtin_expect(_mm_movemask_epi8(_mm_cmpeq_epi16(all, _mm_setzero_si128())), 0))
        return false;
    memcpy(work->state->gaps[i->column] + work->first_step, &all, sizeof all);
    *window_at = window;
#pragma GCC unroll 8
    for (uint32_t t = 0; t < GROUP_STEPS; t++) {
        last_slot[t] |= bits[t];
        for (uint32_t r = 0; r + 1 < rows; r++)
            slots[(size_t)i->slots[r] * GROUP_STEPS + t] |= bits[t];
    }
    return true;
}

AVX512 INLINE void copy_slot(__m512i *to, const __m512i *from)
{
#pragma GCC unroll 8
    for (uint32_t t = 0; t < GROUP_STEPS; t++)
        to[t] = from[t];
}

AVX512 INLINE const instruction *run(const step_work *given, uint32_t rows)
{
    const column_state state = *given->state; /* copies, which the sets cannot alias */
    step_work work = *given;
    work.state = &state;
    __m512i *slots = (__m512i *)work.slots, last_slot[GROUP_STEPS];
    copy_slot(last_slot, slots + state.last_slot * GROUP_STEPS);
    const instruction *i = work.first;
    for (; i < work.end; i++) {
        if (i->column != COPY_SLOT) {
            if (state.ends[i->column] == NEVER && !try_column(&work, i, rows, last_slot)) break;
        } else if (i->slots[0] == state.last_slot) {
            copy_slot(last_slot, slots + (size_t)i->slots[1] * GROUP_STEPS);
        } else {
            copy_slot(slots + (size_t)i->slots[0] * GROUP_STEPS,
                      slots + (size_t)i->slots[1] * GROUP_STEPS);
        }
    }
    copy_slot(slots + state.last_slot * GROUP_STEPS, last_slot);
    return i;
}

AVX512 const instruction *steps_narrow(const step_work *work)
{
    const uint32_t rows = work->state->rows;
    return rows == 2 ? run(work, 2) : rows == 3 ? run(work, 3) : run(work, rows);
}

#endif
