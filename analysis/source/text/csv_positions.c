#include "analysis/source/text/csv_positions.h"

#include "analysis/source/spool.h"
#include "analysis/source/text/csv_summary.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    record_reader *reader;
    uint32_t rows, n;
    size_t columns[MAX_ROWS];
    size_t repeat;    /* the column "n" of the paper's files, which repeats a; or the width */
    position current; /* a = 0 once there are no more */
    uint64_t line;
} position_reader;

static bool find_named_columns(position_reader *p, error *err)
{
    const record_reader *reader = p->reader;
    for (uint32_t r = 0; r < MAX_ROWS; r++)
        if ((p->columns[r] = csv_row_column(reader, "", r)) < reader->width) p->rows = r + 1;
    for (uint32_t r = 0; r < MAX(p->rows, 1); r++)
        if (p->columns[r] == reader->width)
            return FAIL(err, "%s: the header has no column '%s'", reader->lines.in->name,
                        row_name_of(r, p->rows).text);
    p->repeat = records_column(reader, "n");
    return true;
}

/* If a last row were as long as the first, the position would be a rectangle, and no rectangle of
 * five rows is P. So the first record settles whether a fifth column is a row or repeats a. */
static bool find_unnamed_columns(position_reader *p, error *err)
{
    enum { PAPER_WIDTH = 5 };
    const record_reader *reader = p->reader;
    uint64_t first = 0, last = 1;
    if (reader->width > MAX_ROWS)
        return FAIL_AT_RECORD(reader, err, "a position may have at most %d rows", MAX_ROWS);
    if (reader->width == PAPER_WIDTH &&
        !(records_whole(reader, 0, MAX_LENGTH, &first, err) &&
          records_whole(reader, PAPER_WIDTH - 1, MAX_LENGTH, &last, err)))
        return false;
    p->repeat = p->rows = (uint32_t)reader->width - (first == last);
    for (uint32_t r = 0; r < p->rows; r++)
        p->columns[r] = r;
    return true;
}

static bool read_record(position_reader *p, error *err)
{
    const record_reader *reader = p->reader;
    uint32_t *length = p->current.length;
    uint64_t value;
    for (uint32_t r = 0; r < p->rows; r++) {
        if (!records_whole(reader, p->columns[r], MAX_LENGTH, &value, err)) return false;
        length[r] = (uint32_t)value;
        if (r > 0 && length[r] > length[r - 1])
            return FAIL_AT_RECORD(
                reader, err, "row lengths must not increase, but row %u has %u and row %u has %u",
                r, length[r - 1], r + 1, length[r]);
    }
    if (length[0] == 0) return FAIL_AT_RECORD(reader, err, "the empty board is not a position");
    if (p->repeat == reader->width) return true;
    return records_whole(reader, p->repeat, MAX_LENGTH, &value, err) &&
           (value == length[0] || FAIL_AT_RECORD(reader, err,
                                                 "n should repeat a, but is %" PRIu64
                                                 " where a is %u; are the columns shifted?",
                                                 value, length[0]));
}

static bool advance(position_reader *p, error *err)
{
    while (!records_ended(p->reader)) {
        p->line = p->reader->lines.number;
        if (!read_record(p, err) || !records_next(p->reader, err)) return false;
        if (p->current.length[0] <= p->n) return true;
    }
    p->current.length[0] = 0;
    return true;
}

static bool duplicate(const position_reader *p, const position *twice, uint64_t line, error *err)
{
    return FAIL(err, "%s, line %" PRIu64 ": %s is a duplicate of an earlier line",
                p->reader->lines.in->name, line, position_to_text(twice).text);
}

/* Stops at the end, or at the first position that is out of order. */
static bool read_while_sorted(position_reader *p, table *into, error *err)
{
    spool out;
    if (!spool_open(&out, p->reader->lines.in->name, p->rows, err)) return false;
    bool ok = true;
    position previous = {.rows = p->rows};
    while (ok && p->current.length[0] > 0) {
        const int order = position_compare(&previous, &p->current);
        if (order > 0) break;
        previous = p->current;
        ok = (order < 0 || duplicate(p, &previous, p->line, err)) &&
             spool_add(&out, previous.length, err) && advance(p, err);
    }
    return spool_close(&out, ok, into, err);
}

/* A record in a pile is a position's lengths and then its line, or 0 if that is not known. */
typedef struct {
    const position_reader *from;
    buffer records;
} pile;

static bool pile_add(pile *all, position p, uint64_t line, error *err)
{
    const uint32_t short_line = (uint32_t)MIN(line, UINT32_MAX);
    if (all->records.size / sizeof(uint32_t) / (p.rows + 1) >= MOST_UNSORTED_LENGTHS / p.rows)
        return FAIL(err,
                    "%s is not sorted, and chomp sorts at most %u positions; sort it first, as "
                    "with `sort -t, -k1,1n -k2,2n -k3,3n -k4,4n`",
                    all->from->reader->lines.in->name, MOST_UNSORTED_LENGTHS / p.rows);
    return buffer_append(&all->records, p.length, p.rows * sizeof(uint32_t), err) &&
           buffer_append(&all->records, &short_line, sizeof short_line, err);
}

static bool pile_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    for (size_t i = 0; i < layer->count; i++)
        if (!pile_add(context, position_at(layer, i), 0, err)) return false;
    return true;
}

static _Thread_local size_t record_words; /* qsort passes no context, and qsort_r is not portable */

static int by_words(const void *x, const void *y)
{
    const uint32_t *p = x, *q = y;
    for (size_t i = 0; i < record_words; i++)
        if (p[i] != q[i]) return p[i] < q[i] ? -1 : 1;
    return 0;
}

static bool spool_pile(const pile *all, table *into, error *err)
{
    const position_reader *p = all->from;
    const size_t size = (record_words = p->rows + 1) * sizeof(uint32_t);
    qsort(all->records.bytes, all->records.size / size, size, by_words);
    spool out;
    if (!spool_open(&out, p->reader->lines.in->name, p->rows, err)) return false;
    bool ok = true;
    position previous = {.rows = p->rows}, next = previous;
    for (size_t at = 0; ok && at < all->records.size; at += size, previous = next) {
        const uint8_t *record = all->records.bytes + at;
        memcpy(next.length, record, size - sizeof(uint32_t));
        ok = (position_compare(&previous, &next) != 0 ||
              duplicate(p, &next, get_integer(record + size - 4, 4), err)) &&
             spool_add(&out, next.length, err);
    }
    return spool_close(&out, ok, into, err);
}

/* Replaces `into`, which has the positions so far, by a table of those and all the rest. */
static bool read_unsorted(position_reader *p, table *into, error *err)
{
    pile all = {.from = p};
    layer_visitor visitor = {pile_layer, &all};
    const consumer to = consumer_of_whole_layers(&visitor);
    bool ok = table_scan(into, into->n, 1, &to, err);
    table_close(into);
    while (ok && p->current.length[0] > 0)
        ok = pile_add(&all, p->current, p->line, err) && advance(p, err);
    ok = ok && spool_pile(&all, into, err);
    buffer_clear(&all.records);
    return ok;
}

bool csv_read_positions(record_reader *reader, uint32_t n, table *into, error *err)
{
    position_reader p = {.reader = reader, .n = n};
    const bool found =
        reader->has_header ? find_named_columns(&p, err) : find_unnamed_columns(&p, err);
    if (!found) return false;
    p.current.rows = p.rows;
    if (!advance(&p, err)) return false;
    if (p.current.length[0] == 0)
        return FAIL(err, "%s has no position with a <= %u", reader->lines.in->name, n);
    return read_while_sorted(&p, into, err) &&
           (p.current.length[0] == 0 || read_unsorted(&p, into, err));
}
