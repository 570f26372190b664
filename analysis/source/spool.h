/* A temporary table, which vanishes when it is closed.
 *
 * Positions from a CSV file or a pipe go into one before any analysis starts. So a bad line is
 * found before anything is printed, memory stays bounded, and the data can be read twice. */
#ifndef ANALYSIS_SOURCE_SPOOL_H
#define ANALYSIS_SOURCE_SPOOL_H

#include "analysis/source/input.h"
#include "solver/table/reader.h"
#include "solver/table/writer.h"

/* The descriptor of an empty file that vanishes when it is closed, or -1; and what to call it. */
int open_temporary(error *err);
extern const char temporary_name[];

/* Do not move it while it is open. */
typedef struct {
    table_writer writer;
    consumer to;
    open_layers layer;
    chunk_buffer held;
    const char *name;
} spool;

bool spool_open(spool *s, const char *name, uint32_t rows, error *err);

/* Positions must come in increasing order. */
bool spool_add(spool *s, const uint32_t *lengths, error *err);

/* If `ok`, opens what was added, at least one position, as `into`. */
bool spool_close(spool *s, bool ok, table *into, error *err);

/* Opens the table that `in` is at the start of, copying it if it comes from a pipe. */
bool table_of_input(table *t, input *in, error *err);

#endif
