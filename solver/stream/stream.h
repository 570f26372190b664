/* How P-positions travel from whatever has them to whatever wants them.
 *
 * A producer works on several layers at once, on several threads. It hands each layer to a
 * consumer in chunks while they are still in cache, and then ends the layers strictly in order.
 * A consumer that does its heavy work in `add` and merges in `end` therefore uses every core,
 * takes no lock, and gives the same result for any number of threads. */
#ifndef SOLVER_STREAM_STREAM_H
#define SOLVER_STREAM_STREAM_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_ROWS = 32, MAX_LENGTH = 1000000 };

/* Positions of one layer in lexicographic order: row r of the i-th has length[r][i] squares. */
typedef struct {
    uint32_t rows;
    size_t count;
    const uint32_t *length[MAX_ROWS];
} chunk;

/* A pass over the layers 1 .. n, as its producer foresees it. */
typedef struct {
    uint32_t rows, n;
    double layer_positions; /* in the fullest layer */
} pass_size;

/* The bytes that a consumer allocates during a pass. */
typedef struct {
    double per_layer; /* for each layer while it is open */
    double in_all;    /* besides that, by the end */
} holding;

/* It is asked before the pass, and also of smaller n, to find the largest that fits. */
typedef holding holding_of(const void *context, pass_size size);

typedef struct {
    void *context;
    /* Each layer gets this many zeroed bytes of its own, as `state`. */
    size_t state_size;
    /* Takes a layer's next chunk, never empty. Runs beside calls for other layers. */
    bool (*add)(const void *context, void *state, const chunk *positions, error *err);
    /* Called for a = 1, 2, ..., one at a time, empty layers included. */
    bool (*end)(void *context, void *state, uint32_t a, error *err);
    /* Frees what `state` points to, whether or not the layer ended. May be NULL. */
    void (*release)(void *state);
    /* May be NULL, if nothing that it holds grows large. */
    holding_of *holds;
    /* The core seconds (progress.h) of its own work, if that can far exceed the producer's. */
    double seconds;
    /* `state` is a tally (summary.h), to which a producer may add counts in place of positions. */
    bool only_tallies;
    /* If not NULL, it has no use for the positions of layer a unless wanted[a] is set. A producer
     * may then end that layer without adding them. */
    const bool *wanted;
} consumer;

static inline bool consumer_wants(const consumer *to, uint32_t a)
{
    return !to->wanted || to->wanted[a];
}

holding consumer_holds(const consumer *to, pass_size size);

/* All that it holds when `open` layers are open at once, their states included. */
double consumer_bytes(const consumer *to, pass_size size, uint32_t open);

/* The producer's side: consecutive layers that are open in one consumer. */
typedef struct {
    const consumer *to;
    uint32_t first_a, last_a;
    char *states;
} open_layers;

bool open_layers_init(open_layers *layers, const consumer *to, uint32_t first_a, uint32_t last_a,
                      error *err);
void *open_layers_state(const open_layers *layers, uint32_t a);
bool open_layers_add(const open_layers *layers, const chunk *positions, error *err);
bool open_layers_end(const open_layers *layers, error *err);
void open_layers_clear(open_layers *layers);

/* Opens, fills and ends one layer. */
bool consumer_give_layer(const consumer *to, uint32_t a, const chunk *positions, error *err);

/* Growing columns. Zero-initialise; `view` is what they hold. */
typedef struct {
    chunk view;
    size_t capacity;
    uint32_t *storage;
} chunk_buffer;

bool chunk_buffer_append(chunk_buffer *buffer, const chunk *positions, error *err);
bool chunk_buffer_push(chunk_buffer *buffer, uint32_t rows, const uint32_t *lengths, error *err);
void chunk_buffer_clear(chunk_buffer *buffer);

/* What a buffer may take once it has grown to this many positions. */
double chunk_buffer_bytes(uint32_t rows, double positions);

/* Feeds two consumers in one pass. */
typedef struct {
    const consumer *first, *second;
} consumer_pair;

/* `pair` must outlive the consumer. */
consumer consumer_of_both(consumer_pair *pair);

/* The simple way to consume: one call for each whole layer, in order. */
typedef struct {
    bool (*visit)(void *context, uint32_t a, const chunk *layer, error *err);
    void *context;
    holding_of *holds; /* apart from the layers themselves; may be NULL */
} layer_visitor;

/* `visitor` must outlive the consumer. */
consumer consumer_of_whole_layers(layer_visitor *visitor);

#endif
