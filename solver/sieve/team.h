/* The processes, or *ranks*, that share one run. A team only carries bytes and adds numbers: what
 * is sent, and when, is the sieve's affair. Only a rank's main thread may use it. */
#ifndef SOLVER_SIEVE_TEAM_H
#define SOLVER_SIEVE_TEAM_H

#include <stddef.h>
#include <stdint.h>

/* Bytes on their way to or from another rank. A size of 0 involves nobody. */
typedef struct {
    void *bytes;
    size_t size;
    uint32_t rank;
} parcel;

typedef struct {
    uint32_t rank, ranks;
    /* Sends one parcel while it receives another. Both ends of each must give the same size. */
    void (*exchange)(parcel out, parcel in);
    /* Every rank calls these two, and gets the sums over all ranks. */
    uint64_t (*total)(uint64_t value);
    void (*add_up)(uint32_t *values, size_t count);
} team;

/* `given`, or if that is NULL a team of one. */
const team *team_or_alone(const team *given);

/* Copies bytes from one rank to another. Every rank may call it; those two must. */
void team_move(const team *t, uint32_t from, uint32_t to, void *bytes, size_t size);

/* Gives every rank the value that the rank `from` has. */
uint64_t team_tell(const team *t, uint32_t from, uint64_t value);

#endif
