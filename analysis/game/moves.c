/* Whether one position is P or N, with its winning moves and a drawing.
 *
 * A winning move is a move to a P-position, or in a sum of games, a move to the Grundy value of
 * the other games. solver/moves/ finds them. This file chooses the method and writes the report. */
#include "analysis/command/typed_position.h"
#include "common/report/quote.h"
#include "solver/moves/remoteness.h"
#include "solver/moves/thin_moves.h"

#include <inttypes.h>

typedef struct {
    long_position from;
    const char *table;
    uint32_t threads, plus;
} moves_options;

enum { WIDEST_DRAWING = 90 };

static void draw_board(const long_position *p, const winning_moves *found, report *out)
{
    report_table *t = report_add_table(out, "board", "P is the poison, and * a winning move");
    COLUMNS(t, INTEGER("row"), TEXT("squares"));
    for (uint32_t r = 0; r < p->rows && p->length[r] > 0; r++) {
        char line[WIDEST_DRAWING + 1] = "";
        memset(line, '.', p->length[r]);
        if (r == 0) line[0] = 'P';
        for (const long_square *move = found->moves; move < found->moves + found->count; move++)
            if (move->row == r + 1) line[move->column - 1] = '*';
        CELLS(t, NUM(r + 1), STR(line));
    }
}

/* The remoteness needs every position within this one, so it is found only if that is quick. */
static const double quick_seconds = 0.2;

/* Leaves the table empty if it is not found. It means nothing in a sum of games. */
static bool play_out(const moves_options *o, remoteness_table *played, error *err)
{
    if (o->plus || o->from.length[0] > REMOTENESS_MOST_SQUARES) return true;
    const remoteness_options how = {position_of_long(&o->from), 1, .keeps_remoteness = true};
    return remoteness_seconds(&how.bound) > quick_seconds ||
           remoteness_table_init(played, &how, err);
}

/* The screen has it whenever it was found, even if it is 0. */
static column remoteness_column(const remoteness_table *played)
{
    const column remoteness = INTEGER("remoteness");
    return played->remoteness.bytes ? remoteness : DETAIL(remoteness);
}

/* With no move, that of the position itself. */
static cell remoteness_after(const remoteness_table *played, const long_square *move)
{
    if (!played->remoteness.bytes) return BLANK;
    position p = played->within.bound;
    if (move) p = rules_play(&p, (square){(uint32_t)move->row, (uint32_t)move->column});
    return NUM(remoteness_of(played, &p));
}

static void add_moves(const long_position *p, const winning_moves *found,
                      const remoteness_table *played, report *out)
{
    report_table *t =
        report_add_table(out, "moves", "Each winning move, and the position that it leaves");
    COLUMNS(t, INTEGER("row"), INTEGER("column"));
    for (uint32_t r = 0; r < p->rows; r++)
        COLUMNS(t, INTEGER(row_name_of(r, p->rows).text));
    COLUMNS(t, remoteness_column(played));
    /* A move cuts its own row, and each longer row below it, to the squares left of its column. */
    for (const long_square *move = found->moves; move < found->moves + found->count; move++) {
        CELLS(t, NUM(move->row), NUM(move->column));
        for (uint32_t r = 0; r < p->rows; r++)
            CELLS(t, NUM(r + 1 < move->row ? p->length[r] : MIN(p->length[r], move->column - 1)));
        CELLS(t, remoteness_after(played, move));
    }
}

static void add_outcome(const long_position *p, uint32_t plus, const winning_moves *found,
                        const remoteness_table *played, report *out)
{
    /* A sum is won by making the values of its parts equal. If the other games have the larger
     * value, they have a move to this position's value, though no move here may win. */
    const bool wins = found->count > 0 || found->own_value < plus;
    report_table *t = report_add_table(
        out, "outcome", "%s%s",
        wins ? "An N-position: the player to move wins" : "A P-position: the player to move loses",
        plus ? text_format(", in a sum with games of value %u", plus).text : "");
    t->role = TABLE_DETAIL;
    if (found->count == 0)
        report_summary(out, "%s.", t->caption);
    else
        report_summary(
            out, "%s. %s at row %s, column %s.", t->caption,
            found->count == 1
                ? "The only winning move is"
                : text_format("The first of %zu winning moves is", (size_t)found->count).text,
            QUOTE(report_find(out, "moves"), 0, "row"),
            QUOTE(report_find(out, "moves"), 0, "column"));
    if (plus > found->own_value)
        report_finding(
            out, "The position's own value is %u, so a move in the other games to that value wins.",
            found->own_value);
    COLUMNS(t, TEXT("position"), TEXT("outcome"), INTEGER("winning_moves"),
            remoteness_column(played));
    char text[MAX_ROWS * sizeof ", 1000000000000"], *end = text;
    for (uint32_t r = 0; r < p->rows; r++)
        end += snprintf(end, (size_t)(text + sizeof text - end), "%s%" PRIu64 "%s", r ? ", " : "(",
                        p->length[r], r + 1 < p->rows ? "" : ")");
    CELLS(t, STR(text), STR(wins ? "N" : "P"), NUM(found->count), remoteness_after(played, NULL));
}

/* The position as numbers, for scripts and for the figure. */
static void add_lengths(const long_position *p, report *out)
{
    report_table *t = report_add_table(out, "lengths", "The length of each row");
    t->role = TABLE_BULK;
    COLUMNS(t, INTEGER("row"), INTEGER("length"));
    for (uint32_t r = 0; r < p->rows; r++)
        CELLS(t, NUM(r + 1), NUM(p->length[r]));
}

/* A sum needs Grundy values. Otherwise a table answers if one was given, and else the cheaper of
 * the sieve and the columns. */
static bool find_moves(const request *r, winning_moves *found, error *err)
{
    const moves_options *o = r->options;
    const solving_options how = {.threads = o->threads, .terminal = r->source.terminal};
    if (o->plus) {
        const position from = position_of_long(&o->from);
        return moves_to_value(&from, o->plus, &how, found, err);
    }
    if (!o->table) return moves_by_cheapest(&o->from, &how, found, err);
    request_unused(r, &o->threads, "with --table");
    const position from = position_of_long(&o->from);
    table stored;
    const bool ok =
        table_open(&stored, o->table, err) && moves_by_table(&from, &stored, found, err);
    table_close(&stored);
    if (ok || !lacks_data(err)) return ok;
    const error cause = *err;
    return FAIL(err, "%s; leave out --table to solve it", cause.message);
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    (void)data;
    const moves_options *o = r->options;
    winning_moves found = {0};
    remoteness_table played = {0};
    const bool ok = find_moves(r, &found, err) && play_out(o, &played, err);
    if (ok) {
        add_moves(&o->from, &found, &played, out);
        if (o->from.length[0] <= WIDEST_DRAWING) draw_board(&o->from, &found, out);
        add_outcome(&o->from, o->plus, &found, &played, out);
        add_lengths(&o->from, out);
    }
    remoteness_table_clear(&played);
    return ok;
}

static bool prepare(request *r, error *err)
{
    moves_options *o = r->options;
    if (o->plus) request_unused(r, &o->table, "with --plus: a table has no Grundy values");
    return request_take_position(r, o->table || o->plus ? MAX_LENGTH : MOST_THIN_LENGTH, &o->from,
                                 err);
}

static const option options[] = {
    {"table", "TABLE", "look the moves up in a table from `chomp solve -o`",
     FIELD(moves_options, table), .file = READS_FILE},
    {"plus", "V", "play in a sum whose other games have the Grundy value V",
     FIELD(moves_options, plus), .initial = "0", .most = UINT32_MAX},
    OPTION_THREADS(FIELD(moves_options, threads)),
    REPORT_OPTIONS,
    {0},
};

const command command_moves = {
    .name = "moves",
    .operands = "A B C ...",
    .summary = "whether a position is P or N, and its winning moves",
    .description = "Says whether a position is a P-position, and gives each winning move as the "
                   "row and column of the square to take, counted from 1. Type the row lengths "
                   "from the top, as 5 5 3, 5,5,3 or '(5, 5, 3)'. If the rows below the second are "
                   "short, the first two may be as long as 10^12. Where it is quick to find, each "
                   "move has the remoteness of the position that it leaves: how many more moves "
                   "the game lasts if the winner hurries and the loser delays.",
    .example = "chomp moves 80 50 30 10",
    .options = options,
    .options_size = sizeof(moves_options),
    .needs = NEEDS_NO_SOURCE,
    .prepare = prepare,
    .analyse = analyse,
};
