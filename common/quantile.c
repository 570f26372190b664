#include "common/quantile.h"

#include <math.h>

double quantile_of(uint64_t count, double share, kth_smallest *kth, void *context)
{
    if (count == 0) return NAN;
    const double place = share * (double)(count - 1);
    const double below = kth(context, (uint64_t)floor(place));
    const double above = kth(context, (uint64_t)ceil(place));
    return below + (place - floor(place)) * (above - below);
}
