/* Schedules the sweeps of a kernel over threads.
 *
 * Each thread takes the next batch of layers and carries it over the blocks of planes, behind the
 * thread that has the batch before. Every order that respects kernel.h gives the same bits, so the
 * output does not depend on the number of threads.
 *
 * Invariants. A batch is a task of the relay, and a block is a stage: a batch enters a block only
 * when the batch before has left it. So a live block has one thread at a time, and needs no lock.
 * Nor does `tied`, which a batch touches only in its last block; the next batch needs it in that
 * block, or in a new one, for which it waits until this batch has finished. row2 and the scratch
 * belong to the thread. Layers end in order, since a batch ends them only after that same wait. */
#include "solver/sieve.h"

#include "common/binomial.h"
#include "common/invariant.h"
#include "common/relay.h"
#include "solver/budget.h"
#include "solver/perturbation.h"
#include "solver/summary.h"

#include <stdlib.h>

enum { MOST_STRETCHES = 1024 }; /* the terms in an estimate of memory */
static const double tiny_block_bytes = 4096;

typedef struct {
    pages row2, scratch;
    uint32_t live_block; /* this thread has seen that all the blocks before it are dead */
} worker;

typedef struct {
    const sieve_options *options;
    const kernel *kernel;
    const consumer *to;
    row1_block *blocks;
    worker *workers;
    pages tied;
    perturbation perturbed;
} sieve;

/* The last plane that is swept. */
static uint32_t last_plane(const sieve_options *options, const kernel *k)
{
    if (options->longest_b == 0) return options->n;
    return MIN(options->n, (options->longest_b / k->block_planes + 1) * k->block_planes - 1);
}

/* Whether a batch has too little work to pay for handing it from thread to thread. With two rows a
 * layer has one position at most; and a short second row leaves one block, or a few tiny ones. */
static bool is_light(const sieve_options *options, const kernel *k)
{
    if (options->rows <= 2) return true;
    const uint32_t last_b = last_plane(options, k);
    return last_b < options->n &&
           (last_b < k->block_planes || k->bytes(options->rows, last_b).row1 < tiny_block_bytes);
}

static uint32_t thread_count(const sieve_options *options, const kernel *k)
{
    if (is_light(options, k)) return 1;
    const uint32_t threads = relay_threads(options->threads);
    return MIN(threads, options->n / k->batch_layers + 1);
}

/* An estimate, which matters because the bound of one for each prefix is 25 times too large at ten
 * rows. Of all the positions with a = n, the share that are P was found to be near 2.6 / (rows * n)
 * at most, from 3 rows to 32. */
static double layer_positions(uint32_t rows, uint32_t n)
{
    if (rows <= 2) return 1;
    return 3 * binomial(n + rows - 1, rows - 1) / rows / n;
}

typedef struct {
    const sieve_options *options;
    const kernel *kernel;
    const consumer *to;
} plan;

/* The sieve's own part is an upper bound, since it counts the dead planes that are handed back
 * during the run. */
static double bytes_needed(const void *context, uint32_t n)
{
    const plan *p = context;
    const kernel *k = p->kernel;
    sieve_options options = *p->options;
    options.n = n;
    const uint32_t rows = options.rows, threads = thread_count(&options, k);
    const uint32_t last_b = last_plane(&options, k), blocks = last_b / k->block_planes + 1;
    const kernel_bytes last = k->bytes(rows, last_b);
    const pass_size size = {rows, n, layer_positions(rows, n)};
    double bytes = last.tied + threads * (last.row2 + last.scratch) +
                   consumer_bytes(p->to, size, threads * k->batch_layers);
    /* Blocks grow with b, so a long stretch of them is bounded by its last. */
    const uint32_t stretch = blocks / MOST_STRETCHES + 1;
    for (uint32_t first = 0; first < blocks; first += stretch) {
        const uint32_t end = MIN(first + stretch, blocks);
        bytes += (end - first) * k->bytes(rows, (end - 1) * k->block_planes).row1;
    }
    return bytes;
}

static budget budget_of(const plan *p)
{
    return (budget){p->options->rows, p->options->n, p->options->memory, bytes_needed, p};
}

uint32_t sieve_largest_n(const sieve_options *options)
{
    error no_kernel;
    const consumer tallies = consumer_of_tallies(NULL, NULL);
    const plan p = {options, kernel_choose(options->rows, options->kernel, &no_kernel), &tallies};
    const budget room = budget_of(&p);
    return p.kernel ? budget_largest_n(&room) : 0;
}

bool sieve_check_for(const sieve_options *options, const consumer *to, error *err)
{
    if (options->rows < 1 || options->rows > MAX_ROWS)
        return FAIL(err, "the number of rows must be from 1 to %d", MAX_ROWS);
    if (options->n < 1 || options->n > MAX_LENGTH)
        return FAIL(err, "n must be from 1 to %d", MAX_LENGTH);
    const kernel *k = kernel_choose(options->rows, options->kernel, err);
    if (!k || !perturbation_check(options, err)) return false;
    const plan p = {options, k, to};
    const budget room = budget_of(&p);
    if (!budget_check(&room, err)) return false;
    if (last_plane(options, k) > k->max_n)
        return FAIL(err, "the %s kernel stops at n = %u", k->name, k->max_n);
    return true;
}

bool sieve_check(const sieve_options *options, error *err)
{
    const consumer tallies = consumer_of_tallies(NULL, NULL);
    return sieve_check_for(options, &tallies, err);
}

/* Casts the shadows of the fiat positions whose layer and plane this sweep has just finished. */
static void close_fiat_positions(const sieve *s, const sweep *work)
{
    for (size_t i = 0; i < s->perturbed.count; i++) {
        const uint32_t *lengths = s->perturbed.fiat[i].length, planes = s->kernel->block_planes;
        INVARIANT((lengths[0] + 1) % s->kernel->batch_layers == 0);
        if (lengths[0] == work->last_a && lengths[1] / planes == work->first_b / planes)
            s->kernel->close(work, lengths);
    }
}

/* Carries one batch over its blocks. A dead block stays dead, so the thread skips those that it
 * knows of without waiting. Passing a later block tells the next batch that these are passed too.
 */
static bool sweep_blocks(const sieve *s, const relay_task *task, sweep *work, error *err)
{
    worker *self = &s->workers[task->thread];
    const uint32_t last_block = MIN(work->last_a, work->n) / s->kernel->block_planes;
    for (uint32_t i = self->live_block; i <= last_block; i++) {
        if (!relay_await(task, i) || !kernel_sweep_block(s->kernel, work, s->blocks, i, err))
            return false;
        close_fiat_positions(s, work);
        if (work->row2_is_new) {
            INVARIANT(self->live_block == i); /* the skipped blocks are a prefix */
            self->live_block = i + 1;
        }
        relay_pass(task, i);
    }
    return true;
}

/* The first batch has the layer a = 0, which starts plane 0 but is no layer to the consumer. */
static bool run_batch(void *context, const relay_task *task, error *err)
{
    const sieve *s = context;
    const worker *self = &s->workers[task->thread];
    const uint32_t first_a = task->index * s->kernel->batch_layers;
    open_layers found;
    sweep work = {.rows = s->options->rows,
                  .n = last_plane(s->options, s->kernel),
                  .first_a = first_a,
                  .last_a = MIN(first_a + s->kernel->batch_layers - 1, s->options->n),
                  .row2_is_new = true,
                  .row2 = self->row2.bytes,
                  .tied = s->tied.bytes,
                  .scratch = self->scratch.bytes,
                  .found = &found};
    const bool ok = open_layers_init(&found, s->to, MAX(first_a, 1), work.last_a, err) &&
                    sweep_blocks(s, task, &work, err) && relay_await(task, RELAY_FINISHED) &&
                    open_layers_end(&found, err);
    open_layers_clear(&found);
    return ok;
}

bool sieve_run(const sieve_options *options, const consumer *to, error *err)
{
    if (!sieve_check_for(options, to, err)) return false;
    const kernel *k = kernel_choose(options->rows, options->kernel, err);
    const kernel_bytes bytes = k->bytes(options->rows, last_plane(options, k));
    const uint32_t threads = thread_count(options, k), blocks = options->n / k->block_planes + 1;
    sieve s = {.options = options, .kernel = k, .to = to};
    if (!perturbation_choose(&s.perturbed, options, err)) return false;
    s.blocks = memory_array(blocks, sizeof *s.blocks, err);
    s.workers = memory_array(threads, sizeof *s.workers, err);
    bool ok = s.blocks && s.workers && pages_init(&s.tied, (size_t)bytes.tied, err);
    for (uint32_t i = 0; ok && i < threads; i++)
        ok = pages_init(&s.workers[i].row2, (size_t)bytes.row2, err) &&
             pages_init(&s.workers[i].scratch, (size_t)bytes.scratch, err);

    ok = ok && relay_run(options->n / k->batch_layers + 1, threads, run_batch, &s, err);

    for (uint32_t i = 0; s.workers && i < threads; i++) {
        pages_clear(&s.workers[i].row2);
        pages_clear(&s.workers[i].scratch);
    }
    for (uint32_t i = 0; s.blocks && i < blocks; i++)
        pages_clear(&s.blocks[i].bits);
    pages_clear(&s.tied);
    free(s.workers);
    free(s.blocks);
    return ok;
}
