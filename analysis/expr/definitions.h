/* Names that a user defines for expressions, as in "cap = 0.4378*a".
 *
 * A definition is only text. It is read wherever its name is used, as if it stood there in
 * brackets, so one definition serves every domain, and the inside of an aggregate too. It may use
 * only the definitions before it, so there can be no cycle. */
#ifndef ANALYSIS_EXPR_DEFINITIONS_H
#define ANALYSIS_EXPR_DEFINITIONS_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MOST_DEFINITIONS = 64, LONGEST_DEFINED_NAME = 39 };

typedef struct {
    char name[LONGEST_DEFINED_NAME + 1];
    const char *text;
} expr_definition;

/* A set of places in a list: bit i stands for items[i]. */
typedef uint64_t definition_set;

/* Zero-initialise. It owns nothing, so it may be copied, and lowering `count` drops the latest. */
typedef struct {
    size_t count;
    expr_definition items[MOST_DEFINITIONS];
    definition_set *used; /* where the parser notes each one that it reads; may be NULL */
} definition_list;

/* Adds "NAME = EXPR", which must outlive the list. Refuses a name that is defined already, or that
 * is a word of the language. */
bool definitions_add(definition_list *list, const char *line, error *err);

/* NULL if the word is not defined, or if the list is NULL. */
const expr_definition *definition_named(const definition_list *list, const char *word);

/* Whether the text has that name as a word, or after a number as in 2cap. It need not parse. */
bool definition_is_mentioned(const expr_definition *d, const char *text);

static inline bool definition_is_used(const definition_list *list, size_t i)
{
    return (*list->used >> i & 1) != 0;
}

/* For a line of a file: what follows `let`, or NULL if the line is no definition. */
const char *definition_in_line(const char *line);

/* A list that owns the texts that are added through it, for lines that do not last.
 * Zero-initialise. */
typedef struct {
    definition_list list;
    char *copies[MOST_DEFINITIONS];
} kept_definitions;

/* Like definitions_add, but a # starts a comment. */
bool kept_definitions_add(kept_definitions *kept, const char *line, error *err);
void kept_definitions_clear(kept_definitions *kept);

#endif
