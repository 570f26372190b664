/* The order of sweeps when row1 is on disk (spill.h).
 *
 * Idea. Memory holds row2 for a *convoy* of many batches, and the blocks stream past them. So each
 * block is read and written once for the convoy. A block is a task of a relay, and its stages are
 * the batches: it takes a batch only when the block before has let it go. This is the order of
 * by_batch.c with the two loops exchanged, and it gives the same bits.
 *
 * There are twice as many hands as threads that may sweep. While some hands sweep, the others write
 * their last blocks and read their next.
 *
 * Invariants.
 *   1. A batch is in one block at a time, so its carrier and its layers need no lock. Nor does
 *      `tied`: a batch uses it in its last block, before the next batch has left that block.
 *   2. Blocks take their *seats* in order, and keep them until they have swept. So the earliest
 *      block that has not swept has a seat or can take one, and there is no deadlock.
 *   3. A convoy ends at the edge of a block, or at n. So a block is whole when it is first stored.
 */
#include "solver/sieve/workspace.h"

#include "common/system/progress.h"
#include "common/system/relay.h"

#include <pthread.h>
#include <stdlib.h>

/* A block's stages. Between these two is one for each batch. */
enum { SEATED = 0, PLACED = RELAY_FINISHED - 1 };

typedef struct {
    sieve *sieve;
    uint32_t first, end;  /* batches */
    uint32_t first_block; /* those before it are dead */
    pthread_mutex_t *seats;
} convoy;

static bool sweep_batch(const convoy *c, uint32_t batch, uint32_t block, uint32_t hand, error *err)
{
    const sieve *s = c->sieve;
    carrier *own = &s->workspace->carriers[batch - c->first];
    sweep work;
    if (!workspace_prepare(s, batch, hand, &work, err)) return false;
    work.row2 = own->row2.bytes;
    work.row2_is_new = block == c->first_block || !own->started;
    if (!workspace_sweep(s, &work, block, err)) return false;
    own->started = !work.row2_is_new;
    return block < schedule_last_block(&s->plan, batch) || workspace_end_batch(s, batch, err);
}

static bool sweep_batches(const convoy *c, uint32_t block, const relay_task *task, error *err)
{
    const uint32_t first = MAX(c->first, block * kernel_block_batches(c->sieve->plan.kernel));
    for (uint32_t batch = first; batch < c->end; batch++) {
        const uint32_t stage = SEATED + 1 + batch;
        if (!relay_await(task, stage) || !sweep_batch(c, batch, block, task->thread, err))
            return false;
        relay_pass(task, stage);
    }
    return true;
}

static bool sweep_seated(const convoy *c, uint32_t block, const relay_task *task, error *err)
{
    if (!relay_await(task, SEATED)) return false;
    pthread_mutex_t *seat = &c->seats[task->index % c->sieve->plan.threads];
    pthread_mutex_lock(seat);
    relay_pass(task, SEATED);
    const bool ok = sweep_batches(c, block, task, err);
    pthread_mutex_unlock(seat);
    return ok;
}

/* The convoy that reaches n stores nothing, since no layer and no checkpoint comes after it. */
static bool visit_block(void *context, const relay_task *task, error *err)
{
    const convoy *c = context;
    sieve *s = c->sieve;
    const uint32_t block = c->first_block + task->index;
    if (!spill_fetch(&s->spill, block, task->thread, err) || !sweep_seated(c, block, task, err))
        return false;
    if (schedule_last_layer(&s->plan, c->end - 1) == s->plan.n) return true;
    if (!relay_await(task, PLACED)) return false;
    spill_place(&s->spill, block);
    relay_pass(task, PLACED);
    return spill_store(&s->spill, block, err);
}

/* The last block is visited even if it is dead, since that is where batches end. */
static bool run_convoy(convoy *c, error *err)
{
    sieve *s = c->sieve;
    const uint32_t last_block = schedule_last_block(&s->plan, c->end - 1);
    while (c->first_block < last_block && row1_block_is_dead(&s->blocks[c->first_block]))
        c->first_block++;
    spill_start_round(&s->spill);
    return relay_run(last_block + 1 - c->first_block, s->plan.hands, visit_block, c, err);
}

/* A convoy costs a round of the file, which grows with a. So the one that is short goes first. */
static uint32_t convoy_end(const schedule *plan, uint32_t first, uint32_t end)
{
    const uint32_t edge = kernel_block_batches(plan->kernel),
                   left = (end - first + edge - 1) / edge * edge;
    return MIN(first + (left - 1) % plan->abreast + 1, end);
}

bool sweep_by_block(sieve *s, uint32_t first, uint32_t *end, double deadline, error *err)
{
    convoy c = {s, .end = first};
    c.seats = memory_array(s->plan.threads, sizeof(pthread_mutex_t), err);
    if (!c.seats) return false;
    for (uint32_t i = 0; i < s->plan.threads; i++)
        pthread_mutex_init(&c.seats[i], NULL);
    bool ok;
    do {
        c.first = c.end;
        c.end = convoy_end(&s->plan, c.first, *end);
        ok = run_convoy(&c, err);
    } while (ok && c.end < *end && clock_seconds() <= deadline);
    *end = c.end;
    for (uint32_t i = 0; i < s->plan.threads; i++)
        pthread_mutex_destroy(&c.seats[i]);
    free(c.seats);
    return ok;
}
