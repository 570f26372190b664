/* Takes all the columns of a shape through b = 0, 1, 2, ..., a block of steps at a time.
 *
 * At each b, a column that has begun and not ended has one P-position. Its gap is the least that
 * is neither in the column's window (a move in row 2) nor in one of its slots (a move lower down).
 */
#ifndef SOLVER_COLUMNS_MARCH_H
#define SOLVER_COLUMNS_MARCH_H

#include "common/system/memory.h"
#include "common/system/progress.h"
#include "solver/columns/steps.h"

typedef struct {
    uint32_t threads;        /* 0 for one on each core */
    const char *kernel;      /* NULL for the fastest */
    const console *terminal; /* for progress; may be NULL */
    size_t least_words;      /* of a set to begin with; 0 for a good guess */
} march_options;

/* Sees each column's gaps in order of b. Calls for different columns may run at once. */
typedef struct {
    void *context;
    void (*see)(void *context, size_t column, uint64_t first_b, const uint16_t *gaps, size_t count);
} gap_watcher;

typedef struct {
    const shape *columns;
    march_options options;
    step_kernel *kernel;
    column_state state;
    column_program program; /* without the columns that had ended when the last run began */
    uint64_t b;             /* the next step; a multiple of BLOCK_STEPS */
    pages windows, slots;
    progress shown;
} march;

enum { MOST_THIRD_ROW = 20000, MOST_SHAPE_COLUMNS = 2000000 };

/* Refuses a bound on the lower rows that is past those limits. */
bool march_accepts(const position *bound, error *err);

/* Clear it even after a failure. */
bool march_init(march *m, const shape *columns, const march_options *options, error *err);
void march_clear(march *m);

/* Rough core seconds (progress.h) for the columns within `lower`: of one value of b, and of both
 * passes, which stop at `last_b` or where the cycle is likely to start. */
double march_step_seconds(const position *lower);
double march_core_seconds(const position *lower, uint64_t last_b);

/* Announces both passes, if they are long. */
void march_announce(const march *m, const char *job, uint64_t last_b);

/* A run of whole blocks from `b`, after which the state is as it was there. As the step does not
 * depend on b once b is past the third row, it is then so for ever. */
typedef struct {
    uint64_t b, length; /* the length is 0 if none was found */
} march_cycle;

/* Marches from b = 0 until it finds a cycle, and then stands in the state that repeats; or until it
 * has passed `last_b`. Starts again with wider sets whenever one overflows. */
bool march_to_cycle(march *m, uint64_t last_b, march_cycle *found, error *err);

/* Marches from b = 0 again, past `last_b`, which is no further than march_to_cycle has vouched for.
 */
bool march_again(march *m, uint64_t last_b, const gap_watcher *watcher, error *err);

#endif
