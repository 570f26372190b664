/* TeX that a user wrote on purpose, which goes into a document as it is. */
#ifndef COMMON_REPORT_LATEX_MARKUP_H
#define COMMON_REPORT_LATEX_MARKUP_H

#include "common/error.h"

/* Refuses the slips that would swallow our own markup after the text, and so make LaTeX stop far
 * from the cause: a brace or a $ with no partner, a bare %, and a backslash at the end. */
bool latex_check(const char *tex, error *err);

/* Plain text that reads much as the TeX will, and is seldom narrower: "$d \le a/S_2$" gives
 * "d ≤ a/S_2". It is never longer than the TeX. For free(); NULL if memory has run out. */
char *latex_as_plain_text(const char *tex);

#endif
