/* The four-row kernel on 512-bit vectors. The Makefile enables AVX-512 for this file alone. */
#include <immintrin.h>

#define LANES 16
#define ANY_COMMON_BIT(x, y) (_mm512_test_epi32_mask((__m512i)(x), (__m512i)(y)) != 0)
#include "solver/kernels/kernel_lanes.h"

const kernel kernel_avx512 = LANES_KERNEL("avx512");
