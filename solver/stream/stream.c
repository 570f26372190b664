#include "solver/stream/stream.h"

#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

/* States are a multiple of the cache line apart, which also aligns them for any type. */
static size_t state_stride(const consumer *to)
{
    return (to->state_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

holding consumer_holds(const consumer *to, pass_size size)
{
    return to->holds ? to->holds(to->context, size) : (holding){0};
}

double consumer_bytes(const consumer *to, pass_size size, uint32_t open)
{
    const holding held = consumer_holds(to, size);
    return held.in_all + MIN(open, size.n) * (held.per_layer + (double)state_stride(to));
}

bool open_layers_init(open_layers *layers, const consumer *to, uint32_t first_a, uint32_t last_a,
                      error *err)
{
    *layers = (open_layers){.to = to, .first_a = first_a, .last_a = last_a};
    layers->states = memory_array(last_a + 1 - first_a, state_stride(to), err);
    return layers->states != NULL;
}

void *open_layers_state(const open_layers *layers, uint32_t a)
{
    return layers->states + (a - layers->first_a) * state_stride(layers->to);
}

bool open_layers_add(const open_layers *layers, const chunk *positions, error *err)
{
    if (positions->count == 0) return true;
    void *state = open_layers_state(layers, positions->length[0][0]);
    return layers->to->add(layers->to->context, state, positions, err);
}

bool open_layers_end(const open_layers *layers, error *err)
{
    for (uint32_t a = layers->first_a; a <= layers->last_a; a++)
        if (!layers->to->end(layers->to->context, open_layers_state(layers, a), a, err))
            return false;
    return true;
}

void open_layers_clear(open_layers *layers)
{
    if (layers->states && layers->to->release)
        for (uint32_t a = layers->first_a; a <= layers->last_a; a++)
            layers->to->release(open_layers_state(layers, a));
    free(layers->states);
    layers->states = NULL;
}

bool consumer_give_layer(const consumer *to, uint32_t a, const chunk *positions, error *err)
{
    open_layers layer;
    const bool ok = open_layers_init(&layer, to, a, a, err) &&
                    open_layers_add(&layer, positions, err) && open_layers_end(&layer, err);
    open_layers_clear(&layer);
    return ok;
}

static bool chunk_buffer_reserve(chunk_buffer *buffer, uint32_t rows, size_t count, error *err)
{
    if (buffer->storage && count <= buffer->capacity) return true;
    const size_t capacity = MAX(count, 2 * buffer->capacity + 64);
    uint32_t *storage = memory_array(capacity, rows * sizeof *storage, err);
    if (!storage) return false;
    for (uint32_t r = 0; r < rows; r++) {
        if (buffer->view.count)
            memcpy(storage + r * capacity, buffer->view.length[r],
                   buffer->view.count * sizeof *storage);
        buffer->view.length[r] = storage + r * capacity;
    }
    free(buffer->storage);
    buffer->storage = storage;
    buffer->capacity = capacity;
    buffer->view.rows = rows;
    return true;
}

bool chunk_buffer_append(chunk_buffer *buffer, const chunk *positions, error *err)
{
    if (positions->count == 0) return true;
    const size_t held = buffer->view.count;
    if (!chunk_buffer_reserve(buffer, positions->rows, held + positions->count, err)) return false;
    for (uint32_t r = 0; r < positions->rows; r++)
        memcpy(buffer->storage + r * buffer->capacity + held, positions->length[r],
               positions->count * sizeof *buffer->storage);
    buffer->view.count += positions->count;
    return true;
}

bool chunk_buffer_push(chunk_buffer *buffer, uint32_t rows, const uint32_t *lengths, error *err)
{
    if (!chunk_buffer_reserve(buffer, rows, buffer->view.count + 1, err)) return false;
    for (uint32_t r = 0; r < rows; r++)
        buffer->storage[r * buffer->capacity + buffer->view.count] = lengths[r];
    buffer->view.count++;
    return true;
}

void chunk_buffer_clear(chunk_buffer *buffer)
{
    free(buffer->storage);
    *buffer = (chunk_buffer){0};
}

double chunk_buffer_bytes(uint32_t rows, double positions)
{
    return 2 * positions * rows * sizeof(uint32_t); /* it grows by doubling */
}

/* A layer's state is this, and then the states of the two consumers. */
typedef struct {
    _Alignas(16) const consumer_pair *pair; /* for `release`, which gets no context */
} paired_state;

static void *second_state(paired_state *state)
{
    return (char *)(state + 1) + state_stride(state->pair->first);
}

static bool add_to_both(const void *context, void *state, const chunk *positions, error *err)
{
    paired_state *both = state;
    const consumer_pair *pair = context;
    both->pair = pair;
    return pair->first->add(pair->first->context, both + 1, positions, err) &&
           pair->second->add(pair->second->context, second_state(both), positions, err);
}

static bool end_both(void *context, void *state, uint32_t a, error *err)
{
    paired_state *both = state;
    const consumer_pair *pair = context;
    both->pair = pair;
    return pair->first->end(pair->first->context, both + 1, a, err) &&
           pair->second->end(pair->second->context, second_state(both), a, err);
}

static void release_both(void *state)
{
    paired_state *both = state;
    if (both->pair && both->pair->first->release) both->pair->first->release(both + 1);
    if (both->pair && both->pair->second->release) both->pair->second->release(second_state(both));
}

static holding held_by_both(const void *context, pass_size size)
{
    const consumer_pair *pair = context;
    const holding first = consumer_holds(pair->first, size);
    const holding second = consumer_holds(pair->second, size);
    return (holding){first.per_layer + second.per_layer, first.in_all + second.in_all};
}

consumer consumer_of_both(consumer_pair *pair)
{
    const size_t size = sizeof(paired_state) + state_stride(pair->first) + pair->second->state_size;
    const double seconds = pair->first->seconds + pair->second->seconds;
    return (consumer){pair, size, add_to_both, end_both, release_both, held_by_both, seconds};
}

static bool gather(const void *context, void *state, const chunk *positions, error *err)
{
    (void)context;
    return chunk_buffer_append(state, positions, err);
}

static bool visit_gathered(void *context, void *state, uint32_t a, error *err)
{
    const layer_visitor *visitor = context;
    const chunk_buffer *layer = state;
    return visitor->visit(visitor->context, a, &layer->view, err);
}

static void release_gathered(void *state)
{
    chunk_buffer_clear(state);
}

static holding held_gathered(const void *context, pass_size size)
{
    const layer_visitor *visitor = context;
    holding held = visitor->holds ? visitor->holds(visitor->context, size) : (holding){0};
    held.per_layer += chunk_buffer_bytes(size.rows, size.layer_positions);
    return held;
}

consumer consumer_of_whole_layers(layer_visitor *visitor)
{
    return (consumer){visitor,        sizeof(chunk_buffer), gather,
                      visit_gathered, release_gathered,     held_gathered};
}
