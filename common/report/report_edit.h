/* A user's changes to one table of a finished report. */
#ifndef COMMON_REPORT_REPORT_EDIT_H
#define COMMON_REPORT_REPORT_EDIT_H

#include "common/range.h"
#include "common/report/report.h"

/* Any text may be NULL, and each must outlive the report. */
typedef struct {
    const char *keep; /* the columns in their new order, between commas */
    const char *caption, *tex_caption;
    text_list headings; /* each is COLUMN=TEX */
} table_edits;

/* Acts on the table `part`, or if that is NULL on the main one; a part that is not there is left
 * for the renderer to refuse. */
bool report_edit(report *r, const char *part, const table_edits *edits, error *err);

/* Refuses what would be wrong for any table, so that it can precede the work. */
bool table_edits_check(const table_edits *edits, error *err);

#endif
