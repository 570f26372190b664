/* Idea. A task waits only for the one before it, its *leader*. So each task has at most one sleeper
 * to wake, each thread has its own condition variable, and no wake-up is broadcast.
 *
 * Invariants. The lock guards `next`, `end`, the error and every task_state. `next` and a task's
 * `stages_passed` only rise, and `end` only falls. Tasks are taken in order, and a thread keeps its
 * task until it returns. So the earliest unfinished task is running and has no leader to wait for,
 * and there can be no deadlock, however few threads start. */
#include "common/system/relay.h"

#include "common/invariant.h"
#include "common/system/interrupt.h"
#include "common/system/memory.h"

#include <pthread.h>
#include <stdlib.h>

typedef struct {
    pthread_t id;
    pthread_cond_t wake;
    relay_task task;
} runner;

typedef struct {
    uint32_t stages_passed;
    bool finished;
    runner *follower; /* asleep until this task moves on */
} task_state;

typedef struct relay {
    pthread_mutex_t lock;
    relay_work *work;
    void *context;
    task_state *tasks;
    runner *runners;
    uint32_t threads;
    uint32_t next; /* the first task that no thread has taken */
    uint32_t end;  /* the number of tasks, or the first that failed */
    error *err;
} relay;

uint32_t relay_threads(uint32_t wanted)
{
    const uint32_t threads = wanted ? wanted : machine_cores();
    const uint32_t most = memory_most_threads();
    return MIN(MIN(threads, most), RELAY_MAX_THREADS);
}

/* A sleeper needs no special wake-up after a failure. The task that failed finishes, which wakes
 * its follower; that one is no longer wanted, so it finishes too, and so on down the line. */
bool relay_await(const relay_task *task, uint32_t stage)
{
    if (interrupt_is_pending()) return false;
    if (task->index == 0) return true;
    relay *r = task->relay;
    runner *self = &r->runners[task->thread];
    task_state *leader = &r->tasks[task->index - 1];
    pthread_mutex_lock(&r->lock);
    INVARIANT(task->index < r->next && leader->follower == NULL);
    while (task->index < r->end && !leader->finished && leader->stages_passed <= stage) {
        leader->follower = self;
        pthread_cond_wait(&self->wake, &r->lock);
    }
    leader->follower = NULL;
    const bool wanted = task->index < r->end;
    pthread_mutex_unlock(&r->lock);
    return wanted;
}

void relay_pass(const relay_task *task, uint32_t stage)
{
    relay *r = task->relay;
    task_state *state = &r->tasks[task->index];
    pthread_mutex_lock(&r->lock);
    INVARIANT(!state->finished && state->stages_passed <= stage && stage != RELAY_FINISHED);
    state->stages_passed = stage + 1;
    if (state->follower) pthread_cond_signal(&state->follower->wake);
    pthread_mutex_unlock(&r->lock);
}

/* One thread's life: it takes the next task until none is left, and holds the lock except while it
 * works. A failure moves `end` down to that task, so the earliest failure is the one reported. */
static void *run_tasks(void *argument)
{
    runner *self = argument;
    relay *r = self->task.relay;
    pthread_mutex_lock(&r->lock);
    while (r->next < r->end) {
        self->task.index = r->next++;
        pthread_mutex_unlock(&r->lock);
        error err = {0};
        const bool worked = r->work(r->context, &self->task, &err);
        const bool ok = interrupt_check(&err) && worked;
        pthread_mutex_lock(&r->lock);
        if (!ok && self->task.index < r->end) {
            r->end = self->task.index;
            *r->err = err;
        }
        task_state *state = &r->tasks[self->task.index];
        INVARIANT(!state->finished);
        state->finished = true;
        if (state->follower) pthread_cond_signal(&state->follower->wake);
    }
    pthread_mutex_unlock(&r->lock);
    return NULL;
}

/* If the system refuses a thread, those that did start take all the tasks. */
static void run_threads(relay *r)
{
    for (uint32_t i = 0; i < r->threads; i++) {
        pthread_cond_init(&r->runners[i].wake, NULL);
        r->runners[i].task = (relay_task){.relay = r, .thread = i};
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK);
    uint32_t started = 1;
    while (started < r->threads && pthread_create(&r->runners[started].id, &attributes, run_tasks,
                                                  &r->runners[started]) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    run_tasks(&r->runners[0]);
    for (uint32_t i = 1; i < started; i++)
        pthread_join(r->runners[i].id, NULL);
    for (uint32_t i = 0; i < r->threads; i++)
        pthread_cond_destroy(&r->runners[i].wake);
}

bool relay_run(uint32_t count, uint32_t threads, relay_work *work, void *context, error *err)
{
    relay r = {.lock = PTHREAD_MUTEX_INITIALIZER,
               .work = work,
               .context = context,
               .threads = MAX(MIN(threads, count), 1),
               .end = count,
               .err = err};
    r.tasks = memory_array(count, sizeof *r.tasks, err);
    r.runners = memory_array(r.threads, sizeof *r.runners, err);
    const bool ready = r.tasks && r.runners;
    if (ready) run_threads(&r);
    INVARIANT(!ready || r.end <= r.next); /* every task before a failure has run */
    free(r.tasks);
    free(r.runners);
    pthread_mutex_destroy(&r.lock);
    return ready && r.end == count;
}
