/* Lists every triple of a layer, and marks those that extend to a P-position. With another number
 * of rows, a "triple" is all the rows but the last. */
#ifndef ANALYSIS_QUERY_TRIPLES_H
#define ANALYSIS_QUERY_TRIPLES_H

#include "analysis/query/cases.h"
#include "solver/rules.h"

/* How far a layer has been listed. Zero-initialise. */
typedef struct {
    position next;
    bool finished;
} triple_cursor;

typedef struct {
    triple_cursor *cursor;
    const chunk *positions;
    size_t used;
} triple_walk;

/* Starts to list the triples up to the last of `positions`, or with NULL, all that are left. */
triple_walk triples_walk(triple_cursor *cursor, uint32_t rows, uint32_t a, const chunk *positions);

/* Puts the next block in room->kept. False if there is none. */
bool triples_next(triple_walk *walk, selection *room);

#endif
