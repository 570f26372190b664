/* A test of the model behind every interval for a limit: that the series approaches the limit at
 * least as fast as x^-1/2.
 *
 * No finite series can show that it converges. It can show that a slower law, or growth, fits it
 * much better than any law that the intervals cover. The test looks only for such a trend, so a
 * series that oscillates for ever passes. */
#ifndef ANALYSIS_STATS_CONVERGENCE_H
#define ANALYSIS_STATS_CONVERGENCE_H

#include "analysis/stats/series.h"

/* The zero value says that convergence is plausible. */
typedef struct {
    bool is_rejected; /* the series diverges, or approaches its limit too slowly to tell */
    double growth;    /* p, if it is rejected and grows like x^p; otherwise 0 */
} convergence;

#define CONVERGENCE_COLUMN TEXT("converges")
#define CONVERGENCE_CELL(verdict) STR((verdict).is_rejected ? "no" : "plausible")

/* Judges the series as if it stopped at `end`, on all but the first sixth of its axis. No window
 * is taken, so that all estimates that end at one place get one verdict. Too few points reject
 * nothing. */
convergence convergence_test(const series *points, double end);

#endif
