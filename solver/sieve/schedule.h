/* How a run is divided among ranks and threads. This is arithmetic alone, so all ranks agree on it
 * without asking. by_batch.c carries it out, or by_block.c if row1 is on disk.
 *
 * The blocks of row1 are cut into *segments*, which are dealt to the ranks in turn and stay there:
 * segment s belongs to rank s % ranks, and is in *round* s / ranks. They are dealt in turn because
 * a layer has work only in the planes from 0.43a to a, and most of it near a, so one long range for
 * each rank would leave most ranks idle. A process that is alone has one segment. */
#ifndef SOLVER_SIEVE_SCHEDULE_H
#define SOLVER_SIEVE_SCHEDULE_H

#include "solver/kernels/kernel.h"
#include "solver/sieve/team.h"

typedef struct {
    uint32_t rows;      /* 1 .. MAX_ROWS */
    uint32_t n;         /* 1 .. MAX_LENGTH */
    uint32_t threads;   /* for each rank; 0 for one on each core */
    const char *kernel; /* NULL for the fastest */
    double memory;      /* the bytes that each rank may use; 0 for all that the machine has */
    uint32_t longest_b; /* positions with a longer second row may be left out; 0 for no limit */
    uint32_t seed;      /* of a perturbed game (perturbation.h); 0 for Chomp itself */
    const team *team;   /* NULL for a process that is alone */
    /* A folder for row1, if `memory` cannot hold it; or NULL. Only for a process that is alone. */
    const char *scratch;
} sieve_options;

typedef struct {
    const kernel *kernel;
    const team *team;
    uint32_t rows, n;
    uint32_t last_plane;    /* that is swept */
    uint32_t threads;       /* that take sweeps */
    uint32_t sweep_threads; /* that each sweep may use; one of these two is 1 */
    uint32_t hands;         /* the threads, and those that wait for the disk meanwhile */
    uint32_t blocks, segment_blocks, segments, rounds;
    uint32_t abreast;    /* the most batches that are in one segment at once */
    const char *scratch; /* the folder that has row1, or NULL if memory has */
} schedule;

schedule schedule_of(const sieve_options *options, const kernel *k);

/* That plan with row1 on disk, and row2 in memory for the layers of so many blocks. */
schedule schedule_on_disk(schedule plan, const char *folder, uint32_t convoy_blocks);

uint32_t schedule_last_layer(const schedule *plan, uint32_t batch);

/* Where a batch has its layers with a = b, or else the last that is swept at all. */
uint32_t schedule_last_block(const schedule *plan, uint32_t batch);
uint32_t schedule_last_segment(const schedule *plan, uint32_t batch);

/* The rank that holds a block. */
uint32_t schedule_owner(const schedule *plan, uint32_t block);

/* The sizes at the last plane of a segment; past the last segment, they stay as they are there. */
kernel_bytes schedule_bytes(const schedule *plan, uint32_t segment);

/* A rank has a row2 for each batch that can be in its segments, and with other ranks one more, to
 * receive into. They go by round. */
uint32_t schedule_carriers(const schedule *plan);
double schedule_carrier_bytes(const schedule *plan, uint32_t rank, uint32_t carrier);

#endif
