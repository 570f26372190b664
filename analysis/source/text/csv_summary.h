/* Reads the summary CSV that `chomp solve` writes, in any order of rows and columns. */
#ifndef ANALYSIS_SOURCE_TEXT_CSV_SUMMARY_H
#define ANALYSIS_SOURCE_TEXT_CSV_SUMMARY_H

#include "analysis/source/text/last_row.h"
#include "analysis/source/text/records.h"
#include "solver/stream/summary.h"

/* Whether a name is that of a column of a summary or of positions. */
bool csv_name_is_known(const char *name);

/* The column of a row's length ("b" or "r2") after `prefix`, or the reader's width. */
size_t csv_row_column(const record_reader *reader, const char *prefix, uint32_t row);

/* The rows that a header names. */
typedef struct {
    uint32_t from_top; /* a, b, ... with no gap */
    size_t stray;      /* the column of the first row past a gap, or the reader's width */
} named_rows;

named_rows csv_named_rows(const record_reader *reader);

bool csv_is_summary(const record_reader *reader);

/* Keeps the layers with a <= n, and fills `last` if the file ends within one of their values. On
 * failure `all` must still be cleared. */
bool csv_read_summary(record_reader *reader, uint32_t n, summary *all, last_row *last, error *err);

#endif
