#include "solver/grundy/values.h"

static grundy_options with_table(const grundy_options *options, uint32_t first_a)
{
    const position before = position_cut(options->bound, 0, first_a - 1);
    grundy_options all = *options;
    all.held += (shape_count(&options->bound, 0) - shape_count(&before, 0)) * sizeof(uint16_t);
    return all;
}

bool grundy_values_check(const grundy_options *options, uint32_t first_a, error *err)
{
    if ((uint64_t)options->bound.rows * options->bound.length[0] > UINT16_MAX)
        return FAIL(err, "expressions have Grundy values on boards of up to %d squares",
                    UINT16_MAX);
    const grundy_options all = with_table(options, first_a);
    return grundy_check(&all, err);
}

static void keep_run(void *context, const position *first, const uint32_t *values, uint32_t count)
{
    grundy_values *v = context;
    if (first->length[0] < v->layers.first) return;
    uint16_t *kept =
        (uint16_t *)v->values.bytes + (shape_rank(&v->board, first, 0) - v->first_rank);
    for (uint32_t i = 0; i < count; i++)
        kept[i] = (uint16_t)values[i];
}

bool grundy_values_init(grundy_values *v, const grundy_options *options, uint32_t first_a,
                        error *err)
{
    *v = (grundy_values){.layers = {first_a, options->bound.length[0]}};
    if (!grundy_values_check(options, first_a, err) || !shape_init(&v->board, &options->bound, err))
        return false;
    v->first_rank = shape_rank_term(&v->board, 0, first_a);
    return pages_init(&v->values, (shape_ways(&v->board, 0) - v->first_rank) * sizeof(uint16_t),
                      err) &&
           grundy_run(options, &(grundy_watcher){v, keep_run}, err);
}

void grundy_values_clear(grundy_values *v)
{
    if (v->is_borrowed) return;
    shape_clear(&v->board);
    pages_clear(&v->values);
}

void grundy_values_look_up(const grundy_values *v, const uint32_t *const *lengths, size_t count,
                           double *values)
{
    const uint16_t *kept = (const uint16_t *)v->values.bytes;
    for (size_t i = 0; i < count; i++) {
        if (!range_holds(v->layers, lengths[0][i])) continue;
        size_t rank = 0;
        for (uint32_t r = 0; r < v->board.bound.rows; r++)
            rank += shape_rank_term(&v->board, r, lengths[r][i]);
        values[i] = kept[rank - v->first_rank];
    }
}
