/* Output that appears whole or not at all, so that a failed run never damages an earlier file. */
#ifndef COMMON_OUTPUT_H
#define COMMON_OUTPUT_H

#include "common/error.h"

#include <stdio.h>

enum { PATH_BYTES = 4096 };

typedef struct {
    FILE *file;
    char path[PATH_BYTES];
    char temporary[PATH_BYTES + 32]; /* empty when writing straight to a stream or device */
} output;

/* Needs no closing, if it is checked. */
output output_standard(void);

/* A NULL path or "-" is standard output. */
bool output_open(output *out, const char *path, error *err);

/* Whether all writes so far have succeeded. */
bool output_check(const output *out, error *err);

/* If `ok`, puts the file in place; otherwise discards it. Returns whether all went well. */
bool output_close(output *out, bool ok, error *err);

/* Opens, writes and closes. */
bool output_save(const char *path, const void *bytes, size_t size, error *err);

/* Has Ctrl-C and kill remove the files that are not yet in place. For programs, not libraries. */
void output_tidy_on_signals(void);

/* Makes a folder and its parents, if need be. */
bool output_make_folder(const char *path, error *err);

#endif
