/* Fits a table to the line of a default LaTeX article: by smaller type, then by wrapping long text,
 * and then by cutting it into panels. Widths are estimates, in units of a digit's width. */
#ifndef COMMON_REPORT_LATEX_LAYOUT_H
#define COMMON_REPORT_LATEX_LAYOUT_H

#include "common/report/report.h"

/* The first column, which names the rows, and then the columns from `first` up to `end`. */
typedef struct {
    const report_table *table;
    size_t first, end;
} latex_panel;

latex_panel latex_first_panel(const report_table *t);

/* False if that was the last. */
bool latex_next_panel(latex_panel *p);

/* Whether the whole table fits in \small type. If not, its panels are for \footnotesize. */
bool latex_is_narrow(const report_table *t);

/* The share of the line at which a column wraps, or 0 if it does not. */
double latex_wrap_share(const report_table *t, size_t index);

/* Whether a heading starts a new line at this underscore, which follows a word of `length`. */
bool latex_heading_breaks(const char *underscore, size_t length);

#endif
