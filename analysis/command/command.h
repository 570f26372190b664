/* A command is a descriptor beside its code. It turns a source and its own options into a report,
 * and does not print. A *request* is one use of it: what a command line comes to. */
#ifndef ANALYSIS_COMMAND_COMMAND_H
#define ANALYSIS_COMMAND_COMMAND_H

#include "analysis/command/shared_options.h"
#include "analysis/expr/expr.h"
#include "analysis/source/source.h"
#include "common/report/report.h"
#include "common/system/messenger.h"

typedef struct request request;

typedef enum {
    NEEDS_NO_SOURCE,
    NEEDS_LAYERS, /* a summary is enough, unless an option or an expression asks for more */
    NEEDS_POSITIONS,
} source_need;

typedef struct {
    const char *name;
    const char *operands; /* as the usage line shows them */
    const char *summary, *description;
    const char *example; /* runs as written, in a moment */

    const option *options; /* ends in {0} */
    size_t options_size;   /* of its own struct */

    source_need needs;
    range rows;               /* for which it has a meaning; left out, any */
    bool verifies;            /* so that damaged data are a finding, and not bad input */
    bool takes_file_as_it_is; /* it concludes nothing that a subset would make wrong */

    /* Takes its own operands and checks its options, before any source is opened. May be NULL. */
    bool (*prepare)(request *r, error *err);
    /* `data` is NULL if there is no source. The caller clears `out`, even after a failure. */
    bool (*analyse)(const request *r, source *data, report *out, error *err);
    /* For results that are too long for a report. It runs if `prepare` sets `streams`. */
    bool (*stream)(const request *r, source *data, output *out, error *err);
    /* In place of both, for one that runs other commands and prints their errors. Returns the exit
     * status. */
    int (*converse)(const request *r);
} command;

typedef struct {
    const option *option;
    void *field;
    bool given;
} setting;

enum { MOST_SETTINGS = 48, MOST_OPERANDS = MAX_ROWS + 2 };

/* Do not move it once it is initialised. It points into the text of its arguments. */
struct request {
    const command *command;
    void *options; /* the command's own struct */
    source_options source;
    output_options output;
    bool wants_source, streams;
    bool solves_alone; /* it wants no source, but takes -n, -k and the like itself */
    bool only_proves;  /* it asks about columns alone, so of a source it needs only the rows */
    messenger messages;
    struct readings *readings; /* a log, which grows even where the request is const */

    definition_list *definitions; /* the field of --let; NULL if the command has no such option */
    size_t inherited_definitions; /* so many of those came first, and not from --let */

    size_t setting_count;
    setting settings[MOST_SETTINGS];
    size_t operand_count, operands_taken;
    const char *operands[MOST_OPERANDS];
};

/* Gives every option its default. Clear it even after a failure. */
bool request_init(request *r, const command *c, messenger messages, error *err);
void request_clear(request *r);

/* Adds options whose home is not the command's own struct. Each replaces one of the same name. */
void request_add_options(request *r, const option *list);

/* Defines those names before any --let is given. A command without that option passes over them. */
void request_inherit(request *r, const definition_list *definitions);

/* After a run: warns of each --let whose name no expression used. */
void request_review_definitions(const request *r);

/* NULL if the request has no such option. */
setting *request_setting(request *r, const char *name);

/* Stores what a user gave. `text` is NULL for a flag. */
bool setting_give(setting *s, const char *text, error *err);

/* Stores a value in place of the default, unless the user gave one. */
bool request_preset(request *r, const char *name, const char *text, error *err);

/* Runs the command's `prepare`, and takes the operand that is left for the source's path. */
bool request_prepare(request *r, error *err);

/* For `prepare`, once it has taken its own operands: whether a file or -n was given. */
bool request_names_source(const request *r);

/* For `prepare`, where columns are all that is needed. Unless a source is named, it is then the
 * least board with the rows of -k. */
void request_columns_suffice(request *r);

/* Checks that the source is one that the command can use. */
bool request_accepts(const request *r, const source *data, error *err);

/* The next operand, or NULL. */
const char *request_take_operand(request *r);

/* Whether the user gave the option that fills this field. */
bool request_gave(const request *r, const void *field);

/* Tells the user how an expression was read, if that was not plainly as typed. A warning is given
 * at once, and the reading is kept for request_readings. Neither is given twice. */
void request_note_reading(const request *r, const char *typed, const expr *e);

/* The readings as sentences, or NULL if there are none. */
const char *request_readings(const request *r);

/* How many cases a listing has streamed, which tells whether a report could have held them. */
void request_note_streamed(const request *r, uint64_t cases);
uint64_t request_streamed(const request *r);

/* No option is dropped in silence: if the user gave it, warns "--X has no effect `why`". */
void request_unused(const request *r, const void *field, const char *why);

#endif
