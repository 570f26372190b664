/* Finds which fields hold the rows, and hands each position to the sorter.
 *
 * With a header, the rows are the columns a, b, c, ... (or r1, r2, ...) as far as the names run
 * on. A file with a, b, c, d and f has either lost its column e, or uses f for something else.
 * Such a *stray* column is watched: if all its values could be row lengths, the missing column
 * is reported. */
#include "analysis/source/text/csv_positions.h"

#include "analysis/source/sorter.h"
#include "analysis/source/text/csv_summary.h"
#include "analysis/source/text/text_file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* A column that is absent has the reader's width for its index. */
typedef struct {
    record_reader *reader;
    uint32_t rows;
    size_t columns[MAX_ROWS];
    size_t repeat; /* the column "n" of the paper's files, which repeats a */
    size_t stray;  /* one named like a row past a gap, as in a,b,c,d,f, while it could be a row */
    position current;
} position_reader;

static void find_named_columns(position_reader *p)
{
    const record_reader *reader = p->reader;
    const named_rows named = csv_named_rows(reader);
    p->rows = named.from_top;
    p->stray = named.stray;
    for (uint32_t r = 0; r < p->rows; r++)
        p->columns[r] = csv_row_column(reader, "", r);
    p->repeat = records_column(reader, "n");
}

/* If a last row were as long as the first, the position would be a rectangle, and no rectangle of
 * five rows is P. So the first record settles whether a fifth column is a row or repeats a. */
static bool find_unnamed_columns(position_reader *p, error *err)
{
    enum { PAPER_WIDTH = 5 };
    record_reader *reader = p->reader;
    uint64_t first = 0, last = 1;
    if (reader->width > MAX_ROWS)
        return FAIL_AT_RECORD(reader, err, "a position may have at most %d rows", MAX_ROWS);
    if (reader->width == PAPER_WIDTH &&
        !(records_whole(reader, 0, MAX_LENGTH, &first, err) &&
          records_whole(reader, PAPER_WIDTH - 1, MAX_LENGTH, &last, err)))
        return false;
    p->rows = (uint32_t)reader->width - (first == last);
    p->repeat = p->rows;
    for (uint32_t r = 0; r < p->rows; r++)
        p->columns[r] = r;
    return true;
}

/* One value that no lower row could have shows that the stray column is something else. */
static void test_stray_column(position_reader *p)
{
    const char *field = p->reader->fields[p->stray];
    char *end;
    const double value = strtod(field, &end);
    const bool is_whole = end > field && !*end && value == floor(value);
    if (!is_whole || value < 0 || value > p->current.length[p->rows - 1])
        p->stray = p->reader->width;
}

static bool read_record(position_reader *p, error *err)
{
    record_reader *reader = p->reader;
    uint32_t *length = p->current.length;
    uint64_t value;
    for (uint32_t r = 0; r < p->rows; r++) {
        if (!records_whole(reader, p->columns[r], MAX_LENGTH, &value, err)) return false;
        length[r] = (uint32_t)value;
    }
    if (!lengths_are_a_position(&p->current, err)) return records_locate(reader, err);
    if (p->stray < reader->width) test_stray_column(p);
    if (p->repeat == reader->width) return true;
    return records_whole(reader, p->repeat, MAX_LENGTH, &value, err) &&
           (value == length[0] || FAIL_AT_RECORD(reader, err,
                                                 "n should repeat a, but is %" PRIu64
                                                 " where a is %u; are the columns shifted?",
                                                 value, length[0]));
}

static void note_last_row(const position_reader *p, last_row *last)
{
    for (uint32_t r = 0; r < p->rows; r++)
        if (records_end_within(p->reader, p->columns[r]))
            *last = (last_row){.line = p->reader->lines.number, .row = r, .position = p->current};
}

static bool read_records(position_reader *p, sorter *out, last_row *last, error *err)
{
    record_reader *reader = p->reader;
    bool added = true;
    while (added && !records_ended(reader)) {
        if (!read_record(p, err)) return false;
        if (reader->lines.unfinished && p->current.length[0] <= out->n) note_last_row(p, last);
        added = sorter_add(out, &p->current, reader->lines.number, err);
        if (added && !records_next(reader, err)) return false;
    }
    /* A missing row makes duplicates too, and is the better explanation of them. */
    return p->stray < reader->width ? text_file_refuse_records(reader, err) : added;
}

bool csv_read_positions(record_reader *reader, uint32_t n, table *into, last_row *last, error *err)
{
    position_reader p = {.reader = reader, .stray = reader->width};
    if (reader->has_header) find_named_columns(&p);
    const bool found = reader->has_header || find_unnamed_columns(&p, err);
    sorter out;
    if (!found || !sorter_open(&out, reader->lines.in->name, p.rows, n, err)) return false;
    p.current.rows = p.rows;
    return sorter_close(&out, read_records(&p, &out, last, err), into, err);
}
