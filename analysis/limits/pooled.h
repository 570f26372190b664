/* The medians of the ratios over all positions, with the families not told apart, as in the paper's
 * first version. Beside them are the mixture that the paper offers as their explanation, and the
 * spread of the last ratio within single layers. */
#ifndef ANALYSIS_LIMITS_POOLED_H
#define ANALYSIS_LIMITS_POOLED_H

#include "analysis/source/source.h"
#include "common/report/report.h"

/* With no windows, takes all the layers, and their last tenth. */
bool report_pooled(report *out, source *data, range_list windows, optional_real threshold,
                   error *err);

#endif
