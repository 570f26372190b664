/* Positions as Python, Sage and Mathematica print them: (2, 1, 0), [2, 1] or {2, 1, 0}.
 *
 * Each innermost list is a position. They may stand alone or within outer lists, on any number of
 * lines of any length. */
#ifndef ANALYSIS_SOURCE_TEXT_LISTS_H
#define ANALYSIS_SOURCE_TEXT_LISTS_H

#include "analysis/source/text/lines.h"
#include "solver/table/reader.h"

/* In matching order. */
#define LIST_OPENERS "([{"
#define LIST_CLOSERS ")]}"

/* Where the lists start in a line, past any "P =" or "Out[1]="; NULL if it starts none. */
const char *list_start(const char *content);

/* Whether a line that starts no list may be a spoilt one: it starts as "(1, x)" does, or has
 * numbers and no words. */
bool list_is_attempted(const char *content);

/* Reads from the current line, which starts the lists, and keeps the positions with a <= n. Each is
 * filled with zeros to the length of the longest, or to `least_rows`. */
bool lists_read(line_reader *lines, uint32_t least_rows, uint32_t n, table *into, error *err);

#endif
