/* The moments and quantiles of a stream of numbers, in bounded memory.
 *
 * Each distinct value has a bin until there are too many. The owner then coarsens the bins by
 * dropping low bits of their keys. A bin remembers its least and greatest value, so each quantile
 * comes with a bound on its error, which is 0 if it is exact. */
#ifndef ANALYSIS_STATS_DISTRIBUTION_H
#define ANALYSIS_STATS_DISTRIBUTION_H

#include "common/containers/map.h"

enum { MANTISSA_BITS = 52 };

/* Zero-initialise. */
typedef struct {
    uint64_t count;
    double origin, sum, squares; /* of the values less the origin, which is the first of them */
    uint32_t dropped_bits;
    map bins;
} distribution;

bool distribution_add(distribution *d, double value, uint64_t times, error *err);

/* `part` must be no coarser than `d`. */
bool distribution_merge(distribution *d, const distribution *part, error *err);
bool distribution_coarsen(distribution *d, uint32_t dropped_bits, error *err);
void distribution_clear(distribution *d);

double distribution_sum(const distribution *d); /* exact for whole values, below 2^53 */
double distribution_mean(const distribution *d);
double distribution_sd(const distribution *d); /* with n - 1 */

/* Must precede the quantiles; nothing may be added after it. */
void distribution_finish(distribution *d);

/* Interpolates between neighbouring values, as R and NumPy do. Raises `error_bound` if need be. */
double distribution_quantile(const distribution *d, double share, double *error_bound);

#endif
