/* A checkpoint: the sieve's state between two legs, and the summary up to there, in one file.
 * docs/checkpoint-format.md is its specification.
 *
 * Rank 0 alone touches the file, so the ranks need no shared disk, and their number leaves no trace
 * in it. Unless said otherwise, every rank makes these calls and gets the same answer. */
#ifndef SOLVER_SIEVE_CHECKPOINT_H
#define SOLVER_SIEVE_CHECKPOINT_H

#include "solver/sieve/sieve.h"
#include "solver/table/layer_log.h"

#define CHECKPOINT_EXTENSION ".checkpoint" /* added to the name of a table */

/* Refuses a path that cannot be written, or that holds something other than a checkpoint, whole or
 * damaged. Otherwise it removes what a killed save has left beside it. Only for rank 0. */
bool checkpoint_claim(const char *path, error *err);

/* Whether the file has a checkpoint's sealed header and its end. Needs no other rank. */
bool checkpoint_looks_sound(const char *path);

/* Fails if a save of the sieve as it stands would lose work: the file looks sound, and holds more
 * layers, or another game, or a newer format. The message is at rank 0. */
bool checkpoint_is_superseded(const char *path, const sieve *s, uint32_t seed, error *why);

/* Replaces the file at one stroke, and waits for the disk. Only rank 0 can fail. */
bool checkpoint_save(const char *path, const sieve *s, uint32_t seed, const layer_log *log,
                     error *err);

/* A checkpoint that is being read. Close it even after a failure, whose message is at rank 0. */
typedef struct {
    FILE *file;
    const char *path;
    uint32_t next_a; /* it holds the layers before this one */
    bool is_damaged; /* the file itself is why reading failed; known at rank 0 */
    bool lacks_room; /* the sieve's memory or scratch file is why; known at every rank */
} checkpoint;

/* Reads as far as the summary. Fails unless it is of this game, and suits the sieve's kernel. */
bool checkpoint_open(checkpoint *c, const char *path, const sieve *s, uint32_t seed, layer_log *log,
                     error *err);

/* Reads the rest into a new sieve, whose n is at least next_a. A failure spoils that sieve. */
bool checkpoint_restore(checkpoint *c, sieve *s, error *err);
void checkpoint_close(checkpoint *c);

#endif
