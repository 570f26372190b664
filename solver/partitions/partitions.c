/* One walk over the partitions in lexicographic order, in which every move leads backwards.
 *
 * A position is split into a *head*, its rows that are longer than some width, and a *foot*, the
 * rest. The walk visits each head, and gives it a *block* of bits, of which a *judge* sets some:
 *
 * - For is_p the width is FOOT_WIDTH, and the block has a bit for each foot, which is set if the
 *   position is P. So one visit settles hundreds of positions, a word at a time.
 * - For the other measures the width is 0, and the block has the bit of the position's value set.
 *
 * The judge needs the union of the blocks that are one move away. For the moves that leave their
 * row in the head, each row keeps a *shadow*: for each way to fill the head below that row, the
 * union of the blocks that a move in that row can reach. With the row at length v, that is the
 * shadow at length v - 1 joined with the block at length v - 1, both with the lower rows cut to
 * v - 1. So a visit reads one block for each row, and a row keeps shadows for only two lengths. Any
 * other move leads to a position whose head is the first rows of this one. Those heads are on the
 * walk's path, and the judge itself remembers what it found there.
 *
 * Each length of the first row is a task of a relay, and follows the task before it through the
 * lengths of the second row. */
#include "solver/partitions/partitions.h"

#include "common/invariant.h"
#include "common/system/interrupt.h"
#include "common/system/memory.h"
#include "common/system/relay.h"
#include "common/text/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FOOT_WIDTH = 3,
    WORD_BITS = 64,
    SIZES = MOST_SQUARES + 1,
    VALUE_WORDS = MOST_SQUARES / WORD_BITS + 1,
    MOST_THREADS = 16,     /* about as many tasks as can overlap */
    INTERRUPTIBLE = 32,    /* the least room at which a visit looks for Ctrl-C */
    DIGIT_BITS = 7,        /* a list has numbers in base 128, from the lowest digit, */
    MORE = 1 << DIGIT_BITS /* with this added to each digit but the last */
};

/* The layout of the shadows. *Room* is the number of squares that a head leaves unused. A shadow
 * has the blocks of a *tree*, which is a head and all that extend it, in the order of the walk. */

typedef struct {
    uint32_t n, width;
    size_t block_words[SIZES]; /* by room */
    /* By room, and by the length of the next row: where the tree of that longer head starts. It is
     * 0 for a length that is not of a head. */
    size_t branch_start[SIZES][SIZES + 1];
} layout;

static size_t words_for(size_t bits)
{
    return (bits + WORD_BITS - 1) / WORD_BITS;
}

static size_t feet_within(uint32_t room)
{
    size_t count = 0;
    for (uint32_t squares = 0; squares <= room; squares++)
        count += partitions_counted()->ways[squares][FOOT_WIDTH];
    return count;
}

static size_t tree_words(const layout *l, uint32_t room, uint32_t longest)
{
    return l->branch_start[room][longest + 1];
}

static void layout_init(layout *l, uint32_t n, partition_measure measure)
{
    l->n = n;
    l->width = measure == MEASURE_IS_P ? FOOT_WIDTH : 0;
    const size_t values = measure == MEASURE_WINNING_MOVES ? 1 : n;
    memset(l->branch_start, 0, sizeof l->branch_start);
    for (uint32_t room = 0; room <= n; room++) {
        size_t words = words_for(measure == MEASURE_IS_P ? feet_within(room) : values);
        l->block_words[room] = words;
        for (uint32_t length = l->width + 1; length <= SIZES; length++) {
            l->branch_start[room][length] = words;
            if (length <= room) words += tree_words(l, room - length, length);
        }
    }
}

/* The largest shadow of a row, which is when the rows above it are no longer than it is. */
static size_t shadow_words(const layout *l, uint32_t row)
{
    size_t most = 0;
    for (uint32_t length = l->width + 1; (row + 1) * length <= l->n; length++)
        most = MAX(most, tree_words(l, l->n - (row + 1) * length, length));
    return most;
}

/* The feet are numbered by size and then by rank, so those that fit in a smaller room are the first
 * bits of a larger block. A foot's *key* is the heights of its columns, as digits. */

typedef struct {
    uint8_t height[FOOT_WIDTH + 1]; /* the last is 0 */
    uint8_t squares;
    uint32_t key, rank;
} foot;

typedef struct {
    /* What one more square in a column adds to the key. One in the column past the foot turns the
     * foot's top row into a row of the head. */
    int32_t stride[FOOT_WIDTH + 1];
    size_t within[SIZES]; /* how many fit, by room */
    foot *by_number;
    uint32_t *number_of_key;
} foot_index;

static void add_foot(foot_index *feet, uint32_t number, const partition *p, uint32_t rank)
{
    foot *f = &feet->by_number[number];
    *f = (foot){.squares = (uint8_t)p->below[0], .rank = rank};
    for (uint32_t r = 0; r < p->rows; r++) {
        for (uint32_t column = 0; column < p->length[r]; column++) {
            f->height[column]++;
            f->key += (uint32_t)feet->stride[column];
        }
    }
    feet->number_of_key[f->key] = number;
}

static bool foot_index_init(foot_index *feet, uint32_t n, error *err)
{
    int32_t keys = 1;
    for (uint32_t column = 0; column < FOOT_WIDTH; column++) {
        feet->stride[column] = keys;
        feet->stride[FOOT_WIDTH] -= keys;
        keys *= (int32_t)(n / (column + 1) + 1);
    }
    feet->by_number = memory_array(feet_within(n), sizeof(foot), err);
    feet->number_of_key = memory_array((size_t)keys, sizeof(uint32_t), err);
    if (!feet->by_number || !feet->number_of_key) return false;
    for (uint32_t squares = 0, number = 0; squares <= n; squares++) {
        partition p;
        partition_init(&p, squares);
        for (uint32_t rank = 0; rank < p.counts->ways[squares][FOOT_WIDTH]; rank++) {
            partition_seek(&p, rank);
            add_foot(feet, number++, &p, rank);
        }
        feet->within[squares] = number;
    }
    return true;
}

/* The state of a solve, and of each of its threads. */

/* Where a visit reads a row's shadow: at the head with that row and those below it cut. */
typedef struct {
    const uint64_t *block;
    uint32_t room, cut_to;
} shadow_place;

typedef struct {
    struct solve *job;
    const relay_task *task;
    error *err;
    buffer *lists;             /* the task's, one for every SIZES */
    uint64_t last_rank[SIZES]; /* in each of them */
    bool keeps_results;

    uint32_t length[SIZES], room[SIZES];   /* of the head's rows, and the room above each */
    shadow_place places[SIZES][SIZES];     /* by the head's rows, and by row */
    uint64_t *shadows[SIZES][2];           /* by row, and by the parity of its length */
    uint64_t *next_block[SIZES];           /* of the shadow that each row is writing */
    uint32_t writers[SIZES], writer_count; /* the rows that will grow, and so need a shadow */
    uint64_t *reached, *own;               /* the judge's input and output */
    const uint64_t *nothing;               /* an empty block */
    pages storage;

    /* For is_p: the feet that lose to a P-position on the path, by the rows of their head. Each of
     * those bits is logged as it is set, and cleared when the walk leaves the head that set it. */
    uint64_t *beaten;
    uint32_t *log;
    size_t logged;
    /* For the other measures: the values of the heads on the path, by their rows. */
    uint64_t on_path[SIZES + 1][VALUE_WORDS];
} walker;

typedef struct solve {
    partition_measure measure;
    layout plan;
    const partition_counts *counts;
    foot_index feet;
    size_t beaten_words; /* for each number of rows */
    pages first_shadows;
    walker *walkers;
    buffer *lists;
    progress shown;
} solve;

static bool keep_number(walker *w, uint32_t squares, uint64_t number)
{
    uint8_t digits[WORD_BITS / DIGIT_BITS + 1];
    size_t count = 0;
    for (; number >= MORE; number >>= DIGIT_BITS)
        digits[count++] = (uint8_t)(number | MORE);
    digits[count++] = (uint8_t)number;
    return buffer_append(&w->lists[(size_t)squares * SIZES], digits, count, w->err);
}

static uint64_t bit_of(size_t number)
{
    return UINT64_C(1) << number % WORD_BITS;
}

/* The judge of is_p. */

/* A P-position, whose parents by a move in its foot or just above it are being marked as N. */
typedef struct {
    walker *w;
    const foot_index *feet;
    const uint8_t *height;
    uint32_t head_rows;
} marking;

/* Adds at most `most` rows to the head, by filling the column past the foot. */
static inline void mark_longer_heads(const marking *m, int32_t key, uint32_t most)
{
    walker *w = m->w;
    const size_t bits = w->job->beaten_words * WORD_BITS;
    size_t logged = w->logged;
    for (uint32_t added = 1; added <= most; added++) {
        key += m->feet->stride[FOOT_WIDTH];
        const size_t place = (m->head_rows + added) * bits + m->feet->number_of_key[key];
        uint64_t *word = &w->beaten[place / WORD_BITS];
        w->log[logged] = (uint32_t)place;
        logged += !(*word & bit_of(place));
        *word |= bit_of(place);
    }
    w->logged = logged;
}

/* Adds from 1 to `most` squares to a column, and to those on its right that were as high. */
static void mark_parents(const marking *m, uint32_t column, int32_t key, uint32_t most,
                         uint32_t room)
{
    const bool spreads = m->height[column + 1] == m->height[column];
    for (uint32_t added = 1; added <= MIN(most, room); added++) {
        key += m->feet->stride[column];
        const uint32_t number = m->feet->number_of_key[key];
        m->w->reached[number / WORD_BITS] |= bit_of(number);
        if (!spreads) continue;
        if (column + 1 < FOOT_WIDTH)
            mark_parents(m, column + 1, key, added, room - added);
        else
            mark_longer_heads(m, key, MIN(added, room - added));
    }
}

static void mark_all_parents(walker *w, uint32_t rows, const foot *f)
{
    const marking m = {w, &w->job->feet, f->height, rows};
    const uint32_t room = w->room[rows] - f->squares;
    for (uint32_t column = 0; column < FOOT_WIDTH; column++) {
        const uint32_t most = column ? (uint32_t)(f->height[column - 1] - f->height[column]) : room;
        mark_parents(&m, column, (int32_t)f->key, most, room);
    }
    mark_longer_heads(&m, (int32_t)f->key, MIN(f->height[FOOT_WIDTH - 1], room));
}

/* A list has the differences of the ranks, most of which fit in a byte. */
static bool keep_p_position(walker *w, uint32_t rows, const foot *f)
{
    const uint32_t unused = w->room[rows] - f->squares, squares = w->room[0] - unused;
    uint64_t rank = f->rank;
    for (uint32_t r = 0; r < rows; r++)
        rank += w->job->counts->ways[w->room[r] - unused][w->length[r] - 1];
    const uint64_t step = rank - w->last_rank[squares];
    w->last_rank[squares] = rank;
    return keep_number(w, squares, step);
}

/* Smaller feet come first, so a foot that is still unmarked when its turn comes is P. */
static bool judge_feet(walker *w, uint32_t rows, size_t words)
{
    const foot_index *feet = &w->job->feet;
    const uint64_t *beaten = w->beaten + rows * w->job->beaten_words;
    const size_t count = feet->within[w->room[rows]];
    if (rows == 0) w->reached[0] |= 1; /* the empty board is no position */
    if (count % WORD_BITS) w->reached[words - 1] |= -bit_of(count);
    for (size_t i = 0; i < words; i++) {
        uint64_t found = 0;
        for (uint64_t open; (open = ~(w->reached[i] | beaten[i] | found));) {
            const foot *f = &feet->by_number[i * WORD_BITS + (size_t)__builtin_ctzll(open)];
            found |= open & -open;
            mark_all_parents(w, rows, f);
            if (w->keeps_results && !keep_p_position(w, rows, f)) return false;
        }
        w->own[i] = found;
    }
    return true;
}

static void forget_marks(walker *w, size_t kept)
{
    for (size_t i = kept; i < w->logged; i++)
        w->beaten[w->log[i] / WORD_BITS] &= ~bit_of(w->log[i]);
    w->logged = kept;
}

/* The judge of the other measures. */

static uint32_t least_absent(const uint64_t *values)
{
    uint32_t i = 0;
    while (values[i] == UINT64_MAX)
        i++;
    return i * WORD_BITS + (uint32_t)__builtin_ctzll(~values[i]);
}

/* The P-positions are those of even remoteness. */
static uint32_t remoteness_before(const uint64_t *values, size_t words)
{
    const uint64_t even = UINT64_MAX / 3;
    for (uint32_t i = 0; i < words; i++)
        if (values[i] & even)
            return i * WORD_BITS + (uint32_t)__builtin_ctzll(values[i] & even) + 1;
    for (uint32_t i = (uint32_t)words; i-- > 0;)
        if (values[i]) return (i + 1) * WORD_BITS - (uint32_t)__builtin_clzll(values[i]);
    return 0;
}

/* Here a block is 1 for a P-position. A row has at most one winning move. So has the first column,
 * whose moves lead to the heads on the path. */
static uint32_t count_winning_moves(const walker *w, uint32_t rows)
{
    uint64_t count = w->on_path[rows][0];
    for (uint32_t r = 0; r < rows; r++)
        count += w->places[rows][r].block[0];
    return (uint32_t)count;
}

static bool judge_value(walker *w, uint32_t rows, size_t words)
{
    if (rows == 0) return true; /* the empty board is no position */
    const partition_measure measure = w->job->measure;
    for (size_t i = 0; i < words; i++)
        w->reached[i] |= w->on_path[rows][i];
    const uint32_t value = measure == MEASURE_GRUNDY       ? least_absent(w->reached)
                           : measure == MEASURE_REMOTENESS ? remoteness_before(w->reached, words)
                                                           : count_winning_moves(w, rows);
    const bool sets_bit = measure != MEASURE_WINNING_MOVES || value == 0;
    for (size_t i = 0; i < words; i++) {
        w->own[i] = sets_bit && i == value / WORD_BITS ? bit_of(value) : 0;
        w->on_path[rows + 1][i] = w->on_path[rows][i] | w->own[i];
    }
    return keep_number(w, w->room[0] - w->room[rows], value);
}

/* The walk. */

static bool settle_head(walker *w, uint32_t rows)
{
    const size_t words = w->job->plan.block_words[w->room[rows]];
    const shadow_place *places = w->places[rows];
    for (size_t i = 0; i < words; i++) {
        uint64_t reached = 0;
        for (uint32_t r = 0; r < rows; r++)
            reached |= places[r].block[i];
        w->reached[i] = reached;
    }
    if (!(w->job->measure == MEASURE_IS_P ? judge_feet(w, rows, words)
                                          : judge_value(w, rows, words)))
        return false;
    for (uint32_t k = 0; k < w->writer_count; k++) {
        const uint32_t r = w->writers[k];
        const uint64_t *from = places[r].block, *own = w->own;
        uint64_t *to = w->next_block[r];
        w->next_block[r] += words;
        for (size_t i = 0; i < words; i++)
            to[i] = from[i] | own[i];
    }
    return true;
}

static void add_row(walker *w, uint32_t rows, uint32_t length)
{
    const layout *plan = &w->job->plan;
    const shadow_place *from = w->places[rows];
    shadow_place *to = w->places[rows + 1];
    for (uint32_t r = 0; r < rows; r++) {
        const uint32_t cut = MIN(length, from[r].cut_to);
        to[r] = (shadow_place){from[r].block + plan->branch_start[from[r].room][cut],
                               from[r].room - cut, from[r].cut_to};
    }
    const uint32_t shorter = length - 1;
    to[rows] = shorter > plan->width
                   ? (shadow_place){w->shadows[rows][shorter % 2], w->room[rows] - shorter, shorter}
                   : (shadow_place){w->nothing};
    w->next_block[rows] = w->shadows[rows][length % 2];
    w->length[rows] = length;
    w->room[rows + 1] = w->room[rows] - length;
}

/* A task reads the first row's shadow that the task before it writes, and overwrites the one that
 * that task reads. Its room is smaller, so each of its trees ends no later than the tree that it
 * replaces. It is therefore enough to stay one length of the second row behind. Only the last tree
 * of a shadow is read twice, and so the longest second rows wait for the end. */
static bool await_turn(const walker *w, uint32_t second_row)
{
    return relay_await(w->task, second_row + 2 < w->length[0] ? second_row : RELAY_FINISHED);
}

/* Visits the head that has one more row, of this length, and then all that extend it. */
static bool visit(walker *w, uint32_t rows, uint32_t length, bool will_grow)
{
    const uint32_t shortest = w->job->plan.width + 1;
    add_row(w, rows, length);
    if (rows <= 1 && !await_turn(w, MAX(rows * length, shortest))) return false;
    const uint32_t room = w->room[rows + 1], longest = MIN(length, room);
    if (room >= INTERRUPTIBLE && !interrupt_check(w->err)) return false;
    const size_t logged = w->logged;
    w->writers[w->writer_count] = rows;
    w->writer_count += will_grow;
    if (!settle_head(w, rows + 1)) return false;
    for (uint32_t next = shortest; next <= longest; next++)
        if (!visit(w, rows + 1, next, next < longest)) return false;
    w->writer_count -= will_grow;
    forget_marks(w, logged);
    if (rows == 1) relay_pass(w->task, length);
    return true;
}

static void show_progress(solve *job, uint32_t first_row)
{
    const uint32_t n = job->plan.n;
    progress_say(&job->shown, "first row %u of %u, %.0f%% of the work", first_row, n,
                 100 * (double)tree_words(&job->plan, n, first_row) /
                     (double)tree_words(&job->plan, n, n));
}

/* Every task needs the marks of the empty head, and the first keeps its positions. */
static bool walk_first_row(void *context, const relay_task *task, error *err)
{
    solve *job = context;
    walker *w = &job->walkers[task->thread];
    const uint32_t n = job->plan.n, length = job->plan.width + 1 + task->index;
    w->task = task;
    w->err = err;
    w->lists = job->lists + task->index;
    memset(w->last_rank, 0, sizeof w->last_rank);
    w->keeps_results = task->index == 0;
    if (!settle_head(w, 0)) return false;
    w->keeps_results = true;
    if (length <= n && !visit(w, 0, length, length < n)) return false;
    forget_marks(w, 0);
    for (size_t squares = 1; squares <= n; squares++)
        buffer_trim(&w->lists[squares * SIZES]);
    if (!relay_await(task, RELAY_FINISHED)) return false;
    show_progress(job, length);
    return true;
}

/* Memory. */

/* For is_p: the bits of `beaten`, with a block for each number of rows that a head can have. */
static size_t beaten_bits(const layout *l)
{
    return l->width ? (l->n / (l->width + 1) + 1) * l->block_words[l->n] * WORD_BITS : 0;
}

/* Three blocks, the marks and their log, and the shadows of all the rows but the first. */
static size_t walker_words(const layout *l)
{
    size_t words = 3 * l->block_words[l->n] + words_for(beaten_bits(l)) + beaten_bits(l) / 2 + 1;
    for (uint32_t row = 1; row < l->n; row++)
        words += 2 * shadow_words(l, row);
    return words;
}

static uint64_t *take_words(uint64_t **unused, size_t count)
{
    *unused += count;
    return *unused - count;
}

static bool walker_init(walker *w, solve *job, error *err)
{
    const layout *l = &job->plan;
    if (!pages_init(&w->storage, walker_words(l) * sizeof(uint64_t), err)) return false;
    uint64_t *own = (uint64_t *)w->storage.bytes, *shared = (uint64_t *)job->first_shadows.bytes;
    w->job = job;
    w->room[0] = l->n;
    w->reached = take_words(&own, l->block_words[l->n]);
    w->own = take_words(&own, l->block_words[l->n]);
    w->nothing = take_words(&own, l->block_words[l->n]);
    w->beaten = take_words(&own, words_for(beaten_bits(l)));
    w->log = (uint32_t *)take_words(&own, beaten_bits(l) / 2 + 1);
    for (uint32_t row = 0; row < l->n; row++)
        for (uint32_t parity = 0; parity < 2; parity++)
            w->shadows[row][parity] = take_words(row ? &own : &shared, shadow_words(l, row));
    return true;
}

static uint32_t threads_for(const partition_options *options)
{
    return MIN(relay_threads(options->threads), MOST_THREADS);
}

static bool walk_all(solve *job, uint32_t threads, error *err)
{
    const layout *l = &job->plan;
    job->beaten_words = l->block_words[l->n];
    if (l->width && !foot_index_init(&job->feet, l->n, err)) return false;
    if (!pages_init(&job->first_shadows, (2 * shadow_words(l, 0) + 1) * sizeof(uint64_t), err))
        return false;
    for (uint32_t i = 0; i < threads; i++)
        if (!walker_init(&job->walkers[i], job, err)) return false;
    return relay_run(MAX(l->n, l->width + 1) - l->width, threads, walk_first_row, job, err);
}

static bool solve_measure(buffer *lists, partition_measure measure,
                          const partition_options *options, error *err)
{
    const uint32_t threads = threads_for(options);
    solve *job = memory_array(1, sizeof *job, err);
    if (!job) return false;
    job->measure = measure;
    job->counts = partitions_counted();
    job->lists = lists;
    job->shown = progress_start(options->terminal);
    job->walkers = memory_array(threads, sizeof(walker), err);
    layout_init(&job->plan, options->n, measure);
    const bool ok = job->walkers && walk_all(job, threads, err);
    progress_hide(&job->shown);
    for (uint32_t i = 0; job->walkers && i < threads; i++)
        pages_clear(&job->walkers[i].storage);
    pages_clear(&job->first_shadows);
    free(job->feet.by_number);
    free(job->feet.number_of_key);
    free(job->walkers);
    free(job);
    return ok;
}

/* The costs, for each position. */

/* The share of P-positions falls slowly with n. This is fitted to the lists up to 100 squares, with
 * a tenth to spare. */
static double list_bytes(partition_measure measure, uint32_t n)
{
    return measure == MEASURE_IS_P ? 0.19 / sqrt(n) : 1;
}

static double core_seconds(partition_measure measure)
{
    return measure == MEASURE_IS_P ? 3e-9 : 100e-9;
}

/* The lists of all the measures are kept, and the shadows of one at a time. */
static double bytes_needed(layout *l, const partition_options *options, uint32_t n)
{
    double lists = 0, shadows = 0;
    for (partition_measure measure = 0; measure < MEASURES; measure++) {
        if (!options->wanted[measure]) continue;
        layout_init(l, n, measure);
        const size_t words = 2 * shadow_words(l, 0) + threads_for(options) * walker_words(l);
        shadows = fmax(shadows, (double)words * sizeof(uint64_t));
        lists += list_bytes(measure, n) * partitions_up_to(n);
    }
    return lists + shadows;
}

bool partitions_check(const partition_options *options, error *err)
{
    layout *l = memory_array(1, sizeof *l, err);
    if (!l) return false;
    const double available = memory_available(threads_for(options));
    uint32_t n = MIN(options->n, MOST_SQUARES);
    const double needed = bytes_needed(l, options, n);
    while (n > 1 && bytes_needed(l, options, n) > available)
        n--;
    free(l);
    if (options->n > MOST_SQUARES)
        error_set(err, ERROR_TOO_LARGE, "a partition may have at most %d squares", MOST_SQUARES);
    else if (memory_suffices(needed, available,
                             text_format("the positions of up to %u squares need", options->n).text,
                             err))
        return true;
    error_advise_n(err, n);
    return false;
}

static void announce(const partition_options *options)
{
    double seconds = options->later_seconds * MIN(threads_for(options), machine_cores());
    for (partition_measure measure = 0; measure < MEASURES; measure++)
        if (options->wanted[measure])
            seconds += core_seconds(measure) * partitions_up_to(options->n);
    console_announce(
        options->terminal,
        text_format("going through the positions of up to %u squares", options->n).text, seconds,
        threads_for(options));
}

bool partitions_solve(partition_results *results, const partition_options *options, error *err)
{
    *results = (partition_results){.n = options->n};
    if (!partitions_check(options, err)) return false;
    announce(options);
    for (partition_measure measure = 0; measure < MEASURES; measure++) {
        if (!options->wanted[measure]) continue;
        buffer *lists = memory_array((size_t)(options->n + 1) * SIZES, sizeof *lists, err);
        results->lists[measure] = lists;
        if (!lists || !solve_measure(lists, measure, options, err)) return false;
    }
    return true;
}

void partition_results_clear(partition_results *results)
{
    for (partition_measure measure = 0; measure < MEASURES; measure++) {
        buffer *lists = results->lists[measure];
        for (size_t i = 0; lists && i < (size_t)(results->n + 1) * SIZES; i++)
            buffer_clear(&lists[i]);
        free(lists);
    }
    *results = (partition_results){0};
}

/* Reading the lists. */

partition_reader partition_reader_of(const partition_results *results, partition_measure measure,
                                     uint32_t squares)
{
    INVARIANT(results->lists[measure] && squares <= results->n);
    const buffer *first = results->lists[measure] + (size_t)squares * SIZES;
    return (partition_reader){first, first + SIZES, .gives_ranks = measure == MEASURE_IS_P};
}

bool partition_read(partition_reader *reader, uint64_t *number)
{
    for (; reader->list < reader->end && reader->at == reader->list->size; reader->list++)
        reader->at = reader->rank = 0;
    if (reader->list == reader->end) return false;
    uint64_t value = 0, digit = MORE;
    for (uint32_t shift = 0; digit >= MORE; shift += DIGIT_BITS) {
        digit = reader->list->bytes[reader->at++];
        value |= digit % MORE << shift;
    }
    reader->rank += value;
    *number = reader->gives_ranks ? reader->rank : value;
    return true;
}
