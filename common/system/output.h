/* Output that appears whole or not at all, so that a failed run never damages an earlier file. */
#ifndef COMMON_SYSTEM_OUTPUT_H
#define COMMON_SYSTEM_OUTPUT_H

#include "common/error.h"

#include <stdio.h>

enum { PATH_BYTES = 4096 };

typedef struct {
    FILE *file;
    char path[PATH_BYTES];
    char temporary[PATH_BYTES + 32]; /* empty when writing straight to a stream or device */
    bool replaces;                   /* an earlier file */
    bool is_durable; /* closing waits for the disk: set for a replacement, or by the caller */
} output;

/* Needs no closing, if it is checked. */
output output_standard(void);

/* A NULL path or "-" is standard output. A name for an open descriptor, such as /dev/stdout or
 * /dev/fd/3, carries on where that descriptor stands. A guarded file (guard.h) is refused. */
bool output_open(output *out, const char *path, error *err);

/* For an ordinary file that the caller means to make or replace, guarded or not. */
bool output_open_replacement(output *out, const char *path, error *err);

/* Removes the temporary files that outputs to `path` have left, in processes that are now dead. */
void output_remove_leftovers(const char *path);

/* Makes the refusals of output_open that need nothing opened, so that they can precede the work. */
bool output_is_allowed(const char *path, error *err);

/* Whether two outputs would land on one file, which need not exist yet. */
bool output_same_place(const char *path, const char *other);

/* Whether all writes so far have succeeded. */
bool output_check(const output *out, error *err);

/* If `ok`, puts the file in place; otherwise discards it. Returns whether all went well. */
bool output_close(output *out, bool ok, error *err);

/* Opens, writes and closes. */
bool output_save(const char *path, const void *bytes, size_t size, error *err);

/* Waits until what was written is on the disk. Sets errno on failure. */
bool output_sync(int descriptor);

/* Fills any of the descriptors 0, 1 and 2 that is closed, so that no file takes its number. Using
 * that stream is still an error. For programs, not libraries. */
bool output_hold_standard_streams(void);

/* Has Ctrl-C and kill remove the files that are not yet in place. For programs, not libraries. */
void output_tidy_on_signals(void);

/* Where scratch files go: TMPDIR, or else /tmp. */
const char *output_temporary_folder(void);

/* Makes a folder and its parents, if need be. */
bool output_make_folder(const char *path, error *err);

#endif
