/* An analysis turns a source and parameters into a report. It does not print. Each has a file of
 * its own, which opens with what it computes. */
#ifndef ANALYSIS_ANALYSES_H
#define ANALYSIS_ANALYSES_H

#include "analysis/parameters.h"
#include "analysis/source/source.h"
#include "common/report.h"

/* The caller clears `out`, whether or not the analysis succeeds. */
typedef bool analysis(source *data, const parameters *given, report *out, error *err);

/* Of layers. */
analysis analyse_layers, analyse_families, analyse_gaps, analyse_limits, analyse_fit,
    analyse_quadratic, analyse_predict, analyse_waves;

/* Of positions. */
analysis analyse_positions, analyse_verify, analyse_openings, analyse_periods, analyse_structure,
    analyse_pooled, analyse_autocorr, analyse_chisq, analyse_classify, analyse_cone,
    analyse_layer_maps, analyse_slice_maps;

/* Of expressions. */
analysis analyse_check, analyse_stats, analyse_scatter;

/* Of a limit; or of the decimal `of`, and then the source may be NULL. */
analysis analyse_identify;

/* Of other analyses. */
analysis analyse_claims;

#endif
