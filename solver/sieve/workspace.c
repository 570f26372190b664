#include "solver/sieve/workspace.h"

#include "common/invariant.h"

#include <stdlib.h>

static uint32_t most_under_way(const schedule *plan)
{
    return plan->segments * plan->abreast;
}

bool workspace_init(workspace *space, const schedule *plan, error *err)
{
    space->carriers = memory_array(schedule_carriers(plan), sizeof *space->carriers, err);
    space->scratch = memory_array(plan->hands, sizeof *space->scratch, err);
    space->found = memory_array(most_under_way(plan), sizeof *space->found, err);
    bool ok = space->carriers && space->scratch && space->found;
    for (uint32_t i = 0; ok && i < schedule_carriers(plan); i++)
        ok = pages_init(&space->carriers[i].row2,
                        (size_t)schedule_carrier_bytes(plan, plan->team->rank, i), err);
    const size_t scratch_bytes = (size_t)schedule_bytes(plan, plan->segments).scratch;
    for (uint32_t i = 0; ok && i < plan->hands; i++)
        ok = pages_init(&space->scratch[i], scratch_bytes, err);
    return ok;
}

void workspace_clear(workspace *space, const schedule *plan)
{
    for (uint32_t i = 0; space->carriers && i < schedule_carriers(plan); i++)
        pages_clear(&space->carriers[i].row2);
    for (uint32_t i = 0; space->scratch && i < plan->hands; i++)
        pages_clear(&space->scratch[i]);
    for (uint32_t i = 0; space->found && i < most_under_way(plan); i++)
        open_layers_clear(&space->found[i]);
    free(space->carriers);
    free(space->scratch);
    free(space->found);
}

/* The first batch has the layer a = 0, which starts plane 0 but is no layer to the consumer. */
static open_layers *layers_of(const sieve *s, uint32_t batch, error *err)
{
    const workspace *space = s->workspace;
    open_layers *found = &space->found[batch % most_under_way(&s->plan)];
    const uint32_t first_a = MAX(batch * s->plan.kernel->batch_layers, 1);
    const uint32_t last_a = schedule_last_layer(&s->plan, batch);
    INVARIANT(!found->states || found->last_a == last_a);
    return found->states || open_layers_init(found, space->to, first_a, last_a, err) ? found : NULL;
}

bool workspace_prepare(const sieve *s, uint32_t batch, uint32_t hand, sweep *work, error *err)
{
    const schedule *plan = &s->plan;
    *work = (sweep){.rows = plan->rows,
                    .n = plan->last_plane,
                    .first_a = batch * plan->kernel->batch_layers,
                    .last_a = schedule_last_layer(plan, batch),
                    .is_last = schedule_last_layer(plan, batch) == plan->n,
                    .threads = plan->sweep_threads,
                    .tied = s->tied.bytes,
                    .scratch = s->workspace->scratch[hand].bytes,
                    .found = layers_of(s, batch, err)};
    return work->found;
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

bool workspace_sweep(const sieve *s, sweep *work, uint32_t block, error *err)
{
    if (!kernel_sweep_block(s->plan.kernel, work, s->blocks, block, err)) return false;
    close_fiat_positions(s, work);
    return true;
}

bool workspace_end_batch(const sieve *s, uint32_t batch, error *err)
{
    open_layers *found = layers_of(s, batch, err);
    if (!found || !open_layers_end(found, err)) return false;
    open_layers_clear(found);
    return true;
}
