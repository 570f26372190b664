/* A layer in about two bytes for each position, to look positions up in or to list again.
 *
 * The rows between the first and the last are a position's *prefix*, and no two P-positions of a
 * layer share one. So the layer is a bit for each possible prefix, by its rank, and then the last
 * row of each position in as few bits as a needs. Counting the bits before a prefix finds its row.
 */
#ifndef ANALYSIS_QUERY_PACKED_LAYER_H
#define ANALYSIS_QUERY_PACKED_LAYER_H

#include "common/containers/buffer.h"
#include "solver/rules/rules.h"

#include <string.h>

/* Zero-initialise. */
typedef struct {
    uint32_t rows, a, width;
    size_t words, count;
    uint64_t *prefixes;
    uint32_t *before; /* [i]: the positions before the word 2i */
    buffer last_rows;
    size_t next_rank; /* while it is filled: the least that may come next */
} packed_layer;

/* The ranks that all of these take, for layers up to n. */
bool prefix_ranks_init(position_ranks *ranks, uint32_t rows, uint32_t n, error *err);

/* Fails if two positions share a prefix. */
bool packed_layer_add(packed_layer *layer, const position_ranks *ranks, const chunk *positions,
                      error *err);
bool packed_layer_finish(packed_layer *layer, error *err);
void packed_layer_clear(packed_layer *layer);

double packed_layer_bytes(uint32_t rows, uint32_t a, double positions);

/* Gives its positions, in order, to a layer that is open. */
bool packed_layer_list(const packed_layer *layer, const position_ranks *ranks,
                       const open_layers *to, error *err);

static inline uint32_t packed_layer_last_row(const packed_layer *layer, size_t i)
{
    uint32_t bits;
    memcpy(&bits, layer->last_rows.bytes + i * layer->width / 8, sizeof bits);
    return bits >> i * layer->width % 8 & ((1U << layer->width) - 1);
}

/* It has no branch, since a conjecture's answers follow no pattern. */
static inline bool packed_layer_has(const packed_layer *layer, size_t rank, uint32_t last_row)
{
    const size_t at = rank / 64;
    const uint64_t word = layer->prefixes[at],
                   word_before = at % 2 ? layer->prefixes[at & ~1UL] : 0;
    const size_t i = layer->before[at / 2] + (size_t)__builtin_popcountll(word_before) +
                     (size_t)__builtin_popcountll(word & ((UINT64_C(1) << rank % 64) - 1));
    return (word >> rank % 64 & 1) & (packed_layer_last_row(layer, i) == last_row);
}

#endif
