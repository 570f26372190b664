/* Files that users give by mistake for a table in text, told by their first bytes. */
#ifndef ANALYSIS_SOURCE_TEXT_FOREIGN_H
#define ANALYSIS_SOURCE_TEXT_FOREIGN_H

#include "analysis/source/input.h"

/* Fails if the input's first piece is of such a format. The error says what the file is, and how
 * to make a source of it. */
bool input_require_not_foreign(const input *in, error *err);

#endif
