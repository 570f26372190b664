/* An option: its name, its help, its limits, and the field that it fills. Parsing, --help, the man
 * page and shell completion all read these. */
#ifndef ANALYSIS_COMMAND_OPTION_H
#define ANALYSIS_COMMAND_OPTION_H

#include "analysis/expr/definitions.h"
#include "analysis/stats/axis.h"
#include "common/range.h"
#include "common/text/text.h"

/* `least` and `most` bound every number in a value. */
typedef enum {
    VALUE_FLAG,
    VALUE_WHOLE, /* or with `choices`, the index of one */
    VALUE_OPTIONAL_WHOLE,
    VALUE_REAL, /* strictly between the bounds */
    VALUE_OPTIONAL_REAL,
    VALUE_SIZE,
    VALUE_RANGE,
    VALUE_OPTIONAL_RANGE,
    VALUE_RANGES, /* separated by commas, or in repeats of the option */
    VALUE_REAL_RANGE,
    VALUE_OPTIONAL_WINDOW, /* a real range on an axis, which has its own bounds */
    VALUE_WINDOWS,         /* several, given as VALUE_RANGES are */
    VALUE_TEXT,            /* NULL if it is left out */
    VALUE_TEXTS,
    VALUE_DEFINITIONS,
} value_kind;

/* The struct that holds the field: the command's own, or one that all commands share. */
typedef enum { HOME_OWN, HOME_SOURCE, HOME_OUTPUT } option_home;

typedef struct {
    double bytes; /* 0 unless it was given */
} byte_size;

typedef enum { NO_FILE, READS_FILE, WRITES_FILE } file_role;

typedef struct {
    const char *name;
    const char *placeholder; /* for the value; NULL for a flag, and where there are choices */
    const char *help;
    size_t offset; /* these two come from FIELD */
    value_kind kind;
    option_home home;
    const char *initial; /* the default, as a user would type it; or NULL, and `help` says */
    const char *choices; /* as "high|low" */
    double least, most;
    file_role file;
    char letter;
    const char *alias; /* another spelling of the name, which the help leaves out; or NULL */
} option;

/* The field's type decides how the value is read, so the two cannot disagree. */
/* clang-format off */
#define FIELD(type, field)                                                                         \
    .offset = offsetof(type, field), .kind = _Generic(((type *)0)->field,                          \
        bool: VALUE_FLAG,                                                                          \
        uint32_t: VALUE_WHOLE, optional_whole: VALUE_OPTIONAL_WHOLE,                               \
        double: VALUE_REAL, optional_real: VALUE_OPTIONAL_REAL,                                    \
        range: VALUE_RANGE, optional_range: VALUE_OPTIONAL_RANGE, range_list: VALUE_RANGES,        \
        optional_window: VALUE_OPTIONAL_WINDOW, window_list: VALUE_WINDOWS,                        \
        real_range: VALUE_REAL_RANGE, byte_size: VALUE_SIZE,                                       \
        const char *: VALUE_TEXT, text_list: VALUE_TEXTS, definition_list: VALUE_DEFINITIONS)
/* clang-format on */

/* Checks `text` and stores its value in `field`, which may then point into it. */
bool option_store(const option *o, const char *text, void *field, error *err);

/* Whether giving it again adds to a list. */
bool option_repeats(const option *o);

/* "LO:HI" or "high|low"; empty for a flag. */
const char *option_value_name(const option *o);

/* "-n" or "--range". */
short_text option_spelling(const option *o);

/* In a list that ends in {0}; NULL if there is none. */
const option *option_named(const option *list, const char *name);

#endif
