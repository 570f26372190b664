/* The files that a command line reads, and what its outputs may not do to them. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "cli/invocation.h"

/* Guards (common/system/guard.h) each file that an option names, other than the report or the
 * picture, and with `source_too` the source. */
bool files_guard(const invocation *call, bool source_too, error *err);

/* Refuses an -o, or a standard output, that would damage a guarded file; and an -o that would
 * replace a table or a checkpoint. */
bool files_allow_output(const char *path, error *err);

/* The same for the PDF that goes with a figure for LaTeX at `path`. */
bool files_allow_graphics(const char *path, error *err);

/* The word for the source that a file of recipes, or the shell, was given. */
#define GIVEN_SOURCE "SOURCE"

/* Puts `given_path`, which may be NULL, where an option names that word as a file. Refuses standard
 * input, which `reader` cannot read. */
bool files_name_inputs(argument_list *list, const char *given_path, const char *reader, error *err);

/* A text that changes whenever the file is written or replaced. Empty for NULL, or no such file. */
short_text files_stamp(const char *path);

#endif
