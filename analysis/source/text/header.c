/* Where a file's data start, and what the lines above them say of their columns.
 *
 * Nothing declares a file's dialect, so each line from the top is split with each likely
 * separator until it reads as a header (mostly names that the caller knows) or as a row (mostly
 * numbers). That line fixes the separator and the width. Lines before it are titles or comments,
 * of which the last is remembered, since a comment may name the columns and a title may show
 * that the first field only labels its row, as in files from R and pandas.
 *
 * A wrong guess would shift the columns and misread every number. So where the evidence is weak,
 * the guess is one that later rows can refute: see `row_names` in records.h. */
#include "analysis/source/text/foreign.h"
#include "analysis/source/text/lists.h"
#include "analysis/source/text/records.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What has been passed over on the way to the data. */
typedef struct {
    char comment[LINE_BYTES]; /* the last that names columns, as bare names; or empty */
    char title[LINE_BYTES];   /* the last, which may be a header that names nothing known */
    uint64_t broken_list;     /* a title that may be a spoilt list, or 0 */
} preamble;

static bool is_known(const record_reader *reader, const char *name)
{
    if (reader->is_known) return reader->is_known(name);
    for (const char *const *known = reader->known_names; *known; known++)
        if (strcmp(name, *known) == 0) return true;
    return false;
}

/* Names are compared in lower case, with "_" for a space or a hyphen. */
static void read_names(record_reader *reader)
{
    memcpy(reader->written, reader->storage, reader->used);
    for (size_t i = 0; i < MIN(reader->count, MOST_FIELDS); i++) {
        reader->written_at[i] = (size_t)(reader->fields[i] - reader->storage);
        char *name = reader->names[i];
        snprintf(name, FIELD_NAME_BYTES, "%s", reader->fields[i]);
        for (; *name; name++)
            *name = (char)(*name == ' ' || *name == '-' ? '_' : tolower((uint8_t)*name));
    }
}

/* Whether the first field is what R and pandas put above their row names. */
static bool starts_unnamed(const record_reader *reader)
{
    if (reader->count < 2) return false;
    return !*reader->fields[0] || strcasecmp(reader->fields[0], "Unnamed: 0") == 0;
}

bool records_are_numbered(const record_reader *reader)
{
    const size_t first = starts_unnamed(reader);
    if (reader->count < 2) return false;
    const char *name = reader->fields[first];
    const size_t stem = strcspn(name, "0123456789");
    if (stem > 0 && !isalpha((uint8_t)*name)) return false;
    /* R counts its columns from 1, and pandas from 0. */
    const size_t from = (stem > 0 || first > 0) && name[stem] == '1';
    for (size_t i = first; i < reader->count; i++) {
        const char *field = reader->fields[i];
        double number;
        error no_number;
        if (strncmp(field, name, stem) != 0 || !text_to_real(field + stem, &number, &no_number) ||
            number != (double)(from + i - first))
            return false;
    }
    return true;
}

static void drop_trailing_separators(record_reader *reader)
{
    while (reader->count > 1 && !*reader->fields[reader->count - 1])
        reader->count--;
}

static bool has_letter(const char *text)
{
    while (*text && !isalpha((uint8_t)*text))
        text++;
    return *text != '\0';
}

/* Whether the fields from `first` to before `end` are the words of one expression, as in "a - b",
 * "a mod 3" or "min(a, b)". */
static bool words_are_an_expression(const record_reader *reader, size_t first, size_t end)
{
    bool has_name = false, has_link = false;
    for (size_t i = first; i < end; i++) {
        const char *word = reader->fields[i];
        has_name |= has_letter(word);
        has_link |= !word[strspn(word, "+-*/%^<>=!&|")] || strcmp(word, "mod") == 0 ||
                    (strchr(word, '(') && !strchr(word, ')'));
    }
    return has_name && has_link;
}

/* Text output parts its columns by two spaces or more, and a name may hold single ones. The line is
 * split at every space, so two spaces leave an empty field, and the words lie end to end in
 * `storage`. R parts columns by single spaces, so only expressions are joined. */
static void join_expressions(record_reader *reader)
{
    const size_t filled = records_filled_fields(reader);
    for (size_t first = 0, end; first < reader->count; first = end + 1) {
        for (end = first; end < reader->count && *reader->fields[end];)
            end++;
        if (end - first == filled || !words_are_an_expression(reader, first, end)) continue;
        char *last_end = strchr(reader->fields[end - 1], '\0');
        for (size_t i = first + 1; i < end; i++) {
            reader->fields[i][-1] = ' ';
            reader->fields[i] = last_end;
        }
    }
}

bool records_split_names(record_reader *reader, const char *text)
{
    if (!records_split(reader, text, strlen(text)) || reader->count > MOST_FIELDS) return false;
    if (reader->separator == ' ') {
        join_expressions(reader);
        records_drop_empty_fields(reader);
    }
    drop_trailing_separators(reader);
    read_names(reader);
    return true;
}

typedef enum { LINE_TITLE, LINE_NUMBERED_COLUMNS, LINE_HEADER, LINE_NUMBERS } line_kind;

static line_kind kind_of_line(record_reader *reader, const char *text)
{
    if (!records_split_names(reader, text)) return LINE_TITLE;
    const size_t filled = records_filled_fields(reader);
    if (records_are_numbered(reader)) return LINE_NUMBERED_COLUMNS;
    /* The spaces of "a,a - 1" are within a name. */
    if (reader->separator == ' ' && isalpha((uint8_t)*text) && strchr(reader->fields[0], ','))
        return LINE_TITLE;
    size_t known = 0, numbers = 0;
    for (size_t i = 0; i < reader->count; i++) {
        const char *field = reader->fields[i];
        known += is_known(reader, reader->names[i]);
        numbers += field_is_numeric(field) || (*field && field_is_absent(field)) ||
                   (filled > 1 && field_is_in_thousands(field));
    }
    /* One known word among others is prose, such as "Chomp, a table". */
    const size_t enough = reader->separator == ' ' ? filled / 2 + 1 : MIN(filled, 2);
    if (known > 0 && known >= enough && numbers == 0) return LINE_HEADER;
    /* A first row with one bad field is still a row, and must be reported and not skipped. */
    return numbers > 0 && 2 * numbers > filled ? LINE_NUMBERS : LINE_TITLE;
}

/* Tries the separators in turn, and leaves the one that worked in the reader. */
static line_kind sniff_line(record_reader *reader, const char *text)
{
    for (const char *separator = SEPARATORS; *separator; separator++) {
        if (!strchr(text, *separator) && *separator != ' ') continue;
        reader->separator = *separator;
        const line_kind kind = kind_of_line(reader, text);
        if (kind != LINE_TITLE) return kind;
    }
    return LINE_TITLE;
}

bool records_is_prose(const record_reader *reader, size_t field)
{
    static const char *const links[] = {"against", "and",    "are", "by",  "for", "from",
                                        "in",      "is",     "of",  "or",  "the", "then",
                                        "to",      "versus", "vs",  "with"};
    const char *text = reader->fields[field], *name = reader->names[field];
    if (is_known(reader, name)) return false;
    if (reader->separator != ' ') {
        const char *space = strrchr(text, ' ');
        return strpbrk(text, "<>=") || (space && is_known(reader, space + 1));
    }
    for (size_t i = 0; i < COUNT_OF(links); i++)
        if (strcmp(name, links[i]) == 0) return true;
    return ispunct((uint8_t)*text) && !(strchr("(-", *text) && has_letter(text));
}

const char *records_header_text(const line_reader *lines)
{
    const char *content = lines_content(lines);
    if (!line_is_comment(content)) return lines->text;
    const char *label_end = strchr(content, ':');
    return label_end ? label_end + 1 : content + strspn(content, "#");
}

/* Keeps a comment that names columns, such as "# n,a,b" or "# Columns: (n, a, b)". */
static void note_comment(record_reader *reader, preamble *above)
{
    char bare[LINE_BYTES];
    snprintf(bare, sizeof bare, "%s", records_header_text(&reader->lines));
    for (char *c = bare; *c; c++)
        if (strchr(LIST_OPENERS LIST_CLOSERS, *c)) *c = ' ';
    if (sniff_line(reader, bare) != LINE_HEADER) return;
    for (size_t i = 0; i < reader->count; i++)
        if (records_is_prose(reader, i)) return;
    memcpy(above->comment, bare, strlen(bare) + 1);
}

/* Stops at a header, a row of numbers or a list. The first two are left split. */
static bool pass_preamble(record_reader *reader, preamble *above, line_kind *kind, error *err)
{
    line_reader *lines = &reader->lines;
    int titles = 0;
    while (titles <= MOST_TITLE_LINES) {
        if (!lines_next_part(lines, err)) return false;
        if (lines->ended) break;
        const char *content = lines_content(lines);
        reader->is_list = list_start(content) != NULL;
        if (reader->is_list) return true;
        if (!lines_require_whole(lines, err)) return false;
        if (line_is_comment(content)) {
            note_comment(reader, above);
        } else if (*content) {
            *kind = sniff_line(reader, lines->text);
            if (*kind == LINE_HEADER || *kind == LINE_NUMBERS) return true;
            memcpy(above->title, lines->text, lines->length + 1);
            if (list_is_attempted(content)) above->broken_list = lines->number;
            titles++;
        }
    }
    return FAIL(err, "%s has neither a header that chomp knows nor rows of numbers%s",
                lines->in->name,
                titles == 1 ? "; if its one line is a header, the table is empty" : "");
}

/* The current line is split, and has more fields than the header. R quotes its row names, and
 * without quotes they count from 1, or from 0 in pandas. Anything else is a ragged row. */
static void guess_row_names(record_reader *reader)
{
    const line_reader *lines = &reader->lines;
    const char *name = reader->fields[0];
    for (size_t i = reader->width + 1; i < reader->count; i++)
        if (*reader->fields[i]) return;
    const bool alone_in_quotes =
        *lines_content(lines) == '"' && lines->text[lines->length - 1] != '"';
    if (alone_in_quotes || (*name && !field_is_numeric(name))) {
        reader->row_names = ROW_NAMES_ANY;
    } else if (*reader->fields[reader->width] &&
               (strcmp(name, "0") == 0 || strcmp(name, "1") == 0)) {
        reader->row_names = ROW_NAMES_COUNTED;
        reader->next_row_name = *name == '1';
    }
}

/* Splits the current line again, with its trailing separators, and keeps the names. */
static void return_to_line(record_reader *reader, char separator)
{
    reader->separator = separator;
    records_split(reader, reader->lines.text, reader->lines.length);
    if (separator == ' ') records_drop_empty_fields(reader);
}

/* The current line is the header. The first record below it settles the width. */
static bool start_below_header(record_reader *reader, error *err)
{
    const size_t named = reader->count;
    return_to_line(reader, reader->separator);
    const bool may_trail =
        reader->separator != ' ' && !line_is_comment(lines_content(&reader->lines));
    const size_t with_unnamed = may_trail ? reader->count : 0;
    reader->has_header = true;
    if (!records_split_next(reader, err)) return false;
    /* The last columns have no names if the rows have them too; or else separators just trail. */
    reader->width = MAX(named, MIN(with_unnamed, reader->count));
    memset(reader->names + named, 0, (MOST_FIELDS - named) * sizeof *reader->names);
    if (records_ended(reader))
        return FAIL(err, "%s has a header and no rows", reader->lines.in->name);
    if (reader->count > MOST_FIELDS) return records_accept(reader, err);
    if (reader->separator == ' ' && reader->count != reader->width)
        records_drop_empty_fields(reader);
    if (reader->count > reader->width) guess_row_names(reader);
    return records_accept(reader, err);
}

/* Without known names, the line above can still show that the first field is no column. */
static void look_for_row_names(record_reader *reader, const char *title)
{
    const size_t fields = reader->width;
    const bool is_split = records_split_names(reader, title);
    const size_t filled = is_split ? records_filled_fields(reader) : 0;
    const bool above_names = is_split && reader->count == fields && starts_unnamed(reader) &&
                             filled == fields - !*reader->fields[0];
    const bool one_short = filled > 0 && reader->count == filled && filled == fields - 1 &&
                           (records_are_numbered(reader) || *title == '"');
    return_to_line(reader, reader->separator);
    if (!above_names && !one_short) return;
    reader->width--;
    if (above_names) reader->row_names = ROW_NAMES_ANY;
    if (one_short) guess_row_names(reader);
    if (reader->row_names == ROW_NAMES_NONE) reader->width++;
}

/* The current line is the first record, so any names come from the comment above it. */
static bool start_at_numbers(record_reader *reader, const preamble *above, error *err)
{
    const char separator = reader->separator;
    reader->width = reader->count;
    const bool is_named = sniff_line(reader, above->comment) == LINE_HEADER;
    const size_t names = reader->count;
    return_to_line(reader, separator);
    /* Empty fields at the row's end may be columns, as a summary's openings are, or may not. */
    reader->has_header = is_named && names >= reader->width && names <= reader->count;
    if (reader->has_header) reader->width = names;
    if (!reader->has_header) {
        look_for_row_names(reader, above->title);
        memset(reader->names, 0, sizeof reader->names);
    }
    return records_accept(reader, err);
}

static bool start_at_list(record_reader *reader, const preamble *above, error *err)
{
    if (above->broken_list)
        return FAIL(err, "%s, line %" PRIu64 ": this is not a list of whole numbers",
                    reader->lines.in->name, above->broken_list);
    reader->has_header = sniff_line(reader, above->comment) == LINE_HEADER;
    reader->width = reader->has_header ? reader->count : 0;
    return true;
}

static bool find_start(record_reader *reader, error *err)
{
    preamble above = {0};
    line_kind kind = LINE_TITLE;
    if (!pass_preamble(reader, &above, &kind, err)) return false;
    if (reader->is_list) return start_at_list(reader, &above, err);
    return kind == LINE_HEADER ? start_below_header(reader, err)
                               : start_at_numbers(reader, &above, err);
}

static bool names_are_distinct(const record_reader *reader, error *err)
{
    for (size_t i = 0; i < reader->width; i++)
        if (is_known(reader, reader->names[i]) && records_column(reader, reader->names[i]) != i)
            return FAIL(err, "%s: the header names the column '%s' twice", reader->lines.in->name,
                        reader->names[i]);
    return true;
}

static bool start_at(record_reader *reader, header_place header, error *err)
{
    line_reader *lines = &reader->lines;
    while (lines->number < header.line)
        if (!lines_next_any(lines, err)) return false;
    reader->separator = header.separator;
    records_split_names(reader, records_header_text(lines));
    if (!header.is_record) return start_below_header(reader, err);
    reader->width = reader->count;
    memset(reader->names, 0, sizeof reader->names);
    return (!line_is_comment(lines_content(lines)) && records_are_numbered(reader)) ||
           FAIL_AT_LINE(lines, err, "this is not a row of numbers");
}

/* Takes NULL, and closes the reader if it fails. */
static record_reader *start(record_reader *reader, header_place header, error *err)
{
    if (reader && input_require_not_foreign(reader->lines.in, err) &&
        (header.line ? start_at(reader, header, err) : find_start(reader, err)) &&
        names_are_distinct(reader, err))
        return reader;
    records_close(reader);
    return NULL;
}

record_reader *records_open_at(input *in, header_test *marks_header, header_place header,
                               error *err)
{
    return start(records_new(in, marks_header, err), header, err);
}

record_reader *records_open_named(input *in, const char *const *names, error *err)
{
    record_reader *reader = records_new(in, NULL, err);
    if (reader) reader->known_names = names;
    return start(reader, (header_place){0}, err);
}

void records_name_columns(record_reader *reader, const char *names)
{
    const char separator = reader->separator;
    reader->separator = ' ';
    records_split_names(reader, names);
    reader->has_header = reader->has_given_names = true;
    return_to_line(reader, separator);
    reader->count = reader->width;
}
