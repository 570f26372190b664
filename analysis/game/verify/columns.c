/* Checks a certificate against a replay of the columns. docs/certificate.md has the argument in
 * full.
 *
 * The state of all columns at b determines their state at b + 1. So if the replay has the
 * certified state at b, and has it again one cycle later, then everything repeats for ever. What
 * remains is finite: each column's claimed period must divide the cycle, hold throughout one
 * cycle, be the least that does, and start where the certificate says. */
#include "analysis/game/verify/checks.h"
#include "analysis/game/verify/replay.h"
#include "common/invariant.h"
#include "common/system/interrupt.h"
#include "common/system/memory.h"
#include "common/system/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The gaps of a column that is said to have a period. */
typedef struct {
    uint16_t *recent; /* a ring of one period */
    uint64_t start_b; /* the first b from which the period has held so far */
    uint32_t column;
    uint32_t period, next; /* the ring's length, and the place in it */
} gap_history;

typedef struct {
    const certificate *claimed;
    check_result *result;
    replay game;
    gap_history *histories; /* in the order of their columns */
    size_t history_count;
    uint16_t *rings;
    uint64_t *earlier; /* the state at the last b that was a power of two */
    uint64_t earlier_b;
} replay_check;

/* The lower rows of the i-th column. This walks the list, which is fast enough for one message. */
static position_text column_name(const certificate *c, size_t i)
{
    position bounded = {.rows = c->rows - 1, .length = {c->max_c}}, lower = {.rows = c->rows - 2};
    while (i-- > 0)
        rules_next_position(&bounded, 1);
    memcpy(lower.length, bounded.length + 1, lower.rows * sizeof *lower.length);
    return position_to_text(&lower);
}

#define COLUMN_FAULT(run, i, format, ...)                                                          \
    check_fault((run)->result, "column %s " format, column_name((run)->claimed, i).text,           \
                __VA_ARGS__)

static bool has_no_fault(const replay_check *run)
{
    return !*run->result->fault;
}

/* What needs no replay. */
static void check_numbers(const replay_check *run)
{
    const certificate *c = run->claimed;
    if (c->b <= c->max_c)
        check_fault(run->result, "b = %" PRIu64 " is not past max_c = %u", c->b, c->max_c);
    for (size_t i = 0; i < c->count && has_no_fault(run); i++)
        if (!c->claims[i].ends && c->cycle % c->claims[i].period != 0)
            COLUMN_FAULT(run, i, "is given period %" PRIu64 ", which does not divide the cycle",
                         c->claims[i].period);
}

static bool start_replay(replay_check *run, error *err)
{
    const certificate *c = run->claimed;
    size_t gaps = 0;
    for (size_t i = 0; i < c->count; i++)
        gaps += c->claims[i].period;
    const double sets = (double)(c->count * (c->rows + 1) * c->words);
    const double bytes = (double)gaps * sizeof *run->rings + sets * sizeof *run->earlier;
    if (!memory_suffices(bytes, memory_available(1), "this certificate needs", err)) return false;
    run->rings = memory_array(gaps, sizeof *run->rings, err);
    run->histories = memory_array(c->count, sizeof *run->histories, err);
    run->earlier = memory_array(c->count, c->words * sizeof *run->earlier, err);
    if (!run->rings || !run->histories || !run->earlier || !replay_init(&run->game, c, err))
        return false;
    uint16_t *ring = run->rings;
    for (size_t i = 0; i < c->count; i++) {
        const uint32_t period = (uint32_t)c->claims[i].period;
        if (period == 0) continue;
        run->histories[run->history_count++] =
            (gap_history){ring, run->game.columns[i].c, (uint32_t)i, period};
        ring += period;
    }
    return true;
}

/* Compares each column's gap with the one a claimed period earlier. A mismatch moves the start
 * of the periodic part past that earlier b. */
static void record_gaps(replay_check *run, uint64_t b)
{
    const gap_history *end = run->histories + run->history_count;
    for (gap_history *h = run->histories; h < end && h->column < run->game.begun; h++) {
        const replayed_column *column = &run->game.columns[h->column];
        INVARIANT(h->next < h->period && column->gap <= UINT16_MAX);
        const bool differs = h->recent[h->next] != column->gap;
        if (b >= (uint64_t)column->c + h->period)
            h->start_b = differs ? b - h->period + 1 : h->start_b;
        h->recent[h->next] = (uint16_t)column->gap;
        h->next = h->next + 1 == h->period ? 0 : h->next + 1;
    }
}

/* A certificate may overshoot the first repeat, but not so far that it decides how long the replay
 * takes. This can only reject: a column that ends leaves an empty set, which proves nothing. */
static void check_length(replay_check *run)
{
    enum { OVERSHOOT = 16, GRAIN = 64, ALLOWANCE = 4096 };
    const replay *game = &run->game;
    const size_t bytes = game->count * game->words * sizeof *run->earlier;
    if (run->earlier_b > run->claimed->max_c && memcmp(run->earlier, game->excluded, bytes) == 0) {
        const uint64_t length = game->b - run->earlier_b;
        uint64_t rounded = length;
        while (rounded % GRAIN != 0)
            rounded += length;
        if (run->claimed->b + run->claimed->cycle > OVERSHOOT * (game->b + rounded) + ALLOWANCE)
            check_fault(run->result,
                        "b or the cycle is far too large: the state has recurred by b = %" PRIu64,
                        game->b);
    }
    /* Saving the state at each power of two finds any cycle, as in Brent's algorithm. */
    if (game->b < 2 * run->earlier_b) return;
    memcpy(run->earlier, game->excluded, bytes);
    run->earlier_b = game->b;
}

static bool replay_to(replay_check *run, uint64_t b, progress *shown, error *err)
{
    while (run->game.b < b && has_no_fault(run)) {
        if (!interrupt_check(err)) return false;
        progress_say(shown, "replaying b = %" PRIu64 " of %" PRIu64, run->game.b,
                     run->claimed->b + run->claimed->cycle);
        replay_step(&run->game);
        record_gaps(run, run->game.b - 1);
        check_length(run);
    }
    return true;
}

static short_text ending_text(bool ends, uint64_t last_b)
{
    if (!ends) return text_format("goes on");
    return last_b == NO_LAST_B ? text_format("is empty")
                               : text_format("ends at b = %" PRIu64, last_b);
}

/* Compares every column with the certificate. `otherwise` describes a state that differs. */
static void check_state(const replay_check *run, const char *otherwise)
{
    const certificate *c = run->claimed;
    for (size_t i = 0; i < c->count && has_no_fault(run); i++) {
        const replayed_column *column = &run->game.columns[i];
        const column_claim *claim = &c->claims[i];
        if (column->ended != claim->ends || (claim->ends && column->last_b != claim->last_b))
            COLUMN_FAULT(run, i, "%s, but the certificate says that it %s",
                         ending_text(column->ended, column->last_b).text,
                         ending_text(claim->ends, claim->last_b).text);
        else if (memcmp(run->game.excluded + i * c->words, c->excluded + i * c->words,
                        c->words * sizeof *c->excluded) != 0)
            COLUMN_FAULT(run, i, "%s at b = %" PRIu64, otherwise, run->game.b);
    }
}

/* The least period of a cyclic sequence divides its length, so only divisors are tried. */
static uint64_t least_period(const uint16_t *ring, uint64_t length)
{
    uint64_t p = 1;
    while (length % p != 0 || memcmp(ring, ring + p, (length - p) * sizeof *ring) != 0)
        p++;
    return p;
}

/* A period that divides the cycle, and holds within one, holds for ever. */
static void check_period(const replay_check *run, const gap_history *history)
{
    const size_t i = history->column;
    const column_claim *claim = &run->claimed->claims[i];
    const uint64_t least = least_period(history->recent, claim->period);
    if (history->start_b > run->claimed->b)
        COLUMN_FAULT(run, i, "does not have period %" PRIu64, claim->period);
    else if (least != claim->period)
        COLUMN_FAULT(run, i, "has least period %" PRIu64 ", not %" PRIu64, least, claim->period);
    else if (history->start_b != claim->start_b)
        COLUMN_FAULT(run, i, "is periodic from b = %" PRIu64 ", not %" PRIu64, history->start_b,
                     claim->start_b);
}

/* The replay has one thread. At each b, a column that does not end takes about 10 ns, and 1.5 ns
 * more for each word of a set. */
static bool compare_with_replay(replay_check *run, const console *terminal, error *err)
{
    const certificate *c = run->claimed;
    const double plays = (double)run->history_count * ((double)c->b + (double)c->cycle);
    console_announce(terminal, "replaying this certificate",
                     plays * (1e-8 + 1.5e-9 * (double)c->words), 1);
    progress shown = progress_start(terminal);
    bool ok = replay_to(run, c->b, &shown, err);
    if (ok) check_state(run, "has another state");
    ok = ok && replay_to(run, c->b + c->cycle, &shown, err);
    progress_hide(&shown);
    if (!ok) return false;
    check_state(run, "does not return to its state");
    for (size_t i = 0; i < run->history_count && has_no_fault(run); i++)
        check_period(run, &run->histories[i]);
    return true;
}

bool check_certificate(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    const certificate *c = &data->store->certified;
    result->scope =
        text_format("the end or period of every column of %u rows, to c = %u", c->rows, c->max_c);
    replay_check run = {c, result};
    check_numbers(&run);
    if (!has_no_fault(&run) || data->rehearses) return true;
    const bool ok =
        start_replay(&run, err) && compare_with_replay(&run, data->options.terminal, err);
    replay_clear(&run.game);
    free(run.histories);
    free(run.rings);
    free(run.earlier);
    return ok;
}
