/* Reads positions from CSV, in any order of rows and columns, into a temporary table. */
#ifndef ANALYSIS_SOURCE_TEXT_CSV_POSITIONS_H
#define ANALYSIS_SOURCE_TEXT_CSV_POSITIONS_H

#include "analysis/source/text/records.h"
#include "solver/table/reader.h"

/* Sorted input streams. Other input is sorted in memory, up to this many lengths in all: 50 million
 * positions of four rows. */
#define MOST_UNSORTED_LENGTHS 200000000

/* Keeps the positions with a <= n. */
bool csv_read_positions(record_reader *reader, uint32_t n, table *into, error *err);

#endif
