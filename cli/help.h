/* What chomp says about itself. All of it comes from the descriptors. */
#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"
#include "plots/figures/figure.h"

void help_overview(FILE *out);
void help_command(const command *c, FILE *out);
void help_figure(const figure *f, FILE *out);
void help_expressions(FILE *out);
void help_terms(FILE *out);
void help_manual(FILE *out);
void help_bash_completion(FILE *out);
void help_zsh_completion(FILE *out);

/* For `help COMMAND`, `COMMAND --help` and `plot FIGURE --help`. The second prints that help, and
 * needs two words or more. */
bool help_is_wanted(size_t count, const char *const *words);
bool help_as_wanted(size_t count, const char *const *words, error *err);

typedef struct {
    char text[320];
} help_text;

/* As "-n, --columns N". */
short_text option_usage(const option *o);

/* Its help, with its default. */
help_text option_help(const option *o);

/* Its own options first, and then those for the data, the output and the machine. */
option_list help_options(const command *c);

extern const char help_on_status[];

#endif
