/* A column depends on those below it only through their gaps (lower_gaps.h), which repeat. So it is
 * followed until it ends, or until its window is the same at two starts of their cycle. Its gaps
 * then join theirs.
 *
 * Why it is fast. The least free a lies just past one of two long runs of full words, and the
 * search jumps over both. The first run is closed to every later column too, and the second is in
 * the window. That is only observed, and only the speed rests on it: no word is skipped unless it
 * has been seen to be full. */
#include "solver/columns/three_rows.h"

#include "common/invariant.h"
#include "common/system/interrupt.h"
#include "solver/columns/least_period.h"
#include "solver/columns/lower_gaps.h"

#include <stdlib.h>
#include <string.h>

#define FULL_WORD UINT64_MAX

/* The sets of values of a, in which bit a stands for a, and what is known of each b. The sets only
 * gain bits while they are in use, so what has been seen to be full stays so. */
typedef struct {
    uint64_t *inherited; /* of each P-position (a, b, b) so far; every window starts as these */
    uint64_t *window;    /* of the present column's P-positions with smaller b, and those */
    uint32_t *full_run;  /* [word]: so many of the window's words from there on are full */
    uint16_t *closed;    /* [b]: so many words are filled by `inherited` and the lower gaps alone */
    uint16_t *gaps;      /* [b], of the present column */
} search;

typedef struct {
    column_proof *proof;
    lower_gaps lower;
    search search;
    size_t blocks;     /* that the search has room for */
    uint16_t *periods; /* one period of each column that has one, in order */
    size_t period_count, period_capacity;
} prover;

/* Holds the gaps to c + 1 at the last step of a block, and leaves the last word unfilled. */
static size_t set_words(uint32_t c)
{
    return ((size_t)c + 1 + BLOCK_STEPS) / 64 + 1;
}

/* The arrays of a search grow together, so none keeps a capacity of its own. New items are 0. */
static bool grow(void *address, size_t old_count, size_t count, size_t size, error *err)
{
    return memory_reserve(address, &old_count, count, size, err);
}

/* Makes room for the positions of so many blocks, and for the window after them. */
static bool reserve_blocks(prover *s, size_t blocks, error *err)
{
    if (blocks <= s->blocks) return true;
    search *x = &s->search;
    const size_t old_words = s->blocks ? s->blocks + s->lower.words : 0,
                 words = blocks + s->lower.words;
    const size_t old_steps = s->blocks * BLOCK_STEPS, steps = blocks * BLOCK_STEPS;
    s->blocks = blocks;
    return grow(&x->inherited, old_words, words, sizeof *x->inherited, err) &&
           grow(&x->window, old_words, words, sizeof *x->window, err) &&
           grow(&x->full_run, old_words, words, sizeof *x->full_run, err) &&
           grow(&x->closed, old_steps, steps, sizeof *x->closed, err) &&
           grow(&x->gaps, old_steps, steps, sizeof *x->gaps, err);
}

/* From b = c a move in row 2 cuts the third row too, and so reaches the positions (a, b, b). */
static void begin_window(const prover *s)
{
    const size_t words = s->blocks + s->lower.words;
    memcpy(s->search.window, s->search.inherited, words * sizeof *s->search.window);
    memset(s->search.full_run, 0, words * sizeof *s->search.full_run);
}

/* The window's first word from `first` on that is not full. */
static size_t skip_full_words(const search *x, size_t first)
{
    size_t word = first + x->full_run[first];
    while (x->window[word] == FULL_WORD)
        word += MAX(x->full_run[word], 1);
    x->full_run[first] = (uint32_t)(word - first);
    return word;
}

/* The a of the column's P-position at b, which is added to the window. */
static size_t take_least_free(const search *x, const gap_words *lower, size_t b)
{
    const size_t block = b / BLOCK_STEPS, t = b % BLOCK_STEPS;
    size_t closed = x->closed[b];
    while ((x->inherited[block + closed] | lower[closed].at_step[t]) == FULL_WORD)
        closed++;
    x->closed[b] = (uint16_t)closed;
    for (size_t word = block + closed;; word++) {
        if (x->window[word] == FULL_WORD) word = skip_full_words(x, word);
        const uint64_t open = ~(x->window[word] | lower[word - block].at_step[t]);
        if (!open) continue;
        x->window[word] |= open & -open;
        return word * 64 + (size_t)__builtin_ctzll(open);
    }
}

/* Finds the column's gaps from b, until it ends or reaches the block `end`. */
static bool follow(prover *s, proved_column *column, size_t b, size_t end, error *err)
{
    if (!reserve_blocks(s, end, err)) return false;
    const search x = s->search; /* a copy, which the sets cannot alias */
    for (size_t block = b / BLOCK_STEPS; block < end; block++) {
        const gap_words *lower = lower_gaps_block(&s->lower, block);
        for (; b < (block + 1) * BLOCK_STEPS; b++) {
            const size_t gap = take_least_free(&x, lower, b) - b;
            INVARIANT(gap <= column->lower.length[0] + 1);
            x.gaps[b] = (uint16_t)gap;
            if (gap > 0) continue;
            column->ends = true;
            column->last_b = b;
            return true;
        }
    }
    return true;
}

/* Follows the column until it ends or its window recurs, which gives a cycle of all the columns so
 * far. The window is compared at each start of the lower columns' cycle, and saved in the proof
 * after 0, 1, 2, 4, ... of those cycles, as in Brent's algorithm. */
static bool find_cycle(prover *s, proved_column *column, block_cycle *found, error *err)
{
    const uint32_t c = column->lower.length[0];
    const block_cycle lower = s->lower.cycle;
    uint64_t *saved = s->proof->windows + c * s->proof->words;
    const size_t bytes = set_words(c) * sizeof *saved;
    for (size_t laps = 0, b = c;; laps++) {
        const size_t block = lower.start + laps * lower.length;
        if (!follow(s, column, b, block, err) || !interrupt_check(err)) return false;
        if (column->ends) return true;
        b = block * BLOCK_STEPS;
        if (laps > 0 && memcmp(saved, s->search.window + block, bytes) == 0) {
            found->length = block - found->start;
            return true;
        }
        if ((laps & (laps - 1)) != 0) continue;
        memcpy(saved, s->search.window + block, bytes);
        found->start = block;
    }
}

/* The cycle's start only ever moves by whole cycles, and its length to a multiple. So a window that
 * was saved at one start is also the window at every later one. */
static bool start_cycle_past(lower_gaps *l, size_t b, error *err)
{
    block_cycle later = l->cycle;
    while (later.start * BLOCK_STEPS <= b)
        later.start += later.length;
    return lower_gaps_unroll(l, later, err);
}

/* Takes the least period, and its start, from the gaps up to the end of their first cycle. */
static bool note_period(prover *s, proved_column *column, block_cycle cycle, error *err)
{
    size_t start_b = cycle.start * BLOCK_STEPS;
    const size_t period = least_period(s->search.gaps + start_b, cycle.length * BLOCK_STEPS);
    while (start_b > column->lower.length[0] &&
           s->search.gaps[start_b - 1] == s->search.gaps[start_b - 1 + period])
        start_b--;
    column->period = period;
    column->start_b = start_b;
    column->first_gap = s->search.gaps[start_b];
    if (!memory_reserve(&s->periods, &s->period_capacity, s->period_count + period,
                        sizeof *s->periods, err))
        return false;
    for (size_t b = start_b; b < start_b + period; b++)
        s->periods[s->period_count + b % period] = s->search.gaps[b];
    s->period_count += period;
    return true;
}

/* Every column has a position at b = c, since a rectangle larger than one square is never P. */
static bool prove_column(prover *s, uint32_t c, error *err)
{
    proved_column *column = &s->proof->columns[c];
    *column = (proved_column){{MOST_LOWER_ROWS, {c}}, .last_b = NEVER, .start_b = c};
    block_cycle cycle = {0};
    begin_window(s);
    if (!start_cycle_past(&s->lower, c, err) || !find_cycle(s, column, &cycle, err)) return false;
    if (column->ends) {
        if (!start_cycle_past(&s->lower, column->last_b, err)) return false;
        lower_gaps_add(&s->lower, s->search.gaps, c, column->last_b + 1);
    } else {
        if (!note_period(s, column, cycle, err) || !lower_gaps_unroll(&s->lower, cycle, err))
            return false;
        lower_gaps_add(&s->lower, s->search.gaps, c, (cycle.start + cycle.length) * BLOCK_STEPS);
    }
    INVARIANT(s->search.gaps[c] > 0);
    const size_t a = (size_t)c + s->search.gaps[c];
    s->search.inherited[a / 64] |= UINT64_C(1) << a % 64;
    if ((c + 1) % BLOCK_STEPS == 0) lower_gaps_forget(&s->lower, c / BLOCK_STEPS);
    return true;
}

static bool hand_over_periods(const prover *s, error *err)
{
    column_proof *p = s->proof;
    p->cycle =
        (march_cycle){s->lower.cycle.start * BLOCK_STEPS, s->lower.cycle.length * BLOCK_STEPS};
    if (!pages_init(&p->cycles, s->period_count * sizeof *s->periods, err)) return false;
    uint16_t *next = memcpy(p->cycles.bytes, s->periods, s->period_count * sizeof *s->periods);
    for (proved_column *column = p->columns; column < p->columns + p->count; column++) {
        if (column->ends) continue;
        column->cycle = next;
        next += column->period;
    }
    return true;
}

/* There is a set for each column, and about as many for the values of b that are in use at once. */
static bool prover_init(prover *s, column_proof *p, error *err)
{
    *s = (prover){p};
    p->count = (size_t)p->max_c + 1;
    p->words = set_words(p->max_c);
    const double bytes = 2.0 * (double)(p->count * p->words * sizeof *p->windows);
    if (!memory_suffices(bytes, memory_available(1), "these columns need", err)) return false;
    p->columns = memory_array(p->count, sizeof *p->columns, err);
    p->windows = memory_array(p->count * p->words, sizeof *p->windows, err);
    if (!p->columns || !p->windows || !lower_gaps_init(&s->lower, p->words, err) ||
        !reserve_blocks(s, 1, err))
        return false;
    s->search.inherited[0] = 1; /* a = 0 is the empty board, which is no position */
    return true;
}

static void prover_clear(prover *s)
{
    lower_gaps_clear(&s->lower);
    free(s->search.inherited);
    free(s->search.window);
    free(s->search.full_run);
    free(s->search.closed);
    free(s->search.gaps);
    free(s->periods);
}

bool three_rows_accepts(uint32_t max_c, error *err)
{
    return max_c <= THREE_ROWS_MOST_C ||
           FAIL(err, "columns of three rows are proved for a third row of up to %d",
                THREE_ROWS_MOST_C);
}

bool three_rows_prove(column_proof *p, const console *terminal, error *err)
{
    console_announce(terminal, "proving these columns", 3e-9 * p->max_c * p->max_c, 1);
    progress shown = progress_start(terminal);
    prover s;
    bool ok = prover_init(&s, p, err);
    for (uint32_t c = 0; ok && c <= p->max_c; c++) {
        progress_say(&shown, "proving the columns: c = %u of %u", c, p->max_c);
        ok = prove_column(&s, c, err);
    }
    ok = ok && hand_over_periods(&s, err);
    progress_hide(&shown);
    prover_clear(&s);
    return ok;
}
