/* Most files are sorted already, and may be far larger than memory. So each position is written
 * straight to the table for as long as the order holds. At the first position out of order, what
 * was written is read back into a buffer, the rest of the file joins it, and the buffer is
 * sorted at the end. Either way positions reach the table in order, so a duplicate is always
 * next to its twin. */
#include "analysis/source/sorter.h"

#include "common/invariant.h"

#include <inttypes.h>
#include <stdlib.h>

bool lengths_are_a_position(const position *p, error *err)
{
    const uint32_t *length = p->length;
    for (uint32_t r = 1; r < p->rows; r++)
        if (length[r] > length[r - 1])
            return FAIL(err, "row lengths must not increase, but row %u has %u and row %u has %u",
                        r, length[r - 1], r + 1, length[r]);
    return length[0] > 0 || FAIL(err, "the empty board is not a position");
}

bool sorter_open(sorter *s, const char *name, uint32_t rows, uint32_t n, error *err)
{
    *s = (sorter){.name = name, .n = n, .last = {.rows = rows}};
    return spool_open(&s->out, name, rows, err);
}

/* `order` is that of `last` and `p`, and is not positive. */
static bool write_next(sorter *s, const position *p, int order, uint64_t line, error *err)
{
    INVARIANT(order <= 0);
    if (order == 0)
        return FAIL(err, "%s, line %" PRIu64 ": %s is a duplicate of an earlier line", s->name,
                    line, position_to_text(p).text);
    s->last = *p;
    return spool_add(&s->out, p->length, err);
}

/* A record in the buffer is a position's lengths and then its line, or 0 if that is not known. */
static bool buffer_position(sorter *s, const position *p, uint64_t line, error *err)
{
    const uint32_t short_line = (uint32_t)MIN(line, UINT32_MAX);
    if (s->unsorted.size / sizeof(uint32_t) / (p->rows + 1) >= MOST_UNSORTED_LENGTHS / p->rows)
        return FAIL(err,
                    "%s is not sorted, and chomp sorts at most %u positions; sort it first, as "
                    "with `sort -t, -k1,1n -k2,2n -k3,3n -k4,4n`",
                    s->name, MOST_UNSORTED_LENGTHS / p->rows);
    return buffer_append(&s->unsorted, p->length, p->rows * sizeof(uint32_t), err) &&
           buffer_append(&s->unsorted, &short_line, sizeof short_line, err);
}

static bool buffer_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    for (size_t i = 0; i < layer->count; i++) {
        const position p = position_at(layer, i);
        if (!buffer_position(context, &p, 0, err)) return false;
    }
    return true;
}

/* Takes back what was written while the positions came in order. */
static bool start_buffering(sorter *s, error *err)
{
    table so_far;
    s->is_buffering = true;
    if (!spool_close(&s->out, true, &so_far, err)) return false;
    layer_visitor visitor = {buffer_layer, s};
    const consumer to = consumer_of_whole_layers(&visitor);
    const bool ok = table_scan(&so_far, so_far.n, 1, &to, err);
    table_close(&so_far);
    return ok;
}

bool sorter_add(sorter *s, const position *p, uint64_t line, error *err)
{
    if (p->length[0] > s->n) return true;
    if (!s->is_buffering) {
        const int order = position_compare(&s->last, p);
        if (order <= 0) return write_next(s, p, order, line, err);
        if (!start_buffering(s, err)) return false;
    }
    return buffer_position(s, p, line, err);
}

static _Thread_local size_t record_words; /* qsort passes no context, and qsort_r is not portable */

/* The line is a record's last word, so of two equal positions the later line sorts last, and is
 * the one that the error names. */
static int by_words(const void *x, const void *y)
{
    const uint32_t *p = x, *q = y;
    for (size_t i = 0; i < record_words; i++)
        if (p[i] != q[i]) return p[i] < q[i] ? -1 : 1;
    return 0;
}

static bool write_sorted(sorter *s, table *into, error *err)
{
    position next = {.rows = s->last.rows};
    record_words = next.rows + 1;
    const size_t size = record_words * sizeof(uint32_t);
    qsort(s->unsorted.bytes, s->unsorted.size / size, size, by_words);
    if (!spool_open(&s->out, s->name, next.rows, err)) return false;
    /* The table starts again, from the empty position, which precedes all others. */
    s->last = next;
    bool ok = true;
    for (size_t at = 0; ok && at < s->unsorted.size; at += size) {
        const uint8_t *record = s->unsorted.bytes + at;
        uint32_t line;
        memcpy(next.length, record, size - sizeof line);
        memcpy(&line, record + size - sizeof line, sizeof line);
        ok = write_next(s, &next, position_compare(&s->last, &next), line, err);
    }
    return spool_close(&s->out, ok, into, err);
}

bool sorter_close(sorter *s, bool ok, table *into, error *err)
{
    if (ok && s->last.length[0] == 0)
        ok = FAIL(err, "%s has no position with a <= %u", s->name, s->n);
    if (!s->is_buffering) return spool_close(&s->out, ok, into, err);
    ok = ok && write_sorted(s, into, err);
    buffer_clear(&s->unsorted);
    return ok;
}
