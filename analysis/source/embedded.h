/* Files that are built into the program, so that it needs nothing installed beside it. */
#ifndef ANALYSIS_SOURCE_EMBEDDED_H
#define ANALYSIS_SOURCE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const char *path; /* within the project */
    const unsigned char *bytes;
    size_t size;
} embedded_file;

/* The Makefile writes this list, which ends in {0}. */
extern const embedded_file embedded_files[];

#endif
