#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "analysis/command/command.h"

/* All commands, and then NULL. */
extern const command *const commands[];

/* It has no analysis of its own: its first operand names a figure, which has one. */
extern const command command_plot;

const command *command_named(const char *name, error *err);

enum { MOST_KNOWN_OPTIONS = 96 };

typedef struct {
    size_t count;
    const option *items[MOST_KNOWN_OPTIONS];
} option_list;

/* What may follow a command's name. For `plot` that includes the options of every figure. */
option_list command_options(const command *c);

#endif
