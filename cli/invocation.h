/* One command line, from a shell or from a recipe: parsed, and then analysed. */
#ifndef CLI_INVOCATION_H
#define CLI_INVOCATION_H

#include "cli/arguments.h"
#include "plots/figures/figure.h"

/* Do not move it. Zero-initialise, and clear it even after a failure. */
typedef struct {
    const command *command;
    const figure *figure; /* if the command is `plot` */
    argument_list arguments;
    request request;
} invocation;

/* Takes the command's name and what follows it, which must outlive the invocation. */
bool invocation_split(invocation *call, size_t count, const char *const *words, error *err);

/* False for an option of `plot` that this figure has no use for. */
bool invocation_takes(const invocation *call, const argument *a);

/* Makes the request from the arguments. `inherited` has the names that are defined before any
 * --let, and may be NULL. */
bool invocation_bind(invocation *call, const definition_list *inherited, messenger messages,
                     error *err);

void invocation_clear(invocation *call);

/* `data` is NULL if the request wants no source. The caller clears `out`, even after a failure. */
bool invocation_analyse(invocation *call, source *data, report *out, error *err);

/* After a run that went well: what a user should know of the source, and the options for it that
 * came to nothing. */
void invocation_review_source(const invocation *call, const source *data);

/* Runs the analysis, silently, until it asks its source for data. Fails if the real run would fail
 * by then. */
bool invocation_rehearse(invocation *call, source *data, error *err);

#endif
