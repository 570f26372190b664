/* The records of a CSV file, split by libcsv, in whichever dialect the file has.
 *
 * Separators may be commas, semicolons, tabs, bars or runs of spaces. Lines of title before the
 * header, row names, and rows with only empty fields are passed over. A record does not span lines.
 *
 * header.c finds where the data start and what their columns are, records.c steps through them, and
 * fields.c reads their numbers. unknown_header.c finds a header by its shape alone. */
#ifndef ANALYSIS_SOURCE_TEXT_RECORDS_H
#define ANALYSIS_SOURCE_TEXT_RECORDS_H

#include "analysis/source/text/lines.h"
#include "common/text/text.h"

#include <csv.h>

enum { MOST_FIELDS = 128, FIELD_NAME_BYTES = 32, MOST_TITLE_LINES = 50 };

/* In the order in which they are tried. The comma comes late because it may be a decimal mark, and
 * the space last because it may only pad the fields. */
#define SEPARATORS "\t;|, "

/* Whether a lower-case name is one that marks its line as the header. */
typedef bool header_test(const char *name);

/* A first field that labels its row, and is no column. */
typedef enum {
    ROW_NAMES_NONE,
    ROW_NAMES_ANY,
    ROW_NAMES_COUNTED, /* nothing but their counting up tells them from a column without a name */
} row_names;

/* "1,000" may be one or a thousand. It is read as one, and by the end of the file some other
 * number, such as "0,000" or "2,5", must have shown that its mark is a decimal mark. */
typedef struct {
    bool is_decimal;
    uint64_t doubtful_line; /* the first with such a number, or 0 */
    short_text doubtful;
} number_mark;

typedef struct {
    line_reader lines;
    struct csv_parser parser;
    header_test *is_known;          /* which names mark the header; or else NULL, */
    const char *const *known_names; /* and these do */
    char separator;
    bool has_header;
    bool has_given_names; /* the file has none; see records_name_columns */
    bool is_list;         /* the current line starts a list in brackets, and there are no records */
    size_t width;         /* the fields of every record */
    char names[MOST_FIELDS][FIELD_NAME_BYTES]; /* in lower case; empty without a header */
    char written[LINE_BYTES + MOST_FIELDS];    /* the names as the file has them, */
    size_t written_at[MOST_FIELDS];            /* and where each starts */
    row_names row_names;
    uint64_t next_row_name; /* if they are counted */
    number_mark comma, point;
    uint64_t empty_lines; /* with only empty fields, that came just before the current record */
    size_t count;
    char *fields[MOST_FIELDS]; /* of the current record, trimmed */
    size_t used;
    char storage[LINE_BYTES + MOST_FIELDS];
} record_reader;

typedef struct {
    uint64_t line; /* 0 if it is not known */
    char separator;
    bool is_record; /* the line reads as numbered columns, but is the first record */
} header_place;

/* Moves to the first record. Unless the header's place is given, it is the first line that has
 * mostly known names, and a row of numbers before that means that there is none. The result is for
 * records_close, which leaves `in` open. */
record_reader *records_open_at(input *in, header_test *marks_header, header_place header,
                               error *err);

/* The same, if the header is marked by the names in a list that ends with NULL. */
record_reader *records_open_named(input *in, const char *const *names, error *err);

/* Looks for a header that records_open_at would pass over as a title. `first_numbers` is the line
 * at which that found the data, or 0. This uses up the input. */
header_place records_find_header(input *in, header_test *is_known, uint64_t first_numbers);

void records_close(record_reader *reader);

/* A column's name as the header has it; empty if it has none. */
const char *records_name(const record_reader *reader, size_t column);

/* Gives names, parted by spaces, to the columns of a file that has no header. */
void records_name_columns(record_reader *reader, const char *names);

bool records_ended(const record_reader *reader);
bool records_next(record_reader *reader, error *err);

/* The index of the column with this name, or `width` if there is none. */
size_t records_column(const record_reader *reader, const char *name);

/* Whether the file ends within this field of the current record, so that it may be cut off. */
bool records_end_within(const record_reader *reader, size_t field);

/* Whether a field is empty, or is what R, pandas or a spreadsheet writes for that. */
bool field_is_absent(const char *field);

/* Whether a field is meant as a number, even if it is a bad one. */
bool field_is_numeric(const char *field);

/* Whether it surely has a thousands separator, as "1 234" and "1,234.5" have. */
bool field_is_in_thousands(const char *number);

/* A field as a number: "2,5" is read as 2.5, and "3.0" as a whole 3. A reader of medians, which
 * are multiples of a half, knows that "1.234" is no decimal, and so refuses it at once. */
bool records_real(record_reader *reader, size_t field, double *value, error *err);
bool records_median(record_reader *reader, size_t field, double *value, error *err);
bool records_whole(record_reader *reader, size_t field, uint64_t most, uint64_t *value, error *err);

/* For a caller that has read a number itself: notes what it shows of its mark, which is at `at`. */
void records_note_mark(record_reader *reader, const char *number, const char *at);

/* Puts the file, the current line and any guess that may be at fault before the message, and
 * returns false. */
bool records_locate(const record_reader *reader, error *err);
#define FAIL_AT_RECORD(reader, err, ...)                                                           \
    ((void)FAIL(err, __VA_ARGS__), records_locate(reader, err), false)

/* The rest is for those four files. */

/* A reader that stands before the first line. */
record_reader *records_new(input *in, header_test *is_known, error *err);

/* The current line, or what follows the # and any label if it is a comment. */
const char *records_header_text(const line_reader *lines);

/* Splits a line into `fields`, without trailing empty ones, and takes them for the names. */
bool records_split_names(record_reader *reader, const char *text);

/* Whether the fields count up, as pandas' "0,1,2" and R's "V1,V2,V3" do. No position does. */
bool records_are_numbered(const record_reader *reader);

/* Whether a field is no name but a piece of a sentence, as in "a and b", "a <= n" or "rows a, b,
 * and c". */
bool records_is_prose(const record_reader *reader, size_t field);

/* Splits a line into `fields`. False if its quotes are wrong. */
bool records_split(record_reader *reader, const char *text, size_t length);

/* Whether the current line ends within a quoted field. If so, it is split as far as it goes. */
bool records_split_unclosed(record_reader *reader);

/* Aligned columns have runs of spaces, so their empty fields are none. */
void records_drop_empty_fields(record_reader *reader);
size_t records_filled_fields(const record_reader *reader);

/* Moves to the next line that has a field, and splits it; or sets `ended`. */
bool records_split_next(record_reader *reader, error *err);

/* Makes the split line the current record. */
bool records_accept(record_reader *reader, error *err);

/* The mark that is still in doubt, or NULL. */
const number_mark *records_doubt(const record_reader *reader);

#endif
