/* The four-row kernel on 256-bit vectors. The Makefile enables AVX2 for this file alone. */
#include <immintrin.h>

#define LANES 8
#define ANY_COMMON_BIT(x, y) (!_mm256_testz_si256((__m256i)(x), (__m256i)(y)))
#include "solver/kernels/kernel_lanes.h"

const kernel kernel_avx2 = LANES_KERNEL("avx2");
