/* Where the sets of values are kept.
 *
 * For each row, a position needs the set of the values that its moves in that row reach. As in the
 * sieve, positions that differ only in that row share one set, which is found by the rows below.
 * The top row's sets last for the whole run. Each thread has its own for the other rows: those
 * of the second row for each layer of a tile (grundy.c), and the rest for each of its strands.
 *
 * A set is cut into pieces of one vector, and the first pieces of all sets come first. Most values
 * are small, so the later pieces are seldom fetched. */
#ifndef SOLVER_GRUNDY_LAYOUT_H
#define SOLVER_GRUNDY_LAYOUT_H

#include "solver/bits/vector_kind.h"
#include "solver/grundy/grundy.h"
#include "solver/rules/shape.h"

enum { MOST_TILE_LAYERS = 8, MOST_TILE_PLANES = 4 };

typedef struct {
    shape below; /* the rows below the first, of which there is at least one */
    uint32_t threads;
    uint32_t tile_layers, tile_planes;
    vector_kind vectors;
    size_t piece_words, pieces;
    size_t shared_sets, own_sets; /* the latter for each thread */
    size_t stride;                /* in words, from one piece of a set to the next */
} grundy_layout;

/* Refuses what cannot fit. Clear `below` even after a failure. */
bool layout_init(grundy_layout *l, const grundy_options *options, error *err);

/* A value is at most the number of moves, so those of layer a fit in so many pieces. */
size_t layout_pieces(const grundy_layout *l, uint32_t a);

/* No value of layer a lies in a piece before this one. */
size_t layout_first_piece(const grundy_layout *l, uint32_t a);

/* Rough core seconds (progress.h) for every position within the bound. */
double layout_core_seconds(const position *bound);

#endif
