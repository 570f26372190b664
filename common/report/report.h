/* A report is named tables of typed columns, plus notes. Analyses fill one; renderers, figures
 * and the audit read it.
 *
 * Each note, table and column has a *role*. By those the text puts the answer first, fits it on one
 * screen, and keeps the rest for --verbose. CSV and JSON have every table and column.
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

typedef enum {
    SHOWN_ALWAYS,
    SHOWN_UNLESS_EMPTY, /* as a count of exceptions: left off the screen if all is 0 or missing */
    SHOWN_IF_ROOM,      /* left off, from the right, while the table is wider than the screen */
    SHOWN_IN_DETAIL,    /* left off the screen */
} column_role;

typedef struct {
    const char *name;
    column_type type;
    int digits;
    double largest;          /* the greatest magnitude among its cells, which the table keeps up */
    const char *tex_heading; /* a user's TeX, which LaTeX shows in place of the name; or NULL */
    column_role role;
    int rounded_to; /* the `digits` of its report */
} column;

#define INTEGER(name) ((column){name, COLUMN_INTEGER, 0})
#define FIXED(name, digits) ((column){name, COLUMN_FIXED, digits})
#define GENERAL(name, digits) ((column){name, COLUMN_GENERAL, digits})
#define FLAG(name) ((column){name, COLUMN_FLAG, 0})
#define TEXT(name) ((column){name, COLUMN_TEXT, 0})
#define PROSE(name, width) ((column){name, COLUMN_PROSE, width})
#define SYMBOL(name) ((column){name, COLUMN_SYMBOL, 0})

static inline column column_in_role(column c, column_role role)
{
    c.role = role;
    return c;
}
#define UNLESS_EMPTY(c) column_in_role(c, SHOWN_UNLESS_EMPTY)
#define IF_ROOM(c) column_in_role(c, SHOWN_IF_ROOM)
#define DETAIL(c) column_in_role(c, SHOWN_IN_DETAIL)

/* A number that is not finite, with no text, is a missing value. */
typedef struct {
    double number;
    const char *text;
    double margin; /* half the width of the number's interval, if it has one; see WITHIN */
} cell;

#define NUM(value) ((cell){(double)(value), NULL})
#define STR(value) ((cell){NAN, value})
#define BLANK ((cell){NAN, NULL})

/* An estimate, or an end of its interval. People see the digits that the interval supports. */
#define WITHIN(value, low, high) ((cell){(value), NULL, ((high) - (low)) / 2})

typedef struct report report;

typedef enum {
    TABLE_ANSWER,   /* its rows are what was asked for, so the text has them all */
    TABLE_EVIDENCE, /* the text has as much of it as fits the screen */
    TABLE_DETAIL,   /* the text has it with --verbose */
    TABLE_BULK,     /* data for plots and scripts, which text and LaTeX show only with --part */
} table_role;

typedef struct {
    report *owner;
    const char *name, *caption;
    const char *tex_caption; /* a user's TeX, which LaTeX shows in place of the caption; or NULL */
    column *columns;
    size_t column_count, column_capacity;
    cell *cells; /* row by row */
    size_t cell_count, cell_capacity;
    table_role role;
    bool for_print; /* the main table laid out for a page, which takes its place as NAME.tex */
} report_table;

/* The first three roles *lead*: they go before the tables. LaTeX typesets only the findings, and
 * has the other notes as comments. */
typedef enum {
    NOTE_SUMMARY,     /* the answer, where a table has it too. JSON has it only as the verdict */
    NOTE_FINDING,     /* the answer, where it says more than the tables do */
    NOTE_ADVICE,      /* what to do about that answer */
    NOTE_CAUTION,     /* what a reader must not miss, after the tables */
    NOTE_EXPLANATION, /* the text has it with --verbose */
} note_role;

typedef struct {
    const char *text;
    note_role role;
} report_remark;

static inline bool note_leads(note_role role)
{
    return role <= NOTE_ADVICE;
}

enum { REPORT_TABLES = 12, REPORT_NOTES = 32 };

/* Zero-initialise, and do not move it afterwards. The first table is the main one. */
struct report {
    const char *name; /* of its command, for LaTeX's labels; or NULL */
    report_table tables[REPORT_TABLES];
    size_t table_count;
    report_remark notes[REPORT_NOTES]; /* those that lead come first */
    size_t note_count;
    int digits;   /* the significant digits that the user wants, or 0. Set it before filling */
    bool verbose; /* the text is not kept to one screen */
    bool refuted; /* a conjecture or a verification failed */
    bool incomplete;
    char **texts;
    size_t text_count, text_capacity;
};

report_table *report_add_table(report *r, const char *name, const char *caption_format, ...)
    PRINTF_LIKE(3, 4);
void report_add_columns(report_table *t, const column *columns, size_t count);
void report_add_cells(report_table *t, const cell *cells, size_t count);
void report_add_note(report *r, note_role role, const char *format, ...) PRINTF_LIKE(3, 4);
bool report_has_answer(const report *r);
bool report_check(const report *r, error *err);
void report_clear(report *r);

#define report_summary(r, ...) report_add_note(r, NOTE_SUMMARY, __VA_ARGS__)
#define report_finding(r, ...) report_add_note(r, NOTE_FINDING, __VA_ARGS__)
#define report_advice(r, ...) report_add_note(r, NOTE_ADVICE, __VA_ARGS__)
#define report_caution(r, ...) report_add_note(r, NOTE_CAUTION, __VA_ARGS__)
#define report_note(r, ...) report_add_note(r, NOTE_EXPLANATION, __VA_ARGS__)

/* All columns come first. Cells then fill the rows from left to right. */
#define COLUMNS(t, ...)                                                                            \
    report_add_columns(t, (column[]){__VA_ARGS__}, sizeof((column[]){__VA_ARGS__}) / sizeof(column))
#define CELLS(t, ...)                                                                              \
    report_add_cells(t, (cell[]){__VA_ARGS__}, sizeof((cell[]){__VA_ARGS__}) / sizeof(cell))

/* NULL if there is none. */
const report_table *report_find(const report *r, const char *name);

/* These take a NULL table as an empty one, and give a missing value for what is not there. */
size_t report_rows(const report_table *t);
const column *report_column(const report_table *t, const char *name); /* or NULL */
bool report_has_column(const report_table *t, const char *name);
cell report_cell(const report_table *t, size_t row, const char *column_name);
double report_number(const report_table *t, size_t row, const char *column_name);

/* The first row whose leading cells, joined by '/', read `key`; else the number of rows. */
size_t report_row_of(const report_table *t, const char *key);

/* The first row with the largest number in a column. */
size_t report_row_of_largest(const report_table *t, const char *column_name);

/* The rows, from `first` on, with a column's least and greatest number. If it has none there, both
 * are the number of rows. */
typedef struct {
    size_t least, most;
} row_extremes;
row_extremes report_extremes(const report_table *t, size_t first, const char *column_name);

bool cell_is_missing(cell value);

#endif
