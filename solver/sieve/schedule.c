#include "solver/sieve/schedule.h"

#include "common/system/relay.h"

/* More segments balance the ranks better; fewer make less traffic and need fewer copies of row2. */
enum { SEGMENTS_PER_RANK = 8, SEGMENTS_PER_THREAD = 3 };

enum { BATCHES_PER_THREAD = 3 };

static const double tiny_block_bytes = 4096;

static uint32_t last_plane(const sieve_options *options, const kernel *k)
{
    if (options->longest_b == 0) return options->n;
    return MIN(options->n, (options->longest_b / k->block_planes + 1) * k->block_planes - 1);
}

/* Whether a batch has too little work to pay for handing it from thread to thread. With two rows a
 * layer has one position at most; and a short second row leaves one block, or a few tiny ones. */
static bool is_light(const schedule *plan)
{
    if (plan->rows <= 2) return true;
    const kernel *k = plan->kernel;
    const uint32_t last_b = plan->last_plane;
    return last_b < plan->n &&
           (last_b < k->block_planes || k->bytes(plan->rows, last_b).row1 < tiny_block_bytes);
}

static uint32_t divide_up(uint32_t x, uint32_t y)
{
    return (x + y - 1) / y;
}

/* Threads need independent work. Alone, they find it in consecutive batches; among ranks, which
 * must wait for each other after every step, they find it in the rounds. On a wide board one
 * sweep is most of a layer, and the kernel finds it within that. */
schedule schedule_of(const sieve_options *options, const kernel *k)
{
    schedule plan = {.kernel = k,
                     .team = team_or_alone(options->team),
                     .rows = options->rows,
                     .n = options->n,
                     .last_plane = last_plane(options, k)};
    const uint32_t ranks = plan.team->ranks, threads = relay_threads(options->threads);
    const bool divides = k->divides_sweeps && k->divides_sweeps(plan.rows, plan.n);
    plan.threads = divides || is_light(&plan) ? 1 : MIN(threads, plan.n / k->batch_layers + 1);
    plan.sweep_threads = divides ? threads : 1;
    plan.hands = plan.threads;
    plan.abreast = ranks == 1 ? plan.threads : 1;
    plan.blocks = plan.last_plane / k->block_planes + 1;
    const uint32_t segments_wanted =
        ranks == 1 ? 1 : ranks * MAX(SEGMENTS_PER_RANK, SEGMENTS_PER_THREAD * plan.threads);
    plan.segment_blocks = MAX(plan.blocks / segments_wanted, 1);
    plan.segments = divide_up(plan.blocks, plan.segment_blocks);
    plan.rounds = divide_up(plan.segments, ranks);
    return plan;
}

/* A thread is of use only if it has several batches to sweep for each block that it moves. */
schedule schedule_on_disk(schedule plan, const char *folder, uint32_t convoy_blocks)
{
    plan.scratch = folder;
    plan.abreast = convoy_blocks * kernel_block_batches(plan.kernel);
    plan.threads = MIN(plan.threads, divide_up(plan.abreast, BATCHES_PER_THREAD));
    plan.hands = 2 * plan.threads;
    return plan;
}

uint32_t schedule_last_layer(const schedule *plan, uint32_t batch)
{
    return MIN((batch + 1) * plan->kernel->batch_layers - 1, plan->n);
}

uint32_t schedule_last_block(const schedule *plan, uint32_t batch)
{
    return MIN(schedule_last_layer(plan, batch), plan->last_plane) / plan->kernel->block_planes;
}

uint32_t schedule_last_segment(const schedule *plan, uint32_t batch)
{
    return schedule_last_block(plan, batch) / plan->segment_blocks;
}

uint32_t schedule_owner(const schedule *plan, uint32_t block)
{
    return block / plan->segment_blocks % plan->team->ranks;
}

kernel_bytes schedule_bytes(const schedule *plan, uint32_t segment)
{
    const uint32_t last_b = (segment + 1) * plan->segment_blocks * plan->kernel->block_planes - 1;
    return plan->kernel->bytes(plan->rows, MIN(last_b, plan->last_plane));
}

uint32_t schedule_carriers(const schedule *plan)
{
    return plan->rounds * plan->abreast + (plan->team->ranks > 1);
}

double schedule_carrier_bytes(const schedule *plan, uint32_t rank, uint32_t carrier)
{
    return schedule_bytes(plan, carrier / plan->abreast * plan->team->ranks + rank).row2;
}
