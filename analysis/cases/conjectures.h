/* Conjectures as text, from a file with lines of the form
 *
 *     NAME: STATEMENT [; over DOMAIN] [; where CONDITION]
 *     let NAME = EXPR */
#ifndef ANALYSIS_CASES_CONJECTURES_H
#define ANALYSIS_CASES_CONJECTURES_H

#include "analysis/query/query.h"

/* The text lasts only for the call. */
typedef bool conjecture_taker(void *context, const char *name, const char *statement,
                              const case_scope *scope, error *err);

/* Hands over each conjecture in turn. Its scope has the definitions that were given, and those of
 * the lines above it. A failure names the line. */
bool conjectures_read(const char *path, const definition_list *given, conjecture_taker *take,
                      void *context, error *err);

#endif
