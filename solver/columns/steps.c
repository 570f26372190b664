#include "solver/columns/steps.h"

#include "solver/columns/steps_narrow.h"

#include <string.h>

/* Sizes that are constants in the usual cases. */
typedef struct {
    uint32_t rows;
    size_t words;
    size_t piece_words;
    least_free_taker *take_bit;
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
    const uint32_t bit =
        fixed.take_bit(sets, 1 + fixed.rows, words / fixed.piece_words, fixed.piece_words);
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
INLINE bool run_any(const step_work *work, size_t piece_words, least_free_taker *take_bit)
{
    const uint32_t rows = work->state->rows;
    const size_t words = work->state->words;
    if (rows == 1) return run(work, (sizes){1, words, piece_words, take_bit});
    if (rows == 2 && words == WIDTH_UNIT)
        return run(work, (sizes){2, WIDTH_UNIT, piece_words, take_bit});
    if (rows == 2) return run(work, (sizes){2, words, piece_words, take_bit});
    if (rows == 3 && words == WIDTH_UNIT)
        return run(work, (sizes){3, WIDTH_UNIT, piece_words, take_bit});
    return run(work, (sizes){rows, words, piece_words, take_bit});
}

static bool steps_portable(const step_work *work)
{
    return run_any(work, 1, take_by_words);
}

#ifdef __x86_64__

AVX2 static bool steps_avx2(const step_work *work)
{
    return run_any(work, 4, take_by_avx2);
}

AVX512 static bool steps_avx512(const step_work *work)
{
    if (work->state->words > WIDTH_UNIT || work->end_step - work->first_step < GROUP_STEPS)
        return run_any(work, 8, take_by_avx512);
    for (step_work rest = *work; rest.first < rest.end; rest.first++) {
        step_work one = rest;
        one.first = rest.first = steps_narrow(&rest);
        if (rest.first == rest.end) break;
        one.end = one.first + 1;
        if (!run_any(&one, 8, take_by_avx512)) return false;
    }
    return true;
}

#endif

step_kernel *step_kernel_named(const char *name, error *err)
{
    vector_kind kind;
    if (!vector_kind_named(name, &kind, err)) return NULL;
#ifdef __x86_64__
    if (kind != VECTORS_NONE) return kind == VECTORS_AVX512 ? steps_avx512 : steps_avx2;
#endif
    return steps_portable;
}
