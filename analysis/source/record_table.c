/* The numbers are a run of blocks, each of EXPR_BLOCK records but for the last. A block is its size
 * in bytes and then its cells. A cell is a tag, and what that tag calls for. The earlier blocks are
 * in a temporary file and the latest in memory, so a small table needs no file. */
#include "analysis/source/record_table.h"

#include "analysis/source/spool.h"
#include "common/system/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum {
    CELL_MISSING,
    CELL_WHOLE,    /* a double */
    CELL_FRACTION, /* its value and its denominator, as doubles */
    CELL_LONG,     /* a double, and its digits with their final zero byte */
} cell_tag;

static bool put_cell(buffer *block, const expr_number *n, error *err)
{
    const cell_tag tag = isnan(n->value)       ? CELL_MISSING
                         : n->denominator == 1 ? CELL_WHOLE
                         : n->denominator > 0  ? CELL_FRACTION
                                               : CELL_LONG;
    const double numbers[2] = {n->value, n->denominator};
    const size_t size = tag == CELL_MISSING ? 0 : tag == CELL_FRACTION ? 16 : 8;
    uint8_t *at = buffer_room(block, 1 + sizeof numbers, err);
    if (!at) return false;
    *at = (uint8_t)tag;
    memcpy(at + 1, numbers, sizeof numbers);
    block->size += 1 + size;
    return tag != CELL_LONG || buffer_append(block, n->digits, strlen(n->digits) + 1, err);
}

/* Returns where the next cell starts. */
static const uint8_t *take_cell(const uint8_t *at, expr_number *n)
{
    const cell_tag tag = *at++;
    *n = (expr_number){NAN, 1, NULL};
    if (tag == CELL_MISSING) return at;
    memcpy(&n->value, at, sizeof n->value);
    at += sizeof n->value;
    if (tag == CELL_WHOLE) return at;
    if (tag == CELL_FRACTION) {
        memcpy(&n->denominator, at, sizeof n->denominator);
        return at + sizeof n->denominator;
    }
    n->denominator = 0;
    n->digits = (const char *)at;
    return at + strlen(n->digits) + 1;
}

/* A fraction such as "-3/7", which is how `stats` and `regress` write exact values. */
static bool read_fraction(const char *text, expr_number *n)
{
    const char *slash = strchr(text, '/');
    if (!slash || text[strspn(text, "-/0123456789")] || strlen(text) >= sizeof(short_text))
        return false;
    expr_number top, bottom;
    const short_text numerator = text_format("%.*s", (int)(slash - text), text);
    if (!expr_number_read(numerator.text, &top) || !expr_number_read(slash + 1, &bottom) ||
        top.denominator != 1 || bottom.denominator != 1 || bottom.value < 1)
        return false;
    *n = (expr_number){top.value / bottom.value, bottom.value, NULL};
    return true;
}

/* A typeset minus sign and a decimal comma are respelled, in the reader's own copy of the field. */
static bool read_number(record_reader *reader, char *text, expr_number *n)
{
    static const char minus[] = "−";
    if (*text == *minus && strncmp(text, minus, strlen(minus)) == 0) {
        memmove(text + 1, text + strlen(minus), strlen(text) - strlen(minus) + 1);
        *text = '-';
    }
    char *mark = strpbrk(text, ".,");
    if (!mark) return expr_number_read(text, n) || read_fraction(text, n);
    const char written = *mark;
    *mark = '.';
    const bool is_number = expr_number_read(text, n);
    *mark = written;
    if (!is_number) return false;
    records_note_mark(reader, text, mark);
    *mark = '.';
    return true;
}

static bool read_condition(const char *text, expr_number *n)
{
    const bool holds = strcasecmp(text, "true") == 0;
    *n = expr_number_whole(holds);
    return holds || strcasecmp(text, "false") == 0;
}

static bool spoil_column(record_column *c, const record_reader *reader, const char *text,
                         error *err)
{
    error fault;
    (void)FAIL(&fault,
               "is not a column of numbers or of conditions: %s, line %" PRIu64 ", has '%.40s'%s",
               reader->lines.in->name, reader->lines.number, text,
               field_is_in_thousands(text) ? "; save it without thousands separators" : "");
    c->fault = strdup(fault.message);
    return c->fault || FAIL_MEMORY(err);
}

/* Reads a field, and notes what it shows of its column. Text has no value. */
static bool read_cell(record_column *c, record_reader *reader, char *text, expr_number *n,
                      error *err)
{
    if (c->fault) {
        *n = expr_number_missing();
    } else if (!c->has_condition && read_number(reader, text, n)) {
        c->has_number = true;
        c->has_fraction = c->has_fraction || !expr_number_is_whole(n);
        c->bound = MAX(c->bound, fabs(n->value));
    } else if (!c->has_number && read_condition(text, n)) {
        c->has_condition = true;
        c->bound = 1;
    } else {
        *n = expr_number_missing();
        return field_is_absent(text) || spoil_column(c, reader, text, err);
    }
    return true;
}

static bool fail_to_spool(error *err)
{
    return FAIL(err, "cannot use %s: %s", temporary_name, strerror(errno));
}

static bool open_spool(record_table *t, error *err)
{
    const int descriptor = open_temporary(err);
    if (descriptor < 0) return false;
    t->spool = fdopen(descriptor, "w+b");
    return t->spool || fail_to_spool(err);
}

static bool keep_block(record_table *t, buffer *block, error *err)
{
    enum { MOST_BYTES_HELD = 1 << 20 };
    const size_t size = block->size;
    block->size = 0;
    buffer *held = &t->latest;
    if (!buffer_append(held, &size, sizeof size, err) ||
        !buffer_append(held, block->bytes, size, err))
        return false;
    if (held->size <= MOST_BYTES_HELD) return true;
    if (!t->spool && !open_spool(t, err)) return false;
    if (fwrite(held->bytes, 1, held->size, t->spool) != held->size || fflush(t->spool) != 0)
        return fail_to_spool(err);
    held->size = 0;
    t->spooled = t->count;
    return true;
}

/* Adds the current record, or else one in which no cell has a value. */
static bool add_record(record_table *t, record_reader *reader, bool is_empty, buffer *block,
                       error *err)
{
    if (t->count == MOST_RECORDS)
        return FAIL_AT_LINE(&reader->lines, err, "a table may have at most %d records",
                            MOST_RECORDS);
    for (size_t i = 0; i < t->width; i++) {
        expr_number n = expr_number_missing();
        if (!is_empty && !read_cell(&t->columns[i], reader, reader->fields[i], &n, err))
            return false;
        if (!put_cell(block, &n, err)) return false;
    }
    const size_t last = t->width - 1;
    if (!is_empty && t->columns[last].has_number && records_end_within(reader, last))
        t->cut_line = reader->lines.number;
    t->count++;
    return t->count % EXPR_BLOCK != 0 || keep_block(t, block, err);
}

/* `list` writes a line of empty cells for a case with no values, so such a line is a record. But
 * those that end a table of several columns are a spreadsheet's padding. */
static bool add_empty_records(record_table *t, record_reader *reader, buffer *block, error *err)
{
    if (records_ended(reader) && t->width > 1) return true;
    for (uint64_t i = 0; i < reader->empty_lines; i++)
        if (!add_record(t, reader, true, block, err)) return false;
    return true;
}

static bool read_records(record_table *t, record_reader *reader, error *err)
{
    buffer block = {0};
    bool ok = add_empty_records(t, reader, &block, err);
    while (ok && !records_ended(reader))
        ok = add_record(t, reader, false, &block, err) && records_next(reader, err) &&
             add_empty_records(t, reader, &block, err);
    ok = ok && (block.size == 0 || keep_block(t, &block, err));
    buffer_clear(&block);
    return ok;
}

static bool take_names(record_table *t, const record_reader *reader, error *err)
{
    for (; t->width < reader->width; t->width++) {
        const char *name = records_name(reader, t->width);
        /* Our CSV puts an apostrophe before a heading that looks like a formula. */
        t->columns[t->width].name = strdup(name + (*name == '\''));
        if (!t->columns[t->width].name) return FAIL_MEMORY(err);
    }
    return true;
}

record_table *record_table_read(record_reader *reader, error *err)
{
    record_table *t = memory_array(1, sizeof *t, err);
    if (!t || (take_names(t, reader, err) && read_records(t, reader, err))) return t;
    record_table_free(t);
    return NULL;
}

void record_table_free(record_table *t)
{
    if (!t) return;
    for (size_t i = 0; i < t->width; i++) {
        free(t->columns[i].name);
        free(t->columns[i].fault);
    }
    if (t->spool) fclose(t->spool);
    buffer_clear(&t->latest);
    free(t);
}

/* Where a scan has got to. */
typedef struct {
    buffer read;         /* the last block that came from the file */
    const uint8_t *held; /* the next block in memory */
} block_cursor;

/* The cells of the block that follows `done` records, or NULL after a failure. */
static const uint8_t *next_block(const record_table *t, uint32_t done, block_cursor *at, error *err)
{
    size_t size;
    if (done >= t->spooled) {
        memcpy(&size, at->held, sizeof size);
        at->held += sizeof size + size;
        return at->held - size;
    }
    const bool ok = (fread(&size, sizeof size, 1, t->spool) == 1 || fail_to_spool(err)) &&
                    buffer_room(&at->read, size, err) &&
                    (fread(at->read.bytes, 1, size, t->spool) == size || fail_to_spool(err));
    return ok ? at->read.bytes : NULL;
}

bool record_table_scan(const record_table *t, uint32_t last, record_visitor *visit, void *context,
                       error *err)
{
    block_cursor cursor = {.held = t->latest.bytes};
    expr_number *cells = memory_array(EXPR_BLOCK * t->width, sizeof *cells, err);
    bool ok = cells && (!t->spool || fseek(t->spool, 0, SEEK_SET) == 0 || fail_to_spool(err));
    for (uint32_t done = 0; ok && done < MIN(last, t->count); done += EXPR_BLOCK) {
        const size_t count = MIN(t->count - done, EXPR_BLOCK);
        const uint8_t *at = next_block(t, done, &cursor, err);
        for (size_t i = 0; at && i < count * t->width; i++)
            at = take_cell(at, &cells[i]);
        ok = at && visit(context, done + 1, count, cells, err);
    }
    free(cells);
    buffer_clear(&cursor.read);
    return ok;
}
