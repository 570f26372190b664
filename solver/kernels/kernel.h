/* The contract between the sieve, which schedules, and a kernel, which computes.
 *
 * A position is P exactly when no move leads from it to a P-position. The sieve keeps one bit
 * array for each row, in which a 1 ("open") says that no move in that row does so:
 *
 *   row1, indexed by (b, c, ...), lasts for the whole run. Its part for one b is a *plane*.
 *   row2, indexed by (c, ...), lasts for one layer.
 *   The arrays of the lower rows last for less than that, and are the kernel's own affair.
 *
 * A P-position closes its own bit in each. Ties need one more rule: when an array grows to admit
 * the length x + 1, each new bit copies the bit whose indices are clamped to x.
 *
 * The unit of work is a *sweep*: a *batch* of consecutive layers over a *block* of consecutive
 * planes. It must follow the same batch's previous block and the same block's previous batch. */
#ifndef SOLVER_KERNELS_KERNEL_H
#define SOLVER_KERNELS_KERNEL_H

#include "common/system/memory.h"
#include "solver/stream/stream.h"

typedef struct {
    pages bits;
    size_t dead_bytes; /* a prefix with no open bit; kernels do not read it again */
    uint32_t next_a;   /* the first layer that has not swept it; kept up only while it is live */
} row1_block;

static inline bool row1_block_is_dead(const row1_block *block)
{
    return block->bits.bytes && block->dead_bytes == block->bits.size;
}

typedef struct {
    uint32_t rows, n;         /* no plane beyond n is swept */
    uint32_t first_a, last_a; /* first_a is a multiple of batch_layers, so it may be 0 */
    uint32_t first_b;         /* a multiple of block_planes */
    bool row2_is_new;         /* the batch's earlier blocks were all dead, and were skipped */
    bool is_last;             /* no later layer will ever be swept, so nothing is kept for one */
    uint32_t threads;         /* that this sweep may use; 0 is taken as 1 */
    row1_block *row1;         /* zeroed before its first sweep */
    void *row2;
    void *tied; /* what the layers with a = b hand on to the plane first_a; zeroed at first */
    void *scratch;
    const open_layers *found;
} sweep;

/* In floating point, so that the sizes for an absurd board are large and not wrong. */
typedef struct {
    double row1;    /* the block that holds plane b */
    double row2;    /* a prefix that holds all a batch knows once it has swept that block */
    double tied;    /* likewise, once a batch has swept that block with a = b */
    double scratch; /* enough for any sweep with n = b */
} kernel_bytes;

typedef struct {
    const char *name;
    /* Of row1 and `tied`. Kernels that share one can take up each other's checkpoints. */
    const char *layout;
    uint32_t rows; /* 0 for any */
    uint32_t max_n;
    uint32_t batch_layers; /* divides block_planes */
    uint32_t block_planes;
    /* A block that is new in a sweep with `is_last` is never touched, and so takes no memory. */
    bool spares_last_block;
    /* The share of row1 that was found to be dead whenever a board is large; 0 if none is known. */
    double dead_share;
    kernel_bytes (*bytes)(uint32_t rows, uint32_t b);
    /* Whether threads are better spent inside a sweep than on several batches. May be NULL. */
    bool (*divides_sweeps)(uint32_t rows, uint32_t n);
    bool (*sweep)(const sweep *work, error *err);
    /* Closes the bit of row1 for a position with a > b, in the block that has just been swept. */
    void (*close)(const sweep *work, const uint32_t *lengths);
} kernel;

static inline uint32_t kernel_block_batches(const kernel *k)
{
    return k->block_planes / k->batch_layers;
}

static inline size_t kernel_block_bytes(const kernel *k, uint32_t rows, uint32_t block)
{
    return (size_t)k->bytes(rows, block * k->block_planes).row1;
}

extern const kernel kernel_general, kernel_three, kernel_portable, kernel_avx2, kernel_avx512;

/* The i-th kernel, fastest first, that can solve `rows` rows on this processor; then NULL. */
const kernel *kernel_at(uint32_t rows, size_t i);

/* The kernel called `name`, or the fastest if that is NULL. */
const kernel *kernel_choose(uint32_t rows, const char *name, error *err);

/* Sweeps blocks[index], which is allocated on first use and released as it dies. A dead block is
 * skipped if the batch has not started, and then row2_is_new stays true. */
bool kernel_sweep_block(const kernel *k, sweep *work, row1_block *blocks, uint32_t index,
                        error *err);

#endif
