/* The winning openings of boards.
 *
 * An opening leaves full rows above a shorter rectangle. Every smaller board is in the data too, as
 * the positions whose last rows are empty; and so is every transposed board. */
#include "analysis/command/command.h"
#include "analysis/game/saved_openings.h"
#include "common/invariant.h"
#include "common/report/quote.h"

#include <stdlib.h>

typedef struct {
    bool all;
    const char *saved;
    bool transposed; /* the source has the boards' columns as its rows */
} openings_options;

typedef struct {
    uint32_t rows, columns; /* the largest board, as the user sees it */
    bool transposed, all;
    buffer found;
} opening_search;

/* Turns an opening of the solved board into one of the user's, and keeps it if it was asked for. */
static bool keep(const opening_search *s, buffer *into, opening o, error *err)
{
    if (s->transposed) o = (opening){o.columns, o.rows, {o.move.column, o.move.row}};
    const bool wanted = o.columns <= s->columns && (s->all ? o.rows <= s->rows : o.rows == s->rows);
    return !wanted || buffer_append(into, &o, sizeof o, err);
}

/* The poisoned square alone is what is left of every board that is one row or one column. */
static bool keep_thin_boards(const opening_search *s, buffer *into, error *err)
{
    for (uint32_t length = 2; length <= MAX(s->rows, s->columns); length++)
        if (!keep(s, into, (opening){1, length, {1, 2}}, err) ||
            !keep(s, into, (opening){length, 1, {2, 1}}, err))
            return false;
    return true;
}

/* Keeps the i-th position if an opening leaves it: `full` rows of length a, then rows of one
 * shorter length down to `height`, and nothing below. */
static bool keep_if_opening(const opening_search *s, buffer *into, const chunk *positions, size_t i,
                            error *err)
{
    const uint32_t a = positions->length[0][0], rows = positions->rows;
    uint32_t full = 1;
    while (full < rows && positions->length[full][i] == a)
        full++;
    const uint32_t rest = full < rows ? positions->length[full][i] : 0;
    uint32_t height = full;
    while (height < rows && positions->length[height][i] == rest)
        height++;
    const bool is_opening = rest > 0 && (height == rows || positions->length[height][i] == 0);
    return !is_opening || keep(s, into, (opening){height, a, {full + 1, rest + 1}}, err);
}

/* An opening leaves two lengths at most, apart from 0. The positions are sorted, so the first rows
 * in which the first and the last agree are the same in all, and mostly have more. */
static bool may_hold_opening(const chunk *positions)
{
    INVARIANT(positions->count > 0);
    uint32_t lengths = 1;
    for (uint32_t r = 1; r < positions->rows; r++) {
        const uint32_t *row = positions->length[r];
        if (row[0] != row[positions->count - 1]) break;
        lengths += row[0] > 0 && row[0] < positions->length[r - 1][0];
    }
    return lengths <= 2;
}

/* Openings are rare, so most chunks are ruled out by their two ends, without a look inside. */
static bool find_openings(const void *context, void *state, const chunk *positions, error *err)
{
    if (positions->length[0][0] == 1) return keep_thin_boards(context, state, err);
    if (!may_hold_opening(positions)) return true;
    for (size_t i = 0; i < positions->count; i++)
        if (!keep_if_opening(context, state, positions, i, err)) return false;
    return true;
}

/* Layers are searched in parallel, each into a buffer of its own, and joined here in order. */
static bool gather_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    const buffer *layer = state;
    return buffer_append(&((opening_search *)context)->found, layer->bytes, layer->size, err);
}

static void release_layer(void *state)
{
    buffer_clear(state);
}

static int by_board(const void *x, const void *y)
{
    const opening *p = x, *q = y;
    if (p->rows != q->rows) return p->rows < q->rows ? -1 : 1;
    if (p->columns != q->columns) return p->columns < q->columns ? -1 : 1;
    return (int)p->move.row - (int)q->move.row;
}

/* The openings are sorted, so those of one board stand together. */
static void add_boards(report *out, const opening_search *s, const opening *first,
                       const opening *end)
{
    report_table *totals = report_add_table(out, "totals", "The boards with more than one square");
    totals->role = TABLE_DETAIL;
    report_table *t =
        report_add_table(out, "boards", "How many openings each board has, and the first");
    t->role = TABLE_BULK;
    COLUMNS(t, INTEGER("rows"), INTEGER("columns"), INTEGER("openings"), INTEGER("row"),
            INTEGER("column"));
    size_t several = 0, most = 0;
    for (const opening *o = first, *next = first; o < end; o = next) {
        while (next < end && next->rows == o->rows && next->columns == o->columns)
            next++;
        several += next - o > 1;
        most = MAX(most, (size_t)(next - o));
        CELLS(t, NUM(o->rows), NUM(o->columns), NUM(next - o), NUM(o->move.row),
              NUM(o->move.column));
    }
    /* The board 1 x 1 has no move, and is not counted. */
    const double boards = (double)s->columns * (s->all ? s->rows : 1) - (s->all || s->rows == 1);
    COLUMNS(totals, INTEGER("rows"), INTEGER("columns"), INTEGER("boards"), INTEGER("with_none"),
            INTEGER("with_several"), INTEGER("most"));
    CELLS(totals, NUM(s->rows), NUM(s->columns), NUM(boards), NUM(boards - (double)report_rows(t)),
          NUM(several), NUM(most));
    const size_t last = report_rows(t) - 1;
    if (report_rows(t) == 0)
        report_summary(out, "No board has a winning opening.");
    else
        report_summary(out,
                       "A winning opening on the %s x %s board is at row %s, column %s. Of the %s, "
                       "%zu %s more than one.",
                       QUOTE(t, last, "rows"), QUOTE(t, last, "columns"), QUOTE(t, last, "row"),
                       QUOTE(t, last, "column"), quote_count((uint64_t)boards, "board").text,
                       several, several == 1 ? "has" : "have");
}

/* Gale's three formulas; and the first b at which the widths a of the positions (a, b, ..., b),
 * taken in the order of b, go down. */
static void add_classical(report *out, const opening *first, const opening *end)
{
    /* The opening is (1, 2) on one row, the last square on two rows, and (2, 2) on a square. */
    size_t one_row = 0, two_rows = 0, squares = 0;
    double descent = NAN;
    const opening *previous = NULL;
    for (const opening *o = first; o < end; o++) {
        one_row += o->rows == 1 && (o->move.row != 1 || o->move.column != 2);
        two_rows += o->rows == 2 && (o->move.row != 2 || o->move.column != o->columns);
        squares += o->rows == o->columns && (o->move.row != 2 || o->move.column != 2);
        if (o->move.row != 2 || o->rows != end[-1].rows) continue;
        if (previous && isnan(descent) && o->move.column < previous->move.column)
            descent = previous->move.column - 1;
        previous = o;
    }
    report_table *t = report_add_table(
        out, "classical",
        "Openings that break Gale's formulas, and where the widths for row 2 first descend");
    t->role = TABLE_BULK;
    COLUMNS(t, INTEGER("one_row"), INTEGER("two_rows"), INTEGER("squares"),
            INTEGER("first_descent"));
    CELLS(t, NUM(one_row), NUM(two_rows), NUM(squares), NUM(descent));
}

/* Sorts them, and returns their end. */
static const opening *sort_found(opening_search *s)
{
    const size_t count = s->found.size / sizeof(opening);
    qsort(s->found.bytes, count, sizeof(opening), by_board);
    return (const opening *)s->found.bytes + count;
}

static bool solve(opening_search *s, source *data, error *err)
{
    s->rows = s->transposed ? data->n : data->rows;
    s->columns = s->transposed ? data->rows : data->n;
    const consumer to = {s, sizeof(buffer), find_openings, gather_layer, release_layer};
    return source_scan(data, data->n, &to, err);
}

/* Every board but 1 x 1 has an opening, and at most one in a row. So a file that has lost a board,
 * or repeats one, cannot pass for a finding. */
static bool check_saved(opening_search *s, error *err)
{
    const opening *end = sort_found(s), *o = (const opening *)s->found.bytes;
    for (uint32_t rows = s->all ? 1 : s->rows; rows <= s->rows; rows++) {
        for (uint32_t columns = rows == 1 ? 2 : 1; columns <= s->columns; columns++) {
            uint32_t row = 0;
            for (; o < end && o->rows == rows && o->columns == columns; o++) {
                if (o->move.row == row)
                    return FAIL(err, "the board %u x %u has row %u twice", rows, columns, row);
                row = o->move.row;
            }
            if (row == 0) return FAIL(err, "the board %u x %u is missing", rows, columns);
        }
    }
    return true;
}

/* A side of the board that was not given is the longest in the file. */
static bool load(opening_search *s, const char *path, const request *r, error *err)
{
    const sieve_options *board = &r->source.solve;
    buffer saved = {0};
    bool ok = saved_openings_read(&saved, path, r->messages, err);
    const opening *all = (const opening *)saved.bytes;
    const size_t count = saved.size / sizeof *all;
    for (size_t i = 0; i < count; i++) {
        s->rows = board->rows ? board->rows : MAX(s->rows, all[i].rows);
        s->columns = board->n ? board->n : MAX(s->columns, all[i].columns);
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = keep(s, &s->found, all[i], err);
    buffer_clear(&saved);
    return ok && (check_saved(s, err) || FAIL_IN(err, "%s", path));
}

static bool analyse(const request *r, source *data, report *out, error *err)
{
    const openings_options *o = r->options;
    opening_search s = {.transposed = o->transposed, .all = o->all};
    const bool ok = buffer_room(&s.found, 0, err) &&
                    (o->saved ? load(&s, o->saved, r, err) : solve(&s, data, err));
    if (ok) {
        const opening *end = sort_found(&s), *first = (const opening *)s.found.bytes;
        report_table *t = report_add_table(out, "openings", "The square that wins on each board");
        COLUMNS(t, INTEGER("rows"), INTEGER("columns"), INTEGER("row"), INTEGER("column"));
        for (const opening *p = first; p < end; p++)
            CELLS(t, NUM(p->rows), NUM(p->columns), NUM(p->move.row), NUM(p->move.column));
        add_boards(out, &s, first, end);
        add_classical(out, first, end);
    }
    buffer_clear(&s.found);
    return ok;
}

static bool prepare_saved(request *r, error *err)
{
    r->wants_source = false;
    r->solves_alone = true;
    request_unused(r, &r->source.solve.threads, "with --saved");
    request_unused(r, &r->source.solve.kernel, "with --saved");
    return r->operands_taken == r->operand_count ||
           FAIL(err, "--saved holds all the openings: give no other source");
}

/* Solves the cheaper of the board and its transpose. */
static bool prepare(request *r, error *err)
{
    openings_options *o = r->options;
    if (o->saved) return prepare_saved(r, err);
    sieve_options *board = &r->source.solve;
    const uint32_t rows = board->rows > 0 ? board->rows : DEFAULT_ROWS, columns = board->n;
    if (r->operands_taken < r->operand_count || columns == 0) return true;
    if (board->kernel) return true; /* which was chosen for these rows */
    if (MIN(rows, columns) > MAX_ROWS)
        return FAIL(err, "the shorter side of the board may be at most %d", MAX_ROWS);
    o->transposed = columns < rows;
    board->rows = MIN(rows, columns);
    board->n = MAX(rows, columns);
    return true;
}

static const option options[] = {
    OPTION_N("the most columns"),
    OPTION_ROWS("the rows of the boards (default 4)", MAX_LENGTH),
    {"all", NULL, "include the boards with fewer rows", FIELD(openings_options, all)},
    {"saved", "FILE", "take the openings from a CSV file that this command wrote, and do not solve",
     FIELD(openings_options, saved), .file = READS_FILE},
    OPTION_THREADS(OF_SOURCE(threads)),
    REPORT_OPTIONS,
    {0},
};

const command command_openings = {
    .name = "openings",
    .operands = "-k K -n N",
    .summary = "the winning first moves on the boards K x 1 to K x N",
    .description =
        "Lists every opening of the rectangles K x 1 to K x N, as the row and column of the square "
        "to take. chomp solves the board or its transpose, whichever is cheaper, so one side may "
        "be long. A table from `chomp solve -o` may be given in place of -k and -n. With --saved, "
        "-k and -n default to the largest board in that file.",
    .example = "chomp openings -k 8 -n 10",
    .options = options,
    .options_size = sizeof(openings_options),
    .needs = NEEDS_POSITIONS,
    .prepare = prepare,
    .analyse = analyse,
};
