#include "solver/moves/thin_moves.h"

#include "common/binomial.h"
#include "solver/columns/march.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_THIN_ROWS = MOST_LOWER_ROWS + 2, MOST_SECONDS = 3600 };

typedef struct {
    uint64_t a, b;
    position lower; /* an empty third row counts if there is no other */
} thin_position;

/* Fails unless the columns that it can reach make a shape. */
static bool thin_position_of(const long_position *p, thin_position *thin, error *err)
{
    *thin = (thin_position){p->length[0], p->length[1], {.rows = 1}};
    if (p->length[MOST_THIN_ROWS] > 0) return FAIL(err, "it has more than %d rows", MOST_THIN_ROWS);
    if (p->length[2] > MOST_THIRD_ROW)
        return FAIL(err, "its third row is longer than %d", MOST_THIRD_ROW);
    for (uint32_t r = 0; r < MOST_LOWER_ROWS && p->length[r + 2] > 0; r++) {
        thin->lower.length[r] = (uint32_t)p->length[r + 2];
        thin->lower.rows = r + 1;
    }
    const double count = shape_count(&thin->lower, 0);
    return count <= MOST_SHAPE_COLUMNS ||
           FAIL(err, "it reaches %.3g columns, and the limit is %d", count, MOST_SHAPE_COLUMNS);
}

/* The costs are rough fits to timings on one core. They choose a method, and never an answer. */
static double columns_seconds(const thin_position *p)
{
    return march_core_seconds(&p->lower, p->b);
}

/* The sieve visits each way to fill all rows but the last, and its planes die before a = 2b. */
static double sieve_seconds(const thin_position *p)
{
    const double a = (double)p->a, b = (double)p->b;
    const double prefixes = fmin(a, 2 * b) *
                            binomial((uint32_t)p->b + p->lower.rows, p->lower.rows) /
                            (p->lower.rows + 1);
    return 5e-8 * a + 5e-9 * prefixes;
}

typedef struct {
    uint64_t a, b;
    size_t own_column;
    square *move_into; /* for each column, the move below row 2 that leads there; or row 0 */
    /* The length that each row's winning move leaves it, plus 1; or 0. A row has at most one, so no
     * two threads write to the same place. */
    uint64_t winning[MOST_THIN_ROWS];
} lookout;

static void mark_lower_moves(const shape *columns, square *move_into)
{
    for (uint32_t r = 0; r < columns->bound.rows; r++)
        for (uint32_t length = 0; length < columns->bound.length[r]; length++) {
            const position after = position_cut(columns->bound, r, length);
            move_into[shape_rank(columns, &after, 0)] = (square){r + 3, length + 1};
        }
}

static void note_moves(void *context, size_t rank, uint64_t first_b, const uint16_t *gaps,
                       size_t count)
{
    lookout *l = context;
    const square into = l->move_into[rank];
    if (into.row == 0 && rank != l->own_column) return;
    for (uint64_t b = first_b; b < first_b + count && b <= l->b; b++) {
        const uint64_t a = b + gaps[b - first_b];
        if (into.row && a == l->a && b == l->b) l->winning[into.row - 1] = into.column;
        /* A move in row 1 or 2 that leaves b < c cuts the lower rows as one in row 3 would. */
        if (rank != l->own_column && (into.row != 3 || into.column != b + 1)) continue;
        if (a == l->a && b < l->b) l->winning[1] = b + 1;
        if (a < l->a && (b == l->b || a == b)) l->winning[0] = a + 1;
    }
}

/* The whole cycles by which a and b can be lowered. No gap is as wide as a window, so with b a
 * window past the cycle's start, a winning move in row 2 stays within the cycle. */
static uint64_t spare_cycles(const march *m, const march_cycle *cycle, uint64_t b)
{
    const uint64_t least_b = cycle->b + 64 * m->state.words;
    return cycle->length > 0 && b > least_b ? (b - least_b) / cycle->length : 0;
}

static bool march_for_moves(march *m, const thin_position *p, lookout *l, winning_moves *found,
                            error *err)
{
    /* The cycle may start far later than was likely. */
    const uint64_t last_b =
        (uint64_t)fmin((double)p->b, MOST_SECONDS / march_step_seconds(&p->lower));
    march_announce(m, "following this position's columns", p->b);
    march_cycle cycle;
    if (!march_to_cycle(m, last_b, &cycle, err)) return false;
    if (cycle.length == 0 && last_b < p->b)
        return FAIL(err, "this position's columns do not repeat by b = %" PRIu64, last_b);
    const uint64_t shift = spare_cycles(m, &cycle, p->b) * cycle.length;
    l->a = p->a - shift;
    l->b = p->b - shift;
    if (!march_again(m, l->b, &(gap_watcher){l, note_moves}, err)) return false;
    found->count = 0;
    for (uint32_t r = 0; r < MOST_THIN_ROWS; r++) {
        /* Columns end before the cycle starts, so a move to an end stays where it is. */
        const uint64_t taken = l->winning[r], back = r < 2 && taken > cycle.b ? shift : 0;
        if (taken) found->moves[found->count++] = (long_square){r + 1, taken + back};
    }
    return true;
}

static bool moves_in_shape(const shape *columns, const thin_position *p,
                           const solving_options *options, winning_moves *found, error *err)
{
    lookout l = {.own_column = shape_rank(columns, &p->lower, 0),
                 .move_into = memory_array(shape_ways(columns, 0), sizeof(square), err)};
    if (!l.move_into) return false;
    mark_lower_moves(columns, l.move_into);
    const march_options how = {options->threads, .terminal = options->terminal};
    march m;
    const bool ok = march_init(&m, columns, &how, err) && march_for_moves(&m, p, &l, found, err);
    march_clear(&m);
    free(l.move_into);
    return ok;
}

bool moves_by_columns(const long_position *p, const solving_options *options, winning_moves *found,
                      error *err)
{
    thin_position thin;
    if (!thin_position_of(p, &thin, err)) return false;
    shape columns;
    const bool ok = shape_init(&columns, &thin.lower, err) &&
                    moves_in_shape(&columns, &thin, options, found, err);
    shape_clear(&columns);
    return ok;
}

static bool is_in_reach(const thin_position *p, error *err)
{
    const double seconds = columns_seconds(p);
    return seconds <= MOST_SECONDS ||
           FAIL(err, "its columns would take some %.0f hours on one core", ceil(seconds / 3600));
}

bool moves_by_cheapest(const long_position *p, const solving_options *options, winning_moves *found,
                       error *err)
{
    thin_position thin;
    error why_not;
    const bool by_columns = thin_position_of(p, &thin, &why_not) && is_in_reach(&thin, &why_not);
    if (p->length[0] <= MAX_LENGTH) {
        const position narrow = position_of_long(p);
        if (!by_columns || (sieve_seconds(&thin) < columns_seconds(&thin) &&
                            moves_can_be_solved(&narrow, options)))
            return moves_by_solving(&narrow, options, found, err);
    }
    if (by_columns) return moves_by_columns(p, options, found, err);
    return FAIL(err, "a position with a first row longer than %d must be thin, but %s", MAX_LENGTH,
                why_not.message);
}
