/* Reads positions from CSV, in any order of rows and columns, into a temporary table. */
#ifndef ANALYSIS_SOURCE_TEXT_CSV_POSITIONS_H
#define ANALYSIS_SOURCE_TEXT_CSV_POSITIONS_H

#include "analysis/source/text/last_row.h"
#include "analysis/source/text/records.h"
#include "solver/table/reader.h"

/* Keeps the positions with a <= n. Fills `last` if the file ends within a length. */
bool csv_read_positions(record_reader *reader, uint32_t n, table *into, last_row *last, error *err);

#endif
