/* The one table of options. Parsing, help, the man page and shell completion all read it. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "analysis/analyses.h"

typedef enum {
    OPTION_NONE,
    OPTION_N,
    OPTION_ROWS,
    OPTION_THREADS,
    OPTION_KERNEL,
    OPTION_OUTPUT,
    OPTION_FOLDER,
    OPTION_FORMAT,
    OPTION_PART,
    OPTION_RANGE,
    OPTION_WINDOWS,
    OPTION_THRESHOLD,
    OPTION_LEVEL,
    OPTION_STEP,
    OPTION_POOLED,
    OPTION_FAMILY,
    OPTION_ALPHA,
    OPTION_MOD,
    OPTION_SCAN,
    OPTION_LAG,
    OPTION_MAX_LAG,
    OPTION_PERIOD,
    OPTION_SEED,
    OPTION_OF,
    OPTION_OVER,
    OPTION_WHERE,
    OPTION_BY,
    OPTION_AGAINST,
    OPTION_FILE,
    OPTION_SHOW,
    OPTION_EXPORT,
    OPTION_COLUMN,
    OPTION_LIMIT,
    OPTION_ERROR,
    OPTION_CANDIDATE,
    OPTION_MAX_DENOMINATOR,
    OPTION_MAX_RADICAL,
    OPTION_MAX_MULTIPLIER,
    OPTION_MAX_COEFFICIENT,
    OPTION_DEGREE,
    OPTION_MAX_C,
    OPTION_MAX_B,
    OPTION_MIN_REPEATS,
    OPTION_RESUME,
    OPTION_FORCE,
    OPTION_TABLE,
    OPTION_SAMPLES,
    OPTION_BOARD_ROWS,
    OPTION_ALL,
    OPTION_COUNT
} option_id;

enum { MOST_OPERANDS = MAX_ROWS + 1 };

/* A parsed command line. */
typedef struct {
    source_options source;
    parameters given;
    const char *output, *part;
    uint32_t format; /* a report_format */
    bool resume, force;
    bool seen[OPTION_COUNT];
    size_t operand_count;
    const char *operands[MOST_OPERANDS];
} request;

typedef enum {
    VALUE_NONE,     /* bool */
    VALUE_WHOLE,    /* uint32_t, from `least` to `most` */
    VALUE_FRACTION, /* double, strictly between 0 and 1 */
    VALUE_CHOICE,   /* uint32_t: `least` plus the index among the placeholder's "a|b|c" */
    VALUE_RANGES,   /* range_list of up to `most` ranges, each from at least `least` */
    VALUE_MODULI,   /* the same, for smaller numbers */
    VALUE_REALS,    /* real_range, from 0.001 to `most` */
    VALUE_TEXT,     /* const char * */
    VALUE_TEXTS,    /* text_list */
    VALUE_PATH,     /* const char * */
} value_kind;

typedef struct {
    const char *name;
    const char *placeholder;
    const char *help;
    size_t offset; /* in a request */
    value_kind kind;
    uint32_t least, most;
    char letter;
} option;

extern const option options[OPTION_COUNT];

/* Checks `text` and stores its value. */
bool option_store(option_id id, const char *text, request *into, error *err);

#endif
