/* Idea. The planes of row1 are cut into *segments*, which are dealt to the ranks in turn and stay
 * there. A batch of layers travels round the ring of ranks, one segment for each step, and carries
 * only its row2. Batch i visits segment s at step i + s, so the visits of one step are independent,
 * and a rank's threads share them.
 *
 * Why segments are dealt in turn. A layer has work only in the planes from 0.43a to a, and most of
 * it near a, so one long range for each rank would leave most ranks idle.
 *
 * Invariants. Segment s belongs to rank s % ranks, and is in *round* s / ranks. At the start of a
 * step, the stop of each round holds the row2 of the batch that visits it. Batch i is open from
 * step i to step i + last_segment(i), so batches end in order, at most one in a step, and no more
 * than `segments` are open. Who sends and who receives follows from the step alone, so all ranks
 * agree on it without asking.
 *
 * Positions never travel: each rank tallies its own, and the tallies are added when a batch ends.
 * MPI's default error handler ends the job, so its calls need no checks. */
#include "solver/mpi/ring.h"

#include "common/invariant.h"
#include "common/relay.h"

#include <mpi.h>
#include <stdlib.h>
#include <string.h>

/* More segments balance the ranks better; fewer make less traffic and need fewer copies of row2. */
enum { SEGMENTS_PER_RANK = 8, SEGMENTS_PER_THREAD = 3 };
enum { TAG_ROW2, TAG_TIED };

/* However much a rank's buffers take, this share of its memory is counted as left for row1. */
static const double least_row1_share = 1.0 / 8;

/* The batch that is at one of this rank's segments. */
typedef struct {
    pages row2;
    bool started;         /* it has met a block that is not dead, so row2 means something */
    uint32_t dead_blocks; /* at the start of the segment; a batch that has not started skips them */
} stop;

typedef struct {
    const sieve_options *options;
    const kernel *kernel;
    consumer tallies;
    uint32_t rank, ranks;
    uint32_t blocks_per_segment, segments, rounds, batches;
    uint32_t step;
    row1_block *blocks;
    stop *stops;        /* one for each round, and a spare to receive into */
    pages *scratch;     /* one for each thread */
    open_layers *found; /* by batch, modulo `segments` */
    pages tied;
} ring;

static uint32_t world(int (*property)(MPI_Comm, int *))
{
    int value;
    property(MPI_COMM_WORLD, &value);
    return (uint32_t)value;
}

static void lay_out(ring *r, const sieve_options *options, const kernel *k)
{
    *r = (ring){options, k, consumer_of_tallies(NULL, NULL), world(MPI_Comm_rank),
                world(MPI_Comm_size)};
    const uint32_t blocks = options->n / k->block_planes + 1;
    const uint32_t wanted =
        r->ranks * MAX(SEGMENTS_PER_RANK, SEGMENTS_PER_THREAD * options->threads);
    r->blocks_per_segment = MAX(blocks / wanted, 1);
    r->segments = (blocks + r->blocks_per_segment - 1) / r->blocks_per_segment;
    r->rounds = (r->segments + r->ranks - 1) / r->ranks;
    r->batches = options->n / k->batch_layers + 1;
}

/* What a batch carries when it leaves this segment. */
static kernel_bytes bytes_after(const ring *r, uint32_t segment)
{
    const uint32_t last_b = (segment + 1) * r->blocks_per_segment * r->kernel->block_planes - 1;
    return r->kernel->bytes(r->options->rows, MIN(last_b, r->options->n));
}

static uint32_t ranks_on_this_machine(void)
{
    MPI_Comm machine;
    int ranks;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks);
    MPI_Comm_free(&machine);
    return (uint32_t)ranks;
}

uint32_t ring_cores(void)
{
    const uint32_t fair_share = MAX(machine_cores_online() / ranks_on_this_machine(), 1);
    const uint32_t bound = relay_threads(0);
    uint32_t cores = MIN(fair_share, bound);
    MPI_Allreduce(MPI_IN_PLACE, &cores, 1, MPI_UINT32_T, MPI_MIN, MPI_COMM_WORLD);
    return cores;
}

/* The ranks on one machine share its cores and memory, and all ranks then adopt the least that any
 * has, so that they lay the ring out alike and reach the same verdict. */
bool ring_check(sieve_options *options, error *err)
{
    const uint32_t cores = ring_cores();
    if (options->threads == 0) options->threads = cores;
    double memory = machine_memory() / ranks_on_this_machine();
    MPI_Allreduce(MPI_IN_PLACE, &options->threads, 1, MPI_UINT32_T, MPI_MIN, MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, &memory, 1, MPI_DOUBLE, MPI_MIN, MPI_COMM_WORLD);

    const kernel *k = kernel_choose(options->rows, options->kernel, err);
    /* Kernels lay row2 out differently, so unlike processors must be told to use the same one.
     * The least of x and of -x give the least and the greatest in one call. */
    int layers[] = {k ? (int)k->batch_layers : 0, k ? -(int)k->batch_layers : 0};
    MPI_Allreduce(MPI_IN_PLACE, layers, 2, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
    if (layers[0] != -layers[1])
        return FAIL(err, "the ranks' processors differ; choose a --kernel that all of them have");
    if (!k) return false;
    ring r;
    lay_out(&r, options, k);
    double own = options->threads * k->bytes(options->rows, options->n).scratch;
    for (uint32_t round = 0; round <= r.rounds; round++)
        own += bytes_after(&r, (round + 1) * r.ranks - 1).row2;
    options->memory = MAX(memory - own, memory * least_row1_share) * r.ranks;
    return sieve_check(options, err) || FAIL_IN(err, "on %u ranks", r.ranks);
}

static uint32_t last_layer(const ring *r, uint32_t batch)
{
    return MIN((batch + 1) * r->kernel->batch_layers - 1, r->options->n);
}

static uint32_t last_segment(const ring *r, uint32_t batch)
{
    return last_layer(r, batch) / r->kernel->block_planes / r->blocks_per_segment;
}

/* Whether a batch is at this segment in this step. */
static bool is_visited(const ring *r, uint32_t segment, uint32_t step)
{
    return segment <= step && step - segment < r->batches &&
           segment <= last_segment(r, step - segment);
}

/* Sweeps this rank's segment of one round with the batch that is there, if any. The latest rounds
 * have the most work, so they start first. */
static bool visit(void *context, const relay_task *task, error *err)
{
    const ring *r = context;
    const uint32_t round = r->rounds - 1 - task->index, segment = round * r->ranks + r->rank;
    if (!is_visited(r, segment, r->step)) return true;
    const uint32_t batch = r->step - segment, first = segment * r->blocks_per_segment;
    stop *here = &r->stops[round];
    sweep work = {.rows = r->options->rows,
                  .n = r->options->n,
                  .first_a = batch * r->kernel->batch_layers,
                  .last_a = last_layer(r, batch),
                  .row2_is_new = segment == 0 || !here->started,
                  .row2 = here->row2.bytes,
                  .tied = r->tied.bytes,
                  .scratch = r->scratch[task->thread].bytes,
                  .found = &r->found[batch % r->segments]};
    INVARIANT(work.found->states && work.found->last_a == work.last_a);
    for (uint32_t i = first + (work.row2_is_new ? here->dead_blocks : 0);
         i < first + r->blocks_per_segment && i * r->kernel->block_planes <= work.last_a; i++) {
        if (!kernel_sweep_block(r->kernel, &work, r->blocks, i, err)) return false;
        if (work.row2_is_new) here->dead_blocks = i + 1 - first;
    }
    here->started = !work.row2_is_new;
    return true;
}

/* Counting in words keeps a message of up to 16 GB within MPI's int. Pages end on a word. */
static int words_in(double bytes)
{
    return (int)((bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t));
}

/* The next or the previous rank; or, if it is not `involved`, one with which a transfer is a no-op.
 */
static int neighbour(const ring *r, bool ahead, bool involved)
{
    return involved ? (int)((r->rank + (ahead ? 1 : r->ranks - 1)) % r->ranks) : MPI_PROC_NULL;
}

/* Moves the batches of one round of segments on by one. A batch that has not started is sent as an
 * empty message. Later rounds must have moved, since the last rank sends to the next round.
 *
 * This rank sends from the segment `from`, and receives for the segment `to`. On every rank but the
 * first they are the same, so the new row2 waits in the spare until the old one has left. */
static void pass_row2(ring *r, uint32_t round)
{
    const uint32_t from = round * r->ranks + r->rank, to = r->rank > 0 ? from : from + r->ranks;
    const bool sends = is_visited(r, from + 1, r->step + 1),
               receives = is_visited(r, to, r->step + 1);
    INVARIANT(!sends || is_visited(r, from, r->step));
    const stop *leaving = &r->stops[round];
    stop *arriving = &r->stops[to / r->ranks];
    /* Copying from the spare costs a little time. Swapping would make every buffer the largest. */
    const pages *into = arriving == leaving ? &r->stops[r->rounds].row2 : &arriving->row2;
    MPI_Status status;
    MPI_Sendrecv(leaving->row2.bytes, leaving->started ? words_in(bytes_after(r, from).row2) : 0,
                 MPI_UINT64_T, neighbour(r, true, sends), TAG_ROW2, into->bytes,
                 words_in((double)into->size), MPI_UINT64_T, neighbour(r, false, receives),
                 TAG_ROW2, MPI_COMM_WORLD, &status);
    if (!receives) return;
    int words;
    MPI_Get_count(&status, MPI_UINT64_T, &words);
    INVARIANT(words == 0 || words == words_in(bytes_after(r, to - 1).row2));
    INVARIANT(words <= words_in((double)arriving->row2.size));
    arriving->started = words > 0;
    if (arriving == leaving)
        memcpy(arriving->row2.bytes, into->bytes, sizeof(uint64_t) * (size_t)words);
}

/* `tied` follows the planes with a = b, when they pass into the next segment. */
static void pass_tied(const ring *r, uint32_t batch)
{
    const uint32_t segment = last_segment(r, batch);
    if (r->ranks == 1 || batch + 1 == r->batches || last_segment(r, batch + 1) == segment) return;
    const int words = words_in(bytes_after(r, segment).tied);
    if (r->rank == segment % r->ranks)
        MPI_Send(r->tied.bytes, words, MPI_UINT64_T, neighbour(r, true, true), TAG_TIED,
                 MPI_COMM_WORLD);
    if (r->rank == (segment + 1) % r->ranks)
        MPI_Recv(r->tied.bytes, words, MPI_UINT64_T, neighbour(r, false, true), TAG_TIED,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void sum_at_root(const ring *r, void *values, size_t count, MPI_Datatype type)
{
    MPI_Reduce(r->rank == 0 ? MPI_IN_PLACE : values, r->rank == 0 ? values : NULL, (int)count, type,
               MPI_SUM, 0, MPI_COMM_WORLD);
}

/* Adds up the ranks' tallies of one layer at rank 0. All learn the count, which tells them whether
 * histograms are needed. If not, every rank but one has zeros for the lone position. */
static bool sum_tallies(const ring *r, tally *t, uint32_t a, error *err)
{
    const uint32_t rows = r->options->rows;
    uint64_t count;
    MPI_Allreduce(&t->count, &count, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
    sum_at_root(r, t->opening_after, rows, MPI_UINT32_T); /* at most one rank found each */
    if (count <= 1) {
        sum_at_root(r, t->lone, rows, MPI_UINT32_T);
    } else {
        if (!tally_make_histograms(t, rows, a, err)) return false;
        sum_at_root(r, t->histograms, (size_t)(rows - 1) * (a + 1), MPI_UINT32_T);
    }
    t->count = count;
    return true;
}

/* Rank 0 visits each layer of the batch. */
static bool end_batch(const ring *r, uint32_t batch, const summary_visitor *visitor, error *err)
{
    open_layers *found = &r->found[batch % r->segments];
    const uint32_t rows = r->options->rows;
    for (uint32_t a = found->first_a; a <= found->last_a; a++) {
        tally *t = open_layers_state(found, a);
        if (!sum_tallies(r, t, a, err)) return false;
        layer_summary layer;
        if (r->rank == 0 && !(tally_finish(t, rows, a, &layer, err) &&
                              visitor->visit(visitor->context, &layer, err)))
            return false;
    }
    open_layers_clear(found);
    return true;
}

/* In each step a new batch enters at segment 0, every open batch sweeps its segment and moves on,
 * and the oldest ends if that segment was its last. */
static bool run_steps(ring *r, const summary_visitor *visitor, error *err)
{
    for (uint32_t ended = 0; ended < r->batches; r->step++) {
        INVARIANT(r->step <= ended + last_segment(r, ended));
        INVARIANT(r->step >= r->batches || !r->found[r->step % r->segments].states);
        const uint32_t first_a = MAX(r->step * r->kernel->batch_layers, 1);
        if (r->step < r->batches && !open_layers_init(&r->found[r->step % r->segments], &r->tallies,
                                                      first_a, last_layer(r, r->step), err))
            return false;
        if (!relay_run(r->rounds, r->options->threads, visit, r, err)) return false;
        for (uint32_t round = r->rounds; round-- > 0;)
            pass_row2(r, round);
        if (ended + last_segment(r, ended) != r->step) continue;
        pass_tied(r, ended);
        if (!end_batch(r, ended, visitor, err)) return false;
        ended++;
    }
    return true;
}

static bool allocate(ring *r, error *err)
{
    const kernel_bytes bytes = r->kernel->bytes(r->options->rows, r->options->n);
    r->blocks = memory_array((size_t)r->segments * r->blocks_per_segment, sizeof *r->blocks, err);
    r->stops = memory_array(r->rounds + 1, sizeof *r->stops, err);
    r->scratch = memory_array(r->options->threads, sizeof *r->scratch, err);
    r->found = memory_array(r->segments, sizeof *r->found, err);
    bool ok = r->blocks && r->stops && r->scratch && r->found &&
              pages_init(&r->tied, (size_t)bytes.tied, err);
    for (uint32_t i = 0; ok && i <= r->rounds; i++)
        ok =
            pages_init(&r->stops[i].row2, (size_t)bytes_after(r, i * r->ranks + r->rank).row2, err);
    for (uint32_t i = 0; ok && i < r->options->threads; i++)
        ok = pages_init(&r->scratch[i], (size_t)bytes.scratch, err);
    return ok;
}

static void release(ring *r)
{
    for (uint32_t i = 0; r->blocks && i < r->segments * r->blocks_per_segment; i++)
        pages_clear(&r->blocks[i].bits);
    for (uint32_t i = 0; r->stops && i <= r->rounds; i++)
        pages_clear(&r->stops[i].row2);
    for (uint32_t i = 0; r->scratch && i < r->options->threads; i++)
        pages_clear(&r->scratch[i]);
    for (uint32_t i = 0; r->found && i < r->segments; i++)
        open_layers_clear(&r->found[i]);
    pages_clear(&r->tied);
    free(r->blocks);
    free(r->stops);
    free(r->scratch);
    free(r->found);
}

bool ring_run(const sieve_options *options, const summary_visitor *visitor, error *err)
{
    const kernel *k = kernel_choose(options->rows, options->kernel, err);
    if (!k) return false;
    ring r;
    lay_out(&r, options, k);
    const bool ok = allocate(&r, err) && run_steps(&r, visitor, err);
    release(&r);
    return ok;
}
