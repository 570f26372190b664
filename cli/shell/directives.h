/* A *directive* is a word of the shell's own, such as `set`, which acts on the session. */
#ifndef CLI_SHELL_DIRECTIVES_H
#define CLI_SHELL_DIRECTIVES_H

#include "cli/shell/session.h"

typedef struct {
    const char *name, *operands;
    const char *help; /* NULL for another spelling of the one before */
    /* Takes the words after its name. */
    bool (*run)(session *s, size_t count, const char *const *words, error *err);
} directive;

/* All of them, and then one with no name. */
extern const directive directives[];

/* NULL if there is none. */
const directive *directive_named(const char *name);

/* For what follows `let`, which is an expression and is not split into words. */
bool directives_define(session *s, const char *definition, error *err);

/* As help_as_wanted, but it knows the directives too. */
bool directives_help(size_t count, const char *const *words, error *err);

/* Fails, saying that the word is neither a command nor a directive. */
bool directives_refuse_word(const char *word, error *err);

#endif
