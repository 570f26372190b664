/* Decides what a text file holds, and opens it at its first record. */
#ifndef ANALYSIS_SOURCE_TEXT_TEXT_FILE_H
#define ANALYSIS_SOURCE_TEXT_TEXT_FILE_H

#include "analysis/source/text/records.h"

typedef enum {
    TEXT_LISTS, /* positions in brackets */
    TEXT_POSITIONS,
    TEXT_SUMMARY,
    TEXT_RECORDS, /* any other table; records_name gives its names, "n" and "value" in a b-file */
} text_kind;

/* `in` must be at its first piece. `rows` is the user's -k, which settles a doubtful case, or 0.
 * The result is for records_close. */
record_reader *text_file_open(input *in, uint32_t rows, text_kind *kind, error *err);

/* For where positions are needed: says that the file is a table of records, with its names and
 * what it lacks. Returns false. */
bool text_file_refuse_records(const record_reader *reader, error *err);

#endif
