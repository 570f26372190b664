/* A file of recipes. A *recipe* is a named command line, quoted as in a shell and run without one:
 *
 *     ## A heading, for the gallery
 *     let cap = 0.4378*a
 *     # What the next recipe shows.
 *     table2: gaps SOURCE
 *
 * This file knows their syntax, and nothing of what they mean. */
#ifndef CLI_RECIPES_H
#define CLI_RECIPES_H

#include "analysis/expr/definitions.h"
#include "analysis/source/input.h"

typedef struct {
    char *name;
    char *place;       /* "FILE, line N", for messages */
    char *heading;     /* of the section that it opens, or NULL */
    char *description; /* the comment just above it, or NULL */
    size_t word_count; /* at least one: the command's name */
    const char **words;
    char *storage;
    size_t definition_count; /* of the list's definitions, so many stand above it */
} recipe;

/* Zero-initialise. */
typedef struct {
    size_t count, capacity;
    recipe *items;
    kept_definitions definitions;
} recipe_list;

/* Reads and closes the input. Clear the list even after a failure. */
bool recipes_read(recipe_list *list, input *from, error *err);
void recipes_clear(recipe_list *list);

/* Prints a word so that a shell, or a file of recipes, reads it back. */
void print_quoted(const char *word, FILE *out);

#endif
