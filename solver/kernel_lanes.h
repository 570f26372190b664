/* The four-row kernel, written once on the compiler's generic vectors. A file for each instruction
 * set defines LANES and includes this one.
 *
 * Idea. Each lane of a vector works on its own layer, one row c behind the layer before it. A
 * 32-bit word of row1 enters at one end of the vector, moves one lane at each step, and leaves
 * the other end having met all the layers in order: a systolic array. A step finds the lowest
 * open d in every lane as x & -x, with no branch.
 *
 * Why it is fast. A word of row1 is loaded once for LANES layers; four strips are in flight at
 * once, which hides the latency of a step; and most tiles are skipped, because the columns that
 * are open in row1, row2 and row3 do not meet.
 *
 * Read kernel_lanes_layout.h first, for the words and the invariants, and then
 * kernel_lanes_tiles.h, for the inner loop. This file takes a sweep through its tiles, grows the
 * arrays by the rule for ties, and hands the positions on. */
#include "common/invariant.h"
#include "solver/kernel_lanes_checks.h"
#include "solver/kernel_lanes_tiles.h"

/* Room for a position in each row, in whole vectors. The odd cache line keeps the runs in different
 * cache sets. */
static uint32_t run_capacity(uint32_t n)
{
    return (n / TILE + 1) * TILE + LINE_WORDS;
}

/* row2 and `tied` reach one row past the block, since its last plane admits that row. */
static kernel_bytes lanes_bytes(uint32_t rows, uint32_t b)
{
    const uint32_t next_b = (b / PLANES + 1) * PLANES, bands = b / TILE + 1;
    const double runs = (double)(PLANES * LANES + rows) * run_capacity(b) * sizeof(uint32_t);
    return (kernel_bytes){
        .row1 = (double)bands_bytes(bands),
        .row2 = (double)triangle((next_b + LANES - 1) / TILE + 1) * sizeof(row2_tile),
        .tied = (double)triangle(next_b / TILE + 1) * TILE * sizeof(uint32_t),
        .scratch =
            sizeof(sweeper) + (bands + 1.0) * (PLANES * sizeof(lanes) + sizeof(tile)) + runs};
}

/* Lists the tiles of one band of plane b that pass the cheap test, by increasing d, and counts
 * them. Whether a tile passes cannot be predicted, so each is written, and kept by moving `end`. */
static size_t list_tiles(sweeper *s, uint32_t b, uint32_t band)
{
    const sweep *work = s->work;
    uint32_t *behind = band > s->live_band ? row1_band(work, b, band - 1) + TILE - LANES : NULL;
    uint32_t *ahead = band <= b / TILE ? row1_band(work, b, band) : NULL;
    row2_tile *row2 = row2_band(work, band);
    lanes *row3 = s->planes[b - work->first_b].row3;
    tile *end = s->tiles;
    for (size_t strip = 0; strip <= band; strip++) {
        const tile t = {.behind = behind && strip < band ? behind + strip * TILE : s->closed,
                        .ahead = ahead ? ahead + strip * TILE : s->closed,
                        .row2 = &row2[strip],
                        .row3 = &row3[strip],
                        .strip = (uint32_t)strip};
        /* The next plane's band follows this one, and is wanted next. */
        for (size_t word = 0; ahead && word < TILE; word += LINE_WORDS)
            __builtin_prefetch(t.ahead + (size_t)(band + 1) * TILE + word);
        INVARIANT(columns_cover_steps(t.row2));
        INVARIANT(columns_meet(&t) || !cells_meet(s, &t));
        *end = t;
        end += columns_meet(&t);
    }
    return (size_t)(end - s->tiles);
}

/* Takes the `active` lanes through one band of plane b.
 *
 * The tiles that pass the sharp test gather into groups, which run by increasing d, so that each
 * triple gets its lowest. A group runs when it is full, or just before the tiles near the diagonal,
 * which must be a group of their own. A tile is tested late, when the groups that have run have
 * ended as many searches as they can. */
static void sieve_band(sweeper *s, uint32_t b, uint32_t band, lanes active)
{
    plane_state *plane = &s->planes[b - s->work->first_b];
    for (int step = 0; step < TILE; step++)
        s->searching[step] = active;
    const tile *end = s->tiles + list_tiles(s, b, band);
    tile group[IN_FLIGHT];
    int count = 0;
    for (const tile *t = s->tiles; t < end; t++) {
        if (count == IN_FLIGHT ||
            (is_near_diagonal(t, band) && count > 0 && !is_near_diagonal(group, band))) {
            run_group(s, plane, group, count, band);
            count = 0;
        }
        group[count] = *t;
        count += cells_meet(s, t);
    }
    run_group(s, plane, group, count, band);
    INVARIANT(nothing_left_to_find(s, s->tiles, end));
}

/* Moves the band's answers to the ends of the plane's runs. Answers are by step and runs are by
 * lane, so this is a sparse transposition: the first loop decodes every answer and gives each lane
 * a mask of its steps that have one, and the second visits only those. */
static void collect_answers(sweeper *s, plane_state *plane, uint32_t band)
{
    lanes steps_found = {0}, packed[TILE];
    for (uint32_t step = 0; step < TILE; step++) {
        const lanes c = lane_number + (band * TILE + step - (LANES - 1));
        steps_found |= (lanes)(s->answer[step] != 0) & 1U << step;
        packed[step] = c << RUN_SHIFT | decode(s->answer[step]);
        s->answer[step] = splat(0);
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t *run = plane->runs + (size_t)lane * s->run_capacity;
        uint32_t *end = run + plane->count[lane];
        for (uint32_t steps = steps_found[lane]; steps; steps &= steps - 1)
            *end++ = packed[__builtin_ctz(steps)][lane];
        plane->count[lane] = (uint32_t)(end - run);
        INVARIANT(plane->count[lane] <= s->run_capacity);
    }
}

/* The rule for ties, on one word: strip `strip` of the row x + 1, given the row x. `last` is the
 * word that holds d = x. */
static uint32_t admitted(uint32_t word, uint32_t last, uint32_t strip, uint32_t x)
{
    if (strip < (x + 1) / TILE) return word;
    const uint32_t bit = (x + 1) % TILE;
    return (word & ((1U << bit) - 1)) | (last >> x % TILE & 1U) << bit;
}

/* Grows row2 from c <= b to c <= b + 1, in the lanes that passed c = b in this band. A lane is at
 * that row at step t, so its new row belongs to step t + 1, which may be in the next band. */
static void admit_in_row2(const sweep *work, uint32_t b, uint32_t band)
{
    if (band < b / TILE) return;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint32_t t = b + LANES - 1 - lane;
        if (t / TILE != band) continue;
        const row2_tile *from = row2_band(work, band);
        row2_tile *to = row2_band(work, (t + 1) / TILE);
        const uint32_t last = from[b / TILE].step[t % TILE][lane];
        for (uint32_t strip = 0; strip <= (b + 1) / TILE; strip++) {
            const uint32_t word = strip <= b / TILE ? from[strip].step[t % TILE][lane] : 0;
            const uint32_t grown = admitted(word, last, strip, b);
            to[strip].step[(t + 1) % TILE][lane] = grown;
            to[strip].columns[lane] |= grown;
        }
    }
}

/* Word 0 of row c in the plane after b, which waits in `tied` if it belongs to the next batch. */
static uint32_t *row_of_next_plane(const sweep *work, uint32_t b, uint32_t c)
{
    const bool ours = b < work->last_a;
    return (ours ? row1_band(work, b + 1, c / TILE) : tied_band(work, c / TILE)) + c % TILE;
}

/* Grows row1: the rows of plane b that the layer a = b passed in this band start plane b + 1, and
 * the last of them, c = b, also gives that plane its extra row. The layer is `lag` rows behind the
 * step. The layer a = b + 1 is one more behind, so it finds each row in place. */
static void admit_in_row1(const sweep *work, uint32_t b, uint32_t band)
{
    const uint32_t lag = b - work->first_a;
    for (uint32_t t = MAX(band * TILE, lag); t < (band + 1) * TILE && t - lag <= b; t++) {
        const uint32_t c = t - lag, *from = row1_band(work, b, c / TILE) + c % TILE;
        uint32_t *to = row_of_next_plane(work, b, c);
        for (size_t strip = 0; strip <= c / TILE; strip++)
            to[strip * TILE] = from[strip * TILE];
        if (c < b) continue;
        to = row_of_next_plane(work, b, b + 1);
        const uint32_t last = from[(size_t)(b / TILE) * TILE];
        for (uint32_t strip = 0; strip <= (b + 1) / TILE; strip++) {
            const size_t at = (size_t)strip * TILE;
            to[at] = admitted(strip <= b / TILE ? from[at] : 0, last, strip, b);
        }
    }
}

/* Takes the whole batch through one band of plane b.
 *
 * Plane b + 1 inherits the shadows of the positions with a = b, but not of those with a > b. So
 * where the batch has the layer a = b, that lane goes alone, its rows are copied, and only then do
 * the later lanes follow. The empty board, a = b = 0, is not a position.
 *
 * A dead band has no position, but row2 must still grow. */
static void sieve_plane_band(sweeper *s, uint32_t b, uint32_t band)
{
    const sweep *work = s->work;
    plane_state *plane = &s->planes[b - work->first_b];
    const lanes a = work->first_a + LANES - 1 - lane_number;
    if (band >= s->live_band) {
        plane->row3[band] = plane->uncut;
        if (b >= work->first_a) {
            if (b > 0) sieve_band(s, b, band, (lanes)(a == b));
            admit_in_row1(work, b, band);
        }
        sieve_band(s, b, band, (lanes)(a > b) & (lanes)(a <= work->last_a));
        INVARIANT(band_is_within_board(work, b, band));
        INVARIANT(answers_are_closed(s, b, band));
        collect_answers(s, plane, band);
    }
    admit_in_row2(work, b, band);
}

/* Unpacks each lane's run of plane b into `columns`, and gives it to that lane's layer. The last
 * vector may reach past the end of the run, which has room for that. */
static bool hand_on(const sweeper *s, uint32_t b, uint32_t *columns, error *err)
{
    const plane_state *plane = &s->planes[b - s->work->first_b];
    uint32_t *restrict of_a = columns, *restrict of_b = of_a + s->run_capacity;
    uint32_t *restrict of_c = of_b + s->run_capacity, *restrict of_d = of_c + s->run_capacity;
    chunk positions = {.rows = 4, .length = {of_a, of_b, of_c, of_d}};
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const uint32_t *run = plane->runs + (size_t)lane * s->run_capacity;
        const lanes a = splat(s->work->first_a + LANES - 1 - lane), same_b = splat(b);
        positions.count = plane->count[lane];
        for (size_t i = 0; i < positions.count; i += LANES) {
            const lanes c = load(run + i) >> RUN_SHIFT, d = load(run + i) & RUN_MASK;
            memcpy(of_a + i, &a, sizeof a);
            memcpy(of_b + i, &same_b, sizeof same_b);
            memcpy(of_c + i, &c, sizeof c);
            memcpy(of_d + i, &d, sizeof d);
        }
        if (!open_layers_add(s->work->found, &positions, err)) return false;
    }
    return true;
}

/* Lays out the scratch, and returns the room after it for four columns. A strip of row3 is set when
 * its band is reached. Dead bands never are, and close nothing, so their strips start open. */
static uint32_t *sweeper_init(sweeper *s, const sweep *work)
{
    *s = (sweeper){.work = work, .run_capacity = run_capacity(work->n)};
    while (bands_bytes(s->live_band) < work->row1->dead_bytes)
        s->live_band++;
    const size_t strips = work->n / TILE + 2;
    lanes *row3 = (lanes *)(s + 1);
    s->tiles = (tile *)(row3 + PLANES * strips);
    uint32_t *runs = (uint32_t *)(s->tiles + strips);
    for (size_t p = 0; p < PLANES; p++) {
        s->planes[p] = (plane_state){.uncut = splat(UINT32_MAX), .row3 = row3, .runs = runs};
        memset(row3, 0xff, s->live_band * sizeof *row3);
        row3 += strips;
        runs += (size_t)LANES * s->run_capacity;
    }
    return runs;
}

/* The plane b = first_a is what the batch before left in `tied`. Plane 0 is one open cell. */
static void start_from_tied(const sweep *work)
{
    if (work->first_a == 0) *tied_band(work, 0) = 1;
    for (uint32_t band = 0; band <= work->first_a / TILE; band++)
        memcpy(row1_band(work, work->first_a, band), tied_band(work, band),
               (size_t)(band + 1) * TILE * sizeof(uint32_t));
}

/* Extends the dead prefix over the bands, from `band` on, that are all zero. Only for a block whose
 * planes have all been started: until then, zero may mean not yet. */
static void note_dead_bands(const sweep *work, uint32_t band)
{
    for (; bands_bytes(band) < work->row1->bits.size; band++) {
        const uint8_t *bytes = work->row1->bits.bytes + bands_bytes(band);
        const size_t size = bands_bytes(band + 1) - bands_bytes(band);
        if (bytes[0] != 0 || memcmp(bytes, bytes + 1, size - 1) != 0) break;
    }
    work->row1->dead_bytes = bands_bytes(band);
}

/* Bands are the outer loop, so that one band of row2 stays in cache for all the planes. That is why
 * each plane keeps its own row3 and runs. The last lane reaches c = b only at step b + LANES - 1,
 * so a plane may need one band more than it stores. */
static bool lanes_sweep(const sweep *work, error *err)
{
    sweeper *s = work->scratch;
    uint32_t *columns = sweeper_init(s, work);
    const uint32_t last_b = MIN(work->first_b + PLANES - 1, work->last_a);
    if (work->row2_is_new) memset(work->row2, 0xff, (size_t)lanes_bytes(4, last_b).row2);
    if (last_b >= work->first_a) start_from_tied(work);

    for (uint32_t band = 0; band <= (last_b + LANES - 1) / TILE; band++)
        for (uint32_t b = work->first_b; b <= last_b; b++)
            if (band <= (b + LANES - 1) / TILE) sieve_plane_band(s, b, band);
    INVARIANT(stand_in_is_closed(s));

    if (last_b < work->first_a) note_dead_bands(work, s->live_band);
    for (uint32_t b = work->first_b; b <= last_b; b++)
        if (!hand_on(s, b, columns, err)) return false;
    return true;
}

static void lanes_close(const sweep *work, const uint32_t *lengths)
{
    const uint32_t b = lengths[1], c = lengths[2], d = lengths[3];
    row1_band(work, b, c / TILE)[d / TILE * TILE + c % TILE] &= ~(1U << d % TILE);
}

#define LANES_KERNEL(kernel_name)                                                                  \
    {                                                                                              \
        .name = (kernel_name), .layout = "lanes 1", .rows = 4, .max_n = MAX_N,                     \
        .batch_layers = LANES, .block_planes = PLANES, .bytes = lanes_bytes, .sweep = lanes_sweep, \
        .close = lanes_close                                                                       \
    }
