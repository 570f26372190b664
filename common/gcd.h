#ifndef COMMON_GCD_H
#define COMMON_GCD_H

#include <stdint.h>

/* Never negative, and 0 only if both are. */
static inline int64_t greatest_common_divisor(int64_t x, int64_t y)
{
    while (y != 0) {
        const int64_t remainder = x % y;
        x = y;
        y = remainder;
    }
    return x < 0 ? -x : x;
}

#endif
