/* What the sieve needs only while a leg runs, and the steps that every order of sweeps shares. */
#ifndef SOLVER_SIEVE_WORKSPACE_H
#define SOLVER_SIEVE_WORKSPACE_H

#include "solver/sieve/perturbation.h"
#include "solver/sieve/sieve.h"

/* The place of a batch while it is in one of this rank's segments. */
typedef struct {
    pages row2;
    bool started;         /* the batch has met a block that is not dead, so row2 means something */
    uint32_t dead_blocks; /* seen at the start of the segment; a batch skips them until it starts */
} carrier;

typedef struct workspace {
    const consumer *to;
    perturbation perturbed;
    carrier *carriers;
    pages *scratch;     /* for each of the plan's hands */
    open_layers *found; /* for each batch that is under way */
} workspace;

/* Fills a zeroed workspace. Clear it even after a failure. */
bool workspace_init(workspace *space, const schedule *plan, error *err);
void workspace_clear(workspace *space, const schedule *plan);

/* Makes all of a batch's sweep but its row2 and its block. It opens the batch's layers, if this
 * rank has not met them yet. */
bool workspace_prepare(const sieve *s, uint32_t batch, uint32_t hand, sweep *work, error *err);

bool workspace_sweep(const sieve *s, sweep *work, uint32_t block, error *err);

/* Ends the batch's layers in the consumer. */
bool workspace_end_batch(const sieve *s, uint32_t batch, error *err);

/* The two orders of sweeps. Each runs the batches from `first` up to `*end`, which it lowers if the
 * deadline cuts the leg short. */
bool sweep_by_batch(sieve *s, uint32_t first, uint32_t *end, double deadline, error *err);
bool sweep_by_block(sieve *s, uint32_t first, uint32_t *end, double deadline, error *err);

#endif
