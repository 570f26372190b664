/* The four-row kernel, written once on the compiler's generic vectors. A file for each instruction
 * set defines LANES and includes this one.
 *
 * Idea. Each lane of a vector works on its own layer, one row c behind the layer before it. A
 * 32-bit word of row1 enters at one end of the vector, moves one lane at each step, and leaves
 * the other end having met all the layers in order: a systolic array. A step finds the lowest
 * open d in every lane, with no branch.
 *
 * Why it is fast. A word of row1 is loaded once for LANES layers; four strips are in flight at
 * once, which hides the latency of a step; and most tiles are skipped, many of them for a whole
 * block at once, because no cell is open in row1, row2 and row3.
 *
 * Read kernel_lanes_layout.h first, for the words and the invariants, and then
 * kernel_lanes_tiles.h, for the inner loop. This file takes a sweep through its tiles. */
#include "common/invariant.h"
#include "solver/kernels/kernel_lanes_checks.h"
#include "solver/kernels/kernel_lanes_filter.h"
#include "solver/kernels/kernel_lanes_runs.h"
#include "solver/kernels/kernel_lanes_ties.h"

/* row2 and `tied` reach one row past the block, since its last plane admits that row. */
static kernel_bytes lanes_bytes(uint32_t rows, uint32_t b)
{
    const uint32_t next_b = (b / PLANES + 1) * PLANES, bands = b / TILE + 1;
    const double runs = (double)(PLANES * LANES + rows) * run_capacity(b) * sizeof(uint32_t);
    const double for_each_strip = PLANES * sizeof(lanes) + sizeof(candidate) + sizeof(void *);
    return (kernel_bytes){.row1 = (double)bands_bytes(bands),
                          .row2 =
                              (double)triangle((next_b + LANES - 1) / TILE + 1) * sizeof(row2_tile),
                          .tied = (double)triangle(next_b / TILE + 1) * TILE * sizeof(uint32_t),
                          .scratch = sizeof(sweeper) + (bands + 1.0) * for_each_strip + runs};
}

/* Fills a group from the front of a list that is not empty. A tile that may cut goes alone. */
INLINE void gather(tile_group *group, shortlist *list, const lanes *row3, lanes active,
                   const answer *answers)
{
    const bool alone = (*list->next)->may_cut;
    int count = 0;
    do {
        candidate *c = group->member[count] = *list->next++;
        prefetch_row1(tile_in_plane(c, group->p + 1));
        count += is_worth_running(c, group->p, row3[c->strip] & active, answers);
    } while (count < IN_FLIGHT && list->next < list->end && !alone && !(*list->next)->may_cut);
    group->count = count;
}

/* Takes the `chosen` lanes through one band of plane p, and tells whether any tile ran.
 *
 * Groups run by increasing d, so that each triple gets its lowest. A tile is tested late, when the
 * groups before it have ended as many searches as they can, and a lane whose searches have all
 * ended drops out. */
static bool sieve_band(sweeper *s, uint32_t p, uint32_t band, lanes chosen)
{
    const lanes *row3 = s->planes[p].row3;
    lanes active = chosen;
    shortlist list = make_shortlist(s, row3, active);
    prefetch_runs(s, &s->planes[p]);
    tile_group group = {.p = p, .band = band};
    bool has_run = false;
    while (list.next < list.end) {
        gather(&group, &list, row3, active, has_run ? s->answers : NULL);
        if (group.count == 0) continue;
        const lanes searching = run_group(s, &group, active);
        if (any_bit(searching ^ active)) list = shorten(list, row3, searching);
        active = searching;
        has_run = true;
    }
    INVARIANT(nothing_left_to_find(s, p, band, chosen));
    return has_run;
}

/* Takes the whole batch through one band of plane b.
 *
 * Plane b + 1 inherits the shadows of the positions with a = b, but not of those with a > b. So
 * where the batch has the layer a = b, that lane goes alone, its rows are copied, and only then do
 * the later lanes follow. The empty board, a = b = 0, is not a position. */
static void sieve_plane_band(sweeper *s, uint32_t b, uint32_t band)
{
    const sweep *work = s->work;
    const uint32_t p = b - work->first_b;
    const lanes a = work->first_a + LANES - 1 - lane_number;
    s->planes[p].row3[band] = s->planes[p].uncut;
    bool has_run = false;
    if (b >= work->first_a) {
        has_run = b > 0 && sieve_band(s, p, band, (lanes)(a == b));
        admit_in_row1(work, b, band);
    }
    has_run |= sieve_band(s, p, band, (lanes)(a > b) & (lanes)(a <= work->last_a));
    INVARIANT(band_is_within_board(work, b, band));
    INVARIANT(answers_are_closed(s, b, band));
    if (has_run) collect_answers(s, &s->planes[p], band);
}

/* Takes the whole batch through one band of the planes up to `last_b`. The last lane reaches c = b
 * only at step b + LANES - 1, so a plane may need one band more than it stores. A dead band has no
 * position, but row2 must still grow. */
static void sieve_block_band(sweeper *s, uint32_t last_b, uint32_t band)
{
    const sweep *work = s->work;
    const bool is_live = band >= s->live_band;
    if (is_live) list_candidates(s, band);
    for (uint32_t b = work->first_b; b <= last_b; b++) {
        if (band > (b + LANES - 1) / TILE) continue;
        if (is_live) sieve_plane_band(s, b, band);
        admit_in_row2(work, b, band);
    }
    if (is_live && !has_ties(work)) unite_candidates(s);
}

/* Lays out the scratch. A strip of row3 is set when its band is reached. Dead bands never are, and
 * close nothing, so their strips start open. */
static void sweeper_init(sweeper *s, const sweep *work)
{
    *s = (sweeper){.work = work, .run_capacity = run_capacity(work->n)};
    while (bands_bytes(s->live_band) < work->row1->dead_bytes)
        s->live_band++;
    const size_t strips = work->n / TILE + 2;
    lanes *row3 = (lanes *)(s + 1);
    s->candidates = (candidate *)(row3 + PLANES * strips);
    uint32_t *runs = (uint32_t *)(s->candidates + strips);
    for (size_t p = 0; p < PLANES; p++) {
        s->planes[p] = (plane_state){.uncut = splat(UINT32_MAX), .row3 = row3, .runs = runs};
        memset(row3, 0xff, s->live_band * sizeof *row3);
        row3 += strips;
        runs += (size_t)LANES * s->run_capacity;
    }
    s->columns = runs;
    s->shortlist = (candidate **)(s->columns + (size_t)work->rows * s->run_capacity);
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
    open_new_row2(work);
    if (has_ties(work)) start_from_tied(work);

    const uint32_t last_b = MIN(work->first_b + PLANES - 1, work->last_a);
    const uint32_t first_band = MIN(s->live_band, last_band(work));
    for (uint32_t band = first_band; band <= (last_b + LANES - 1) / TILE; band++)
        sieve_block_band(s, last_b, band);

    if (has_ties(work))
        unite_block(work);
    else
        note_dead_bands(work, s->live_band);
    INVARIANT(stand_in_is_closed(s) && union_is_exact(s));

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
        .close = lanes_close                                                                       \
    }
