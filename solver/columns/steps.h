/* The inner loop: some instructions, for a few consecutive steps of b.
 *
 * The steps come in blocks of 64. Within a block, bit i of a set stands for a = i + the block's
 * first b, so no set is shifted until the block ends. At its t-th step the bits below t are not
 * positions at all; the empty slot has them set, and every other slot descends from it. */
#ifndef SOLVER_COLUMNS_STEPS_H
#define SOLVER_COLUMNS_STEPS_H

#include "solver/columns/program.h"

enum {
    BLOCK_STEPS = 64,
    GROUP_STEPS = 8, /* are taken together, so that the processor can overlap their work */
    WIDTH_UNIT = 8,  /* words; the widest vector */
};

#define NEVER UINT64_MAX

/* What each column has. */
typedef struct {
    uint32_t rows;     /* lower ones */
    size_t words;      /* of a set; a multiple of WIDTH_UNIT */
    size_t last_slot;  /* the only one of the last row */
    uint64_t *windows; /* the values of a that its positions with smaller b have */
    uint64_t *ends; /* the b of the position with a = b that shadows all its later ones; or NEVER */
    uint16_t (*gaps)[BLOCK_STEPS]; /* in this block, up to its end */
} column_state;

typedef struct {
    const column_state *state;
    const instruction *first, *end;
    uint64_t block_b;
    uint32_t first_step, end_step; /* within one group of the block */
    uint64_t *slots;               /* [slot][step within the group][word], on a cache line */
} step_work;

/* False if some column finds no free gap within its sets, which must then be made wider. */
typedef bool step_kernel(const step_work *work);

/* By the sieve's names for them, or with NULL the fastest. */
step_kernel *step_kernel_named(const char *name, error *err);

#endif
