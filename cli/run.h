/* Runs a command line from a shell: opens its source and its output, and gives its exit status. */
#ifndef CLI_RUN_H
#define CLI_RUN_H

#include "cli/invocation.h"

typedef enum {
    EXIT_OK,
    EXIT_REFUTED, /* a conjecture or a verification failed */
    EXIT_TROUBLE,
} exit_status;

/* Takes the command's name and what follows it. Prints any error. */
exit_status run_command_line(size_t count, const char *const *words);

#endif
