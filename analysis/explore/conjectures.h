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

/* Zero-initialise the list, and clear it even after a failure. */
bool conjectures_add(conjecture_list *list, const source *data, const char *name,
                     const char *statement, const case_scope *scope, error *err);
bool conjectures_read(conjecture_list *list, const source *data, const char *path, error *err);
void conjectures_clear(conjecture_list *list);

#endif
