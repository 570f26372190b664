/* The positions are taken in lexicographic order, a *run* at a time: those that differ only in
 * their last row. Each gets a *merit*, which is the greater the more a player wants to move to it.
 *
 * Each upper row keeps, for each way to fill the rows below it, the best merit that a move in that
 * row can reach. With the row at length v, the moves are those that it had at length v - 1, and the
 * move to v - 1 itself, all with the lower rows cut to v - 1. So a position costs one look-up for
 * each row, and not one for each move. */
#include "solver/moves/remoteness.h"

#include "common/invariant.h"
#include "common/system/interrupt.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The nearest P-position is best, then the furthest N-position. 0 stands for no move. */
typedef uint16_t merit;

static merit merit_of(uint32_t remoteness)
{
    return (merit)(remoteness % 2 ? remoteness : UINT16_MAX - remoteness);
}

static bool merit_wins(merit m)
{
    return m > REMOTENESS_MOST_SQUARES;
}

static uint32_t remoteness_before(merit best)
{
    return best == 0 ? 0 : 1U + (merit_wins(best) ? UINT16_MAX - best : best);
}

typedef struct {
    const shape *within;
    merit *best_in_row[MAX_ROWS][2]; /* by the parity of its length; staying there counts too */
    merit *best;                     /* these three are of the run */
    uint16_t *remoteness;
    uint8_t *winning_moves;
} search;

/* Where a run finds the moves in one row. Its last row is cut to `most`. */
typedef struct {
    const merit *best;
    uint32_t most;
} row_moves;

static row_moves moves_in_row(const search *s, const position *first, uint32_t row)
{
    static const merit none;
    if (first->length[row] == (row == 0)) return (row_moves){&none, 0};
    const uint32_t shorter = first->length[row] - 1;
    const size_t rank = shape_rank_when_cut(s->within, first, row + 1, shorter);
    return (row_moves){s->best_in_row[row][shorter % 2] + rank, shorter};
}

static void search_run(const search *s, const position *first, uint32_t count)
{
    const uint32_t last = first->rows - 1;
    row_moves moves[MAX_ROWS];
    memset(s->best, 0, count * sizeof *s->best);
    memset(s->winning_moves, 0, count);
    for (uint32_t r = 0; r < last; r++) {
        const row_moves row = moves[r] = moves_in_row(s, first, r);
        for (uint32_t i = 0; i < count; i++) {
            const merit reached = row.best[MIN(i, row.most)];
            s->best[i] = MAX(s->best[i], reached);
            s->winning_moves[i] += merit_wins(reached); /* a row has at most one */
        }
    }
    merit in_last_row = 0;
    for (uint32_t i = 0; i < count; i++) {
        s->remoteness[i] = (uint16_t)remoteness_before(MAX(s->best[i], in_last_row));
        s->winning_moves[i] += merit_wins(in_last_row);
        s->best[i] = merit_of(s->remoteness[i]);
        in_last_row = MAX(in_last_row, s->best[i]);
    }
    for (uint32_t r = 0; r < last; r++) {
        merit *to = s->best_in_row[r][first->length[r] % 2] + shape_rank(s->within, first, r + 1);
        for (uint32_t i = 0; i < count; i++)
            to[i] = MAX(moves[r].best[MIN(i, moves[r].most)], s->best[i]);
    }
}

static void keep_run(remoteness_table *t, const search *s, size_t rank, uint32_t count)
{
    if (rank < t->first_rank) return;
    const size_t at = rank - t->first_rank;
    if (t->remoteness.bytes)
        memcpy((uint16_t *)t->remoteness.bytes + at, s->remoteness, count * sizeof(uint16_t));
    if (t->winning_moves.bytes) memcpy(t->winning_moves.bytes + at, s->winning_moves, count);
}

static bool search_layer(remoteness_table *t, const search *s, uint32_t a, error *err)
{
    const position *bound = &t->within.bound;
    const uint32_t last = bound->rows - 1;
    size_t rank = shape_rank_term(&t->within, 0, a);
    position p = {bound->rows, {a}};
    do {
        if (!interrupt_check(err)) return false;
        const uint32_t count = MIN(p.length[last - 1], bound->length[last]) + 1;
        search_run(s, &p, count);
        keep_run(t, s, rank, count);
        rank += count;
        p.length[last] = count - 1;
    } while (shape_next(&t->within, &p, 1));
    return true;
}

static bool search_all(remoteness_table *t, const console *terminal, error *err)
{
    const position *bound = &t->within.bound;
    const uint32_t n = bound->length[0];
    search s = {&t->within, .best = memory_array(n + 1, sizeof *s.best, err),
                .remoteness = memory_array(n + 1, sizeof *s.remoteness, err),
                .winning_moves = memory_array(n + 1, sizeof *s.winning_moves, err)};
    bool ok = s.best && s.remoteness && s.winning_moves;
    for (uint32_t r = 0; ok && r + 1 < bound->rows; r++) {
        const size_t ways = shape_ways(&t->within, r + 1);
        s.best_in_row[r][0] = memory_array(2 * ways, sizeof(merit), err);
        ok = s.best_in_row[r][0] != NULL;
        if (ok) s.best_in_row[r][1] = s.best_in_row[r][0] + ways;
    }
    progress shown = progress_start(terminal);
    for (uint32_t a = 1; ok && a <= n; a++) {
        ok = search_layer(t, &s, a, err);
        progress_update(&shown, (range){1, n}, a, bound->rows);
    }
    progress_hide(&shown);
    for (uint32_t r = 0; r < bound->rows; r++)
        free(s.best_in_row[r][0]);
    free(s.best);
    free(s.remoteness);
    free(s.winning_moves);
    return ok;
}

static uint64_t squares_of(const position *p)
{
    uint64_t squares = 0;
    for (uint32_t r = 0; r < p->rows; r++)
        squares += p->length[r];
    return squares;
}

/* A position costs a step for each row, and a run ranks the rows below each row. */
double remoteness_seconds(const position *bound)
{
    if (squares_of(bound) > REMOTENESS_MOST_SQUARES) return INFINITY;
    position upper = *bound;
    upper.rows = MAX(bound->rows - 1, 1);
    const double rows = bound->rows;
    return rows * (2e-9 * shape_count(bound, 0) + 2e-9 * rows * shape_count(&upper, 0));
}

static double bytes_needed(const remoteness_options *options, uint32_t n)
{
    const position bound = position_cut(options->bound, 0, n);
    const position before = position_cut(bound, 0, MIN(options->first_a, n) - 1);
    double bytes = (shape_count(&bound, 0) - shape_count(&before, 0)) *
                   (2.0 * options->keeps_remoteness + options->keeps_winning_moves);
    for (uint32_t r = 1; r < bound.rows; r++)
        bytes += 2 * sizeof(merit) * shape_count(&bound, r);
    return bytes;
}

bool remoteness_check(const remoteness_options *options, error *err)
{
    const position *bound = &options->bound;
    const double available = memory_available(1);
    if (squares_of(bound) > REMOTENESS_MOST_SQUARES)
        error_set(err, ERROR_TOO_LARGE,
                  "remoteness and winning_moves are found on boards of up to %d squares",
                  REMOTENESS_MOST_SQUARES);
    else if (memory_suffices(bytes_needed(options, bound->length[0]), available,
                             "remoteness and winning_moves need", err))
        return true;
    uint32_t n = 1;
    while (n < bound->length[0] && (n + 1) * bound->rows <= REMOTENESS_MOST_SQUARES &&
           bytes_needed(options, n + 1) <= available)
        n++;
    error_advise_n(err, n);
    return false;
}

bool remoteness_table_init(remoteness_table *t, const remoteness_options *options, error *err)
{
    *t = (remoteness_table){.first_a = options->first_a};
    position bound = options->bound;
    bound.rows = MAX(bound.rows, 2); /* a run lies below the first row */
    if (!remoteness_check(options, err) || !shape_init(&t->within, &bound, err)) return false;
    t->first_rank = shape_rank_term(&t->within, 0, options->first_a);
    const size_t count = shape_ways(&t->within, 0) - t->first_rank;
    if (options->keeps_remoteness && !pages_init(&t->remoteness, count * sizeof(uint16_t), err))
        return false;
    if (options->keeps_winning_moves && !pages_init(&t->winning_moves, count, err)) return false;
    console_announce(options->terminal, "playing out every position", remoteness_seconds(&bound),
                     1);
    return search_all(t, options->terminal, err);
}

void remoteness_table_clear(remoteness_table *t)
{
    shape_clear(&t->within);
    pages_clear(&t->remoteness);
    pages_clear(&t->winning_moves);
}

bool remoteness_table_has(const remoteness_table *t, const position *p)
{
    return range_holds((range){t->first_a, t->within.bound.length[0]}, p->length[0]);
}

static size_t place_of(const remoteness_table *t, const position *p)
{
    const size_t rank = shape_rank(&t->within, p, 0);
    INVARIANT(rank >= t->first_rank && rank < shape_ways(&t->within, 0));
    return rank - t->first_rank;
}

uint32_t remoteness_of(const remoteness_table *t, const position *p)
{
    return ((const uint16_t *)t->remoteness.bytes)[place_of(t, p)];
}

uint32_t winning_moves_of(const remoteness_table *t, const position *p)
{
    return t->winning_moves.bytes[place_of(t, p)];
}
