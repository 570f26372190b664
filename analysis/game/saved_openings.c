#include "analysis/game/saved_openings.h"

#include "analysis/source/text/records.h"

#include <string.h>

enum { ROWS, COLUMNS, ROW, COLUMN, FIELDS };
static const char *const names[FIELDS] = {"rows", "columns", "row", "column"};

static bool is_name(const char *name)
{
    for (size_t i = 0; i < FIELDS; i++)
        if (strcmp(name, names[i]) == 0) return true;
    return false;
}

static bool find_columns(const record_reader *reader, const char *file, size_t at[FIELDS],
                         error *err)
{
    for (size_t i = 0; i < FIELDS; i++) {
        at[i] = records_column(reader, names[i]);
        if (reader->is_list || at[i] == reader->width)
            return FAIL(err, "%s lacks the column '%s' that chomp openings writes", file, names[i]);
    }
    return records_column(reader, "openings") == reader->width ||
           FAIL(err, "%s has only the first opening of each board; save --part openings", file);
}

static bool read_opening(buffer *into, record_reader *reader, const size_t at[FIELDS], error *err)
{
    uint64_t value[FIELDS];
    for (size_t i = 0; i < FIELDS; i++) {
        if (!records_whole(reader, at[i], MAX_LENGTH, &value[i], err)) return false;
        if (records_end_within(reader, at[i]))
            return FAIL_AT_RECORD(
                reader, err, "the line has no end, so it may be cut off; if it is whole, end it");
    }
    const opening o = {(uint32_t)value[ROWS],
                       (uint32_t)value[COLUMNS],
                       {(uint32_t)value[ROW], (uint32_t)value[COLUMN]}};
    const square move = o.move;
    if (move.row < 1 || move.row > o.rows || move.column < 1 || move.column > o.columns ||
        (move.row == 1 && move.column == 1))
        return FAIL_AT_RECORD(reader, err, "(%u, %u) is no move on the board %u x %u", move.row,
                              move.column, o.rows, o.columns);
    return buffer_append(into, &o, sizeof o, err);
}

bool saved_openings_read(buffer *into, const char *path, error *err)
{
    input in;
    if (!input_open(&in, path, err)) return false;
    record_reader *reader = records_open(&in, is_name, err);
    size_t at[FIELDS];
    bool ok = reader && find_columns(reader, in.name, at, err);
    while (ok && !records_ended(reader))
        ok = read_opening(into, reader, at, err) && records_next(reader, err);
    if (reader) records_close(reader);
    input_close(&in);
    return ok;
}
