#include "analysis/game/saved_openings.h"

#include "analysis/source/text/named_columns.h"

enum { ROWS, COLUMNS, ROW, COLUMN, FIELDS };
static const char *const names[] = {"rows", "columns", "row", "column", NULL};

/* Any square of the board may be taken, except the poisoned one. */
static bool is_a_move(const opening *o)
{
    const square move = o->move;
    if (move.row == 1 && move.column == 1) return false;
    return move.row >= 1 && move.row <= o->rows && move.column >= 1 && move.column <= o->columns;
}

static bool read_opening(void *into, const named_record *record, error *err)
{
    const record_reader *reader = record->reader;
    /* The part "boards" has all four columns too, but would hide every second opening. */
    if (records_column(reader, "openings") < reader->width)
        return FAIL(err, "%s has only the first opening of each board; save --part openings",
                    reader->lines.in->name);
    uint32_t value[FIELDS];
    for (size_t i = 0; i < FIELDS; i++)
        if (!named_whole(record, i, MAX_LENGTH, &value[i], err)) return false;
    const opening o = {value[ROWS], value[COLUMNS], {value[ROW], value[COLUMN]}};
    if (!is_a_move(&o))
        return FAIL_AT_RECORD(reader, err, "(%u, %u) is no move on the board %u x %u", o.move.row,
                              o.move.column, o.rows, o.columns);
    /* A number that has lost a digit is at most a tenth of the most that it could be. */
    const uint32_t most[FIELDS] = {MAX_LENGTH, MAX_LENGTH, o.rows, o.columns};
    for (size_t i = 0; i < FIELDS; i++)
        if (10 * value[i] <= most[i]) named_warn_if_cut(record, i);
    return buffer_append(into, &o, sizeof o, err);
}

bool saved_openings_read(buffer *into, const char *path, messenger messages, error *err)
{
    const named_columns wanted = {names, "chomp openings writes", read_opening, into, messages};
    input in;
    return input_open(&in, path, err) && named_columns_read(&in, &wanted, err);
}
