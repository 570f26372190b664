/* An analysis turns a source and parameters into a report. It does not print. Each has a file of
 * its own, which opens with what it computes. */
#ifndef ANALYSIS_ANALYSES_H
#define ANALYSIS_ANALYSES_H

#include "analysis/parameters.h"
#include "analysis/source.h"
#include "common/report.h"

/* The caller clears `out`, whether or not the analysis succeeds. */
typedef bool analysis(source *data, const parameters *given, report *out, error *err);

/* Of layers. */
analysis analyse_layers, analyse_families, analyse_gaps, analyse_limits;

/* Of positions. */
analysis analyse_first_positions;

#endif
