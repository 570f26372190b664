/* Reads back the table of proved columns that `periods` writes. */
#ifndef ANALYSIS_SOURCE_TEXT_CSV_COLUMNS_H
#define ANALYSIS_SOURCE_TEXT_CSV_COLUMNS_H

#include "analysis/source/text/records.h"
#include "solver/columns/proof.h"

bool csv_has_columns(const record_reader *reader);

/* The result has no cycle, and so no blocks. A file that lacks a column up to its last is refused,
 * since a result over it would claim too much. Clear the proof even after a failure. */
bool csv_read_columns(record_reader *reader, column_proof *saved, error *err);

#endif
