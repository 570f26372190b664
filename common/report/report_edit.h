/* A user's changes to one table of a finished report. */
#ifndef COMMON_REPORT_REPORT_EDIT_H
#define COMMON_REPORT_REPORT_EDIT_H

#include "common/report/report.h"

/* Acts on the table `part`, or if that is NULL on the main one; a part that is not there is left
 * for the renderer to refuse. `keep` lists its columns in their new order, between commas. That and
 * the caption, which must outlive the report, may be NULL. */
bool report_edit(report *r, const char *part, const char *keep, const char *caption, error *err);

#endif
