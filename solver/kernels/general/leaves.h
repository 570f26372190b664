/* Tables that sieve a small T(j, m) without recursion; kernel_general.c defines T. Its order does
 * not depend on m, so one table serves every m up to `longest`. */
#ifndef SOLVER_KERNELS_GENERAL_LEAVES_H
#define SOLVER_KERNELS_GENERAL_LEAVES_H

#include "common/system/memory.h"
#include "solver/stream/stream.h"

enum { LEAF_WORDS = 8, LEAF_BITS = 64 * LEAF_WORDS };

typedef struct {
    /* [i]: the i-th tuple, and those that can move to it. */
    _Alignas(CACHE_LINE) uint64_t shadow[LEAF_BITS][LEAF_WORDS];
    /* [i]: what it closes in the array of its top row, once that has grown to T(j - 1, longest). */
    uint64_t top_shadow[LEAF_BITS][LEAF_WORDS];
    uint8_t tuple[LEAF_BITS][MAX_ROWS]; /* from the last row upwards */
    uint32_t longest;
} leaf_table;

/* An array that is filled for j = 0 .. most_rows at least. The tables are built once for the whole
 * process, and any thread may ask. */
const leaf_table *leaf_tables(uint32_t most_rows);

#endif
