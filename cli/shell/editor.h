/* Typing at a terminal, with libedit: editing, history and completion. A program that is built
 * without libedit has only what the terminal itself offers. */
#ifndef CLI_SHELL_EDITOR_H
#define CLI_SHELL_EDITOR_H

#include "cli/shell/session.h"

/* False if there is no editor. Completion asks the session. There is one editor in a process. */
bool editor_start(session *s);

/* The next line, for free(); NULL at the end of the input, or after Ctrl-C. */
char *editor_read(const char *prompt);

#endif
