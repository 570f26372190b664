#include "solver/grundy/runs.h"

#include "common/system/memory.h"
#include "solver/bits/least_free.h"

enum { LINE_WORDS = CACHE_LINE / sizeof(uint64_t), LINES_AHEAD = 6 };

/* The processor cannot follow so many streams by itself. */
INLINE void fetch_ahead(const bundle *b, size_t offset)
{
    for (uint32_t i = 0; i < b->large_count; i++)
        for (size_t piece = 0; piece < b->busy_pieces; piece++)
            __builtin_prefetch(b->large[i] + offset + piece * b->stride + LINES_AHEAD * LINE_WORDS,
                               1);
}

/* A position must wait for the one before it in its strand. So the strands take turns, and the
 * processor overlaps them. The last row has one set for the whole run. */
INLINE void solve_runs_of(const bundle *b, uint32_t rows, const size_t *offsets, range lengths,
                          size_t piece_words, least_free_taker *take)
{
    const size_t pieces = b->pieces, stride = b->stride;
    const strand *first = b->strands, *end = first + b->count;
    size_t at[MAX_ROWS] = {0};
    for (uint32_t r = 0; r + 1 < rows; r++)
        at[r] = offsets[r] + lengths.first * piece_words;
    for (size_t length = lengths.first; length <= lengths.last; length++) {
        if (at[0] % LINE_WORDS == 0) fetch_ahead(b, at[0]);
        for (const strand *s = first; s < end; s++) {
            uint64_t *sets[MAX_ROWS];
            for (uint32_t r = 0; r < rows; r++)
                sets[r] = s->sets[r] + (r + 1 < rows ? at[r] : 0);
            s->values[length] = take(sets, rows, pieces, stride);
        }
        for (uint32_t r = 0; r + 1 < rows; r++)
            at[r] += piece_words;
    }
}

/* The usual numbers of rows get loops of their own. */
INLINE void solve_runs_by(const bundle *b, const size_t *offsets, range lengths, size_t piece_words,
                          least_free_taker *take)
{
    if (b->rows == 3)
        solve_runs_of(b, 3, offsets, lengths, piece_words, take);
    else if (b->rows == 4)
        solve_runs_of(b, 4, offsets, lengths, piece_words, take);
    else
        solve_runs_of(b, b->rows, offsets, lengths, piece_words, take);
}

static void solve_runs_portable(const bundle *b, const size_t *offsets, range lengths)
{
    solve_runs_by(b, offsets, lengths, 1, take_by_words);
}

#ifdef __x86_64__
AVX2 static void solve_runs_avx2(const bundle *b, const size_t *offsets, range lengths)
{
    solve_runs_by(b, offsets, lengths, 4, take_by_avx2);
}

AVX512 static void solve_runs_avx512(const bundle *b, const size_t *offsets, range lengths)
{
    solve_runs_by(b, offsets, lengths, 8, take_by_avx512);
}
#endif

run_solver *run_solver_for(vector_kind vectors)
{
#ifdef __x86_64__
    if (vectors != VECTORS_NONE)
        return vectors == VECTORS_AVX512 ? solve_runs_avx512 : solve_runs_avx2;
#endif
    (void)vectors;
    return solve_runs_portable;
}
