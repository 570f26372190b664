/* Makes a temporary table of the positions in a text file, which may come in any order. */
#ifndef ANALYSIS_SOURCE_SORTER_H
#define ANALYSIS_SOURCE_SORTER_H

#include "analysis/source/spool.h"

/* Sorted input streams. Other input is sorted in memory, up to this many lengths in all: 50 million
 * positions of four rows. */
#define MOST_UNSORTED_LENGTHS 200000000

/* Do not move it while it is open. */
typedef struct {
    const char *name;
    uint32_t n;
    position last; /* that was written; empty at first */
    bool
        is_buffering; /* a position came out of order: `out` is closed, and all are in `unsorted` */
    spool out;
    buffer unsorted;
} sorter;

/* Fails if the lengths increase, or are all 0. */
bool lengths_are_a_position(const position *p, error *err);

/* It keeps the positions with a <= n. On failure there is nothing to close. */
bool sorter_open(sorter *s, const char *name, uint32_t rows, uint32_t n, error *err);

/* A duplicate is an error that names its line, here or on closing. */
bool sorter_add(sorter *s, const position *p, uint64_t line, error *err);

/* If `ok`, opens what was kept as `into`. Fails if that is nothing. */
bool sorter_close(sorter *s, bool ok, table *into, error *err);

#endif
