/* The sieve's recurrence, with a set of values in place of each bit: a position's value is the
 * least that is in none of its sets, and is then added to them all.
 *
 * Idea. The sets of the first two rows are far larger than any cache. So a few consecutive layers
 * go through a few consecutive planes together, as a *tile*, and each set that is fetched serves
 * several positions. Ties need the plain order, so the edges of the board are taken one strand at a
 * time: the planes near b = a, and in each tile the positions near c = b.
 *
 * Each batch of layers is a task, and its stages are the values of b. It needs only the top row's
 * sets for that b from the batch before, so the batches form a pipeline. */
#include "solver/grundy/grundy.h"

#include "common/system/memory.h"
#include "common/system/progress.h"
#include "common/system/relay.h"
#include "solver/grundy/layout.h"
#include "solver/grundy/runs.h"

#include <stdlib.h>
#include <string.h>

/* Between calls to the next batch, which wake its thread. */
enum { POSITIONS_IN_A_STAGE = 1 << 16 };

typedef struct {
    grundy_layout layout;
    uint32_t rows, n;
    run_solver *solve_runs;
    const grundy_watcher *watcher;
    pages sets;
    uint32_t *values; /* room for a run of each strand, on each thread */
    progress shown;
} solver;

/* One batch under way. In the layout's shape, row r of the board is row r - 1. */
typedef struct {
    const solver *solver;
    const shape *below;
    uint32_t thread;
    range layers;
    size_t first_piece; /* that can hold its values; every set is seen from there */
    bundle bundle;      /* that is being walked */
    position at;        /* the rows that its strands share */
    uint64_t positions; /* since the last stage that was passed */
} batch;

static void empty_set(const batch *w, uint64_t *set)
{
    const grundy_layout *l = &w->solver->layout;
    for (size_t piece = 0; piece < w->bundle.pieces; piece++, set += l->stride)
        memset(set, 0, l->piece_words * sizeof *set);
}

/* The last pieces are mostly empty, and their pages cost nothing as long as they are not written.
 */
static void copy_set(const batch *w, uint64_t *restrict to, const uint64_t *restrict from)
{
    const size_t words = w->solver->layout.piece_words, stride = w->bundle.stride;
    for (size_t piece = 0, at = 0; piece < w->bundle.pieces; piece++, at += stride)
        for (size_t word = at; word < at + words; word++)
            if (piece < w->bundle.busy_pieces || to[word] != from[word]) to[word] = from[word];
}

/* `sets` belong to a row that has just reached `length`, so that the row below it can too. A move
 * in their row cuts the lower rows as well: each new set starts as that of the rows cut to length
 * - 1. */
static void start_sets(const batch *w, uint64_t *sets, uint32_t row, uint32_t length)
{
    const shape *s = w->below;
    if (length == 0) empty_set(w, sets);
    if (length == 0 || length > s->bound.length[row]) return;
    const size_t words = w->solver->layout.piece_words;
    position tail = {.rows = s->bound.rows};
    tail.length[row] = length;
    size_t rank = shape_rank(s, &tail, row);
    do {
        copy_set(w, sets + rank++ * words,
                 sets + shape_rank_when_cut(s, &tail, row, length - 1) * words);
    } while (shape_next(s, &tail, row + 1));
}

static uint32_t longest(const batch *w, uint32_t row, uint32_t length_above)
{
    return MIN(length_above, w->below->bound.length[row - 1]);
}

/* Hands on a strand's run, if it is complete once its last row has reached `length`. */
static void show_run(batch *w, const strand *s, uint32_t length)
{
    const uint32_t last_row = w->bundle.rows - 1;
    w->at.length[0] = s->a;
    w->at.length[1] = s->b;
    if (length < longest(w, last_row, w->at.length[last_row - 1])) return;
    const uint32_t skipped = (uint32_t)(w->first_piece * w->solver->layout.piece_words * 64);
    for (uint32_t i = 0; skipped > 0 && i <= length; i++)
        s->values[i] += skipped;
    w->solver->watcher->see(w->solver->watcher->context, &w->at, s->values, length + 1);
    w->positions += length + 1;
}

/* Takes the bundle through some lengths of a row, and all the ways to fill the rows below it. */
static void walk(batch *w, const size_t *offsets, uint32_t row, range lengths)
{
    const strand *first = w->bundle.strands, *end = first + w->bundle.count;
    if (row + 1 == w->bundle.rows) {
        for (const strand *s = first; lengths.first == 0 && s < end; s++)
            empty_set(w, s->sets[row]);
        w->solver->solve_runs(&w->bundle, offsets, lengths);
        for (const strand *s = first; s < end; s++)
            show_run(w, s, lengths.last);
        return;
    }
    for (uint32_t length = lengths.first; length <= lengths.last; length++) {
        const size_t step =
            shape_rank_term(w->below, row - 1, length) * w->solver->layout.piece_words;
        size_t next[MAX_ROWS];
        for (uint32_t r = 0; r <= row; r++)
            next[r] = r < row ? offsets[r] + step : 0;
        for (const strand *s = first; s < end; s++)
            start_sets(w, s->sets[row], row, length);
        w->at.length[row] = length;
        walk(w, next, row + 1, (range){0, longest(w, row + 1, length)});
    }
}

/* The same from the top, where `row` is the first that the strands do not fix. */
static void walk_strands(batch *w, const strand *strands, uint32_t count, uint32_t row,
                         range lengths)
{
    static const size_t no_offsets[MAX_ROWS];
    w->bundle.strands = strands;
    w->bundle.count = count;
    w->bundle.large_count = 0;
    for (const strand *s = strands; s < strands + count; s++) {
        if (s->a == strands->a) w->bundle.large[w->bundle.large_count++] = s->sets[0];
        if (s->b == strands->b && row > 1) w->bundle.large[w->bundle.large_count++] = s->sets[1];
    }
    if (lengths.first <= lengths.last) walk(w, no_offsets, row, lengths);
}

static uint64_t *set_at(const batch *w, size_t set)
{
    const grundy_layout *l = &w->solver->layout;
    return (uint64_t *)w->solver->sets.bytes + w->first_piece * l->stride + set * l->piece_words;
}

static size_t run_room(const grundy_layout *l)
{
    return l->below.bound.length[0] + CACHE_LINE;
}

/* `place` numbers the strands of a tile. */
static void strand_init(strand *s, const batch *w, uint32_t a, uint32_t b, uint32_t place)
{
    const grundy_layout *l = &w->solver->layout;
    const uint32_t strands = l->tile_layers * l->tile_planes;
    *s = (strand){.a = a, .b = b};
    s->values = w->solver->values + ((size_t)w->thread * strands + place) * run_room(l);
    s->sets[0] = set_at(w, shape_rank_term(w->below, 0, b));
    size_t set = l->shared_sets + w->thread * l->own_sets;
    s->sets[1] = set_at(w, set + (a - w->layers.first) * shape_ways(w->below, 1));
    set += l->tile_layers * shape_ways(w->below, 1);
    for (uint32_t row = 2; row < w->bundle.rows; row++) {
        s->sets[row] = set_at(w, set + place * shape_ways(w->below, row));
        set += strands * shape_ways(w->below, row);
    }
}

/* Takes some layers through some planes. The strands go by a + b, so that one seldom has to wait
 * for its neighbour. They are in step until the first plane has its tie, c = b. */
static void solve_tile(batch *w, range layers, range planes)
{
    strand strands[MOST_TILE_LAYERS * MOST_TILE_PLANES];
    uint32_t count = 0;
    for (uint32_t sum = layers.first + planes.first; sum <= layers.last + planes.last; sum++)
        for (uint32_t b = planes.first; b <= planes.last && b <= sum; b++)
            if (range_holds(layers, sum - b)) {
                strand_init(&strands[count], w, sum - b, b, count);
                count++;
            }
    for (const strand *s = strands; s < strands + count; s++)
        if (s->b == planes.first) start_sets(w, s->sets[1], 1, s->b);
    if (planes.first > 0)
        walk_strands(w, strands, count, 2, (range){0, longest(w, 2, planes.first - 1)});
    for (const strand *s = strands; s < strands + count; s++) {
        if (s->b > planes.first) start_sets(w, s->sets[1], 1, s->b);
        walk_strands(w, s, 1, 2, (range){planes.first, longest(w, 2, s->b)});
    }
}

/* Takes one layer through the planes from `first_b` on. */
static void finish_layer(batch *w, uint32_t a, uint32_t first_b)
{
    for (uint32_t b = first_b; b <= longest(w, 1, a); b++) {
        /* The sets for b = a start from those for a - 1, before this layer adds to them. */
        if (b + 1 == a) start_sets(w, set_at(w, 0), 0, a);
        solve_tile(w, (range){a, a}, (range){b, b});
    }
}

/* With fewer than three rows, a layer is one run. */
static void solve_short_layer(batch *w, uint32_t a)
{
    strand whole;
    strand_init(&whole, w, a, 0, 0);
    start_sets(w, whole.sets[0], 0, a);
    walk_strands(w, &whole, 1, 1, (range){0, longest(w, 1, a)});
}

static batch batch_for(const solver *s, const relay_task *task)
{
    const grundy_layout *l = &s->layout;
    const range layers = {task->index * l->tile_layers + 1,
                          MIN((task->index + 1) * l->tile_layers, s->n)};
    const size_t first_piece = layout_first_piece(l, layers.first);
    const size_t pieces = layout_pieces(l, layers.last) - first_piece;
    const bundle empty = {.rows = l->below.bound.rows + 1,
                          .pieces = pieces,
                          .stride = l->stride,
                          .busy_pieces = MAX(2 * pieces / 3, 1)};
    return (batch){s, &l->below, task->thread, layers, first_piece, empty, {s->rows}};
}

static bool solve_batch(void *context, const relay_task *task, error *err)
{
    (void)err;
    solver *s = context;
    batch w = batch_for(s, task);
    const uint32_t tiled = s->rows < 3 ? 0 : MIN(w.layers.first - 1, longest(&w, 1, s->n) + 1);
    for (uint32_t b = 0; b < tiled; b += s->layout.tile_planes) {
        const range planes = {b, MIN(b + s->layout.tile_planes, tiled) - 1};
        if (!relay_await(task, planes.last)) return false;
        solve_tile(&w, w.layers, planes);
        if (w.positions < POSITIONS_IN_A_STAGE) continue;
        relay_pass(task, planes.last);
        w.positions = 0;
    }
    if (!relay_await(task, RELAY_FINISHED)) return false;
    for (uint32_t a = w.layers.first; a <= w.layers.last; a++)
        if (s->rows < 3)
            solve_short_layer(&w, a);
        else
            finish_layer(&w, a, tiled);
    progress_update(&s->shown, (range){1, s->n}, w.layers.last, s->rows);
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
    const size_t runs = (size_t)l->threads * l->tile_layers * l->tile_planes;
    if (ok) s.values = memory_array(runs * run_room(l), sizeof *s.values, err);
    if (s.values)
        console_announce(options->terminal, "finding these Grundy values",
                         layout_core_seconds(&options->bound), l->threads);
    s.solve_runs = run_solver_for(l->vectors);
    ok = ok && s.values &&
         relay_run((s.n - 1) / l->tile_layers + 1, l->threads, solve_batch, &s, err);
    progress_hide(&s.shown);
    free(s.values);
    pages_clear(&s.sets);
    shape_clear(&s.layout.below);
    return ok;
}
