/* The four-row kernel on 512-bit vectors. The Makefile enables AVX-512 for this file alone. */
#define LANES 16
#include "solver/kernel_lanes.h"

const kernel kernel_avx512 = LANES_KERNEL("avx512");
