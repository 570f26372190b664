/* One table as aligned text, in full or as much of it as belongs on a screen. */
#ifndef COMMON_REPORT_TEXT_TABLE_H
#define COMMON_REPORT_TEXT_TABLE_H

#include "common/report/report.h"

#include <stdio.h>

enum { SCREEN_WIDTH = 100, SCREEN_LINES = 24, PROSE_WIDTH = 96, MOST_TEXT_COLUMNS = 128 };

typedef struct {
    const report_table *table;
    size_t rows; /* so many of the first are shown. The caller may lower it */
    size_t column_count;
    struct text_column {
        size_t index, width;
    } columns[MOST_TEXT_COLUMNS];
} text_table;

void text_table_in_full(text_table *shown, const report_table *t);

/* Leaves out columns by their roles, and wraps prose, to fit the width of the screen. */
void text_table_for_screen(text_table *shown, const report_table *t);

/* Returns the number of lines. With a NULL `out` it only counts them, as print_wrapped does. */
size_t text_table_print(const text_table *shown, FILE *out);

#endif
