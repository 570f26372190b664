/* The words of a command line, told apart as options with their values, and operands. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/commands.h"

enum { MOST_ARGUMENTS = 160 };

typedef struct {
    const option *option; /* NULL for an operand */
    const char *text;     /* NULL for a flag */
} argument;

typedef struct {
    size_t count;
    argument items[MOST_ARGUMENTS];
} argument_list;

/* Takes the words after the command's name, and points into them. */
bool arguments_split(const command *c, size_t count, const char *const *words, argument_list *into,
                     error *err);

/* Such a word is an operand only after "--". */
bool looks_like_option(const char *word);

/* Whether the word gives this option, with or without a value attached. */
bool option_is_typed_as(const option *o, const char *word);

bool arguments_add(argument_list *list, argument a, error *err);

/* The first that gives the option of that name, or NULL. */
const argument *arguments_find(const argument_list *list, const char *name);

/* Hands one to a request that has its option. */
bool argument_give(const argument *a, request *r, error *err);

#endif
