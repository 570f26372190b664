/* Conjectures, from the command line or from a file with lines of the form
 *
 *     NAME: STATEMENT [; over positions|triples|layers] [; where CONDITION] */
#ifndef ANALYSIS_EXPLORE_CONJECTURES_H
#define ANALYSIS_EXPLORE_CONJECTURES_H

#include "analysis/query/cases.h"

enum { MOST_CONJECTURES = 100 };

typedef struct {
    char *name;
    domain over;
    expr *statement, *where; /* `where` may be NULL */
} conjecture;

typedef struct {
    size_t count;
    conjecture items[MOST_CONJECTURES];
} conjecture_list;

/* Reads `file` if it is given, and otherwise `of`. Clear the list even on failure. */
bool conjectures_init(conjecture_list *list, const source *data, const parameters *given,
                      error *err);
void conjectures_clear(conjecture_list *list);

#endif
