/* A few threads that stay at hand, to run short jobs side by side.
 *
 * A relay (relay.h) starts its threads for each run and sleeps at each wait, which suits tasks of
 * many milliseconds. A crew's jobs may be a hundred times shorter, so it polls before it sleeps. */
#ifndef COMMON_SYSTEM_CREW_H
#define COMMON_SYSTEM_CREW_H

#include "common/system/memory.h"

#include <pthread.h>
#include <stdatomic.h>

enum { CREW_MAX_THREADS = 4 };

/* A number that one thread raises and others wait for. What that thread wrote before raising it,
 * they can read after waiting. */
typedef struct {
    _Alignas(CACHE_LINE) _Atomic uint64_t level;
    _Atomic uint32_t sleepers;
    pthread_mutex_t lock;
    pthread_cond_t raised;
} gauge;

void gauge_init(gauge *g);
void gauge_clear(gauge *g);
void gauge_raise(gauge *g, uint64_t level);
bool gauge_has_reached(const gauge *g, uint64_t level);

/* Returns the level that it saw, which may be higher. */
uint64_t gauge_await(gauge *g, uint64_t level);

/* Back to 0, while no thread waits. */
void gauge_reset(gauge *g);

typedef void crew_job(void *context, uint32_t thread);

typedef struct {
    gauge given, done; /* both count jobs, of which starting is the first */
    crew_job *job;     /* NULL asks the thread to end */
    void *context;
    uint64_t jobs;
    uint32_t thread;
    pthread_t id;
} crew_hand;

typedef struct {
    crew_hand hands[CREW_MAX_THREADS]; /* [0] stands for the caller, and is not used */
    uint32_t threads;                  /* the caller included */
} crew;

/* Starts as many of the threads as it can, which may be none but the caller's own. */
void crew_init(crew *c, uint32_t threads);
void crew_clear(crew *c);

/* Runs the job on the threads 0 .. count - 1, of which 0 is the caller, and waits for them all.
 * They do run at once, so they may wait for each other. */
void crew_run(crew *c, uint32_t count, crew_job *job, void *context);

#endif
