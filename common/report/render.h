/* One renderer for each output format. */
#ifndef COMMON_REPORT_RENDER_H
#define COMMON_REPORT_RENDER_H

#include "common/report/report.h"

#include <stdio.h>

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_JSON, FORMAT_LATEX } report_format;

/* Writes the table called `part`, or with NULL the whole report (for CSV, its main table). The
 * caller checks `out` for write errors. */
bool report_render(const report *r, report_format format, const char *part, FILE *out, error *err);

/* One table as a file of its own, labelled tab:LABEL. The label must mean nothing to TeX. */
void latex_table(const report_table *t, const char *label, FILE *out);

/* Macros for quoting single cells in prose: \chomp{PREFIX/TABLE/KEY/COLUMN}. KEY is a row's first
 * cell, and the last row with that key counts. The empty key is the last row of all.
 * \chomprows{PREFIX/TABLE}\macro calls the macro with each row's key. */
void latex_begin_definitions(FILE *out);
void latex_define_cells(const report_table *t, const char *prefix, FILE *out);

/* Quoted if need be, and after an apostrophe if a spreadsheet would take it for a formula. */
void csv_print_field(const char *text, FILE *out);

/* For a page of HTML. The text may stand in an element, or in an attribute in double quotes. */
void html_escape(const char *text, FILE *out);
void html_table(const report_table *t, FILE *out);

/* What the renderers share. `only` is NULL for the whole report. */
void render_text(const report *r, const report_table *only, FILE *out);
void render_csv(const report *r, const report_table *only, FILE *out);
void render_json(const report *r, const report_table *only, FILE *out);
void render_latex(const report *r, const report_table *only, FILE *out);

bool column_is_text(const column *c);

/* To so many significant digits. Zeros at the end are kept, and so is all of the whole part. */
short_text number_to_digits(double number, int digits);

/* A cell's number, rounded for people or in full for machines. Empty if it is missing. */
short_text number_for_people(const column *c, cell value);
short_text number_for_machines(const column *c, cell value);

#endif
