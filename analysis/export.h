/* Writes positions out, which are too many to pass through a report. */
#ifndef ANALYSIS_EXPORT_H
#define ANALYSIS_EXPORT_H

#include "analysis/source.h"
#include "common/output.h"

bool export_positions(source *data, output *out, error *err);

#endif
