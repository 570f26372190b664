/* The fast solver: finds every P-position with a <= n, on all cores and ranks. */
#ifndef SOLVER_SIEVE_SIEVE_H
#define SOLVER_SIEVE_SIEVE_H

#include "solver/sieve/spill.h"

/* Refuses bad options, and a board that cannot fit together with what the consumer holds: the
 * message then has the memory needed and the largest n that fits. */
bool sieve_check_for(const sieve_options *options, const consumer *to, error *err);

/* The same, and gives the plan. It has row1 on disk only if memory cannot hold it. */
bool sieve_plan(schedule *plan, const sieve_options *options, const consumer *to, error *err);

/* The same while the consumer is not known, for one that only tallies. */
bool sieve_check(const sieve_options *options, error *err);

/* The largest n, up to that of the valid options, that passes sieve_check. */
uint32_t sieve_largest_n(const sieve_options *options);

/* The power of n by which a pass takes time. Positions grow as n^(rows - 1) and the bits sieved as
 * n^rows, and it lies between. */
static inline double sieve_growth(uint32_t rows)
{
    return rows - 0.5;
}

/* The core seconds (progress.h) for the layers after `done`, with options that are valid. */
double sieve_core_seconds(const sieve_options *options, uint32_t done);

/* Calls sieve_check_for, and then gives the layers 1 .. n to the consumer. */
bool sieve_run(const sieve_options *options, const consumer *to, error *err);

/* The same in *legs*. Between two legs nothing is under way, and this state is all that the layers
 * so far leave for the rest. It does not depend on n, nor on how the work was divided.
 *
 * Every rank makes the same calls. Its consumer gets the positions that this rank finds, and ends
 * every layer on the main thread. After a failure the other ranks are waiting, and must be aborted.
 */
typedef struct {
    schedule plan;
    uint32_t next_a;    /* the first layer not yet swept: a multiple of block_planes, or n + 1 */
    row1_block *blocks; /* only this rank's own have bits */
    pages tied;         /* it is up to date on the rank that holds the plane next_a */
    spill spill;        /* open if the plan has a scratch folder */
    struct workspace *workspace;
} sieve;

/* Calls sieve_check_for. Close it even after a failure. */
bool sieve_open(sieve *s, const sieve_options *options, const consumer *to, error *err);
void sieve_close(sieve *s);

/* Runs a leg until next_a is `stop`. If clock_seconds() passes the deadline on rank 0, it ends as
 * soon after that as it can, but it always moves on. */
bool sieve_advance(sieve *s, uint32_t stop, double deadline, error *err);

/* Between legs: puts the bits of one of this rank's blocks in memory, where they stay at least
 * until the next is fetched. A block that no layer has met has zeros. */
bool sieve_fetch_block(const sieve *s, uint32_t index, error *err);

/* Takes a block that has been fetched and filled into a new sieve. Blocks must come in order. */
bool sieve_keep_block(sieve *s, uint32_t index, size_t dead_bytes, error *err);

#endif
