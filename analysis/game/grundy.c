/* The Grundy value of one position, or of each board with some number of rows.
 *
 * Solving the largest board gives the value of every position within it, and the smaller boards
 * are among those. So one solve is watched, and the rectangles are picked out as they pass. */
#include "solver/grundy/grundy.h"
#include "analysis/command/typed_position.h"
#include "analysis/query/query.h"
#include "common/report/quote.h"
#include "solver/moves/winning_moves.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    position of; /* has no rows if boards are wanted */
} grundy_command_options;

static bool add_position(const request *r, const position *p, report *out, error *err)
{
    const solving_options how = {r->source.solve.threads, r->source.solve.kernel,
                                 r->source.terminal};
    uint32_t value;
    if (!grundy_value_of(p, &how, &value, err)) return false;
    report_table *t =
        report_add_table(out, "position", "The Grundy value, which is 0 for a P-position");
    COLUMNS(t, TEXT("position"), INTEGER("grundy"));
    CELLS(t, STR(position_to_text(p).text), NUM(value));
    report_summary(out, "%s has the Grundy value %u, so the player to move %s.",
                   position_to_text(p).text, value, value > 0 ? "wins" : "loses");
    return true;
}

/* If there are more rows than columns, the transposes are solved, which is the cheaper. */
typedef struct {
    uint32_t rows, n;
    uint32_t *values; /* by the number of columns, from 1 */
} board_values;

static void keep_board(board_values *b, uint32_t rows, uint32_t columns, uint32_t value)
{
    const bool transposed = b->rows > b->n;
    if ((transposed ? columns : rows) == b->rows)
        b->values[(transposed ? rows : columns) - 1] = value;
}

/* The solver gives a run of positions that differ in the last row only, starting where that row
 * is empty. The first of them is a board if its rows are full or empty, and the last is a board
 * if all the rows above the last are full. */
static void see_boards(void *context, const position *first, const uint32_t *values, uint32_t count)
{
    const uint32_t a = first->length[0];
    uint32_t full = 1;
    while (full < first->rows && first->length[full] == a)
        full++;
    if (full < first->rows && first->length[full] > 0) return;
    keep_board(context, full, a, values[0]);
    if (full + 1 == first->rows) keep_board(context, full + 1, a, values[count - 1]);
}

/* The result is for free(). */
static uint32_t *solve_boards(const request *r, error *err)
{
    const uint32_t rows = r->source.solve.rows, n = r->source.solve.n;
    const grundy_options how = {position_of_board(MIN(rows, n), MAX(rows, n)),
                                r->source.solve.threads, r->source.solve.kernel, r->source.terminal,
                                .n_counts_rows = rows > n};
    board_values b = {rows, n, memory_array(n, sizeof(uint32_t), err)};
    if (b.values && grundy_run(&how, &(grundy_watcher){&b, see_boards}, err)) return b.values;
    free(b.values);
    return NULL;
}

static report_table *add_boards_table(report *out)
{
    report_table *t = report_add_table(out, "boards", "The Grundy value of each board");
    COLUMNS(t, INTEGER("rows"), INTEGER("columns"), INTEGER("grundy"));
    return t;
}

enum { BOARD_FACTS = 3 };

typedef struct {
    const expr *facts[BOARD_FACTS];
    report_table *table;
} saved_boards;

/* Records come on one thread, so this may write to the table. */
static void sum_up(report *out, const report_table *t)
{
    const size_t last = report_rows(t) - 1;
    report_summary(out, "The last of %s, %s x %s, has the Grundy value %s.",
                   quote_count(report_rows(t), "board").text, QUOTE(t, last, "rows"),
                   QUOTE(t, last, "columns"), QUOTE(t, last, "grundy"));
}

static bool add_saved_boards(const void *context, void *state, const expr_block *cases, error *err)
{
    (void)state;
    const saved_boards *b = context;
    double values[BOARD_FACTS][EXPR_BLOCK];
    for (size_t f = 0; f < BOARD_FACTS; f++) {
        if (expr_type_of(b->facts[f]) != EXPR_WHOLE)
            return FAIL(err, "rows, columns and grundy must be whole numbers");
        if (!expr_evaluate(b->facts[f], cases, values[f], err)) return false;
    }
    for (size_t i = 0; i < cases->count; i++)
        CELLS(b->table, NUM(values[0][i]), NUM(values[1][i]), NUM(values[2][i]));
    return true;
}

static bool show_saved(source *data, report *out, error *err)
{
    const case_scope scope = {.over = OVER_records};
    saved_boards b = {.table = add_boards_table(out)};
    const question_spec spec = {
        {&b, 0, add_saved_boards},
        {{"rows", &b.facts[0]}, {"columns", &b.facts[1]}, {"grundy", &b.facts[2]}}};
    query *q = query_of(NULL, data, &scope, &spec, err);
    const bool ok = q ? query_run(q, err)
                      : FAIL_IN(err, "%s is not a table that `chomp grundy` has saved", data->name);
    query_close(q);
    sum_up(out, b.table);
    report_caution(out, "These values were read from the file, and were not computed again.");
    return ok;
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    if (data) return show_saved(data, out, err);
    const grundy_command_options *o = r->options;
    if (o->of.rows > 0) return add_position(r, &o->of, out, err);
    uint32_t *values = solve_boards(r, err);
    if (!values) return false;
    report_table *t = add_boards_table(out);
    for (uint32_t i = 0; i < r->source.solve.n; i++)
        CELLS(t, NUM(r->source.solve.rows), NUM(i + 1), NUM(values[i]));
    sum_up(out, t);
    free(values);
    return true;
}

static bool stream(const request *r, source *data, output *out, error *err)
{
    (void)data;
    uint32_t *values = solve_boards(r, err);
    if (!values) return false;
    for (uint32_t i = 0; i < r->source.solve.n; i++)
        fprintf(out->file, "%u %u\n", i + 1, values[i]);
    free(values);
    return true;
}

/* A position starts with a digit or a bracket, and has no letter or slash. */
static bool names_a_file(const request *r)
{
    if (r->operand_count != 1) return false;
    const char *word = r->operands[0];
    return strcmp(word, "-") == 0 || isalpha((uint8_t)*word) || strchr(word, '/') ||
           strstr(word, ".csv");
}

static bool prepare(request *r, error *err)
{
    sieve_options *board = &r->source.solve;
    r->solves_alone = true;
    r->streams = r->output.format.given && r->output.format.value == LISTING_BFILE;
    if (names_a_file(r)) {
        r->wants_source = true;
        r->source.other_tables = (table_reading){SOURCE_RECORDS, .is_forced = true};
        return !r->streams || FAIL(err, "for a b-file of saved values, use `chomp list grundy`");
    }
    if (r->operand_count == 0) {
        if (board->rows == 0) board->rows = DEFAULT_ROWS;
        if (board->n == 0)
            return FAIL(err, "give a position or -n N, as in: %s", r->command->example);
        return MIN(board->rows, board->n) <= MAX_ROWS ||
               FAIL(err, "one side of a board must be at most %d", MAX_ROWS);
    }
    if (board->n > 0 || board->rows > 0 || r->streams)
        return FAIL(err, "-k, -n and --format bfile are for boards, so give no position with them");
    long_position typed;
    if (!request_take_position(r, MAX_LENGTH, &typed, err)) return false;
    ((grundy_command_options *)r->options)->of = position_of_long(&typed);
    return true;
}

static const option options[] = {
    OPTION_N("give the boards with 1 to N columns"),
    OPTION_ROWS("their number of rows (default 4)", MAX_LENGTH),
    OPTION_THREADS(OF_SOURCE(threads)),
    {"kernel", "NAME", "avx512, avx2 or portable (default: the fastest that can run)",
     OF_SOURCE(kernel)},
    OPTION_FORMAT("|bfile",
                  "the form of the output (default: by the extension of -o, or else text)"),
    OPTION_OUTPUT_FILE,
    {0},
};

const command command_grundy = {
    .name = "grundy",
    .operands = "A B C ... | -k K -n N | FILE",
    .summary = "the Grundy value of a position, or of boards",
    .description = "Gives the Grundy value of the position with the rows A B C ..., or of each "
                   "rectangle from K x 1 to K x N. Given a FILE that this command wrote, it shows "
                   "the values saved there. To play in a sum of games, see `chomp moves --plus`. "
                   "To test a conjecture about Grundy values, see `chomp check --over all`.",
    .example = "chomp grundy -k 3 -n 12",
    .options = options,
    .options_size = sizeof(grundy_command_options),
    .needs = NEEDS_NO_SOURCE,
    .prepare = prepare,
    .analyse = analyse,
    .stream = stream,
};
