#include "solver/columns/steps.h"

#include "common/vectors.h"
#include "solver/columns/steps_narrow.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* Finds the lowest bit that none of the sets has, and adds it to them all. Returns its index, or
 * `words` * 64 if there is none. */
typedef uint32_t bit_taker(uint64_t *const *sets, uint32_t count, size_t words);

INLINE uint32_t take_by_words(uint64_t *const *sets, uint32_t count, size_t words)
{
    for (size_t w = 0; w < words; w++) {
        uint64_t taken = 0;
        for (uint32_t i = 0; i < count; i++)
            taken |= sets[i][w];
        const uint64_t bit = ~taken & (taken + 1);
        if (!bit) continue;
        for (uint32_t i = 0; i < count; i++)
            sets[i][w] |= bit;
        return (uint32_t)(w * 64) + (uint32_t)__builtin_ctzll(bit);
    }
    return (uint32_t)(words * 64);
}

/* Sizes that are constants in the usual cases. */
typedef struct {
    uint32_t rows;
    size_t words;
    bit_taker *take_bit;
} sizes;

INLINE bool execute(const step_work *work, const column_state *s, const instruction *i, uint32_t t,
                    sizes fixed)
{
    const size_t words = fixed.words, slot_words = GROUP_STEPS * words;
    uint64_t *slots = work->slots + t % GROUP_STEPS * words;
    const size_t column = i->column;
    if (column == COPY_SLOT) {
        memcpy(slots + i->slots[0] * slot_words, slots + i->slots[1] * slot_words,
               words * sizeof *slots);
        return true;
    }
    if (s->ends[column] != NEVER) return true;
    uint64_t *sets[1 + MOST_LOWER_ROWS] = {s->windows + column * words};
    for (uint32_t r = 0; r < fixed.rows; r++)
        sets[1 + r] = slots + i->slots[r] * slot_words;
    const uint32_t bit = fixed.take_bit(sets, 1 + fixed.rows, words);
    s->gaps[column][t] = (uint16_t)(bit - t);
    if (bit == t) s->ends[column] = work->block_b + t;
    return bit < words * 64;
}

/* An instruction waits for the one before it, and for itself at the step before. So each step runs
 * one instruction behind the last, and the work along such a diagonal overlaps. */
INLINE bool run(const step_work *given, sizes fixed)
{
    const step_work work = *given; /* copies, which the sets cannot alias */
    const column_state state = *work.state;
    const size_t count = (size_t)(work.end - work.first), steps = work.end_step - work.first_step;
    for (size_t lead = 0; lead + 1 < count + steps; lead++) {
        const size_t first_lag = lead < count ? 0 : lead + 1 - count,
                     end_lag = MIN(steps, lead + 1);
        for (size_t lag = first_lag; lag < end_lag; lag++)
            if (!execute(&work, &state, work.first + (lead - lag), work.first_step + (uint32_t)lag,
                         fixed))
                return false;
    }
    return true;
}

/* The usual cases get loops of their own, with their sizes as constants. */
INLINE bool run_any(const step_work *work, bit_taker *take_bit)
{
    const uint32_t rows = work->state->rows;
    const size_t words = work->state->words;
    if (rows == 1) return run(work, (sizes){1, words, take_bit});
    if (rows == 2 && words == WIDTH_UNIT) return run(work, (sizes){2, WIDTH_UNIT, take_bit});
    if (rows == 2) return run(work, (sizes){2, words, take_bit});
    if (rows == 3 && words == WIDTH_UNIT) return run(work, (sizes){3, WIDTH_UNIT, take_bit});
    return run(work, (sizes){rows, words, take_bit});
}

static bool steps_portable(const step_work *work)
{
    return run_any(work, take_by_words);
}

#ifdef __x86_64__

/* Each stores whole vectors, since a load that spans a narrower store must wait for it. */

#define AVX2 __attribute__((target("avx2,bmi")))

AVX2 static inline uint32_t take_by_avx2(uint64_t *const *sets, uint32_t count, size_t words)
{
    static const _Alignas(32)
        int64_t only[4][4] = {{-1, 0, 0, 0}, {0, -1, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, -1}};
    const __m256i ones = _mm256_set1_epi64x(-1);
    for (size_t w = 0; w < words; w += 4) {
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
        return ((uint32_t)w + lane) * 64 + (uint32_t)__builtin_ctzll((uint64_t)bit[lane]);
    }
    return (uint32_t)(words * 64);
}

AVX2 static bool steps_avx2(const step_work *work)
{
    return run_any(work, take_by_avx2);
}

AVX512 static inline uint32_t take_by_avx512(uint64_t *const *sets, uint32_t count, size_t words)
{
    const __m512i ones = _mm512_set1_epi64(-1);
    for (size_t w = 0; w < words; w += 8) {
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
        return ((uint32_t)w + lane) * 64 + (uint32_t)__builtin_ctzll(word);
    }
    return (uint32_t)(words * 64);
}

AVX512 static bool steps_avx512(const step_work *work)
{
    if (work->state->words > WIDTH_UNIT || work->end_step - work->first_step < GROUP_STEPS)
        return run_any(work, take_by_avx512);
    for (step_work rest = *work; rest.first < rest.end; rest.first++) {
        step_work one = rest;
        one.first = rest.first = steps_narrow(&rest);
        if (rest.first == rest.end) break;
        one.end = one.first + 1;
        if (!run_any(&one, take_by_avx512)) return false;
    }
    return true;
}

#endif

step_kernel *step_kernel_named(const char *name, error *err)
{
#ifdef __x86_64__
    const bool has_bmi = __builtin_cpu_supports("bmi");
    if (has_bmi && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd") &&
        (!name || strcmp(name, "avx512") == 0))
        return steps_avx512;
    if (has_bmi && __builtin_cpu_supports("avx2") && (!name || strcmp(name, "avx2") == 0))
        return steps_avx2;
#endif
    if (!name || strcmp(name, "portable") == 0) return steps_portable;
    (void)FAIL(err, "no kernel '%.40s' for columns on this processor; portable always runs", name);
    return NULL;
}
