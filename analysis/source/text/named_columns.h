/* Reads a CSV file that must have certain named columns, such as a table that chomp wrote earlier.
 * The columns may stand in any order and among others, in any dialect that records.h accepts. */
#ifndef ANALYSIS_SOURCE_TEXT_NAMED_COLUMNS_H
#define ANALYSIS_SOURCE_TEXT_NAMED_COLUMNS_H

#include "analysis/source/text/records.h"
#include "common/system/messenger.h"

/* The current record. A column is identified by its index in the list of names, so an enum that
 * parallels that list reads well. */
typedef struct {
    record_reader *reader;        /* for FAIL_AT_RECORD */
    size_t field_of[MOST_FIELDS]; /* where each column stands in this file */
    messenger messages;
} named_record;

typedef struct {
    const char *const *names; /* in lower case, and then NULL */
    const char *origin;       /* ends the error "... lacks the column 'x' that " */
    bool (*visit)(void *context, const named_record *record, error *err);
    void *context;
    messenger messages; /* for named_warn_if_cut */
} named_columns;

/* Visits each record in turn, and closes the input. A file with no records is an error. */
bool named_columns_read(input *in, const named_columns *wanted, error *err);

/* The text lasts until the next record. */
const char *named_text(const named_record *record, size_t which);
bool named_real(const named_record *record, size_t which, double *value, error *err);
bool named_whole(const named_record *record, size_t which, uint32_t most, uint32_t *value,
                 error *err);

/* Warns if the file ends within this field: a number that has lost digits is still a number. */
void named_warn_if_cut(const named_record *record, size_t which);

#endif
