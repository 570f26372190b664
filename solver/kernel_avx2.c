/* The four-row kernel on 256-bit vectors. The Makefile enables AVX2 for this file alone. */
#define LANES 8
#include "solver/kernel_lanes.h"

const kernel kernel_avx2 = LANES_KERNEL("avx2");
