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

/* Where a run gets its source and its report: afresh, or from what earlier runs have left. */
typedef struct {
    void *context;
    /* The run closes `into`, so a source that is to outlast the run is given as a view. */
    bool (*open)(void *context, const request *r, source *into, error *err);
    /* What invocation_analyse makes, which the supplier owns; or NULL. */
    const report *(*analyse)(void *context, invocation *call, source *data, error *err);
} supplier;

/* Runs an invocation that has been bound. Sets `status` in any case. */
bool run_invocation(invocation *call, const supplier *from, exit_status *status, error *err);

/* As "chomp: MESSAGE". */
void run_print_error(const error *err);

#endif
