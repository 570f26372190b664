/* Writes positions out. They are too many to pass through a report, except for a few. */
#ifndef ANALYSIS_EXPLORE_EXPORT_H
#define ANALYSIS_EXPLORE_EXPORT_H

#include "analysis/analyses.h"
#include "common/output.h"

typedef enum {
    EXPORT_CSV,
    EXPORT_NPY,   /* NumPy: one row of 32-bit integers for each position */
    EXPORT_BFILE, /* the OEIS: an index from 1, and one row's length */
} export_format;

/* Uses `where`, `ranges` and, for a b-file, `column`. */
bool export_positions(source *data, const parameters *given, export_format format, output *out,
                      error *err);

#endif
