/* For three rows: the set of the gaps that the columns proved so far have, at every b.
 *
 * The sets are kept for a finite number of blocks of b, of which the last few repeat for ever. As
 * in steps.h, bit i of a set stands for a = i + its block's first b, and the bits with a < b are
 * set. So a block that repeats has the same bits wherever it stands. */
#ifndef SOLVER_COLUMNS_LOWER_GAPS_H
#define SOLVER_COLUMNS_LOWER_GAPS_H

#include "solver/columns/steps.h"

/* A block is an array of these: the same word of each step's set. Neighbouring steps use much the
 * same words, so those lie side by side. */
typedef struct {
    uint64_t at_step[BLOCK_STEPS];
} gap_words;

/* In blocks: those from `start` on repeat with the period `length`. */
typedef struct {
    size_t start, length;
} block_cycle;

typedef struct {
    size_t words; /* of a set */
    block_cycle cycle;
    gap_words **blocks; /* to the end of the first cycle; NULL for those that are forgotten */
    size_t capacity;
} lower_gaps;

/* With no column. Clear it even after a failure. */
bool lower_gaps_init(lower_gaps *l, size_t words, error *err);
void lower_gaps_clear(lower_gaps *l);

static inline const gap_words *lower_gaps_block(const lower_gaps *l, size_t block)
{
    const block_cycle c = l->cycle;
    return l->blocks[block < c.start + c.length ? block : c.start + (block - c.start) % c.length];
}

/* Describes the same sets by another cycle, so that a column which needs it can be added. Its start
 * is no earlier than the present one's, and its length is a multiple. */
bool lower_gaps_unroll(lower_gaps *l, block_cycle longer, error *err);

/* Adds gaps[b] at each b in [first_b, end_b), which ends within the first cycle. */
void lower_gaps_add(lower_gaps *l, const uint16_t *gaps, size_t first_b, size_t end_b);

/* Frees a block before the cycle that no later column reaches. */
void lower_gaps_forget(lower_gaps *l, size_t block);

#endif
