/* The window means of several games, Chomp and its replicas, and how they are spread. */
#ifndef ANALYSIS_LIMITS_ENSEMBLE_H
#define ANALYSIS_LIMITS_ENSEMBLE_H

#include "analysis/stats/series.h"
#include "common/range.h"
#include "common/report/report.h"
#include "common/system/messenger.h"

/* One limit on one window. */
typedef struct {
    short_text limit;
    range window;
    double true_game; /* NaN until it is known */
    series replicas;  /* (seed, mean) */
} ensemble_entry;

/* Zero-initialise. */
typedef struct {
    size_t count, capacity;
    ensemble_entry *entries; /* in the order of their first values */
} ensemble;

/* The seed 0 is the true game. Refuses a second value for the same game. */
bool ensemble_add(ensemble *e, const char *limit, range window, uint32_t seed, double mean,
                  error *err);
void ensemble_clear(ensemble *e);

/* Adds the tables "replicas", "shrinkage", "without_last" and "means". */
bool ensemble_report(const ensemble *e, double level, report *out, error *err);

/* Reads the table "means" back from CSV. */
bool ensemble_read(ensemble *e, const char *path, messenger messages, error *err);

#endif
