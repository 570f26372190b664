/* The *shelf* is what the shell keeps from one line to the next: open sources, and in its keeper
 * the positions, proofs, Grundy values and finished reports. It supplies the runs (cli/run.h).
 *
 * Whatever came from a file is believed only while that file is unchanged. */
#ifndef CLI_SHELL_SHELF_H
#define CLI_SHELL_SHELF_H

#include "analysis/source/keeper.h"
#include "cli/run.h"

enum { MOST_OPEN_SOURCES = 16 };

typedef struct {
    source data;      /* closed if this place is free */
    char *path;       /* which `data` points to; NULL for the solver */
    short_text stamp; /* of the file, when it was read */
    uint64_t last_request;
} shelved_source;

/* Zero all but the keeper's limit, and do not move it. */
typedef struct {
    keeper kept;
    shelved_source sources[MOST_OPEN_SOURCES];
    struct shelved_report *passing; /* this line's report, if it is not to be kept */
} shelf;

/* Ends the life of the last line's report, and lets what that line used be dropped. */
void shelf_begin_line(shelf *s);
void shelf_clear(shelf *s);

/* A view of that source, which is opened unless it is on the shelf. */
bool shelf_view(shelf *s, const source_options *wanted, source *view, error *err);

supplier shelf_supplier(shelf *s);

#endif
