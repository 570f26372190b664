/* The four-row kernel on 128-bit vectors: SSE2 on x86-64 and NEON on arm64. */
#define LANES 4
#include "solver/kernels/kernel_lanes.h"

const kernel kernel_portable = LANES_KERNEL("portable");
