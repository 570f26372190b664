/* The order of sweeps when row1 is in memory: each batch goes through the blocks.
 *
 * Idea. Batches travel over the segments in *convoys*: convoy c is in segment s at step c + s. So
 * the visits of one step are independent, and they are the tasks of one relay. Within a convoy each
 * batch follows the one before, a block behind. After the step each batch moves on to the next
 * rank, and takes only its row2 along. Every order that respects kernel.h gives the same bits, so
 * the output depends on neither the threads nor the ranks.
 *
 * Among ranks a convoy is one batch. A process that is alone has one segment and nobody to wait
 * for, so its whole leg is one convoy, and takes one step.
 *
 * Invariants.
 *   1. A block is a stage of the relay: a batch enters it only when the batch before has left. So a
 *      live block has one thread at a time, and needs no lock.
 *   2. Nor does `tied`, which a batch touches only in its last block. The next batch needs it in
 *      that block, or in a new one, for which it waits until this batch has finished.
 *   3. Batches end in order. Those that have begun when batch i ends are less than
 *      (last_segment(i) + 1) * abreast ahead of it. So carriers and open layers can be used again
 *      in rotation, and a leg can be cut short just beyond that distance. */
#include "solver/sieve/workspace.h"

#include "common/invariant.h"
#include "common/system/progress.h"
#include "common/system/relay.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    const sieve *sieve;
    const schedule *plan;
    uint32_t first;       /* these three are batches */
    uint32_t ended;       /* the first that has not */
    _Atomic uint32_t end; /* it may fall, but only to a batch that has not begun */
    uint32_t convoy;      /* its length */
    uint32_t step;
    double deadline;
} leg;

/* Ends the leg at the first edge of a block that no batch under way has passed. */
static void cut_short(leg *l, uint32_t batch)
{
    const uint32_t block_batches = kernel_block_batches(l->plan->kernel);
    const uint32_t unbegun = batch + (schedule_last_segment(l->plan, batch) + 1) * l->plan->abreast;
    const uint32_t edge = (unbegun + block_batches - 1) / block_batches * block_batches;
    if (edge < l->end) l->end = edge;
}

static bool end_batch(leg *l, uint32_t batch, error *err)
{
    INVARIANT(batch == l->ended);
    if (!workspace_end_batch(l->sieve, batch, err)) return false;
    l->ended++;
    if (isfinite(l->deadline) && team_tell(l->plan->team, 0, clock_seconds() > l->deadline))
        cut_short(l, batch);
    return true;
}

/* One batch in one segment. */
typedef struct {
    uint32_t segment, batch;
    bool leads;     /* its convoy */
    bool is_wanted; /* there is such a batch, and it comes this far */
} visit;

static visit visit_at(const leg *l, uint32_t step, uint32_t segment, uint32_t place)
{
    if (segment > step) return (visit){0};
    const uint32_t batch = l->first + (step - segment) * l->convoy + place;
    return (visit){.segment = segment,
                   .batch = batch,
                   .leads = place == 0,
                   .is_wanted = batch < l->end && segment <= schedule_last_segment(l->plan, batch)};
}

static carrier *carrier_of(const leg *l, const visit *v)
{
    const uint32_t round = v->segment / l->plan->team->ranks, abreast = l->plan->abreast;
    return &l->sieve->workspace->carriers[round * abreast + v->batch % abreast];
}

/* A dead block stays dead, so those that the carrier knows of are skipped without waiting. Passing
 * a later block tells the next batch that these are passed too. */
static bool sweep_blocks(const leg *l, const visit *v, const relay_task *task, sweep *work,
                         error *err)
{
    const schedule *plan = l->plan;
    carrier *own = carrier_of(l, v);
    const uint32_t first = v->segment * plan->segment_blocks;
    const uint32_t end = MIN(first + plan->segment_blocks, schedule_last_block(plan, v->batch) + 1);
    work->row2 = own->row2.bytes;
    work->row2_is_new = v->segment == 0 || !own->started;
    for (uint32_t i = first + (work->row2_is_new ? own->dead_blocks : 0); i < end; i++) {
        if (!v->leads && !relay_await(task, i)) return false;
        if (!workspace_sweep(l->sieve, work, i, err)) return false;
        if (work->row2_is_new) own->dead_blocks = i + 1 - first;
        relay_pass(task, i);
    }
    own->started = !work->row2_is_new;
    return true;
}

/* The latest rounds have the most work, so they start first. Ranks end a batch together, which must
 * wait until after the step. */
static bool run_visit(void *context, const relay_task *task, error *err)
{
    leg *l = context;
    const schedule *plan = l->plan;
    const uint32_t round = plan->rounds - 1 - task->index / l->convoy;
    const visit v =
        visit_at(l, l->step, round * plan->team->ranks + plan->team->rank, task->index % l->convoy);
    if (!v.is_wanted) return true;
    sweep work;
    if (!workspace_prepare(l->sieve, v.batch, task->thread, &work, err) ||
        !sweep_blocks(l, &v, task, &work, err))
        return false;
    if (plan->team->ranks > 1) return true;
    return relay_await(task, RELAY_FINISHED) && end_batch(l, v.batch, err);
}

/* Moves the batches of one round on by a segment. Later rounds must have moved, since the last rank
 * sends to the next round. The row2 of a batch that has not started stays behind.
 *
 * This rank sends from the segment `from`, and receives for the segment `to`. On every rank but the
 * first they are the same, so the new row2 waits in the spare until the old one has left. Swapping
 * the two would save a copy, but make every carrier the largest. */
static void pass_row2(const leg *l, uint32_t round)
{
    const schedule *plan = l->plan;
    const team *t = plan->team;
    const uint32_t ahead = (t->rank + 1) % t->ranks, behind = (t->rank + t->ranks - 1) % t->ranks;
    const uint32_t from = round * t->ranks + t->rank, to = t->rank > 0 ? from : from + t->ranks;
    const bool sends = visit_at(l, l->step + 1, from + 1, 0).is_wanted;
    const bool receives = visit_at(l, l->step + 1, to, 0).is_wanted;
    carrier *carriers = l->sieve->workspace->carriers;
    carrier *leaving = &carriers[round], *arriving = &carriers[to / t->ranks];
    uint8_t *into = (arriving == leaving ? &carriers[plan->rounds] : arriving)->row2.bytes;

    bool started = false;
    t->exchange((parcel){&leaving->started, sends ? sizeof(bool) : 0, ahead},
                (parcel){&started, receives ? sizeof(bool) : 0, behind});
    const size_t sent = sends && leaving->started ? (size_t)schedule_bytes(plan, from).row2 : 0;
    const size_t received = started ? (size_t)schedule_bytes(plan, to - 1).row2 : 0;
    INVARIANT(received <= arriving->row2.size);
    t->exchange((parcel){leaving->row2.bytes, sent, ahead}, (parcel){into, received, behind});
    if (receives) arriving->started = started;
    if (arriving == leaving) memcpy(arriving->row2.bytes, into, received);
}

/* `tied` follows the planes with a = b, when they pass into the next segment. */
static void pass_tied(const leg *l, uint32_t batch)
{
    const schedule *plan = l->plan;
    team_move(plan->team, schedule_owner(plan, schedule_last_block(plan, batch)),
              schedule_owner(plan, schedule_last_block(plan, batch + 1)), l->sieve->tied.bytes,
              (size_t)schedule_bytes(plan, schedule_last_segment(plan, batch)).tied);
}

/* What the ranks do together after a step: every batch moves on, and the oldest ends if that
 * segment was its last. */
static bool meet_other_ranks(leg *l, error *err)
{
    for (uint32_t round = l->plan->rounds; round-- > 0;)
        pass_row2(l, round);
    const uint32_t oldest = l->ended;
    if (oldest - l->first + schedule_last_segment(l->plan, oldest) != l->step) return true;
    pass_tied(l, oldest);
    return end_batch(l, oldest, err);
}

bool sweep_by_batch(sieve *s, uint32_t first, uint32_t *end, double deadline, error *err)
{
    const schedule *plan = &s->plan;
    const bool is_alone = plan->team->ranks == 1;
    leg l = {.sieve = s,
             .plan = plan,
             .first = first,
             .ended = first,
             .end = *end,
             .convoy = is_alone ? *end - first : 1,
             .deadline = deadline};
    for (; l.ended < l.end; l.step++) {
        if (!relay_run(plan->rounds * l.convoy, plan->hands, run_visit, &l, err)) return false;
        if (!is_alone && !meet_other_ranks(&l, err)) return false;
    }
    *end = l.end;
    return true;
}
