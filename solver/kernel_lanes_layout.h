/* How the four-row kernel stores its bits. Part of kernel_lanes.h.
 *
 * A *cell* is one (c, d). A *strip* is 32 values of d, which make one word, a *band* is 32 steps,
 * and a *tile* is one band of one strip. At step t, lane i has
 *
 *     the layer  a = first_a + (LANES - 1 - i)
 *     the row    c = t - (LANES - 1 - i)
 *
 * so the top lane leads, with the first layer and c = t. As d <= c, band k has strips 0 .. k.
 *
 * row1 is stored by band, then plane, strip and row, so that a block's dead rows are a prefix. Its
 * band k is the rows that the top lane meets in band k. row2 is stored as the steps see it, with a
 * vector for each step. row3 is a vector for each strip.
 *
 * Invariants, which kernel_lanes_checks.h states as code:
 *
 *   1. Cells outside d <= c <= b are closed in row1. So no step needs a bounds check, and row2 and
 *      row3 may hold anything there.
 *   2. Between tiles every word of row1 is in its own place in memory, though the later lanes may
 *      not have met it yet. So a tile in which nothing would be found can simply be skipped.
 *   3. A tile's `columns` covers all its steps of row2.
 *   4. A step only closes cells. So a test that finds nothing open stays true, and the words that
 *      pass through the stand-in `closed` leave it zero.
 *   5. A position that has been found is closed in row1, row2 and row3. If it has c = d, so is
 *      every larger d in row3. */
#ifndef SOLVER_KERNEL_LANES_LAYOUT_H
#define SOLVER_KERNEL_LANES_LAYOUT_H

#include "solver/kernel.h"
#include "solver/lanes.h"

enum {
    TILE = 32,     /* the bits of a word, and so the side of a tile */
    PLANES = 16,   /* in a block */
    IN_FLIGHT = 4, /* the most tiles that run side by side */
    LINE_WORDS = CACHE_LINE / sizeof(uint32_t),
};

/* c and d share a word in a run. The steps go on for up to two bands past c = n. */
enum { RUN_SHIFT = 16, RUN_MASK = (1 << RUN_SHIFT) - 1, MAX_N = RUN_MASK - 2 * TILE };

typedef struct {
    lanes step[TILE];
    lanes columns; /* a superset of the union of the steps */
} row2_tile;

/* One tile of one plane, as the steps need it. `behind` and `ahead` are words of row1, by row. */
typedef struct {
    uint32_t *behind; /* the last LANES rows of the previous band, which start in the lanes */
    uint32_t *ahead;  /* this band's rows */
    row2_tile *row2;
    lanes *row3;
    uint32_t strip;
} tile;

/* One plane's state during a sweep. */
typedef struct {
    lanes uncut;           /* all ones until the lane finds a position with c = d */
    lanes *row3;           /* by strip */
    uint32_t *runs;        /* by lane, the positions found, as c << RUN_SHIFT | d */
    uint32_t count[LANES]; /* of each run */
} plane_state;

typedef struct {
    plane_state planes[PLANES];
    lanes searching[TILE];                 /* by step: all ones where the triple has no d yet */
    lanes answer[TILE];                    /* by step: see `encode` */
    _Alignas(lanes) uint32_t closed[TILE]; /* stands in for a tile of row1 that is not stored */
    const sweep *work;
    tile *tiles;        /* those of one band that passed the cheap test */
    uint32_t live_band; /* the first that is not dead */
    uint32_t run_capacity;
} sweeper;

static size_t triangle(size_t side)
{
    return side * (side + 1) / 2;
}

/* The size of the first `bands` bands of a block. */
static size_t bands_bytes(uint32_t bands)
{
    return triangle(bands) * PLANES * TILE * sizeof(uint32_t);
}

/* Word `strip * TILE + c % TILE` of the result is that strip of row c. */
static uint32_t *row1_band(const sweep *work, uint32_t b, uint32_t band)
{
    uint32_t *words = (uint32_t *)(work->row1->bits.bytes + bands_bytes(band));
    return words + (size_t)(b - work->first_b) * (band + 1) * TILE;
}

/* `tied` is laid out as a block of one plane. */
static uint32_t *tied_band(const sweep *work, uint32_t band)
{
    return (uint32_t *)work->tied + triangle(band) * TILE;
}

/* The result is indexed by strip. */
static row2_tile *row2_band(const sweep *work, uint32_t band)
{
    return (row2_tile *)work->row2 + triangle(band);
}

#endif
