#include "solver/sieve/perturbation.h"

#include "common/mix.h"

#include <stdlib.h>

/* Beyond four rows only the general kernel runs, whose batch is one layer. */
uint32_t perturbation_layer(uint32_t rows)
{
    if (rows <= 4) return 127;
    return rows == 5 ? 31 : 11;
}

bool perturbation_check(const sieve_options *options, error *err)
{
    if (options->seed == 0) return true;
    if (options->rows < 3) return FAIL(err, "a perturbed game needs three rows or more");
    const uint32_t a = perturbation_layer(options->rows);
    return options->n > a ||
           FAIL(err, "a perturbed game of %u rows is the true one up to a = %u: use a larger n",
                options->rows, a);
}

/* The true game's layer that gets the fiat positions, and the one after it. */
typedef struct {
    uint32_t a;
    chunk_buffer own, next;
} two_layers;

static bool keep_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    two_layers *kept = context;
    return a < kept->a || chunk_buffer_append(a == kept->a ? &kept->own : &kept->next, layer, err);
}

/* Such a move is in the first row where they differ, and cuts every lower row to that length. */
static bool can_move_to(const chunk *from, size_t i, const position *to)
{
    uint32_t row = 0;
    while (row < to->rows && from->length[row][i] == to->length[row])
        row++;
    for (uint32_t r = row; r < to->rows; r++)
        if (MIN(from->length[r][i], to->length[row]) != to->length[r]) return false;
    return true;
}

static bool leaves_layer_alone(const chunk *layer, const position *fiat)
{
    for (size_t i = 0; i < layer->count; i++)
        if (can_move_to(layer, i, fiat)) return false;
    return true;
}

/* Tries the next layer's positions in the order of a seeded shuffle. */
static bool draw(perturbation *p, const two_layers *kept, uint32_t seed, error *err)
{
    const size_t count = kept->next.view.count;
    size_t *order = memory_array(count, sizeof *order, err);
    if (!order) return false;
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    for (size_t left = count; left > 0 && p->count < MOST_FIAT_POSITIONS; left--) {
        size_t *drawn = &order[mix_bits(mix_bits(seed) + left) % left];
        position fiat = position_at(&kept->next.view, *drawn);
        *drawn = order[left - 1];
        fiat.length[0] = kept->a;
        if (fiat.length[1] < kept->a && leaves_layer_alone(&kept->own.view, &fiat))
            p->fiat[p->count++] = fiat;
    }
    free(order);
    return p->count > 0 || FAIL(err, "layer %u has no position to declare losing", kept->a);
}

bool perturbation_choose(perturbation *p, const sieve_options *options, error *err)
{
    *p = (perturbation){0};
    if (options->seed == 0) return true;
    two_layers kept = {perturbation_layer(options->rows)};
    const sieve_options start = {
        .rows = options->rows, .n = kept.a + 1, .threads = 1, .memory = options->memory};
    layer_visitor visitor = {keep_layer, &kept};
    const consumer to = consumer_of_whole_layers(&visitor);
    const bool ok = sieve_run(&start, &to, err) && draw(p, &kept, options->seed, err);
    chunk_buffer_clear(&kept.own);
    chunk_buffer_clear(&kept.next);
    return ok;
}
