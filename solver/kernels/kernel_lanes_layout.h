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
 * row1 is stored by band, then strip, plane and row, so that a block's dead rows are a prefix. Its
 * band k is the rows that the top lane meets in band k. After the planes of each tile comes their
 * *union*. None of this depends on LANES. row2 is stored as the steps see it, with a vector for
 * each step. row3 is a vector for each strip and plane.
 *
 * Invariants, which kernel_lanes_checks.h states as code:
 *
 *   1. Cells outside d <= c <= b are closed in row1. So no step needs a bounds check, and row2 and
 *      row3 may be open there.
 *   2. Between tiles every word of row1 is in its own place in memory, though the later lanes may
 *      not have met it yet. So a tile in which nothing would be found can simply be skipped.
 *   3. Between sweeps, a cell is open in the union exactly when it is open in some plane.
 *   4. A step only closes cells, and so does the growth of row2, whose rows start open. So a test
 *      that finds nothing open stays true, and the stand-in `closed` stays zero.
 *   5. A position that has been found is closed in row1, row2 and row3. If it has c = d, so is
 *      every larger d in row3. */
#ifndef SOLVER_KERNELS_KERNEL_LANES_LAYOUT_H
#define SOLVER_KERNELS_KERNEL_LANES_LAYOUT_H

#include "solver/bits/lane_set.h"
#include "solver/kernels/kernel.h"

enum {
    TILE = 32,      /* the bits of a word, and so the side of a tile */
    PLANES = 16,    /* in a block, where they are counted from 0 */
    UNION = PLANES, /* the place of their union */
    IN_FLIGHT = 4,  /* the most planes that run side by side */
    LINE_WORDS = CACHE_LINE / sizeof(uint32_t),
};

/* c and d share a word in a run. The steps go on for up to two bands past c = n. */
enum { RUN_SHIFT = 16, RUN_MASK = (1 << RUN_SHIFT) - 1, MAX_N = RUN_MASK - 2 * TILE };

/* One tile of row1 in all the planes of a block, with a word for each row. */
typedef struct {
    _Alignas(CACHE_LINE) uint32_t plane[PLANES + 1][TILE];
} row1_stack;

typedef struct {
    lanes columns; /* has every bit that some step has, and perhaps some that have closed since */
    lanes step[TILE];
} row2_tile;

/* One tile of one plane, as the steps need it. `behind` and `ahead` are words of row1, by row. */
typedef struct {
    uint32_t *behind; /* the last LANES rows of the previous band, which start in the lanes */
    uint32_t *ahead;  /* this band's rows */
    row2_tile *row2;
} tile;

/* Planes of a block, with bit p for plane p. */
typedef uint32_t plane_set;

typedef struct {
    uint32_t first, end;
} plane_range;

/* A tile of the current band in which some plane of the block may have a position. */
typedef struct {
    lanes columns; /* in each lane, the values of d that such a position could have */
    row1_stack *behind, *ahead;
    row2_tile *row2;
    uint32_t strip;
    bool is_tested;    /* `columns` has been narrowed by test 2 of kernel_lanes_filter.h */
    bool may_cut;      /* such a position could have c = d */
    bool has_run;      /* in some plane, so the union may be stale */
    bool was_fruitful; /* the last plane that was tried has a position in it */
} candidate;

/* One strip of row3 in all the planes. */
typedef struct {
    lanes plane[PLANES];
} row3_strip;

/* One plane's state during a sweep. A d is held as an *answer*: see `answer_of`. */
typedef struct {
    lane_set searching[TILE]; /* by step of this band, the lanes whose triple has no d yet */
    lanes answers[TILE];      /* by step, the d of the others, if the positions are wanted */
    lanes active;             /* all ones in the lanes that are searching at some step */
    lanes cut;                /* the d of the position with c = d, once there is one */
    uint32_t *runs;           /* by lane, the positions found, as c << RUN_SHIFT | d */
    uint32_t count[LANES];    /* by lane, how many have been found */
} plane_state;

typedef struct {
    row1_stack closed; /* stands in for a tile of row1 that is not stored */
    plane_state planes[PLANES];
    const sweep *work;
    row3_strip *row3;
    candidate *candidates, *candidates_end; /* by increasing d */
    uint32_t *columns;                      /* room for a run as a chunk */
    uint32_t *by_step[LANES], *by_d[LANES]; /* each lane's histograms, if it only counts */
    uint32_t live_band;                     /* the first that is not dead */
    uint32_t run_capacity;
    plane_set have_run; /* in this band */
    bool only_counts;   /* no position is listed: see kernel_lanes_counts.h */
} sweeper;

static size_t triangle(size_t side)
{
    return side * (side + 1) / 2;
}

/* The size of the first `bands` bands of a block. */
static size_t bands_bytes(uint32_t bands)
{
    return triangle(bands) * sizeof(row1_stack);
}

/* The last band of row1 that the block stores. */
static uint32_t last_band(const sweep *work)
{
    return work->first_b / TILE;
}

/* The last plane of the block that the batch meets. */
static uint32_t last_plane(const sweep *work)
{
    return MIN(work->first_b + PLANES - 1, work->last_a);
}

/* Whether the sweep reaches a = b, and so starts some of the block's planes. */
static bool has_ties(const sweep *work)
{
    return work->first_a < work->first_b + PLANES;
}

/* The layer that a lane works on. */
static uint32_t layer_in_lane(const sweep *work, uint32_t lane)
{
    return work->first_a + LANES - 1 - lane;
}

/* The results of these two are indexed by strip. */
static row1_stack *row1_band(const sweep *work, uint32_t band)
{
    return (row1_stack *)work->row1->bits.bytes + triangle(band);
}

static row2_tile *row2_band(const sweep *work, uint32_t band)
{
    return (row2_tile *)work->row2 + triangle(band);
}

/* The results of these two are indexed by c % TILE. `tied` is the tiles of a single plane. */
static uint32_t *row1_tile(const sweep *work, uint32_t b, uint32_t band, uint32_t strip)
{
    return row1_band(work, band)[strip].plane[b - work->first_b];
}

static uint32_t *tied_tile(const sweep *work, uint32_t band, uint32_t strip)
{
    return (uint32_t *)work->tied + (triangle(band) + strip) * TILE;
}

/* Makes `c` a tile of the block, before any test. */
INLINE void candidate_init(candidate *c, sweeper *s, uint32_t band, uint32_t strip)
{
    const sweep *work = s->work;
    const bool has_behind = band > s->live_band && strip < band;
    c->columns = splat(UINT32_MAX);
    c->behind = has_behind ? &row1_band(work, band - 1)[strip] : &s->closed;
    c->ahead = band <= last_band(work) ? &row1_band(work, band)[strip] : &s->closed;
    c->row2 = &row2_band(work, band)[strip];
    c->strip = strip;
    c->may_cut = strip + 1 >= band; /* the lanes that lag are still in the band before */
    c->is_tested = c->has_run = c->was_fruitful = false;
}

/* That tile in the block's plane p, or in the UNION. */
INLINE tile tile_in_plane(const candidate *c, size_t p)
{
    return (tile){c->behind->plane[p] + TILE - LANES, c->ahead->plane[p], c->row2};
}

#endif
