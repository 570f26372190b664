/* Carries out the schedule (schedule.h): the one order in which a kernel's sweeps are run.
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
#include "solver/sieve/sieve.h"

#include "common/invariant.h"
#include "common/system/progress.h"
#include "common/system/relay.h"
#include "solver/sieve/perturbation.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The place of a batch while it is in one of this rank's segments. */
typedef struct {
    pages row2;
    bool started;         /* the batch has met a block that is not dead, so row2 means something */
    uint32_t dead_blocks; /* seen at the start of the segment; a batch skips them until it starts */
} carrier;

/* What is needed only while a leg runs. */
typedef struct workspace {
    const consumer *to;
    perturbation perturbed;
    carrier *carriers;
    pages *scratch;     /* for each thread */
    open_layers *found; /* for each batch that is under way */
} workspace;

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

static uint32_t most_under_way(const schedule *plan)
{
    return plan->segments * plan->abreast;
}

/* Opens them, if this rank has not met the batch yet. The first batch has the layer a = 0, which
 * starts plane 0 but is no layer to the consumer. */
static open_layers *layers_of(const leg *l, uint32_t batch, error *err)
{
    const workspace *space = l->sieve->workspace;
    open_layers *found = &space->found[batch % most_under_way(l->plan)];
    const uint32_t first_a = MAX(batch * l->plan->kernel->batch_layers, 1);
    const uint32_t last_a = schedule_last_layer(l->plan, batch);
    INVARIANT(!found->states || found->last_a == last_a);
    return found->states || open_layers_init(found, space->to, first_a, last_a, err) ? found : NULL;
}

/* Ends the leg at the first edge of a block that no batch under way has passed. */
static void cut_short(leg *l, uint32_t batch)
{
    const kernel *k = l->plan->kernel;
    const uint32_t block_batches = k->block_planes / k->batch_layers;
    const uint32_t unbegun = batch + (schedule_last_segment(l->plan, batch) + 1) * l->plan->abreast;
    const uint32_t edge = (unbegun + block_batches - 1) / block_batches * block_batches;
    if (edge < l->end) l->end = edge;
}

static bool end_batch(leg *l, uint32_t batch, error *err)
{
    INVARIANT(batch == l->ended);
    open_layers *found = layers_of(l, batch, err);
    if (!found || !open_layers_end(found, err)) return false;
    open_layers_clear(found);
    l->ended++;
    if (isfinite(l->deadline) && team_tell(l->plan->team, 0, clock_seconds() > l->deadline))
        cut_short(l, batch);
    return true;
}

/* Casts the shadows of the fiat positions whose layer and plane this sweep has just finished. */
static void close_fiat_positions(const sieve *s, const sweep *work)
{
    const perturbation *perturbed = &s->workspace->perturbed;
    const kernel *k = s->plan.kernel;
    for (size_t i = 0; i < perturbed->count; i++) {
        const uint32_t *lengths = perturbed->fiat[i].length, planes = k->block_planes;
        INVARIANT((lengths[0] + 1) % k->batch_layers == 0);
        if (lengths[0] == work->last_a && lengths[1] / planes == work->first_b / planes)
            k->close(work, lengths);
    }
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
        if (!kernel_sweep_block(plan->kernel, work, l->sieve->blocks, i, err)) return false;
        close_fiat_positions(l->sieve, work);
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
    sweep work = {.rows = plan->rows,
                  .n = plan->last_plane,
                  .first_a = v.batch * plan->kernel->batch_layers,
                  .last_a = schedule_last_layer(plan, v.batch),
                  .is_last = schedule_last_layer(plan, v.batch) == plan->n,
                  .threads = plan->sweep_threads,
                  .tied = l->sieve->tied.bytes,
                  .scratch = l->sieve->workspace->scratch[task->thread].bytes,
                  .found = layers_of(l, v.batch, err)};
    if (!work.found || !sweep_blocks(l, &v, task, &work, err)) return false;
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

bool sieve_advance(sieve *s, uint32_t stop, double deadline, error *err)
{
    const schedule *plan = &s->plan;
    INVARIANT(s->next_a < stop && (stop % plan->kernel->block_planes == 0 || stop == plan->n + 1));
    const uint32_t layers = plan->kernel->batch_layers;
    const uint32_t first = s->next_a / layers, end = (stop - 1) / layers + 1;
    const bool is_alone = plan->team->ranks == 1;
    leg l = {.sieve = s,
             .plan = plan,
             .first = first,
             .ended = first,
             .end = end,
             .convoy = is_alone ? end - first : 1,
             .deadline = deadline};
    for (; l.ended < l.end; l.step++) {
        if (!relay_run(plan->rounds * l.convoy, plan->threads, run_visit, &l, err)) return false;
        if (!is_alone && !meet_other_ranks(&l, err)) return false;
    }
    s->next_a = schedule_last_layer(plan, l.end - 1) + 1;
    return true;
}

static bool allocate_workspace(workspace *space, const schedule *plan, error *err)
{
    space->carriers = memory_array(schedule_carriers(plan), sizeof *space->carriers, err);
    space->scratch = memory_array(plan->threads, sizeof *space->scratch, err);
    space->found = memory_array(most_under_way(plan), sizeof *space->found, err);
    bool ok = space->carriers && space->scratch && space->found;
    for (uint32_t i = 0; ok && i < schedule_carriers(plan); i++)
        ok = pages_init(&space->carriers[i].row2,
                        (size_t)schedule_carrier_bytes(plan, plan->team->rank, i), err);
    const size_t scratch_bytes = (size_t)schedule_bytes(plan, plan->segments).scratch;
    for (uint32_t i = 0; ok && i < plan->threads; i++)
        ok = pages_init(&space->scratch[i], scratch_bytes, err);
    return ok;
}

static void free_workspace(workspace *space, const schedule *plan)
{
    for (uint32_t i = 0; space->carriers && i < schedule_carriers(plan); i++)
        pages_clear(&space->carriers[i].row2);
    for (uint32_t i = 0; space->scratch && i < plan->threads; i++)
        pages_clear(&space->scratch[i]);
    for (uint32_t i = 0; space->found && i < most_under_way(plan); i++)
        open_layers_clear(&space->found[i]);
    free(space->carriers);
    free(space->scratch);
    free(space->found);
    free(space);
}

bool sieve_open(sieve *s, const sieve_options *options, const consumer *to, error *err)
{
    *s = (sieve){0};
    if (!sieve_check_for(options, to, err)) return false;
    s->plan = schedule_of(options, kernel_choose(options->rows, options->kernel, err));
    s->blocks = memory_array(s->plan.blocks, sizeof *s->blocks, err);
    s->workspace = memory_array(1, sizeof *s->workspace, err);
    if (!s->blocks || !s->workspace) return false;
    s->workspace->to = to;
    return perturbation_choose(&s->workspace->perturbed, options, err) &&
           pages_init(&s->tied, (size_t)schedule_bytes(&s->plan, s->plan.segments).tied, err) &&
           allocate_workspace(s->workspace, &s->plan, err);
}

void sieve_close(sieve *s)
{
    if (s->workspace) free_workspace(s->workspace, &s->plan);
    for (uint32_t i = 0; s->blocks && i < s->plan.blocks; i++)
        pages_clear(&s->blocks[i].bits);
    free(s->blocks);
    pages_clear(&s->tied);
    *s = (sieve){0};
}

bool sieve_run(const sieve_options *options, const consumer *to, error *err)
{
    sieve s;
    const bool ok =
        sieve_open(&s, options, to, err) && sieve_advance(&s, options->n + 1, INFINITY, err);
    sieve_close(&s);
    return ok;
}
