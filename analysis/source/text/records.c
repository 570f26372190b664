#include "analysis/source/text/records.h"

#include "common/memory.h"
#include "common/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_TITLE_LINES = 50 };

bool records_locate(const record_reader *reader, error *err)
{
    return FAIL_IN(err, "%s, line %" PRIu64, reader->lines.in->name, reader->lines.number);
}

/* The width of the space, or of the no-break space that spreadsheets paste, at `text`. */
static size_t space_at(const char *text, size_t size)
{
    if (size >= 1 && (*text == ' ' || *text == '\t')) return 1;
    return size >= 2 && text[0] == '\xc2' && text[1] == '\xa0' ? 2 : 0;
}

static void take_field(void *bytes, size_t size, void *context)
{
    record_reader *reader = context;
    const char *text = bytes;
    for (size_t space = space_at(text, size); space > 0; space = space_at(text, size)) {
        text += space;
        size -= space;
    }
    while (size > 0 && space_at(text + size - 1, 1))
        size--;
    if (size >= 2 && space_at(text + size - 2, 2) == 2) size -= 2;
    reader->count++;
    if (reader->count > MOST_FIELDS) return;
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

/* Splits the current line. False if its quotes are wrong. */
static bool split(record_reader *reader)
{
    struct csv_parser *parser = &reader->parser;
    const line_reader *lines = &reader->lines;
    reader->count = 0;
    reader->used = 0;
    csv_set_delim(parser, (unsigned char)reader->separator);
    csv_set_space_func(parser, reader->separator == ' ' ? never : is_blank);
    if (csv_parse(parser, lines->text, lines->length, take_field, NULL, reader) == lines->length &&
        csv_fini(parser, take_field, NULL, reader) == 0)
        return true;
    csv_free(parser);
    csv_init(parser, CSV_STRICT | CSV_STRICT_FINI);
    return false;
}

/* Aligned columns have runs of spaces, so their empty fields are none. */
static void drop_empty_fields(record_reader *reader)
{
    size_t kept = 0;
    for (size_t i = 0; i < MIN(reader->count, MOST_FIELDS); i++)
        if (*reader->fields[i]) reader->fields[kept++] = reader->fields[i];
    reader->count = kept;
}

static size_t filled_fields(const record_reader *reader)
{
    size_t filled = 0;
    for (size_t i = 0; i < MIN(reader->count, MOST_FIELDS); i++)
        filled += *reader->fields[i] != '\0';
    return filled;
}

bool field_is_absent(const char *field)
{
    static const char *const words[] = {"", "na", "n/a", "nan", "null", "none", "-"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (strcasecmp(field, words[i]) == 0) return true;
    return false;
}

bool records_real(const record_reader *reader, size_t field, double *value, error *err)
{
    short_text number = text_format("%s", reader->fields[field]);
    char *comma = strchr(number.text, ',');
    if (comma && reader->separator != ',') *comma = '.';
    /* No length or median has three decimals, so these are more likely thousands. */
    const char *point = strpbrk(number.text, ".,");
    const bool grouped = point && strlen(point) == 4 && !strpbrk(point, "eE") &&
                         point - number.text <= 3 && *number.text != '0' &&
                         (comma || (reader->separator == ';' || strcmp(point + 2, "00") != 0));
    if (grouped)
        return FAIL_AT_RECORD(reader, err,
                              "'%s' is ambiguous; save numbers without thousands separators",
                              reader->fields[field]);
    if (strlen(reader->fields[field]) < sizeof number.text && text_to_real(number.text, value, err))
        return true;
    return FAIL_AT_RECORD(reader, err, "field %zu, '%.40s', is not a number", field + 1,
                          reader->fields[field]);
}

bool records_whole(const record_reader *reader, size_t field, uint64_t most, uint64_t *value,
                   error *err)
{
    const char *text = reader->fields[field], *digit = text;
    for (*value = 0; *digit >= '0' && *digit <= '9' && *value <= most; digit++)
        *value = *value * 10 + (uint64_t)(*digit - '0');
    if (digit > text && !*digit && *value <= most) return true;

    double real;
    if (!records_real(reader, field, &real, err)) return false;
    if (real < 0) return FAIL_AT_RECORD(reader, err, "%s is negative", text);
    if (real != floor(real)) return FAIL_AT_RECORD(reader, err, "%s is not a whole number", text);
    if (real > (double)most)
        return FAIL_AT_RECORD(reader, err, "%s is above the limit of %" PRIu64, text, most);
    *value = (uint64_t)real;
    return true;
}

static void read_names(record_reader *reader)
{
    for (size_t i = 0; i < MIN(reader->count, MOST_FIELDS); i++) {
        char *name = reader->names[i];
        snprintf(name, FIELD_NAME_BYTES, "%s", reader->fields[i]);
        for (; *name; name++)
            *name = (char)(*name == ' ' || *name == '-' ? '_' : tolower((uint8_t)*name));
    }
}

typedef enum { LINE_TITLE, LINE_HEADER, LINE_NUMBERS } line_kind;

static line_kind kind_of_line(record_reader *reader, header_test *is_known)
{
    if (!split(reader) || reader->count > MOST_FIELDS) return LINE_TITLE;
    if (reader->separator == ' ') drop_empty_fields(reader);
    read_names(reader);
    size_t known = 0, numbers = 0;
    for (size_t i = 0; i < reader->count; i++) {
        const char *field = reader->fields[i];
        known += is_known(reader->names[i]);
        numbers += (strpbrk(field, "0123456789") && !field[strspn(field, "0123456789+-.,eE")]) ||
                   (*field && field_is_absent(field));
    }
    /* One known word among others is prose, such as "Chomp, a table". */
    const size_t filled = filled_fields(reader);
    const size_t enough = reader->separator == ' ' ? filled / 2 + 1 : MIN(filled, 2);
    if (known > 0 && known >= enough && numbers == 0) return LINE_HEADER;
    /* A first row with one bad field is still a row, and must be reported and not skipped. */
    return numbers > 0 && 2 * numbers > filled ? LINE_NUMBERS : LINE_TITLE;
}

static line_kind sniff_line(record_reader *reader, header_test *is_known)
{
    const char *text = reader->lines.text;
    for (const char *separator = "\t;|, "; *separator; separator++) {
        if (!strchr(text, *separator) && *separator != ' ') continue;
        reader->separator = *separator;
        const line_kind kind = kind_of_line(reader, is_known);
        if (kind != LINE_TITLE) return kind;
    }
    return LINE_TITLE;
}

static bool find_start(record_reader *reader, header_test *is_known, error *err)
{
    for (int titles = 0; titles <= MOST_TITLE_LINES; titles++) {
        if (!lines_next(&reader->lines, err)) return false;
        if (reader->lines.ended) break;
        const line_kind kind = sniff_line(reader, is_known);
        if (kind == LINE_TITLE) continue;
        reader->width = reader->count;
        reader->has_header = kind == LINE_HEADER;
        if (reader->has_header) return records_next(reader, err);
        memset(reader->names, 0, sizeof reader->names);
        return true;
    }
    return FAIL(err, "%s has neither a header that chomp knows nor rows of numbers",
                reader->lines.in->name);
}

static bool names_are_distinct(const record_reader *reader, header_test *is_known, error *err)
{
    for (size_t i = 0; i < reader->width; i++)
        if (is_known(reader->names[i]) && records_column(reader, reader->names[i]) != i)
            return FAIL(err, "%s: the header names the column '%s' twice", reader->lines.in->name,
                        reader->names[i]);
    return true;
}

record_reader *records_open(input *in, header_test *is_known, error *err)
{
    record_reader *reader = memory_array(1, sizeof *reader, err);
    if (!reader) return NULL;
    lines_init(&reader->lines, in);
    csv_init(&reader->parser, CSV_STRICT | CSV_STRICT_FINI);
    if (find_start(reader, is_known, err) && names_are_distinct(reader, is_known, err) &&
        (!records_ended(reader) || FAIL(err, "%s has a header and no rows", in->name)))
        return reader;
    records_close(reader);
    return NULL;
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

bool records_next(record_reader *reader, error *err)
{
    do {
        if (!lines_next(&reader->lines, err)) return false;
        if (reader->lines.ended) return true;
        if (!split(reader)) return FAIL_AT_RECORD(reader, err, "a quote is misplaced or unclosed");
    } while (filled_fields(reader) == 0);
    if (reader->separator == ' ' && reader->count != reader->width) drop_empty_fields(reader);
    if (reader->count == reader->width) return true;
    return FAIL_AT_RECORD(reader, err, "%zu field%s, where %s has %zu", reader->count,
                          reader->count == 1 ? "" : "s",
                          reader->has_header ? "the header" : "the first row", reader->width);
}

size_t records_column(const record_reader *reader, const char *name)
{
    size_t i = 0;
    while (i < reader->width && strcmp(reader->names[i], name) != 0)
        i++;
    return i;
}
