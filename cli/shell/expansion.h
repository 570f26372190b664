/* A line of the shell, *expanded* to the command line that it stands for: with the session's source
 * and defaults spelt out. That command line is what runs, and also what `save` writes, so a recipe
 * cannot mean anything else than its line did. */
#ifndef CLI_SHELL_EXPANSION_H
#define CLI_SHELL_EXPANSION_H

#include "cli/shell/session.h"

/* Zero-initialise, do not move it, and clear `call` even after a failure. */
typedef struct {
    invocation call;
    short_text n, rows; /* which its arguments may point to */
} expansion;

/* Leaves `call` bound. It points into the words and the session. */
bool expansion_init(expansion *line, const session *s, const word_list *words, error *err);

#endif
