/* A header such as "a,score" or "name,height" has too few known names to be told from a title by
 * its words. Its shape tells instead: it is no row of numbers, and every line from there to the
 * data has as many fields as it has. Those lines may hold text, truth values or empty fields. */
#include "analysis/source/text/lists.h"
#include "analysis/source/text/records.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

typedef struct {
    header_place place; /* with no separator until a line has fitted below it */
    bool in_comment;
    char text[LINE_BYTES];
} candidate;

static bool is_value(const char *field)
{
    static const char *const truths[] = {"true", "false", "yes", "no"};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        if (strcasecmp(field, truths[i]) == 0) return true;
    return field_is_numeric(field);
}

/* Splits the candidate. Only the first name may be empty, as it is above pandas' index. Most
 * comments are prose, so one counts only if it names the first row. */
static bool reads_as_names(record_reader *reader, const candidate *header)
{
    if (!records_split_names(reader, header->text) || records_are_numbered(reader)) return false;
    /* `list 'a, 0'` heads its second column with a number. */
    const bool may_list_constants = !header->in_comment && strcmp(reader->names[0], "a") == 0 &&
                                    isdigit((uint8_t)*lines_content(&reader->lines));
    bool names_first_row = false;
    for (size_t i = 0; i < reader->count; i++) {
        const char *name = reader->fields[i];
        if (field_is_numeric(name) && !may_list_constants) return false;
        if (!*name && (i > 0 || reader->count == 1)) return false;
        if ((header->in_comment || reader->separator == ' ') && records_is_prose(reader, i))
            return false;
        names_first_row |= strcmp(reader->names[i], "a") == 0;
    }
    return names_first_row || !header->in_comment;
}

/* Whether the current line is a record below the candidate, with the reader's separator. */
static bool fits_below(record_reader *reader, const candidate *header)
{
    if (!reads_as_names(reader, header)) return false;
    const size_t names = reader->count;
    if (reader->separator != ' ' && names > 1 && records_split_unclosed(reader))
        return reader->count <= names;
    if (!records_split(reader, reader->lines.text, reader->lines.length)) return false;
    if (reader->count > MOST_FIELDS) return false;
    if (reader->separator == ' ') records_drop_empty_fields(reader);
    while (reader->count > names && !*reader->fields[reader->count - 1])
        reader->count--;
    const bool has_row_name = *header->text == '"' && *reader->lines.text == '"';
    if (reader->count != names && !(has_row_name && reader->count == names + 1)) return false;
    /* Two lines of prose may well have as many words, and always have one field. */
    if (header->place.separator || (reader->separator != ' ' && names > 1)) return true;
    for (size_t i = 0; i < reader->count; i++)
        if (is_value(reader->fields[i])) return names > 1 || reader->separator == ',';
    return false;
}

static bool extend(record_reader *reader, candidate *header)
{
    for (const char *separator = SEPARATORS; header->place.line && *separator; separator++) {
        if (header->place.separator && header->place.separator != *separator) continue;
        reader->separator = *separator;
        if (!fits_below(reader, header)) continue;
        header->place.separator = *separator;
        return true;
    }
    return false;
}

static void propose(candidate *header, const line_reader *lines)
{
    header->place = (header_place){lines->number};
    header->in_comment = line_is_comment(lines_content(lines));
    snprintf(header->text, sizeof header->text, "%s", records_header_text(lines));
    if (list_is_attempted(header->text)) header->place.line = 0;
}

static bool comment_names_columns(record_reader *reader)
{
    candidate comment;
    propose(&comment, &reader->lines);
    for (const char *separator = SEPARATORS; *separator; separator++) {
        reader->separator = *separator;
        if (reads_as_names(reader, &comment)) return true;
    }
    return false;
}

header_place records_find_header(input *in, header_test *is_known, uint64_t first_numbers)
{
    error ignored; /* whoever reads the file meets it again */
    record_reader *reader = records_new(in, is_known, &ignored);
    if (!reader) return (header_place){0};
    line_reader *lines = &reader->lines;
    candidate header = {0};
    for (int titles = 0; titles <= MOST_TITLE_LINES;) {
        if (!lines_next_any(lines, &ignored) || lines->ended) break;
        const char *content = lines_content(lines);
        if (line_is_comment(content)) {
            if (!header.place.separator && comment_names_columns(reader)) propose(&header, lines);
        } else if (content[strspn(content, SEPARATORS "\"")]) {
            if (!extend(reader, &header))
                propose(&header, lines);
            else if (records_split_unclosed(reader))
                break; /* no later line can be trusted, and the reader will report this one */
            titles++;
        }
        if (lines->number == first_numbers) break;
    }
    records_close(reader);
    return header.place.separator ? header.place : (header_place){0};
}
