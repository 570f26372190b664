/* Steps through the records. libcsv is given one line at a time, and not the whole stream, so
 * that an error can name its line and an unclosed quote cannot swallow the rest of the file. */
#include "analysis/source/text/records.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool records_locate(const record_reader *reader, error *err)
{
    const number_mark *doubt = records_doubt(reader);
    if (doubt)
        error_prefix(err, "'%s' on line %" PRIu64 " is ambiguous, and if it is not in thousands",
                     doubt->doubtful.text, doubt->doubtful_line);
    if (reader->row_names == ROW_NAMES_COUNTED)
        error_prefix(err, "%zu fields, where the header has %zu, and if the first is a row's name",
                     reader->width + 1, reader->width);
    return lines_locate(&reader->lines, err);
}

/* libcsv calls this for each field. Fields past MOST_FIELDS are counted but not kept, so that
 * the error can say how many there were. */
static void take_field(void *bytes, size_t size, void *context)
{
    record_reader *reader = context;
    const char *text = bytes;
    for (; size > 0 && (*text == ' ' || *text == '\t'); size--)
        text++;
    while (size > 0 && (text[size - 1] == ' ' || text[size - 1] == '\t'))
        size--;
    reader->count++;
    if (reader->count > MOST_FIELDS) return;
    INVARIANT(reader->used + size < sizeof reader->storage);
    char *field = reader->storage + reader->used;
    reader->fields[reader->count - 1] = field;
    if (size) memcpy(field, text, size);
    field[size] = '\0';
    reader->used += size + 1;
}

static int never(unsigned char c)
{
    (void)c;
    return 0;
}

static int is_blank(unsigned char c)
{
    return c == ' ';
}

bool records_split(record_reader *reader, const char *text, size_t length)
{
    struct csv_parser *parser = &reader->parser;
    reader->count = 0;
    reader->used = 0;
    csv_set_delim(parser, (unsigned char)reader->separator);
    csv_set_space_func(parser, reader->separator == ' ' ? never : is_blank);
    if (csv_parse(parser, text, length, take_field, NULL, reader) == length &&
        csv_fini(parser, take_field, NULL, reader) == 0)
        return true;
    /* After an error the parser is in the middle of a field, and the next line needs a fresh
     * one. */
    csv_free(parser);
    csv_init(parser, CSV_STRICT | CSV_STRICT_FINI);
    return false;
}

void records_drop_empty_fields(record_reader *reader)
{
    size_t kept = 0;
    for (size_t i = 0; i < MIN(reader->count, MOST_FIELDS); i++)
        if (*reader->fields[i]) reader->fields[kept++] = reader->fields[i];
    reader->count = kept;
}

size_t records_filled_fields(const record_reader *reader)
{
    size_t filled = 0;
    for (size_t i = 0; i < MIN(reader->count, MOST_FIELDS); i++)
        filled += *reader->fields[i] != '\0';
    return filled;
}

bool records_split_unclosed(record_reader *reader)
{
    const line_reader *lines = &reader->lines;
    char closed[LINE_BYTES];
    if (lines->length + 1 >= sizeof closed) return false;
    memcpy(closed, lines->text, lines->length);
    closed[lines->length] = '"';
    return !records_split(reader, lines->text, lines->length) &&
           records_split(reader, closed, lines->length + 1);
}

bool records_split_next(record_reader *reader, error *err)
{
    line_reader *lines = &reader->lines;
    for (reader->empty_lines = 0;; reader->empty_lines++) {
        if (!lines_next(lines, err)) return false;
        if (lines->ended) return true;
        if (!records_split(reader, lines->text, lines->length))
            return FAIL_AT_LINE(lines, err, "%s",
                                records_split_unclosed(reader)
                                    ? "a quote is unclosed; a field cannot hold a line break"
                                    : "a quote is misplaced");
        if (records_filled_fields(reader) > 0) return true;
    }
}

static bool drop_row_name(record_reader *reader, error *err)
{
    if (reader->row_names == ROW_NAMES_COUNTED) {
        const uint64_t wanted = reader->next_row_name++;
        uint64_t name;
        if (!text_to_whole(reader->fields[0], wanted, wanted, &name, err))
            return FAIL_AT_RECORD(reader, err, "it should be %" PRIu64 "; give every column a name",
                                  wanted);
    }
    reader->count--;
    memmove(reader->fields, reader->fields + 1, reader->count * sizeof *reader->fields);
    return true;
}

/* Empty fields that come from padding or from trailing separators are dropped, but only if the
 * record would otherwise be too wide. */
bool records_accept(record_reader *reader, error *err)
{
    const bool named = reader->row_names != ROW_NAMES_NONE;
    const size_t wanted = reader->width + named;
    if (reader->count <= MOST_FIELDS) {
        if (reader->separator == ' ' && reader->count != wanted) records_drop_empty_fields(reader);
        while (reader->count > wanted && !*reader->fields[reader->count - 1])
            reader->count--;
        if (reader->count == wanted) return !named || drop_row_name(reader, err);
    }
    return FAIL_AT_LINE(&reader->lines, err, "%zu field%s, where %s has %zu", reader->count,
                        reader->count == 1 ? "" : "s",
                        reader->has_header && !named ? "the header" : "the first row", wanted);
}

bool records_next(record_reader *reader, error *err)
{
    if (!records_split_next(reader, err)) return false;
    if (!reader->lines.ended) return records_accept(reader, err);
    /* Only at the end is it certain that no number has settled what a mark means. */
    const number_mark *doubt = records_doubt(reader);
    return !doubt || FAIL(err,
                          "%s, line %" PRIu64 ": '%s' is ambiguous; save numbers without thousands "
                          "separators, and whole numbers without decimals",
                          reader->lines.in->name, doubt->doubtful_line, doubt->doubtful.text);
}

record_reader *records_new(input *in, header_test *is_known, error *err)
{
    record_reader *reader = memory_array(1, sizeof *reader, err);
    if (!reader) return NULL;
    reader->is_known = is_known;
    lines_init(&reader->lines, in);
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    return reader;
}

void records_close(record_reader *reader)
{
    if (reader) csv_free(&reader->parser);
    free(reader);
}

bool records_ended(const record_reader *reader)
{
    return reader->lines.ended;
}

size_t records_column(const record_reader *reader, const char *name)
{
    size_t i = 0;
    while (i < reader->width && strcmp(reader->names[i], name) != 0)
        i++;
    return i;
}

const char *records_name(const record_reader *reader, size_t column)
{
    return *reader->names[column] ? reader->written + reader->written_at[column] : "";
}

bool records_end_within(const record_reader *reader, size_t field)
{
    const line_reader *lines = &reader->lines;
    if (!lines->unfinished || field + 1 != reader->width) return false;
    /* A closing quote, a space or a separator after the field shows that it is whole. */
    const char last = lines->text[lines->length - 1];
    if (!*reader->fields[field]) return last == reader->separator;
    return last != reader->separator && !strchr("\" \t", last);
}
