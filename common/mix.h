#ifndef COMMON_MIX_H
#define COMMON_MIX_H

#include <stdint.h>

/* A hash in which every bit depends on every other: the finaliser of Vigna's SplitMix64. */
static inline uint64_t mix_bits(uint64_t z)
{
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

#endif
