/* The four-row kernel, written once on the compiler's generic vectors. A file for each instruction
 * set defines LANES and includes this one.
 *
 * Idea. Each lane of a vector works on its own layer, one row c behind the layer before it. A
 * 32-bit word of row1 enters at one end of the vector, moves one lane at each step, and leaves
 * the other end having met all the layers in order: a systolic array. A step finds the lowest
 * open d in every lane, with no branch.
 *
 * Why it is fast. A word of row1 is loaded once for LANES layers; four planes are in flight at
 * once, which hides the latency of a step; and most tiles are skipped, many of them for a whole
 * block at once, because no cell is open in row1, row2 and row3.
 *
 * Read kernel_lanes_layout.h first, for the words and the invariants, and then
 * kernel_lanes_tiles.h, for the inner loop. This file takes a sweep through its tiles. */
#include "common/invariant.h"
#include "solver/kernels/kernel_lanes_checks.h"
#include "solver/kernels/kernel_lanes_counts.h"
#include "solver/kernels/kernel_lanes_filter.h"
#include "solver/kernels/kernel_lanes_runs.h"
#include "solver/kernels/kernel_lanes_ties.h"

/* row2 and `tied` reach one row past the block, since its last plane admits that row. */
static kernel_bytes lanes_bytes(uint32_t rows, uint32_t b)
{
    const uint32_t next_b = (b / PLANES + 1) * PLANES, bands = b / TILE + 1;
    const double runs = (double)(PLANES * LANES + rows) * run_capacity(b) * sizeof(uint32_t);
    const double for_each_strip = sizeof(row3_strip) + sizeof(candidate);
    return (kernel_bytes){.row1 = (double)bands_bytes(bands),
                          .row2 =
                              (double)triangle((next_b + LANES - 1) / TILE + 1) * sizeof(row2_tile),
                          .tied = (double)triangle(next_b / TILE + 1) * TILE * sizeof(uint32_t),
                          .scratch = sizeof(sweeper) + (bands + 1.0) * for_each_strip + runs};
}

/* Takes some planes through one tile, in order. Positions move little from plane to plane, so test
 * 4 is waived while the tile is fruitful. */
INLINE void sieve_tile(sweeper *s, plane_group group, plane_set left)
{
    const sweep *work = s->work;
    candidate *c = group.tile;
    while (left) {
        for (group.count = 0; left && group.count < IN_FLIGHT; left &= left - 1) {
            const uint32_t p = (uint32_t)__builtin_ctz(left);
            if (!c->was_fruitful && !has_position(s, c, p)) continue;
            c->was_fruitful = c->has_run = true;
            s->have_run |= 1U << p;
            group.member[group.count++] = p;
        }
        if (group.count == 0) return;
        run_group(s, &group);
        if (group.band >= last_band(work) && c->strip < last_band(work))
            grow_row2_tile(work, work->first_b + group.member[0], group.band, c->strip);
    }
}

/* Takes the `chosen` lanes through one band of some planes. The tiles run by increasing d, so that
 * each triple gets its lowest. */
INLINE void sieve_band(sweeper *s, plane_range planes, uint32_t band, lanes chosen)
{
    for (plane_state *plane = s->planes + planes.first; plane < s->planes + planes.end; plane++) {
        plane->active = chosen;
        for (size_t step = 0; step < TILE; step++)
            plane->searching[step] = set_of_nonzero(chosen);
    }
    for (candidate *c = next_wanted(s, s->candidates, planes); c < s->candidates_end;) {
        candidate *next = next_wanted(s, c + 1, planes);
        if (!c->is_tested) test_union(c, band);
        const plane_group group = {
            .tile = c, .next = next < s->candidates_end ? next : c, .band = band};
        const plane_set open = planes_open_in(s, c, planes);
        prefetch_behind(group.next, open);
        sieve_tile(s, group, open);
        c = next;
    }
    INVARIANT(nothing_left_to_find(s, planes, band));
}

/* The lanes whose layer is beyond b, and on the board. */
static lanes lanes_beyond(const sweep *work, uint32_t b)
{
    const lanes a = work->first_a + LANES - 1 - lane_number;
    return (lanes)(a > b) & (lanes)(a <= work->last_a);
}

/* Takes the whole batch through one band of plane b.
 *
 * Plane b + 1 inherits the shadows of the positions with a = b, but not of those with a > b. So
 * where the batch has the layer a = b, that lane goes alone, its rows are copied, and only then do
 * the later lanes follow. The empty board, a = b = 0, is not a position. */
static void sieve_plane_band(sweeper *s, uint32_t b, uint32_t band)
{
    const sweep *work = s->work;
    const plane_range plane = {b - work->first_b, b - work->first_b + 1};
    if (b >= work->first_a) {
        if (b > 0) sieve_band(s, plane, band, lanes_beyond(work, b - 1) & ~lanes_beyond(work, b));
        admit_in_row1(work, b, band);
    }
    sieve_band(s, plane, band, lanes_beyond(work, b));
    INVARIANT(band_is_within_board(work, b, band));
}

/* Takes the planes through a band one by one, as they must go where each hands rows on
 * to the next. The last lane reaches c = b only at step b + LANES - 1, so a plane may need one band
 * more than it stores. A dead band has no position, but row2 must still grow. */
static void sieve_planes_in_turn(sweeper *s, uint32_t band)
{
    for (uint32_t b = s->work->first_b; b <= last_plane(s->work); b++) {
        if (band > (b + LANES - 1) / TILE) continue;
        if (band >= s->live_band) sieve_plane_band(s, b, band);
        if (band >= b / TILE) grow_row2_diagonal(s->work, b, band);
    }
}

static void collect_band(sweeper *s, uint32_t band)
{
    for (plane_set left = s->have_run; left; left &= left - 1) {
        const uint32_t p = (uint32_t)__builtin_ctz(left);
        INVARIANT(answers_are_closed(s, s->work->first_b + p, band));
        collect_answers(s, &s->planes[p], band);
    }
}

/* Takes the whole batch through one live band of the block. */
static void sieve_live_band(sweeper *s, uint32_t band)
{
    const sweep *work = s->work;
    for (size_t p = 0; p < PLANES; p++)
        s->row3[band].plane[p] = (lanes)(s->planes[p].cut == 0);
    s->have_run = 0;
    list_candidates(s, band);
    if (has_ties(work) || band >= last_band(work))
        sieve_planes_in_turn(s, band);
    else
        sieve_band(s, (plane_range){0, PLANES}, band, lanes_beyond(work, last_plane(work)));
    if (s->only_counts)
        count_band(s, band);
    else
        collect_band(s, band);
    if (!has_ties(work)) unite_candidates(s);
}

/* Lays out the scratch. A strip of row3 is set when its band is reached. Dead bands never are, and
 * close nothing, so their strips start open. */
static void sweeper_init(sweeper *s, const sweep *work)
{
    *s = (sweeper){.work = work,
                   .run_capacity = run_capacity(work->n),
                   .only_counts = work->found->to->only_tallies && !has_ties(work)};
    while (bands_bytes(s->live_band) < work->row1->dead_bytes)
        s->live_band++;
    const size_t strips = work->n / TILE + 2;
    s->row3 = (row3_strip *)(s + 1);
    memset(s->row3, 0xff, s->live_band * sizeof *s->row3);
    s->candidates = (candidate *)(s->row3 + strips);
    uint32_t *runs = (uint32_t *)(s->candidates + strips);
    for (size_t p = 0; p < PLANES; p++, runs += (size_t)LANES * s->run_capacity)
        s->planes[p].runs = runs;
    s->columns = runs;
}

/* Opens the part of row2 that the batch has not needed until this block: see invariant 4. */
static void open_new_row2(const sweep *work)
{
    const double old = work->row2_is_new ? 0 : lanes_bytes(work->rows, work->first_b - 1).row2;
    const double all = lanes_bytes(work->rows, work->first_b).row2;
    memset((uint8_t *)work->row2 + (size_t)old, 0xff, (size_t)(all - old));
}

static bool band_is_dead(const sweep *work, uint32_t band)
{
    lanes any = {0};
    for (uint32_t strip = 0; strip <= band; strip++)
        for (size_t row = 0; row < TILE; row += LANES)
            any |= load(&row1_band(work, band)[strip].plane[UNION][row]);
    return !any_bit(any);
}

/* Extends the dead prefix over the bands, from `band` on, that are all zero. Only for a block whose
 * planes have all been started: until then, zero may mean not yet. */
static void note_dead_bands(const sweep *work, uint32_t band)
{
    while (band <= last_band(work) && band_is_dead(work, band))
        band++;
    work->row1->dead_bytes = bands_bytes(band);
}

/* Bands are the outer loop, so that one band of row2, and one test of it against the union, serve
 * all the planes. That is why each plane keeps its own row3 and runs. */
static bool lanes_sweep(const sweep *work, error *err)
{
    sweeper *s = work->scratch;
    sweeper_init(s, work);
    if (s->only_counts && !open_histograms(s, err)) return false;
    open_new_row2(work);
    if (has_ties(work)) start_from_tied(work);

    const uint32_t last_b = last_plane(work), first_band = MIN(s->live_band, last_band(work));
    for (uint32_t band = first_band; band <= (last_b + LANES - 1) / TILE; band++) {
        for (uint32_t strip = 0; band >= last_band(work) && strip < last_band(work); strip++)
            grow_row2_tile(work, work->first_b, band, strip);
        if (band >= s->live_band)
            sieve_live_band(s, band);
        else
            sieve_planes_in_turn(s, band);
    }

    if (has_ties(work))
        unite_block(work);
    else
        note_dead_bands(work, s->live_band);
    INVARIANT(stand_in_is_closed(s) && union_is_exact(s));

    if (s->only_counts) {
        count_sweep(s);
        return true;
    }
    /* By increasing a, so that a consumer that fails names the sweep's first bad position. */
    for (uint32_t lane = LANES; lane-- > 0;)
        if (!hand_on(s, lane, last_b - work->first_b + 1, err)) return false;
    return true;
}

static void lanes_close(const sweep *work, const uint32_t *lengths)
{
    const uint32_t b = lengths[1], c = lengths[2], d = lengths[3];
    row1_tile(work, b, c / TILE, d / TILE)[c % TILE] &= ~(1U << d % TILE);
    unite(&row1_band(work, c / TILE)[d / TILE], 0);
}

#define LANES_KERNEL(kernel_name)                                                                  \
    {                                                                                              \
        .name = (kernel_name), .layout = "lanes 1", .rows = 4, .max_n = MAX_N,                     \
        .batch_layers = LANES, .block_planes = PLANES, .bytes = lanes_bytes, .sweep = lanes_sweep, \
        .close = lanes_close, .dead_share = 0.2                                                    \
    }
