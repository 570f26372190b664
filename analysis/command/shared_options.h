/* The options that many commands share. Where one takes a struct, the field has the option's name.
 */
#ifndef ANALYSIS_COMMAND_SHARED_OPTIONS_H
#define ANALYSIS_COMMAND_SHARED_OPTIONS_H

#include "analysis/command/option.h"
#include "common/report/render.h"
#include "common/report/report_edit.h"
#include "common/system/messenger.h"
#include "common/system/relay.h"

/* The choices about a figure; see plots/frame.h. Each text is as it was typed, or NULL. What the
 * texts mean is filled in once, by frame_read. */
typedef struct {
    const char *label, *ends;
    real_range limits; /* what `ends` means; infinite where it gives no end */
} axis_options;

typedef struct {
    double width, height;   /* in inches */
    double pixels_per_inch; /* 0 unless the size was given in pixels */
} figure_size;

typedef struct {
    enum { LINE_LEVEL, LINE_UPRIGHT, LINE_CURVE } kind;
    double at;           /* the y of a level, or the x of an upright */
    const char *formula; /* of a curve, in x */
} figure_line;

typedef struct {
    size_t count;
    uint32_t items[MOST_ITEMS]; /* as 0xrrggbb */
} colour_list;

typedef struct {
    const char *title, *size, *colours;
    axis_options x, y;
    optional_whole log;
    text_list lines;
    bool tex_labels;                    /* the title and the labels of the axes are TeX */
    const definition_list *definitions; /* for the lines and the ends; may be NULL */
    figure_size parsed_size;
    figure_line parsed_lines[MOST_ITEMS];
    colour_list parsed_colours;
} frame_options;

typedef struct {
    const char *path; /* NULL for standard output */
    const char *part;
    table_edits edits;     /* for that part, or else the main table */
    optional_whole format; /* a report_format, or with OPTION_LISTING_FORMAT a listing_format */
    bool verbose;
    uint32_t digits; /* 0 unless it was given */
    frame_options frame;
} output_options;

/* The format that --format asks for; else the one that the name of -o promises; else `usual`. */
report_format output_format(const output_options *o, report_format usual);

/* The formats of a command that lists rows: those of a report, and two more. */
typedef enum {
    LISTING_TEXT = FORMAT_TEXT,
    LISTING_CSV = FORMAT_CSV,
    LISTING_JSON = FORMAT_JSON,
    LISTING_LATEX = FORMAT_LATEX,
    LISTING_BFILE,
    LISTING_NPY,
} listing_format;

/* A longer listing must stream. */
enum { MOST_IN_A_REPORT = 100000 };

/* Chosen as by output_format; the usual one is CSV. */
listing_format output_listing_format(const output_options *o);

/* Whether the extension of a file's name asks for just one format. A .txt may be a b-file. */
bool output_name_has_format(const char *path);

/* Warns if the name of -o promises another format than it will get. `format` is the command's
 * option of that name. */
void output_review_name(const output_options *o, const option *format, messenger messages);

/* The same for a file that will be a table. */
void output_review_table_name(const char *path, messenger messages);

enum { MOST_LAG = 10000, MOST_MODULUS = 10000 };

/* clang-format off */
#define OF_SOURCE(field) FIELD(source_options, solve.field), .home = HOME_SOURCE
#define OF_OUTPUT(field) FIELD(output_options, field), .home = HOME_OUTPUT

#define OPTION_N(text) {"columns", "N", text, OF_SOURCE(n), .least = 1, .most = MAX_LENGTH, .letter = 'n'}
#define OPTION_ROWS(text, bound) {"rows", "K", text, OF_SOURCE(rows), .least = 1, .most = (bound), .letter = 'k'}
#define OPTION_THREADS(...)                                                                        \
    {"threads", "T", "threads to use (default: one for each core)", __VA_ARGS__, .least = 1,       \
     .most = RELAY_MAX_THREADS}
#define SOLVER_OPTIONS                                                                             \
    OPTION_ROWS("the number of rows (default 4)", MAX_ROWS), OPTION_THREADS(OF_SOURCE(threads)),   \
    {"kernel", "NAME", "the sieve's kernel (default: the fastest that this machine can run)", OF_SOURCE(kernel)}
#define CHECKPOINT_OPTIONS(type)                                                                   \
    {"checkpoint", "FILE", "save the sieve's state in FILE, and go on from there if it exists",    \
     FIELD(type, checkpoint), .file = WRITES_FILE},                                                \
    {"checkpoint-every", "SECONDS", "the time from one save to the next", FIELD(type, interval),   \
     .initial = "300", .most = 1e9}
#define SOURCE_OPTIONS OPTION_N("solve up to a = N; with a file, keep only a <= N"), SOLVER_OPTIONS

#define OPTION_OUTPUT(placeholder, text)                                                           \
    {"output", placeholder, text, OF_OUTPUT(path), .file = WRITES_FILE, .letter = 'o'}
#define OPTION_OUTPUT_FILE OPTION_OUTPUT("FILE", "write to FILE and not to standard output")
#define OPTION_FORMAT(more, text) {"format", NULL, text, OF_OUTPUT(format), .choices = "text|csv|json|latex" more}
#define OPTION_LISTING_FORMAT(more)                                                                      \
    OPTION_FORMAT("|bfile" more, "the form of the output (default: by the extension of -o, or else csv)")
#define OPTION_VERBOSE {"verbose", NULL, "give the other tables and columns, and the explanations", OF_OUTPUT(verbose)}
#define OPTION_DIGITS                                                                              \
    {"digits", "N", "round to N significant digits (default: for an estimate, those that its "     \
     "interval supports; CSV and JSON have all)", OF_OUTPUT(digits), .least = 1, .most = 17}
#define REPORT_OPTIONS                                                                             \
    OPTION_FORMAT("", "the form of the output (default: by the extension of -o, or else text)"),   \
    {"part", "NAME", "give only the table with this name; --format json lists them", OF_OUTPUT(part)}, \
    OPTION_VERBOSE, TABLE_OPTIONS, OPTION_OUTPUT_FILE
#define TABLE_OPTIONS                                                                              \
    OPTION_DIGITS,                                                                                 \
    {"keep", "COLUMN,...", "keep only these columns of the table, in this order", OF_OUTPUT(edits.keep)}, \
    {"caption", "TEXT", "the table's caption, as plain text", OF_OUTPUT(edits.caption)},           \
    {"tex-caption", "TEX", "the table's caption in LaTeX, which may hold mathematics",             \
     OF_OUTPUT(edits.tex_caption)},                                                                \
    {"heading", "COLUMN=TEX", "a column's heading in LaTeX; may be repeated", OF_OUTPUT(edits.headings)}

#define OPTION_RANGE(type, text) {"range", "LO:HI", text, FIELD(type, range), .most = MAX_LENGTH}
#define OPTION_LAYERS(type) OPTION_RANGE(type, "the layers to use (default: all)")
#define OPTION_THRESHOLD(type) OPTION_THRESHOLD_AT(type, threshold)
#define OPTION_THRESHOLD_AT(type, field)                                                                  \
    {"threshold", "X", "a layer is HIGH if the median ratio of its last row exceeds X (default " \
     "0.21 for four rows, otherwise found from the data)", FIELD(type, field), .most = 1}
#define OPTION_LET(type, field)                                                                    \
    {"let", "NAME=EXPR", "define a name for every expression; may be repeated", FIELD(type, field)}
#define OPTION_LEVEL(type)                                                                         \
    {"level", "P", "the confidence level of intervals", FIELD(type, level), .initial = "0.95", .most = 1}
#define OPTION_SEED(type)                                                                          \
    {"seed", "S", "the seed for random choices", FIELD(type, seed), .initial = "1", .least = 1,    \
     .most = UINT32_MAX}
#define OPTION_MODULI(type, usual)                                                                 \
    {"mod", "M,LO:HI,...", "the moduli m, as numbers or ranges", FIELD(type, moduli), .initial = (usual), .least = 2,      \
     .most = MOST_MODULUS}
#define OPTION_SCAN(type)                                                                          \
    {"scan", "LO:HI", "rank the result among those for all the moduli in this range", FIELD(type, scan), .initial = "2:200",         \
     .least = 2, .most = MOST_MODULUS}
/* clang-format on */

#endif
