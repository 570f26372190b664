/* The records of a CSV file, split by libcsv, in whichever dialect the file has.
 *
 * Separators may be commas, semicolons, tabs, bars or runs of spaces. Lines of title before the
 * header, and rows with only empty fields, are passed over. A record does not span lines. */
#ifndef ANALYSIS_SOURCE_TEXT_RECORDS_H
#define ANALYSIS_SOURCE_TEXT_RECORDS_H

#include "analysis/source/text/lines.h"

#include <csv.h>

enum { MOST_FIELDS = 128, FIELD_NAME_BYTES = 32 };

/* Whether a lower-case name is one that marks its line as the header. */
typedef bool header_test(const char *name);

typedef struct {
    line_reader lines;
    struct csv_parser parser;
    char separator;
    bool has_header;
    size_t width;                              /* the fields of every record */
    char names[MOST_FIELDS][FIELD_NAME_BYTES]; /* in lower case; empty without a header */
    size_t count;
    char *fields[MOST_FIELDS]; /* of the current record, trimmed */
    size_t used;
    char storage[LONGEST_LINE + MOST_FIELDS + 8];
} record_reader;

/* Finds the header or the first row of numbers, and moves to the first record. The result is for
 * records_close, which leaves `in` open. */
record_reader *records_open(input *in, header_test *is_known, error *err);
void records_close(record_reader *reader);

bool records_ended(const record_reader *reader);
bool records_next(record_reader *reader, error *err);

/* The index of the column with this name, or `width` if there is none. */
size_t records_column(const record_reader *reader, const char *name);

/* Whether a field is empty, or is what R, pandas or a spreadsheet writes for that. */
bool field_is_absent(const char *field);

/* A field as a number: "2,5" is read as 2.5 unless commas separate, and "3.0" as a whole 3. */
bool records_real(const record_reader *reader, size_t field, double *value, error *err);
bool records_whole(const record_reader *reader, size_t field, uint64_t most, uint64_t *value,
                   error *err);

/* Puts the file and the current line before the message, and returns false. */
bool records_locate(const record_reader *reader, error *err);
#define FAIL_AT_RECORD(reader, err, ...)                                                           \
    ((void)FAIL(err, __VA_ARGS__), records_locate(reader, err), false)

#endif
