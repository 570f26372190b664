/* Whether a file of positions has all of each layer. */
#ifndef ANALYSIS_SOURCE_WHOLE_H
#define ANALYSIS_SOURCE_WHOLE_H

#include "analysis/source/store.h"

/* The largest n up to `most` that can be solved in this share of some seconds. */
uint32_t cheap_n(uint32_t rows, uint32_t most, double share);

/* Compares a CSV file's layer counts with a fresh solve as far as that is cheap, and sets
 * `whole_to`. Does nothing for any other store, or a second time. */
bool store_require_whole(source_store *store, const source_options *how, error *err);

#endif
