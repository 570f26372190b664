/* Quantiles of any collection that can give its values by rank. */
#ifndef COMMON_QUANTILE_H
#define COMMON_QUANTILE_H

#include <stdint.h>

/* The k-th smallest value, from 0. */
typedef double kth_smallest(void *context, uint64_t k);

/* The value that lies `share` (0 to 1) of the way through `count` sorted values, or NaN if there
 * are none. It interpolates between neighbours, as R and NumPy do, so a share of 0.5 is the usual
 * median. `kth` is called twice, and the second time with the same k or the next. */
double quantile_of(uint64_t count, double share, kth_smallest *kth, void *context);

#endif
