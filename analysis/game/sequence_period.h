/* The eventual period of one sequence: an expression over layers, columns or records. */
#ifndef ANALYSIS_GAME_SEQUENCE_PERIOD_H
#define ANALYSIS_GAME_SEQUENCE_PERIOD_H

#include "analysis/query/sequence.h"

bool sequence_period(const request *r, source *data, const sequence_choice *cases, const char *of,
                     optional_window window, uint32_t min_repeats, report *out, error *err);

#endif
