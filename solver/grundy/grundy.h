/* Sprague-Grundy values. The poisoned square cannot be taken, so (1) has the value 0, as has every
 * P-position. */
#ifndef SOLVER_GRUNDY_GRUNDY_H
#define SOLVER_GRUNDY_GRUNDY_H

#include "common/system/progress.h"
#include "solver/rules/rules.h"

typedef struct {
    position bound;          /* every position that fits within this one gets its value */
    uint32_t threads;        /* 0 for one on each core */
    const char *kernel;      /* NULL for the fastest */
    const console *terminal; /* for progress; may be NULL */
    double held;             /* bytes that the caller will hold meanwhile */
    bool n_counts_rows;      /* the bound is the transpose of the user's board; only for advice */
} grundy_options;

/* The board of so many rows and columns. */
position position_of_board(uint32_t rows, uint32_t n);

/* Sees a run of positions that differ only in their last row, which is 0 in `first`. The runs
 * come in no fixed order, and calls for different layers may run at once. With one row, a run is
 * one position. */
typedef struct {
    void *context;
    void (*see)(void *context, const position *first, const uint32_t *values, uint32_t count);
} grundy_watcher;

/* Refuses what cannot fit, with the memory that it needs. */
bool grundy_check(const grundy_options *options, error *err);

bool grundy_run(const grundy_options *options, const grundy_watcher *watcher, error *err);

#endif
