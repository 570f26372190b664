/* Each block of steps is a task, which passes through the program in stages. A stage needs only
 * what the block before left in its own columns' windows, so the tasks form a pipeline. */
#include "solver/columns/march.h"

#include "common/system/interrupt.h"
#include "common/system/relay.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    GROUPS = BLOCK_STEPS / GROUP_STEPS,
    STAGE_INSTRUCTIONS = 256, /* so that their windows and gaps stay in the nearest cache */
    STAGES_FOR_A_THREAD = 4,
    MOST_WORDS = (UINT16_MAX + 1) / 64,
    LEAST_RUN = 16, /* blocks */
};

/* Some blocks, one after another. */
typedef struct {
    march *m;
    const gap_watcher *watcher;        /* may be NULL */
    const uint64_t *earlier;           /* windows to compare with after each block; may be NULL */
    atomic_uint_fast64_t first_repeat; /* the first b at which they were the same */
    atomic_bool overflowed;
    uint64_t goal; /* for progress; 0 if it is not known */
} leg;

static size_t slots_words(const march *m)
{
    return m->program.slot_count * BLOCK_STEPS * m->state.words;
}

static uint32_t thread_count(const march *m)
{
    const size_t useful = m->program.count / ((size_t)STAGES_FOR_A_THREAD * STAGE_INSTRUCTIONS);
    return (uint32_t)MAX(MIN(relay_threads(m->options.threads), useful), 1);
}

static uint64_t *slots_of(const march *m, uint32_t thread, uint32_t step)
{
    return (uint64_t *)m->slots.bytes +
           (thread * GROUPS + step / GROUP_STEPS) * (slots_words(m) / GROUPS);
}

static uint64_t *window_of(const march *m, size_t column)
{
    return m->state.windows + column * m->state.words;
}

/* Puts everything as it is before b = 0. */
static bool reset(march *m, size_t words, error *err)
{
    program_clear(&m->program);
    pages_clear(&m->windows);
    pages_clear(&m->slots);
    m->state.words = words;
    m->b = 0;
    if (words > MOST_WORDS) return FAIL(err, "a - b has grown past %d", UINT16_MAX);
    if (!program_init(&m->program, m->columns, err)) return false;
    const size_t count = shape_ways(m->columns, 0), threads = thread_count(m);
    const size_t window_bytes = count * words * sizeof(uint64_t),
                 slot_bytes = threads * slots_words(m) * sizeof(uint64_t);
    const double bytes = (double)(2 * window_bytes + slot_bytes + count * sizeof *m->state.gaps);
    if (!memory_suffices(bytes, memory_available((uint32_t)threads), "these columns need", err))
        return false;
    if (!pages_init(&m->windows, window_bytes, err) || !pages_init(&m->slots, slot_bytes, err))
        return false;
    m->state.last_slot = m->program.slot_count - 1;
    m->state.windows = (uint64_t *)m->windows.bytes;
    m->state.windows[0] = 1; /* a = 0 is the empty board, which is no position */
    for (size_t column = 0; column < count; column++)
        m->state.ends[column] = NEVER;
    for (uint32_t thread = 0; thread < threads; thread++)
        for (uint32_t t = 0; t < BLOCK_STEPS; t++)
            slots_of(m, thread, t)[(EMPTY_SLOT * GROUP_STEPS + t % GROUP_STEPS) * words] =
                (UINT64_C(1) << t) - 1;
    return true;
}

bool march_accepts(const position *bound, error *err)
{
    if (bound->rows < 1 || bound->rows > MOST_LOWER_ROWS)
        return FAIL(err, "columns are proved for 3 to %d rows", MOST_LOWER_ROWS + 2);
    if (bound->length[0] > MOST_THIRD_ROW)
        return FAIL(err, "columns are proved for a third row of up to %d", MOST_THIRD_ROW);
    const double count = shape_count(bound, 0);
    return count <= MOST_SHAPE_COLUMNS ||
           FAIL(err, "a third row of %u makes %.3g columns, and the limit is %d", bound->length[0],
                count, MOST_SHAPE_COLUMNS);
}

bool march_init(march *m, const shape *columns, const march_options *options, error *err)
{
    *m = (march){columns,
                 *options,
                 step_kernel_named(options->kernel, err),
                 {columns->bound.rows},
                 .shown = progress_start(options->terminal)};
    /* Gaps have been seen to reach about 0.7 for each square of the lower rows. */
    double bits = 2 * BLOCK_STEPS;
    for (uint32_t r = 0; r < columns->bound.rows; r++)
        bits += (r == 0 ? 0.71 : 0.56) * columns->bound.length[r];
    const size_t guess = options->least_words ? options->least_words : (size_t)(bits / 64);
    m->state.words = (guess + WIDTH_UNIT - 1) / WIDTH_UNIT * WIDTH_UNIT;
    m->state.ends =
        m->kernel ? memory_array(shape_ways(columns, 0), sizeof *m->state.ends, err) : NULL;
    m->state.gaps =
        m->state.ends ? memory_array(shape_ways(columns, 0), sizeof *m->state.gaps, err) : NULL;
    return m->state.gaps != NULL;
}

/* A column's sets are about as wide as the lower rows have squares. */
double march_step_seconds(const position *lower)
{
    double squares = 0;
    for (uint32_t r = 0; r < lower->rows; r++)
        squares += lower->length[r];
    return shape_count(lower, 0) * (1e-9 * lower->rows + 1e-12 * squares);
}

static double likely_cycle_start(const position *lower)
{
    const double c = lower->length[0], d = lower->length[1];
    return 1024 + 2 * c + c * c * d / (lower->rows > 2 ? 10 : 30);
}

static double seconds_to(const position *lower, uint64_t last_b, double cycle_start)
{
    return 2 * march_step_seconds(lower) * fmin((double)last_b + BLOCK_STEPS, cycle_start);
}

double march_core_seconds(const position *lower, uint64_t last_b)
{
    return seconds_to(lower, last_b, likely_cycle_start(lower));
}

/* With more than four rows the cycle has been seen to start later than is likely from the third and
 * fourth alone. A warning allows for that; a refusal gives the position the benefit of the doubt.
 */
void march_announce(const march *m, const char *job, uint64_t last_b)
{
    const position *lower = &m->columns->bound;
    const double lateness = lower->rows <= 2 ? 1 : lower->rows == 3 ? 2 : 8;
    const double seconds = seconds_to(lower, last_b, lateness * likely_cycle_start(lower));
    console_announce(m->options.terminal, job, seconds, m->options.threads);
}

void march_clear(march *m)
{
    progress_hide(&m->shown);
    program_clear(&m->program);
    pages_clear(&m->windows);
    pages_clear(&m->slots);
    free(m->state.ends);
    free(m->state.gaps);
}

/* Shows a column's gaps from `first_b` to the end of the block, and moves its window on. */
static void finish_block(const leg *l, size_t column, uint64_t block_b, uint64_t first_b)
{
    const column_state *s = &l->m->state;
    const uint64_t last_b = MIN(s->ends[column], block_b + BLOCK_STEPS - 1);
    if (l->watcher && first_b <= last_b)
        l->watcher->see(l->watcher->context, column, first_b, s->gaps[column] + (first_b - block_b),
                        last_b - first_b + 1);
    uint64_t *window = window_of(l->m, column);
    memmove(window, window + 1, (s->words - 1) * sizeof *window);
    window[s->words - 1] = 0;
}

/* A column begins at b = c. From there a move in row 2 cuts its lower rows too, so it takes over
 * the window, and any end, of the column with them cut to c - 1. Returns the next to begin. */
static size_t begin_columns(march *m, position *next, size_t column, uint32_t c)
{
    for (; column < shape_ways(m->columns, 0) && next->length[0] == c; column++) {
        const position cut = position_cut(*next, 0, c > 0 ? c - 1 : 0);
        const size_t parent = shape_rank(m->columns, &cut, 0);
        memmove(window_of(m, column), window_of(m, parent), m->state.words * sizeof(uint64_t));
        m->state.ends[column] = m->state.ends[parent];
        shape_next(m->columns, next, 0);
    }
    return column;
}

static void finish_first_block(const leg *l, size_t begun)
{
    position lower = {.rows = MOST_LOWER_ROWS};
    for (size_t column = 0; column < begun; column++) {
        finish_block(l, column, l->m->b, MAX(l->m->b, lower.length[0]));
        shape_next(l->m->columns, &lower, 0);
    }
    l->m->b += BLOCK_STEPS;
}

/* The blocks in which columns begin, one step at a time. False if a set overflows. Ctrl-C cuts
 * them short, which the caller must check. */
static bool run_first_blocks(const leg *l)
{
    march *m = l->m;
    const instruction *all_end = m->program.items + m->program.count;
    step_work work = {&m->state, m->program.items, m->program.items};
    position next = {.rows = MOST_LOWER_ROWS};
    for (size_t begun = 0; begun < shape_ways(m->columns, 0); finish_first_block(l, begun)) {
        if (interrupt_is_pending()) break;
        work.block_b = m->b;
        for (uint32_t t = 0; t < BLOCK_STEPS; t++) {
            begun = begin_columns(m, &next, begun, (uint32_t)m->b + t);
            while (work.end < all_end && work.end->column != begun)
                work.end++;
            work.first_step = t;
            work.end_step = t + 1;
            work.slots = slots_of(m, 0, t);
            if (!m->kernel(&work)) return false;
        }
        progress_say(&m->shown, "beginning the columns: c = %" PRIu64 " of %u", m->b,
                     m->columns->bound.length[0]);
    }
    return true;
}

/* Returns whether the stage's columns are as they were earlier, or false if `same` is. */
static bool finish_stage(const leg *l, const step_work *work, bool same)
{
    const column_state *s = &l->m->state;
    for (const instruction *i = work->first; i < work->end; i++) {
        if (i->column == COPY_SLOT) continue;
        finish_block(l, i->column, work->block_b, work->block_b);
        same = same && s->ends[i->column] == NEVER &&
               memcmp(window_of(l->m, i->column), l->earlier + i->column * s->words,
                      s->words * sizeof(uint64_t)) == 0;
    }
    return same;
}

static bool run_block(void *context, const relay_task *task, error *err)
{
    leg *l = context;
    march *m = l->m;
    step_work work = {&m->state, .block_b = m->b + (uint64_t)task->index * BLOCK_STEPS};
    bool same = l->earlier != NULL;
    for (size_t stage = 0; stage * STAGE_INSTRUCTIONS < m->program.count; stage++) {
        if (!relay_await(task, (uint32_t)stage + 1)) return false;
        if (l->first_repeat != NEVER) return true; /* the rest of the leg is not needed */
        if (stage == 0 && l->goal)
            progress_say(&m->shown, "second pass: b = %" PRIu64 " of %" PRIu64, work.block_b,
                         l->goal);
        else if (stage == 0)
            progress_say(&m->shown, "looking for the cycle: b = %" PRIu64, work.block_b);
        work.first = m->program.items + stage * STAGE_INSTRUCTIONS;
        work.end = m->program.items + MIN((stage + 1) * STAGE_INSTRUCTIONS, m->program.count);
        for (work.first_step = 0; work.first_step < BLOCK_STEPS; work.first_step += GROUP_STEPS) {
            work.end_step = work.first_step + GROUP_STEPS;
            work.slots = slots_of(m, task->thread, work.first_step);
            if (m->kernel(&work)) continue;
            l->overflowed = true;
            return FAIL(err, "a set of gaps overflowed");
        }
        same = finish_stage(l, &work, same);
        /* Before the last stage is passed, so that the blocks report in order. */
        if (same && work.end == m->program.items + m->program.count && l->first_repeat == NEVER)
            l->first_repeat = work.block_b + BLOCK_STEPS;
        relay_pass(task, (uint32_t)stage + 1);
    }
    return true;
}

static void drop_ended_columns(march *m)
{
    size_t kept = 0;
    for (const instruction *i = m->program.items; i < m->program.items + m->program.count; i++)
        if (i->column == COPY_SLOT || m->state.ends[i->column] == NEVER)
            m->program.items[kept++] = *i;
    m->program.count = kept;
}

/* Goes an eighth as far again, or only past `last_b`. So the cycle is found soon after it begins,
 * however long it is. */
static bool run_leg(leg *l, uint64_t last_b, error *err)
{
    march *m = l->m;
    const uint64_t usual = MIN(MAX(m->b / 8 / BLOCK_STEPS, LEAST_RUN), UINT32_MAX / 2);
    const uint64_t blocks = MIN(usual, (last_b - m->b) / BLOCK_STEPS + 1);
    drop_ended_columns(m);
    if (!relay_run((uint32_t)blocks, thread_count(m), run_block, l, err)) return false;
    m->b += blocks * BLOCK_STEPS;
    return true;
}

static bool find_cycle(leg *l, uint64_t last_b, march_cycle *found, error *err)
{
    march *m = l->m;
    const size_t bytes = shape_ways(m->columns, 0) * m->state.words * sizeof(uint64_t);
    uint64_t *earlier = memory_array(bytes, 1, err);
    l->earlier = earlier;
    l->overflowed = earlier && !run_first_blocks(l);
    bool ok = earlier && !l->overflowed && interrupt_check(err);
    *found = (march_cycle){0};
    while (ok && m->b <= last_b && found->length == 0) {
        found->b = m->b;
        memcpy(earlier, m->state.windows, bytes);
        ok = run_leg(l, last_b, err);
        if (l->first_repeat != NEVER) found->length = l->first_repeat - found->b;
    }
    if (ok && found->length > 0) {
        memcpy(m->state.windows, earlier, bytes);
        m->b = found->b;
    }
    free(earlier);
    return ok;
}

bool march_to_cycle(march *m, uint64_t last_b, march_cycle *found, error *err)
{
    for (size_t words = m->state.words; reset(m, words, err);
         words += MAX(words / 4 / WIDTH_UNIT, 1) * WIDTH_UNIT) {
        leg l = {m, .first_repeat = NEVER};
        if (find_cycle(&l, last_b, found, err)) return true;
        if (!l.overflowed) return false;
    }
    return false;
}

bool march_again(march *m, uint64_t last_b, const gap_watcher *watcher, error *err)
{
    leg l = {m, watcher, .first_repeat = NEVER, .goal = last_b};
    bool ok = reset(m, m->state.words, err) &&
              (run_first_blocks(&l) || FAIL(err, "a set of gaps overflowed")) &&
              interrupt_check(err);
    while (ok && m->b <= last_b)
        ok = run_leg(&l, last_b, err);
    return ok;
}
