/* The blocks of row1 on disk, for a board that memory cannot hold.
 *
 * One file has the live part of every block, in order and with no gap. A *round* reads the blocks
 * in that order, and writes each one back right after the one before.
 *
 * Invariant: a block's live part only shrinks, and new blocks come last. So a block is written no
 * later in the file than it was read, and never over one that the round has yet to read. */
#ifndef SOLVER_SIEVE_SPILL_H
#define SOLVER_SIEVE_SPILL_H

#include "solver/sieve/schedule.h"

typedef struct {
    const schedule *plan;
    row1_block *blocks;
    int descriptor;
    uint64_t *starts; /* by block, its place in the file */
    uint64_t end;     /* of the blocks that this round has placed */
    pages *frames;    /* for each of the plan's hands, room for one block */
} spill;

/* Whether the plan's folder will take the file. */
bool spill_check(const schedule *plan, error *err);

/* Close it even after a failure. */
bool spill_open(spill *s, const schedule *plan, row1_block *blocks, error *err);
void spill_close(spill *s);

/* Gives a block its bits, in a frame, until that frame is used again. A new block has zeros. */
bool spill_fetch(const spill *s, uint32_t block, uint32_t frame, error *err);

/* A round places its blocks one at a time, in order. It may then store them in any order. */
void spill_start_round(spill *s);
void spill_place(spill *s, uint32_t block);
bool spill_store(const spill *s, uint32_t block, error *err);

#endif
