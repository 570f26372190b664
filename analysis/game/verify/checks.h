/* The checks of `verify`. Those of the mathematics use the rules and the oracle alone, and share
 * nothing with the sieve. */
#ifndef ANALYSIS_GAME_VERIFY_CHECKS_H
#define ANALYSIS_GAME_VERIFY_CHECKS_H

#include "analysis/source/source.h"

typedef struct {
    uint32_t samples, seed;
} verify_options;

typedef struct {
    short_text scope; /* exactly what was checked */
    bool skipped;
    char fault[3 * sizeof(position_text)]; /* the first one found; empty if there was none */
} check_result;

/* Keeps only the first fault. */
void check_fault(check_result *result, const char *format, ...) PRINTF_LIKE(2, 3);

/* False only if the check could not be carried out. */
typedef bool check(source *data, const verify_options *o, check_result *result, error *err);

check check_small_layers, check_samples, check_unique_extension;
check check_two_rows, check_three_rows, check_fresh_solve, check_fresh_summary, check_kept_summary;
check check_certificate;

/* Visits whole layers up to n, whether or not the source is a subset. */
bool check_each_layer(source *data, uint32_t n, layer_visitor visitor, error *err);

/* How far a fresh solve can go: as far as the data do, or as fits in memory. */
uint32_t check_solvable_n(const source *data);

#endif
