/* How the four-row kernel grows row1 and row2, by the rule for ties in kernel.h. Part of
 * kernel_lanes.h; the words are those of kernel_lanes_layout.h. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_TIES_H
#define SOLVER_KERNELS_KERNEL_LANES_TIES_H

#include "solver/kernels/kernel_lanes_layout.h"

/* The rule on one word: strip `strip` of the row x + 1, given the row x. `last` is the word that
 * holds d = x. */
static uint32_t admitted(uint32_t word, uint32_t last, uint32_t strip, uint32_t x)
{
    if (strip < (x + 1) / TILE) return word;
    const uint32_t bit = (x + 1) % TILE;
    return (word & ((1U << bit) - 1)) | (last >> x % TILE & 1U) << bit;
}

/* Grows a tile of row2 that lies off the diagonal, where a new row is a plain copy of the last. It
 * makes all the rows after c = b that the block will need, at once, so that the tests of the tile
 * see them. A plane that runs in the tile may close a cell of its last row, and must grow it again.
 *
 * A lane is at the row c + 1 one step after the row c, and that step may be in the next band. */
static void grow_row2_tile(const sweep *work, uint32_t b, uint32_t band, uint32_t strip)
{
    const uint32_t last_b = last_plane(work), first_t = MAX(b, band * TILE);
    lanes rows = row2_band(work, band)[strip].step[first_t % TILE];
    for (uint32_t t = first_t; t < MIN(last_b + LANES, (band + 1) * TILE); t++) {
        const lanes c = lane_number + (t - (LANES - 1)), is_copied = (lanes)(c - b <= last_b - b);
        lanes *next = &row2_band(work, (t + 1) / TILE)[strip].step[(t + 1) % TILE];
        *next = rows = (rows & is_copied) | (*next & ~is_copied);
    }
}

/* Grows the tiles of row2 that hold the diagonal from c <= b to c <= b + 1, in the lanes that
 * passed c = b in this band. */
static void grow_row2_diagonal(const sweep *work, uint32_t b, uint32_t band)
{
    const row2_tile *from = &row2_band(work, band)[b / TILE];
    for (uint32_t t = MAX(b, band * TILE); t < MIN(b + LANES, (band + 1) * TILE); t++) {
        const uint32_t lane = b + LANES - 1 - t, last = from->step[t % TILE][lane];
        row2_tile *to = row2_band(work, (t + 1) / TILE);
        for (uint32_t strip = b / TILE; strip <= (b + 1) / TILE; strip++)
            to[strip].step[(t + 1) % TILE][lane] = admitted(last, last, strip, b);
    }
}

/* A tile of the plane after b, which waits in `tied` if it belongs to the next batch. */
static uint32_t *tile_of_next_plane(const sweep *work, uint32_t b, uint32_t band, uint32_t strip)
{
    return b < work->last_a ? row1_tile(work, b + 1, band, strip) : tied_tile(work, band, strip);
}

/* Copies the rows from `first` up to `end`, if plane b has them, to the next. They share a band. */
static void copy_to_next_plane(const sweep *work, uint32_t b, uint32_t first, uint32_t end)
{
    end = MIN(end, b + 1);
    const uint32_t band = first / TILE;
    for (uint32_t strip = 0; first < end && strip <= band; strip++)
        memcpy(tile_of_next_plane(work, b, band, strip) + first % TILE,
               row1_tile(work, b, band, strip) + first % TILE, (end - first) * sizeof(uint32_t));
}

/* Grows row1: the rows of plane b that the layer a = b passed in this band start plane b + 1, and
 * the last of them, c = b, also gives that plane its extra row. The layer is `lag` rows behind the
 * step. The layer a = b + 1 is one more behind, so it finds each row in place. */
static void admit_in_row1(const sweep *work, uint32_t b, uint32_t band)
{
    const uint32_t lag = b - work->first_a, start = band * TILE;
    if (band > 0) copy_to_next_plane(work, b, start - lag, start);
    copy_to_next_plane(work, b, start, start + TILE - lag);
    if ((b + lag) / TILE != band) return;
    const uint32_t last = row1_tile(work, b, b / TILE, b / TILE)[b % TILE];
    for (uint32_t strip = 0; strip <= (b + 1) / TILE; strip++) {
        const uint32_t word = strip <= b / TILE ? row1_tile(work, b, b / TILE, strip)[b % TILE] : 0;
        uint32_t *to = tile_of_next_plane(work, b, (b + 1) / TILE, strip);
        to[(b + 1) % TILE] = admitted(word, last, strip, b);
    }
}

/* The plane b = first_a is what the batch before left in `tied`. Plane 0 is one open cell. */
static void start_from_tied(const sweep *work)
{
    const uint32_t *from = work->tied;
    if (work->first_a == 0) *tied_tile(work, 0, 0) = 1;
    for (size_t i = 0; i < triangle(last_band(work) + 1); i++, from += TILE) {
        row1_stack *stack = row1_band(work, 0) + i;
        for (size_t row = 0; row < TILE; row += LANES) {
            uint32_t *in_union = &stack->plane[UNION][row];
            store(&stack->plane[work->first_a - work->first_b][row], load(from + row));
            store(in_union, load(in_union) | load(from + row));
        }
    }
}

#endif
