/* Holds a certificate against a replay of the columns. docs/certificate.md has the argument. */
#include "analysis/game/verify/checks.h"
#include "analysis/game/verify/replay.h"
#include "common/system/memory.h"
#include "common/system/progress.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* The gaps of a column that is said to have a period. */
typedef struct {
    uint16_t *recent; /* a ring of one period */
    uint64_t next;    /* in the ring */
    uint64_t start_b; /* the first b from which the period has held so far */
} gap_history;

typedef struct {
    const certificate *claimed;
    check_result *result;
    replay game;
    gap_history *histories;
    uint16_t *rings;
    uint64_t *earlier; /* the state at the last b that was a power of two */
    uint64_t earlier_b;
} hearing;

static position_text column_name(const certificate *c, size_t i)
{
    position bounded = {.rows = c->rows - 1, .length = {c->max_c}}, lower = {.rows = c->rows - 2};
    while (i-- > 0)
        rules_next_position(&bounded, 1);
    memcpy(lower.length, bounded.length + 1, lower.rows * sizeof *lower.length);
    return position_to_text(&lower);
}

#define COLUMN_FAULT(h, i, format, ...)                                                            \
    check_fault((h)->result, "column %s " format, column_name((h)->claimed, i).text, __VA_ARGS__)

static bool agrees(const hearing *h)
{
    return !*h->result->fault;
}

/* What needs no replay. */
static void check_numbers(const hearing *h)
{
    const certificate *c = h->claimed;
    if (c->b <= c->max_c)
        check_fault(h->result, "b = %" PRIu64 " is not past max_c = %u", c->b, c->max_c);
    for (size_t i = 0; i < c->count && agrees(h); i++)
        if (!c->claims[i].ends && c->cycle % c->claims[i].period != 0)
            COLUMN_FAULT(h, i, "is given period %" PRIu64 ", which does not divide the cycle",
                         c->claims[i].period);
}

static bool open_hearing(hearing *h, error *err)
{
    const certificate *c = h->claimed;
    size_t gaps = 0;
    for (size_t i = 0; i < c->count; i++)
        gaps += c->claims[i].period;
    const double sets = (double)(c->count * (c->rows + 1) * c->words);
    const double bytes = (double)gaps * sizeof *h->rings + sets * sizeof *h->earlier;
    if (bytes > machine_memory())
        return FAIL(err, "this certificate needs %.1f GB of memory", bytes / 1e9);
    h->rings = memory_array(gaps, sizeof *h->rings, err);
    h->histories = memory_array(c->count, sizeof *h->histories, err);
    h->earlier = memory_array(c->count, c->words * sizeof *h->earlier, err);
    if (!h->rings || !h->histories || !h->earlier || !replay_init(&h->game, c, err)) return false;
    uint16_t *ring = h->rings;
    for (size_t i = 0; i < c->count; i++) {
        h->histories[i] = (gap_history){.recent = ring, .start_b = h->game.columns[i].c};
        ring += c->claims[i].period;
    }
    return true;
}

static void record_gaps(hearing *h, uint64_t b)
{
    for (size_t i = 0; i < h->game.begun; i++) {
        const uint64_t period = h->claimed->claims[i].period;
        if (period == 0) continue;
        const replayed_column *column = &h->game.columns[i];
        gap_history *history = &h->histories[i];
        if (b >= column->c + period && history->recent[history->next] != column->gap)
            history->start_b = b - period + 1;
        history->recent[history->next++] = (uint16_t)column->gap;
        if (history->next == period) history->next = 0;
    }
}

/* A certificate may overshoot the first repeat, but not so far that it decides how long the replay
 * takes. This can only reject: a column that ends leaves an empty set, which proves nothing. */
static void check_length(hearing *h)
{
    enum { OVERSHOOT = 16, GRAIN = 64, ALLOWANCE = 4096 };
    const replay *game = &h->game;
    const size_t bytes = game->count * game->words * sizeof *h->earlier;
    if (h->earlier_b > h->claimed->max_c && memcmp(h->earlier, game->excluded, bytes) == 0) {
        const uint64_t length = game->b - h->earlier_b;
        uint64_t rounded = length;
        while (rounded % GRAIN != 0)
            rounded += length;
        if (h->claimed->b + h->claimed->cycle > OVERSHOOT * (game->b + rounded) + ALLOWANCE)
            check_fault(h->result,
                        "b or the cycle is far too large: the state has recurred by b = %" PRIu64,
                        game->b);
    }
    if (game->b < 2 * h->earlier_b) return;
    memcpy(h->earlier, game->excluded, bytes);
    h->earlier_b = game->b;
}

static void replay_to(hearing *h, uint64_t b, progress *shown)
{
    while (h->game.b < b && agrees(h)) {
        progress_say(shown, "replaying b = %" PRIu64 " of %" PRIu64, h->game.b,
                     h->claimed->b + h->claimed->cycle);
        replay_step(&h->game);
        record_gaps(h, h->game.b - 1);
        check_length(h);
    }
}

static short_text fate(bool ends, uint64_t last_b)
{
    if (!ends) return text_format("goes on");
    return last_b == NO_LAST_B ? text_format("is empty")
                               : text_format("ends at b = %" PRIu64, last_b);
}

static void check_state(const hearing *h, const char *otherwise)
{
    const certificate *c = h->claimed;
    for (size_t i = 0; i < c->count && agrees(h); i++) {
        const replayed_column *column = &h->game.columns[i];
        const column_claim *claim = &c->claims[i];
        if (column->ended != claim->ends || (claim->ends && column->last_b != claim->last_b))
            COLUMN_FAULT(h, i, "%s, but the certificate says that it %s",
                         fate(column->ended, column->last_b).text,
                         fate(claim->ends, claim->last_b).text);
        else if (memcmp(h->game.excluded + i * c->words, c->excluded + i * c->words,
                        c->words * sizeof *c->excluded) != 0)
            COLUMN_FAULT(h, i, "%s at b = %" PRIu64, otherwise, h->game.b);
    }
}

static uint64_t least_period(const uint16_t *ring, uint64_t length)
{
    uint64_t p = 1;
    while (length % p != 0 || memcmp(ring, ring + p, (length - p) * sizeof *ring) != 0)
        p++;
    return p;
}

/* A period that divides the cycle, and holds within one, holds for ever. */
static void check_period(const hearing *h, size_t i)
{
    const column_claim *claim = &h->claimed->claims[i];
    const gap_history *history = &h->histories[i];
    const uint64_t least = least_period(history->recent, claim->period);
    if (history->start_b > h->claimed->b)
        COLUMN_FAULT(h, i, "does not have period %" PRIu64, claim->period);
    else if (least != claim->period)
        COLUMN_FAULT(h, i, "has least period %" PRIu64 ", not %" PRIu64, least, claim->period);
    else if (history->start_b != claim->start_b)
        COLUMN_FAULT(h, i, "is periodic from b = %" PRIu64 ", not %" PRIu64, history->start_b,
                     claim->start_b);
}

static void hear(hearing *h, FILE *terminal)
{
    const certificate *c = h->claimed;
    progress shown = progress_start(terminal);
    replay_to(h, c->b, &shown);
    check_state(h, "has another state");
    replay_to(h, c->b + c->cycle, &shown);
    check_state(h, "does not return to its state");
    progress_hide(&shown);
    for (size_t i = 0; i < c->count && agrees(h); i++)
        if (!c->claims[i].ends) check_period(h, i);
}

bool check_certificate(source *data, const verify_options *o, check_result *result, error *err)
{
    (void)o;
    const certificate *c = &data->store->certified;
    result->scope =
        text_format("the end or period of every column of %u rows, to c = %u", c->rows, c->max_c);
    hearing h = {c, result};
    check_numbers(&h);
    if (!agrees(&h) || data->rehearses) return true;
    const bool ok = open_hearing(&h, err);
    if (ok) hear(&h, data->options.terminal);
    replay_clear(&h.game);
    free(h.histories);
    free(h.rings);
    free(h.earlier);
    return ok;
}
