/* Phrases for the sentences of an answer. They are made from a report's own cells, so that a
 * sentence and its table agree to the digit. */
#ifndef COMMON_REPORT_QUOTE_H
#define COMMON_REPORT_QUOTE_H

#include "common/report/report.h"

/* A cell as people see it, or "unknown" if it is missing. Text is cut to the size of the result. */
short_text quote_cell(const report_table *t, size_t row, const char *column_name);
#define QUOTE(t, row, column_name) (quote_cell(t, row, column_name).text)

/* "0.2448 to 0.2523", with the digits that the interval supports, or that the user wants. */
short_text quote_interval(const report *r, double low, double high);

/* "1 layer" or "1,024 layers". */
short_text quote_count(uint64_t count, const char *noun);

/* "x", "x and y" or "x, y and z". A long list ends as in "x, y and 7 more". */
typedef struct {
    char text[1024];
    size_t count; /* of all its items, whether they are named or not */
} quoted_list;

/* The `name_column` of the rows in which `test_column` reads `wanted`, such as "yes". */
quoted_list quote_rows_where(const report_table *t, const char *name_column,
                             const char *test_column, const char *wanted);

/* "0.2494 to 0.2550 for L3H", for every `step`th row from `first_row` on, if its columns low and
 * high are filled. */
quoted_list quote_intervals(const report_table *t, size_t first_row, size_t step,
                            const char *name_column);

#endif
