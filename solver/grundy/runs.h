/* The inner loop of the Grundy sieve: the positions that differ only in their last row. */
#ifndef SOLVER_GRUNDY_RUNS_H
#define SOLVER_GRUNDY_RUNS_H

#include "common/range.h"
#include "solver/grundy/layout.h"

/* The positions that have one a and one b. With fewer than three rows, it is a whole layer. */
typedef struct {
    uint64_t *sets[MAX_ROWS]; /* by row, the set of the position that has nothing below b */
    uint32_t *values;         /* of its current run, by the length of the last row */
    uint32_t a, b;
} strand;

/* Strands whose lower rows move in step, so that one offset finds a row's set in each. */
typedef struct {
    const strand *strands; /* each after those that it depends on */
    uint32_t count, rows;
    size_t pieces, stride;
    size_t busy_pieces; /* few values lie beyond these */
    /* Their sets of the first two rows, once each. These are too large to stay in cache. */
    const uint64_t *large[MOST_TILE_LAYERS + MOST_TILE_PLANES];
    uint32_t large_count;
} bundle;

/* Gives values to the positions whose last row is in `lengths`. `offsets` are by row, in words, and
 * are those for the length 0. */
typedef void run_solver(const bundle *b, const size_t *offsets, range lengths);

run_solver *run_solver_for(vector_kind vectors);

#endif
