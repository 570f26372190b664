/* A report is named tables of typed columns, plus notes. Analyses fill one; renderers, figures
 * and the audit read it.
 *
 * Filling never fails on the spot. If memory runs out the report remembers, and `report_check`
 * says so. All text is copied. */
#ifndef COMMON_REPORT_REPORT_H
#define COMMON_REPORT_REPORT_H

#include "common/text/text.h"

#include <math.h>

typedef enum {
    COLUMN_INTEGER,
    COLUMN_FIXED,   /* a real, shown to people with `digits` decimals, unless it is tiny */
    COLUMN_GENERAL, /* a real, shown to people with `digits` significant digits */
    COLUMN_FLAG,
    COLUMN_TEXT,
    COLUMN_PROSE,  /* text that LaTeX may wrap, at `digits` per cent of the line */
    COLUMN_SYMBOL, /* text such as L3H, which LaTeX sets as mathematics */
} column_type;

typedef struct {
    const char *name;
    column_type type;
    int digits;
    double largest;          /* the greatest magnitude among its cells, which the table keeps up */
    const char *tex_heading; /* a user's TeX, which LaTeX shows in place of the name; or NULL */
} column;

#define INTEGER(name) ((column){name, COLUMN_INTEGER, 0})
#define FIXED(name, digits) ((column){name, COLUMN_FIXED, digits})
#define GENERAL(name, digits) ((column){name, COLUMN_GENERAL, digits})
#define FLAG(name) ((column){name, COLUMN_FLAG, 0})
#define TEXT(name) ((column){name, COLUMN_TEXT, 0})
#define PROSE(name, width) ((column){name, COLUMN_PROSE, width})
#define SYMBOL(name) ((column){name, COLUMN_SYMBOL, 0})

/* A number that is not finite, with no text, is a missing value. */
typedef struct {
    double number;
    const char *text;
} cell;

#define NUM(value) ((cell){(double)(value), NULL})
#define STR(value) ((cell){NAN, value})
#define BLANK ((cell){NAN, NULL})

typedef struct report report;

typedef struct {
    report *owner;
    const char *name, *caption;
    const char *tex_caption; /* a user's TeX, which LaTeX shows in place of the caption; or NULL */
    column *columns;
    size_t column_count, column_capacity;
    cell *cells; /* row by row */
    size_t cell_count, cell_capacity;
    bool bulky;     /* data for plots and scripts, which text and LaTeX show only when asked */
    bool for_print; /* the main table laid out for a page, which takes its place as NAME.tex */
} report_table;

enum { REPORT_TABLES = 12, REPORT_NOTES = 16 };

/* Zero-initialise, and do not move it afterwards. The first table is the main one. */
struct report {
    const char *name; /* of its command, for LaTeX's labels; or NULL */
    report_table tables[REPORT_TABLES];
    size_t table_count;
    const char *notes[REPORT_NOTES];
    size_t note_count;
    size_t lead_count; /* so many of the first notes give the answer, and go before the tables */
    bool refuted;      /* a conjecture or a verification failed */
    bool incomplete;
    char **texts;
    size_t text_count, text_capacity;
};

report_table *report_add_table(report *r, const char *name, const char *caption_format, ...)
    PRINTF_LIKE(3, 4);
void report_add_columns(report_table *t, const column *columns, size_t count);
void report_add_cells(report_table *t, const cell *cells, size_t count);
void report_note(report *r, const char *format, ...) PRINTF_LIKE(2, 3);
/* A note that gives the answer. It follows the earlier such notes, and precedes all others. */
void report_lead(report *r, const char *format, ...) PRINTF_LIKE(2, 3);
bool report_check(const report *r, error *err);
void report_clear(report *r);

/* All columns come first. Cells then fill the rows from left to right. */
#define COLUMNS(t, ...)                                                                            \
    report_add_columns(t, (column[]){__VA_ARGS__}, sizeof((column[]){__VA_ARGS__}) / sizeof(column))
#define CELLS(t, ...)                                                                              \
    report_add_cells(t, (cell[]){__VA_ARGS__}, sizeof((cell[]){__VA_ARGS__}) / sizeof(cell))

/* NULL if there is none. */
const report_table *report_find(const report *r, const char *name);

/* These take a NULL table as an empty one, and give a missing value for what is not there. */
size_t report_rows(const report_table *t);
bool report_has_column(const report_table *t, const char *name);
cell report_cell(const report_table *t, size_t row, const char *column_name);
double report_number(const report_table *t, size_t row, const char *column_name);

/* The first row whose leading cells, joined by '/', read `key`; else the number of rows. */
size_t report_row_of(const report_table *t, const char *key);

/* The first row with the largest number in a column. */
size_t report_row_of_largest(const report_table *t, const char *column_name);

bool cell_is_missing(cell value);

#endif
