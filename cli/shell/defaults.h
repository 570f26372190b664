/* The options that `set` has given, for every later command that takes them. */
#ifndef CLI_SHELL_DEFAULTS_H
#define CLI_SHELL_DEFAULTS_H

#include "cli/invocation.h"

enum { MOST_DEFAULTS = 32 };

typedef struct {
    const char *name; /* of the option */
    char *value;      /* NULL for a flag */
} default_option;

/* Zero-initialise. */
typedef struct {
    size_t count;
    default_option items[MOST_DEFAULTS];
} default_list;

/* Takes words such as "--over layers". Each option replaces an earlier default of its name, and
 * some command must accept its value. After a failure the list is as it was. */
bool defaults_set(default_list *list, size_t count, const char *const *words, error *err);

/* Whether there was one of that name. */
bool defaults_unset(default_list *list, const char *name);

void defaults_clear(default_list *list);

/* The defaults that this command takes, and that its line does not give itself. */
argument_list defaults_for(const default_list *list, const invocation *call);

/* The commands, and then the figures' analyses: all that have options. NULL after the last. */
const command *option_holder(size_t i);

/* False for an option that says what the source is, defines a name, or names a file to write. */
bool may_be_default(const option *o);

#endif
