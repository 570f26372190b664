/* Binomial coefficients, for counting positions and the bytes that they take. */
#ifndef COMMON_BINOMIAL_H
#define COMMON_BINOMIAL_H

#include <stdint.h>

/* For bottom <= top. In floating point, so that a huge count is large and not wrong; it is exact
 * while `bottom` times the result is below 2^53. */
static inline double binomial(uint32_t top, uint32_t bottom)
{
    double value = 1;
    for (uint32_t i = 1; i <= bottom; i++)
        value = value * (top - bottom + i) / i;
    return value;
}

#endif
