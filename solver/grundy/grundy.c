/* The sieve's recurrence, with a set of values in place of each bit: a position's value is the
 * least that is in none of its sets, and is then added to them all.
 *
 * Each layer is a task, and its stages are the values of b. It needs only the top row's sets for
 * that b from the layer before, so the layers form a pipeline. */
#include "solver/grundy/grundy.h"

#include "common/system/memory.h"
#include "common/system/progress.h"
#include "common/system/relay.h"
#include "solver/bits/least_free.h"
#include "solver/grundy/layout.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Between calls to the next layer, which wake its thread. */
enum { POSITIONS_IN_A_STAGE = 1 << 16 };

typedef struct {
    uint32_t count; /* of the sets that a position has */
    size_t pieces, stride;
    uint64_t
        *sets[MAX_ROWS]; /* of the first position. Each but the last is followed by the next's */
} run_sets;

typedef void run_solver(const run_sets *first, uint32_t length, uint32_t *values);

typedef struct {
    grundy_layout layout;
    uint32_t rows;
    run_solver *solve_run;
    const grundy_watcher *watcher;
    pages sets;
    uint32_t *values; /* room for a run on each thread */
    progress shown;
    uint32_t n;
} solver;

/* One layer under way. Rows are counted from the second, as in the layout's shape. */
typedef struct {
    const solver *solver;
    const shape *below;
    size_t first_piece, pieces; /* that can hold its values; every set is seen from the first */
    position at;                /* all its rows */
    size_t own[MAX_ROWS];       /* where the sets of each row start, in words */
    uint32_t *values;
    uint64_t positions; /* since the last stage that was passed */
} layer_walk;

INLINE void solve_run_of(const run_sets *first, uint32_t count, uint32_t length, uint32_t *values,
                         size_t piece_words, least_free_taker *take)
{
    const size_t pieces = first->pieces, stride = first->stride;
    uint64_t *sets[MAX_ROWS];
    for (uint32_t r = 0; r < count; r++)
        sets[r] = first->sets[r];
    for (uint32_t i = 0; i < length; i++) {
        values[i] = take(sets, count, pieces, stride);
        for (uint32_t r = 0; r + 1 < count; r++)
            sets[r] += piece_words;
    }
}

/* The usual numbers of rows get loops of their own. */
INLINE void solve_run_by(const run_sets *first, uint32_t length, uint32_t *values,
                         size_t piece_words, least_free_taker *take)
{
    if (first->count == 3)
        solve_run_of(first, 3, length, values, piece_words, take);
    else if (first->count == 4)
        solve_run_of(first, 4, length, values, piece_words, take);
    else
        solve_run_of(first, first->count, length, values, piece_words, take);
}

static void solve_run_portable(const run_sets *first, uint32_t length, uint32_t *values)
{
    solve_run_by(first, length, values, 1, take_by_words);
}

#ifdef __x86_64__
AVX2 static void solve_run_avx2(const run_sets *first, uint32_t length, uint32_t *values)
{
    solve_run_by(first, length, values, 4, take_by_avx2);
}

AVX512 static void solve_run_avx512(const run_sets *first, uint32_t length, uint32_t *values)
{
    solve_run_by(first, length, values, 8, take_by_avx512);
}
#endif

static run_solver *run_solver_for(vector_kind vectors)
{
#ifdef __x86_64__
    if (vectors != VECTORS_NONE)
        return vectors == VECTORS_AVX512 ? solve_run_avx512 : solve_run_avx2;
#endif
    (void)vectors;
    return solve_run_portable;
}

static uint64_t *sets_of(const layer_walk *w, uint32_t row)
{
    return (uint64_t *)w->solver->sets.bytes + w->own[row];
}

static void empty_set(const layer_walk *w, uint64_t *set)
{
    const grundy_layout *l = &w->solver->layout;
    for (size_t piece = 0; piece < w->pieces; piece++, set += l->stride)
        memset(set, 0, l->piece_words * sizeof *set);
}

static void copy_set(const layer_walk *w, uint64_t *to, const uint64_t *from)
{
    const grundy_layout *l = &w->solver->layout;
    for (size_t piece = 0, at = 0; piece < w->pieces; piece++, at += l->stride)
        for (size_t word = at; word < at + l->piece_words; word++)
            to[word] = from[word];
}

/* `sets` are found by the rows from `first` down, and the row above them has just reached `length`,
 * so that `first` can too. A move in the row above cuts those rows as well: each new set starts as
 * that of the rows cut to length - 1. */
static void start_sets(const layer_walk *w, uint64_t *sets, uint32_t first, uint32_t length)
{
    const shape *s = w->below;
    if (first == s->bound.rows || length > s->bound.length[first]) return;
    const size_t words = w->solver->layout.piece_words;
    position tail = {.rows = s->bound.rows};
    tail.length[first] = length;
    size_t rank = shape_rank(s, &tail, first);
    do {
        copy_set(w, sets + rank++ * words,
                 sets + shape_rank_when_cut(s, &tail, first, length - 1) * words);
    } while (shape_next(s, &tail, first + 1));
}

/* `above` has the sets of the rows above `row`, for the first position with the rows as they are.
 */
static void walk_rows(layer_walk *w, const run_sets *above, uint32_t row);

static void walk_length(layer_walk *w, const run_sets *above, uint32_t row, uint32_t length)
{
    const size_t offset = shape_rank_term(w->below, row, length) * w->solver->layout.piece_words;
    run_sets next;
    next.count = above->count + 1;
    next.pieces = above->pieces;
    next.stride = above->stride;
    for (uint32_t r = 0; r < above->count; r++)
        next.sets[r] = above->sets[r] + offset;
    next.sets[above->count] = sets_of(w, row);
    if (length == 0)
        empty_set(w, sets_of(w, row));
    else
        start_sets(w, sets_of(w, row), row + 1, length);
    w->at.length[row + 1] = length;
    walk_rows(w, &next, row + 1);
}

static void walk_rows(layer_walk *w, const run_sets *above, uint32_t row)
{
    const solver *s = w->solver;
    const uint32_t longest = MIN(w->at.length[row], w->below->bound.length[row]);
    if (row + 1 < w->below->bound.rows) {
        for (uint32_t length = 0; length <= longest; length++)
            walk_length(w, above, row, length);
        return;
    }
    run_sets all = *above;
    all.sets[all.count++] = sets_of(w, row);
    empty_set(w, sets_of(w, row));
    s->solve_run(&all, longest + 1, w->values);
    const uint32_t skipped = (uint32_t)(w->first_piece * s->layout.piece_words * 64);
    for (uint32_t i = 0; skipped > 0 && i <= longest; i++)
        w->values[i] += skipped;
    s->watcher->see(s->watcher->context, &w->at, w->values, longest + 1);
    w->positions += longest + 1;
}

static layer_walk walk_for(const solver *s, const relay_task *task)
{
    const grundy_layout *l = &s->layout;
    const uint32_t a = task->index + 1;
    const size_t first = layout_first_piece(l, a);
    layer_walk w = {s, &l->below, first, layout_pieces(l, a) - first, {s->rows, {a}}};
    w.values = s->values + (size_t)task->thread * (l->below.bound.length[0] + CACHE_LINE);
    size_t set = l->shared_sets + task->thread * l->own_sets;
    for (uint32_t row = 0; row < l->below.bound.rows; row++) {
        w.own[row] = first * l->stride + set * l->piece_words;
        set += shape_ways(&l->below, row + 1);
    }
    return w;
}

static bool solve_layer(void *context, const relay_task *task, error *err)
{
    (void)err;
    solver *s = context;
    layer_walk w = walk_for(s, task);
    const uint32_t a = w.at.length[0], last_b = MIN(a, w.below->bound.length[0]);
    uint64_t *top_sets = (uint64_t *)s->sets.bytes + w.first_piece * s->layout.stride;
    const run_sets top = {1, w.pieces, s->layout.stride, {top_sets}};
    const bool is_one_run = w.below->bound.rows == 1;
    for (uint32_t b = 0; b <= (is_one_run ? 0 : last_b); b++) {
        if (!relay_await(task, is_one_run ? RELAY_FINISHED : b + 1)) return false;
        if (b == 0) progress_update(&s->shown, (range){1, s->n}, a, s->rows);
        /* The sets for b = a start from those for a - 1, before this layer adds to them. */
        if (is_one_run || b + 1 == a) start_sets(&w, top.sets[0], 0, a);
        if (is_one_run)
            walk_rows(&w, &top, 0);
        else
            walk_length(&w, &top, 0, b);
        if (w.positions < POSITIONS_IN_A_STAGE) continue;
        relay_pass(task, b + 1);
        w.positions = 0;
    }
    return true;
}

position position_of_board(uint32_t rows, uint32_t n)
{
    position board = {.rows = rows};
    for (uint32_t r = 0; r < rows; r++)
        board.length[r] = n;
    return board;
}

bool grundy_check(const grundy_options *options, error *err)
{
    grundy_layout l;
    const bool ok = layout_init(&l, options, err);
    shape_clear(&l.below);
    return ok;
}

bool grundy_run(const grundy_options *options, const grundy_watcher *watcher, error *err)
{
    solver s = {.rows = options->bound.rows,
                .watcher = watcher,
                .shown = progress_start(options->terminal),
                .n = options->bound.length[0]};
    const grundy_layout *l = &s.layout;
    bool ok = layout_init(&s.layout, options, err) &&
              pages_init(&s.sets, l->pieces * l->stride * sizeof(uint64_t), err);
    if (ok)
        s.values = memory_array((size_t)l->threads * (l->below.bound.length[0] + CACHE_LINE),
                                sizeof *s.values, err);
    if (s.values)
        console_announce(options->terminal, "finding these Grundy values",
                         layout_core_seconds(&options->bound), l->threads);
    s.solve_run = run_solver_for(l->vectors);
    ok = ok && s.values && relay_run(s.n, l->threads, solve_layer, &s, err);
    progress_hide(&s.shown);
    free(s.values);
    pages_clear(&s.sets);
    shape_clear(&s.layout.below);
    return ok;
}
