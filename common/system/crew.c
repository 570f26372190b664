#include "common/system/crew.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <sched.h>

enum {
    LOOKS = 1000,  /* at a gauge, between offers of the core to another thread */
    OFFERS = 1000, /* before sleeping: about a millisecond, if none is taken */
};

void gauge_init(gauge *g)
{
    atomic_init(&g->level, 0);
    atomic_init(&g->sleepers, 0);
    pthread_mutex_init(&g->lock, NULL);
    pthread_cond_init(&g->raised, NULL);
}

void gauge_clear(gauge *g)
{
    pthread_cond_destroy(&g->raised);
    pthread_mutex_destroy(&g->lock);
}

/* A sleeper counts itself and then reads the level, and this does the reverse. So at least one of
 * them sees the other's write, and no wake-up is lost. */
void gauge_raise(gauge *g, uint64_t level)
{
    atomic_store(&g->level, level);
    if (atomic_load(&g->sleepers) == 0) return;
    pthread_mutex_lock(&g->lock);
    pthread_cond_broadcast(&g->raised);
    pthread_mutex_unlock(&g->lock);
}

bool gauge_has_reached(const gauge *g, uint64_t level)
{
    return atomic_load(&g->level) >= level;
}

static void sleep_until(gauge *g, uint64_t level)
{
    pthread_mutex_lock(&g->lock);
    atomic_fetch_add(&g->sleepers, 1);
    while (!gauge_has_reached(g, level))
        pthread_cond_wait(&g->raised, &g->lock);
    atomic_fetch_sub(&g->sleepers, 1);
    pthread_mutex_unlock(&g->lock);
}

uint64_t gauge_await(gauge *g, uint64_t level)
{
    for (uint32_t looks = 1; !gauge_has_reached(g, level); looks++) {
        if (looks == LOOKS * OFFERS)
            sleep_until(g, level);
        else if (looks % LOOKS == 0)
            sched_yield();
    }
    return atomic_load(&g->level);
}

void gauge_reset(gauge *g)
{
    atomic_store(&g->level, 0);
}

static void *serve(void *argument)
{
    crew_hand *hand = argument;
    for (uint64_t jobs = 1;; jobs++) {
        gauge_raise(&hand->done, jobs);
        gauge_await(&hand->given, jobs + 1);
        if (!hand->job) return NULL;
        hand->job(hand->context, hand->thread);
    }
}

static void give(crew_hand *hand, crew_job *job, void *context)
{
    hand->job = job;
    hand->context = context;
    hand->jobs++;
    gauge_raise(&hand->given, hand->jobs);
}

/* Linux may put a new thread on its parent's core, where two threads that poll can stay for long.
 * A thread that wakes is put on an idle core, so the parent sleeps until the new one runs. */
static bool start(crew_hand *hand, uint32_t thread)
{
    hand->thread = thread;
    hand->jobs = 1;
    gauge_init(&hand->given);
    gauge_init(&hand->done);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    const bool started = pthread_create(&hand->id, &attributes, serve, hand) == 0;
    pthread_attr_destroy(&attributes);
    if (started) {
        sleep_until(&hand->done, 1);
        return true;
    }
    gauge_clear(&hand->given);
    gauge_clear(&hand->done);
    return false;
}

void crew_init(crew *c, uint32_t threads)
{
    c->threads = 1;
    while (c->threads < MIN(threads, CREW_MAX_THREADS) && start(&c->hands[c->threads], c->threads))
        c->threads++;
}

void crew_clear(crew *c)
{
    for (crew_hand *hand = c->hands + 1; hand < c->hands + c->threads; hand++) {
        give(hand, NULL, NULL);
        pthread_join(hand->id, NULL);
        gauge_clear(&hand->given);
        gauge_clear(&hand->done);
    }
    c->threads = 1;
}

void crew_run(crew *c, uint32_t count, crew_job *job, void *context)
{
    INVARIANT(count >= 1 && count <= c->threads);
    for (uint32_t i = 1; i < count; i++)
        give(&c->hands[i], job, context);
    job(context, 0);
    for (uint32_t i = 1; i < count; i++)
        gauge_await(&c->hands[i].done, c->hands[i].jobs);
}
