/* A *session* is the state of one shell: its source, names and defaults, what it keeps, and the
 * lines that have worked. */
#ifndef CLI_SHELL_SESSION_H
#define CLI_SHELL_SESSION_H

#include "cli/shell/defaults.h"
#include "cli/shell/shelf.h"
#include "cli/shell/transcript.h"

/* The source as a command line would name it. */
typedef struct {
    char *path;    /* NULL for the solver */
    uint32_t n;    /* 0 for all of a file; with no file, there is then no source */
    uint32_t rows; /* 0 for records */
    bool has_layers;
    short_text extent; /* in words */
    short_text stamp;  /* of the file, when the rest was found */
} session_source;

/* Zero all but the first three and the keeper's limit, and do not move it. */
typedef struct {
    uint32_t threads; /* for the lines that name no number; 0 for one on each core */
    bool is_interactive;
    messenger messages; /* about the current line */
    session_source data;
    kept_definitions names;
    default_list defaults;
    shelf kept;
    transcript worked;
    bool has_ended;
} session;

void session_clear(session *s);

/* Opens a source for the later lines. After a failure the earlier one stays. */
bool session_choose_source(session *s, const source_options *wanted, error *err);

/* A view of that source. Fails if there is none. */
bool session_view(session *s, source *view, error *err);

void session_print_source(const session *s, FILE *out);

/* Runs one line, and prints any error. */
exit_status session_run(session *s, const char *line);

#endif
