/* Data files that are built into the program, so that it needs nothing installed beside it. The
 * Makefile turns each into an array that is named after its path. */
#ifndef ANALYSIS_SOURCE_EMBEDDED_H
#define ANALYSIS_SOURCE_EMBEDDED_H

#include <stddef.h>

typedef struct {
    const unsigned char *bytes;
    size_t size;
} embedded_file;

extern const embedded_file embedded_paper_claims_csv;
extern const embedded_file embedded_results_runs_4x10000_csv, embedded_results_runs_5x700_csv;

#endif
