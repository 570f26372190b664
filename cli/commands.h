#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "analysis/command/command.h"

/* All commands, and then NULL. */
extern const command *const commands[];

/* The commands for one job. */
typedef struct {
    const char *aim;               /* follows the word "to" */
    const command *const *members; /* and then NULL */
} command_group;

/* The same commands in the same order, and then a group with no aim. */
extern const command_group command_groups[];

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

/* The one of those with this name, or NULL. */
const option *command_option(const command *c, const char *name);

#endif
