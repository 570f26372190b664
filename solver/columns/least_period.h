/* The least period of gaps that are known to repeat. */
#ifndef SOLVER_COLUMNS_LEAST_PERIOD_H
#define SOLVER_COLUMNS_LEAST_PERIOD_H

#include <stdint.h>
#include <string.h>

/* It divides the cycle's length; and it holds from the same b, since the cycle carries any later
 * stretch back there. */
static inline uint64_t least_period(const uint16_t *cycle, uint64_t length)
{
    uint64_t period = 1;
    while (length % period != 0 ||
           memcmp(cycle, cycle + period, (length - period) * sizeof *cycle) != 0)
        period++;
    return period;
}

#endif
