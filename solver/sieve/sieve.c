/* The sieve's state between legs. by_batch.c and by_block.c run them. */
#include "solver/sieve/sieve.h"

#include "common/invariant.h"
#include "solver/sieve/workspace.h"

#include <math.h>
#include <stdlib.h>

bool sieve_open(sieve *s, const sieve_options *options, const consumer *to, error *err)
{
    *s = (sieve){0};
    if (!sieve_plan(&s->plan, options, to, err)) return false;
    s->blocks = memory_array(s->plan.blocks, sizeof *s->blocks, err);
    s->workspace = memory_array(1, sizeof *s->workspace, err);
    if (!s->blocks || !s->workspace) return false;
    s->workspace->to = to;
    return perturbation_choose(&s->workspace->perturbed, options, err) &&
           pages_init(&s->tied, (size_t)schedule_bytes(&s->plan, s->plan.segments).tied, err) &&
           workspace_init(s->workspace, &s->plan, err) &&
           (!s->plan.scratch || spill_open(&s->spill, &s->plan, s->blocks, err));
}

void sieve_close(sieve *s)
{
    spill_close(&s->spill);
    if (s->workspace) workspace_clear(s->workspace, &s->plan);
    free(s->workspace);
    for (uint32_t i = 0; s->blocks && i < s->plan.blocks; i++)
        pages_clear(&s->blocks[i].bits);
    free(s->blocks);
    pages_clear(&s->tied);
    *s = (sieve){0};
}

bool sieve_advance(sieve *s, uint32_t stop, double deadline, error *err)
{
    const schedule *plan = &s->plan;
    INVARIANT(s->next_a < stop && (stop % plan->kernel->block_planes == 0 || stop == plan->n + 1));
    const uint32_t layers = plan->kernel->batch_layers;
    uint32_t end = (stop - 1) / layers + 1;
    if (!(plan->scratch ? sweep_by_block : sweep_by_batch)(s, s->next_a / layers, &end, deadline,
                                                           err))
        return false;
    s->next_a = schedule_last_layer(plan, end - 1) + 1;
    return true;
}

bool sieve_run(const sieve_options *options, const consumer *to, error *err)
{
    sieve s;
    const bool ok =
        sieve_open(&s, options, to, err) && sieve_advance(&s, options->n + 1, INFINITY, err);
    sieve_close(&s);
    return ok;
}

bool sieve_fetch_block(const sieve *s, uint32_t index, error *err)
{
    if (s->plan.scratch) return spill_fetch(&s->spill, index, 0, err);
    pages *bits = &s->blocks[index].bits;
    return bits->bytes ||
           pages_init(bits, kernel_block_bytes(s->plan.kernel, s->plan.rows, index), err);
}

bool sieve_keep_block(sieve *s, uint32_t index, size_t dead_bytes, error *err)
{
    row1_block *block = &s->blocks[index];
    block->dead_bytes = dead_bytes;
    block->next_a = s->next_a;
    pages_release_prefix(&block->bits, dead_bytes);
    if (!s->plan.scratch) return true;
    spill_place(&s->spill, index);
    return spill_store(&s->spill, index, err);
}
