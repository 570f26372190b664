/* How the four-row kernel tallies positions without listing them. Part of kernel_lanes.h; the words
 * are those of kernel_lanes_layout.h.
 *
 * A summary needs only how often each b, c and d comes in a layer. For one (a, b), no c and no d
 * comes twice, so each is a set, and the sieve has both sets already: the values of c are the steps
 * that are no longer searching, and the values of d are the bits closed in row3, up to the cut.
 * Adding such sets costs the same however many positions they hold.
 *
 * The planes with a = b are left to kernel_lanes_runs.h, since they hold the other openings. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_COUNTS_H
#define SOLVER_KERNELS_KERNEL_LANES_COUNTS_H

#include "solver/kernels/kernel_lanes_tiles.h"
#include "solver/stream/summary.h"

enum { EACH_BYTE = 0x01010101, BYTE_BITS = 8, BYTE_MASK = 0xff };

/* How many planes have each of the 32 bits, in each lane. Byte j of of_bit[k] counts bit 8j + k. */
typedef struct {
    lanes of_bit[BYTE_BITS];
} bit_counts;

/* Adds one plane's set, and returns its size. */
INLINE lanes count_bits(bit_counts *counts, lanes set)
{
    lanes in_bytes = {0};
    for (uint32_t k = 0; k < BYTE_BITS; k++) {
        const lanes bits = set >> k & EACH_BYTE;
        counts->of_bit[k] += bits;
        in_bytes += bits;
    }
    in_bytes += in_bytes >> 2 * BYTE_BITS;
    return (in_bytes + (in_bytes >> BYTE_BITS)) & BYTE_MASK;
}

/* Adds each lane's counts to the 32 bins of its own histogram from `first` on. */
INLINE void add_to_bins(uint32_t *const histograms[LANES], size_t first, const bit_counts *counts)
{
    typedef uint32_t eight __attribute__((vector_size(BYTE_BITS * sizeof(uint32_t))));
    lanes low[4], high[4];
    transpose_quads(low, counts->of_bit);
    transpose_quads(high, counts->of_bit + 4);
    for (size_t lane = 0; lane < LANES; lane++) {
        if (!histograms[lane]) continue;
        const eight bytes = __builtin_shufflevector(quad_at(&low[lane % 4], lane / 4),
                                                    quad_at(&high[lane % 4], lane / 4),
                                                    FOUR(SAME, 0), FOUR(SAME, 4));
        for (uint32_t j = 0; j < TILE; j += BYTE_BITS) {
            eight bins;
            memcpy(&bins, histograms[lane] + first + j, sizeof bins);
            bins += bytes >> j & BYTE_MASK;
            memcpy(histograms[lane] + first + j, &bins, sizeof bins);
        }
    }
}

/* Finds each lane's histograms. That of c is taken from the lane's first step, which is before
 * c = 0. The bins beyond either end only ever get zeros, and a tally has room for them. */
static bool open_histograms(sweeper *s, error *err)
{
    _Static_assert(2 * TILE <= TALLY_SPARE_BINS, "the steps go on for up to two bands past c = a");
    const sweep *work = s->work;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint32_t a = layer_in_lane(work, lane);
        if (a > work->last_a) continue;
        tally *t = open_layers_state(work->found, a);
        if (!tally_make_histograms(t, work->rows, a, err)) return false;
        s->by_step[lane] = tally_histogram(t, 2, a) - (a - work->first_a);
        s->by_d[lane] = tally_histogram(t, 3, a);
    }
    return true;
}

/* Bit t of a lane is set if the lane is no longer searching at step t. */
INLINE lanes steps_not_searching(const plane_state *plane)
{
    lanes steps = splat(UINT32_MAX);
#pragma GCC unroll 8
    for (size_t step = TILE; step-- > 0;)
        steps = minus_one_in(plane->searching[step], steps + steps + 1);
    return steps;
}

/* Tallies the values of c in a band that has run. */
static void count_band(sweeper *s, uint32_t band)
{
    if (!s->have_run) return;
    bit_counts counts = {0};
    for (plane_set left = s->have_run; left; left &= left - 1) {
        plane_state *plane = &s->planes[__builtin_ctz(left)];
        store(plane->count, load(plane->count) + count_bits(&counts, steps_not_searching(plane)));
    }
    add_to_bins(s->by_step, (size_t)band * TILE, &counts);
}

/* In each lane, the bits of a strip whose d is at most that of the cut. */
INLINE lanes up_to_cut(lanes cut, uint32_t strip)
{
    const signed_lanes last = (signed_lanes)(d_of(cut) - strip * TILE);
    const lanes within = (splat(2) << (lanes)last % TILE) - 1;
    return (lanes)(cut == 0) | (lanes)(last >= TILE) | ((lanes)(last >= 0) & within);
}

/* Tallies the values of d and of b, once every band has run. */
static void count_sweep(const sweeper *s)
{
    const sweep *work = s->work;
    for (uint32_t strip = 0; strip <= last_band(work); strip++) {
        bit_counts counts = {0};
        for (size_t p = 0; p < PLANES; p++)
            count_bits(&counts, ~s->row3[strip].plane[p] & up_to_cut(s->planes[p].cut, strip));
        add_to_bins(s->by_d, (size_t)strip * TILE, &counts);
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint32_t a = layer_in_lane(work, lane);
        if (a > work->last_a) continue;
        tally *t = open_layers_state(work->found, a);
        for (uint32_t p = 0; p < PLANES; p++) {
            const plane_state *plane = &s->planes[p];
            const uint32_t b = work->first_b + p;
            t->count += plane->count[lane];
            tally_histogram(t, 1, a)[b] += plane->count[lane];
            if (plane->cut[lane] && d_of(plane->cut)[lane] == b) t->opening_after[1] = b + 1;
        }
    }
}

#endif
