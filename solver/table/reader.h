/* A finished table: scan it, or look a position up. Only the parts that are read are checked. */
#ifndef SOLVER_TABLE_READER_H
#define SOLVER_TABLE_READER_H

#include "solver/table/file.h"

typedef struct {
    table_file file;
    uint32_t n;
    uint64_t *offsets;
    layer_log summary; /* of all n layers, if the file has one */
    table_layer layer; /* of the last lookup */
    uint64_t block;
    chunk found;
} table;

/* On failure there is nothing to close. `path` must outlive the table. */
bool table_open(table *t, const char *path, error *err);

/* The same for an open file, which the table then owns, even on failure. */
bool table_adopt(table *t, int descriptor, const char *name, error *err);

/* Also takes a zeroed table. */
void table_close(table *t);

/* Gives the layers 1 .. min(n, t->n) to the consumer, and reads only those that it wants.
 * `threads` is 0 for one on each core. */
bool table_scan(const table *t, uint32_t n, uint32_t threads, const consumer *to, error *err);

/* The position has the table's rows, and a from 1 to t->n. Not for two threads at once. */
bool table_contains(table *t, const position *p, bool *contained, error *err);

#endif
