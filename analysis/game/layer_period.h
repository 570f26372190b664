/* The eventual period of an expression over layers. */
#ifndef ANALYSIS_GAME_LAYER_PERIOD_H
#define ANALYSIS_GAME_LAYER_PERIOD_H

#include "analysis/query/query.h"

bool layer_period(const request *r, source *data, const case_scope *scope, const char *of,
                  uint32_t min_repeats, report *out, error *err);

#endif
