/* What a command line's outputs may not do to its other files. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli/invocation.h"

/* Guards (common/system/guard.h) each file that an option names, other than the report or the
 * picture, and with `source_too` the source. */
bool files_guard(const invocation *call, bool source_too, error *err);

/* Refuses an -o, or a standard output, that would damage a guarded file; and an -o that would
 * replace a table or a checkpoint. */
bool files_allow_output(const request *r, error *err);

#endif
