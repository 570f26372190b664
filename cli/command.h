/* The list of commands, and what they share. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "cli/options.h"
#include "common/output.h"
#include "common/render.h"

typedef enum {
    EXIT_OK,
    EXIT_REFUTED,
    EXIT_TROUBLE,
    EXIT_DAMAGED, /* has a message, like trouble, but is a failed verification and so exits with 1
                   */
} exit_status;

/* An option as one command takes it. `help` replaces the table's, unless it is NULL. */
typedef struct {
    option_id id;
    const char *help;
} option_use;

enum { MOST_OPTIONS = 24 };

typedef struct command command;
typedef exit_status command_runner(const command *self, request *r, error *err);

struct command {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary, *description;
    const char *example; /* runs as written, in a moment */
    analysis *analyse;   /* for `run_analysis` */
    command_runner *run; /* NULL for `run_analysis` */
    option_use options[MOST_OPTIONS];
};

/* All commands, and then one with no name. */
extern const command commands[];

/* Parses what follows the command's name. */
bool command_parse(const command *self, int count, char *const *arguments, request *r, error *err);

/* Opens the source that the operand `index` names, or else the solver. It must be the last. */
bool request_open_source(request *r, size_t index, source *data, error *err);

/* Turns progress off if rows will stream to the same terminal, where they show it themselves. */
void request_make_way_for_rows(request *r);

/* Opens -o, or standard output. Refuses to write over the source. */
bool request_open_output(const request *r, output *out, error *err);

/* Runs an analysis on `data`, and prints its report as the request asks. */
exit_status request_report(const request *r, analysis *analyse, source *data, error *err);

/* If `ok`, prints the report as the request asks. Clears the report and closes the output. */
exit_status request_finish(const request *r, report *result, bool ok, output *out, error *err);

/* Closes the source, and first warns of anything that was not checked. */
void request_close_source(source *data, bool ok);

exit_status status_of(bool ok);

command_runner run_analysis, run_expression, run_identify, run_verify, run_openings, run_moves,
    run_solve, run_positions, run_plot, run_reproduce;

/* As "-n, --columns N". */
short_text option_usage(option_id id);
const char *option_help(const option_use *use);

extern const char help_on_words[], help_on_sources[], help_on_expressions[], help_on_status[];
void help_overview(FILE *out);
void help_manual(FILE *out);
void help_bash_completion(FILE *out);
void help_zsh_completion(FILE *out);
void help_command(const command *self, FILE *out);

#endif
