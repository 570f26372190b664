/* A file of recipes. A *recipe* is a named command line, quoted as in a shell and run without one:
 *
 *     > The gallery's introduction
 *     ## A heading, for the gallery
 *     let cap = 0.4378*a
 *     ### The next recipe's title
 *     # What the next recipe shows.
 *     table2: gaps SOURCE
 *
 * This file knows their syntax, and nothing of what they mean. */
#ifndef CLI_RECIPES_H
#define CLI_RECIPES_H

#include "analysis/source/input.h"
#include "cli/arguments.h"

/* Zero-initialise. */
typedef struct {
    size_t count;
    const char **items;
    char *storage;
} word_list;

/* Splits a command line as a shell would, and leaves out a first word `chomp`. Clear the list even
 * after a failure. */
bool words_split(word_list *words, const char *text, error *err);
void words_clear(word_list *words);

enum { MOST_RECIPES = 1000, LONGEST_RECIPE_NAME = 60 };

/* A name becomes a file's, so it must stay in its folder, and mean nothing to a shell or to TeX. */
bool recipe_name_check(const char *name, error *err);

typedef struct {
    char *name;
    char *place;             /* "FILE, line N", for messages */
    char *heading;           /* of the section that it opens, or NULL */
    char *title;             /* for the gallery, or NULL */
    char *description;       /* the comment just above it, or NULL */
    word_list words;         /* at least one: the command's name */
    size_t definition_count; /* of the list's definitions, so many stand above it */
} recipe;

/* Zero-initialise. */
typedef struct {
    size_t count, capacity;
    recipe *items;
    kept_definitions definitions;
    char *introduction; /* or NULL */
} recipe_list;

/* Reads and closes the input. Clear the list even after a failure. */
bool recipes_read(recipe_list *list, input *from, error *err);
void recipes_clear(recipe_list *list);

/* Prints a word so that a shell, or a file of recipes, reads it back. */
void print_quoted(const char *word, FILE *out);

/* The same for an argument, after a space. */
void print_argument(const argument *a, FILE *out);

/* The inherited names that a request has used, as the options that would define them. */
void print_inherited(const request *r, FILE *out);

#endif
