/* The four-row kernel, written once on the compiler's generic vectors. A file for each instruction
 * set defines LANES and includes this one.
 *
 * Idea. Each lane of a vector works on its own layer, one row c behind the layer before it. A
 * 32-bit word of row1 enters at one end of the vector, moves one lane at each step, and leaves
 * the other end having met all the layers in order: a systolic array. A step finds the lowest
 * open d in every lane as x & -x, with no branch.
 *
 * Layout. A *strip* is 32 values of d, and a *tile* is 32 steps of one strip. At step t, lane i
 * has the layer first_a + LANES - 1 - i and the row c = t - (LANES - 1) + i. row2 is stored as the
 * steps see it. row1 is stored in *bands* of 32 rows, so that its dead rows are a prefix.
 *
 * Invariant. Cells outside d <= c <= b are closed in row1, so no step needs a bounds check.
 *
 * Why it is fast. A word of row1 is loaded once for LANES layers; four strips are in flight at
 * once, which hides the latency of a step; and most tiles are skipped, because the columns that
 * are open in row1, row2 and row3 do not meet. */
#include "solver/kernel.h"
#include "solver/lanes.h"

enum { TILE = 32, PLANES = 16, IN_FLIGHT = 4, MAX_N = 65535 - 2 * TILE };

typedef struct {
    lanes step[TILE];
    lanes columns; /* a superset of the union of the steps */
} row2_tile;

/* One tile of one plane, as the steps need it. */
typedef struct {
    uint32_t *behind; /* the last LANES rows of the previous band, which are still in the lanes */
    uint32_t *ahead;  /* this band's rows */
    row2_tile *row2;
    lanes *row3;
    uint32_t strip;
} tile;

/* One plane's state during a sweep. */
typedef struct {
    lanes uncut;           /* all ones until the lane finds a position with c = d */
    lanes *row3;           /* by strip */
    uint32_t *runs;        /* by lane, the positions found, as c << 16 | d */
    uint32_t count[LANES]; /* of each run */
} plane_state;

typedef struct {
    plane_state planes[PLANES];
    lanes searching[TILE];                 /* by step: all ones where the triple has no d yet */
    lanes answer[TILE];                    /* by step: see `decode` */
    _Alignas(lanes) uint32_t closed[TILE]; /* stands in for a tile of row1 that is not stored */
    const sweep *work;
    tile *tiles;
    uint32_t live_band; /* the first */
    uint32_t run_capacity;
} sweeper;

static size_t triangle(size_t side)
{
    return side * (side + 1) / 2;
}

static size_t bands_bytes(uint32_t bands)
{
    return triangle(bands) * PLANES * TILE * sizeof(uint32_t);
}

static uint32_t *row1_band(const sweep *work, uint32_t b, uint32_t band)
{
    uint32_t *words = (uint32_t *)(work->row1->bits.bytes + bands_bytes(band));
    return words + (size_t)(b - work->first_b) * (band + 1) * TILE;
}

static uint32_t *tied_band(const sweep *work, uint32_t band)
{
    return (uint32_t *)work->tied + triangle(band) * TILE;
}

static row2_tile *row2_band(const sweep *work, uint32_t band)
{
    return (row2_tile *)work->row2 + triangle(band);
}

static uint32_t run_capacity(uint32_t n)
{
    return (n / TILE + 1) * TILE + 16; /* the odd cache line keeps runs in different cache sets */
}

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

/* Runs `count` tiles of one band side by side. Only those `near_diagonal` can hold a position
 * with c = d, which closes every larger d in row3. */
INLINE void run_tiles(sweeper *s, plane_state *plane, const tile *tiles, int count, uint32_t band,
                      bool near_diagonal)
{
    lanes row1[IN_FLIGHT], row3[IN_FLIGHT], columns[IN_FLIGHT], ever_cut = {0};
    tile at[IN_FLIGHT];
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        at[i] = tiles[i];
        row1[i] = load(at[i].behind);
        row3[i] = *at[i].row3;
        columns[i] = splat(0);
    }
    for (uint32_t step = 0; step < TILE; step++) {
        lanes searching = s->searching[step], bit = {0}, strip = {0}, cut = {0};
#pragma GCC unroll 4
        for (int i = 0; i < count; i++) {
            *(step < LANES ? at[i].behind + step : at[i].ahead + step - LANES) = row1[i][0];
            row1[i] = __builtin_shufflevector(row1[i], splat(at[i].ahead[step]), LANE_NUMBERS(1));
            if (near_diagonal) row3[i] &= ~cut;
            lanes row2 = at[i].row2->step[step];
            const lanes open = row1[i] & row2 & row3[i] & searching, lowest = open & -open;
            row1[i] ^= lowest;
            row2 ^= lowest;
            row3[i] ^= lowest;
            at[i].row2->step[step] = row2;
            columns[i] |= row2;
            bit |= lowest;
            strip = (searching & at[i].strip) | (~searching & strip);
            searching &= (lanes)(open == 0);
            if (near_diagonal) {
                const lanes c = lane_number + ((band - at[i].strip) * TILE + step - (LANES - 1));
                const lanes tie = lowest & (lanes)(c < TILE) & splat(1) << c % TILE;
                row3[i] &= ~-tie;
                cut |= (lanes)(tie != 0);
            }
        }
        const lanes power = (lanes) __builtin_convertvector((signed_lanes)bit, float_lanes);
        s->answer[step] |= (power | strip) & (s->searching[step] ^ searching);
        s->searching[step] = searching;
        ever_cut |= cut;
    }
    plane->uncut &= ~ever_cut;
    if (near_diagonal && at[count - 1].strip < band) plane->row3[band] &= ~ever_cut;
#pragma GCC unroll 4
    for (int i = 0; i < count; i++) {
        memcpy(at[i].ahead + TILE - LANES, &row1[i], sizeof(lanes));
        *at[i].row3 = row3[i];
        at[i].row2->columns = columns[i];
    }
}
static void run_group(sweeper *s, plane_state *plane, const tile *tiles, int count, uint32_t band)
{
    if (count == 0) return;
    if (tiles[0].strip + 1 >= band) {
        if (count == 1) run_tiles(s, plane, tiles, 1, band, true);
        if (count == 2) run_tiles(s, plane, tiles, 2, band, true);
        return;
    }
    if (count == 1) run_tiles(s, plane, tiles, 1, band, false);
    if (count == 2) run_tiles(s, plane, tiles, 2, band, false);
    if (count == 3) run_tiles(s, plane, tiles, 3, band, false);
    if (count == 4) run_tiles(s, plane, tiles, 4, band, false);
}

/* The cheap test: does some column have an open cell in each of row1, row2 and row3? */
INLINE bool columns_meet(const tile *t)
{
    lanes row1 = load(t->behind);
    for (size_t row = 0; row < TILE; row += LANES)
        row1 |= load(t->ahead + row);
    return ANY_COMMON_BIT(splat(union_of_lanes(row1)), *t->row3 & t->row2->columns);
}

/* The sharp test: is some cell open in all four? It reads what the steps would, but no step
 * waits for another and nothing is stored. */
INLINE bool cells_meet(const sweeper *s, const tile *t)
{
    lanes behind = load(t->behind), open[4] = {0};
    for (size_t row = 0; row < TILE; row += LANES) {
        const lanes ahead = load(t->ahead + row), *row2 = t->row2->step + row;
        const lanes *searching = s->searching + row;
#define MEET(k)                                                                                    \
    open[(k) % 4] |=                                                                               \
        __builtin_shufflevector(behind, ahead, LANE_NUMBERS(k)) & row2[(k)-1] & searching[(k)-1];
        EACH_SHIFT(MEET)
        behind = ahead;
    }
    return ANY_COMMON_BIT(open[0] | open[1] | open[2] | open[3], *t->row3);
}

/* Lists the tiles of one band of plane b that pass the cheap test, and counts them. */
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
        for (size_t word = 0; ahead && word < TILE; word += 16)
            __builtin_prefetch(t.ahead + (size_t)(band + 1) * TILE + word);
        *end = t;
        end += columns_meet(&t);
    }
    return (size_t)(end - s->tiles);
}

/* Takes the `active` lanes through one band of plane b. */
static void sieve_band(sweeper *s, uint32_t b, uint32_t band, lanes active)
{
    plane_state *plane = &s->planes[b - s->work->first_b];
    for (int step = 0; step < TILE; step++)
        s->searching[step] = active;
    const tile *end = s->tiles + list_tiles(s, b, band);
    tile group[IN_FLIGHT];
    int count = 0;
    for (const tile *t = s->tiles; t < end; t++) {
        if (count == IN_FLIGHT || (t->strip + 1 >= band && count && group[0].strip + 1 < band)) {
            run_group(s, plane, group, count, band);
            count = 0;
        }
        group[count] = *t;
        count += cells_meet(s, t);
    }
    run_group(s, plane, group, count, band);
}

/* An answer is 0, or the bit found as a float, whose exponent is d mod 32, plus the strip. */
INLINE lanes decode(lanes answer)
{
    return (answer & 0xffff) * TILE + ((answer >> 23 & 0xff) - 127);
}

/* Moves the band's answers to the ends of the plane's runs. */
static void collect_answers(sweeper *s, plane_state *plane, uint32_t band)
{
    lanes steps_found = {0}, packed[TILE];
    for (uint32_t step = 0; step < TILE; step++) {
        const lanes c = lane_number + (band * TILE + step - (LANES - 1));
        steps_found |= (lanes)(s->answer[step] != 0) & 1U << step;
        packed[step] = c << 16 | decode(s->answer[step]);
        s->answer[step] = splat(0);
    }
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t *run = plane->runs + (size_t)lane * s->run_capacity,
                 *end = run + plane->count[lane];
        for (uint32_t steps = steps_found[lane]; steps; steps &= steps - 1)
            *end++ = packed[__builtin_ctz(steps)][lane];
        plane->count[lane] = (uint32_t)(end - run);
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

/* Grows row2 from c <= b to c <= b + 1, in the lanes that passed c = b in this band. */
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

/* Grows row1: the rows of plane b that the layer a = b passed in this band start plane b + 1. */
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
        collect_answers(s, plane, band);
    }
    admit_in_row2(work, b, band);
}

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
            const lanes c = load(run + i) >> 16, d = load(run + i) & 0xffff;
            memcpy(of_a + i, &a, sizeof a);
            memcpy(of_b + i, &same_b, sizeof same_b);
            memcpy(of_c + i, &c, sizeof c);
            memcpy(of_d + i, &d, sizeof d);
        }
        if (!open_layers_add(s->work->found, &positions, err)) return false;
    }
    return true;
}

/* Lays out the scratch, and returns the room after it for four columns. */
static uint32_t *sweeper_init(sweeper *s, const sweep *work)
{
    *s = (sweeper){.work = work, .run_capacity = run_capacity(work->n)};
    while (bands_bytes(s->live_band) < work->row1->dead_bytes)
        s->live_band++;
    const size_t strips = work->n / TILE + 2;
    lanes *row3 = (lanes *)(s + 1);
    s->tiles = (tile *)(row3 + PLANES * strips);
    uint32_t *runs = (uint32_t *)(s->tiles + strips);
    for (size_t p = 0; p < PLANES; p++, row3 += strips, runs += (size_t)LANES * s->run_capacity) {
        s->planes[p] = (plane_state){.uncut = splat(UINT32_MAX), .row3 = row3, .runs = runs};
        memset(row3, 0xff, s->live_band * sizeof *row3);
    }
    return runs;
}

static void start_from_tied(const sweep *work)
{
    if (work->first_a == 0) *tied_band(work, 0) = 1;
    for (uint32_t band = 0; band <= work->first_a / TILE; band++)
        memcpy(row1_band(work, work->first_a, band), tied_band(work, band),
               (size_t)(band + 1) * TILE * sizeof(uint32_t));
}

static void note_dead_bands(const sweep *work, uint32_t band)
{
    for (; bands_bytes(band) < work->row1->bits.size; band++) {
        const uint8_t *bytes = work->row1->bits.bytes + bands_bytes(band);
        const size_t size = bands_bytes(band + 1) - bands_bytes(band);
        if (bytes[0] != 0 || memcmp(bytes, bytes + 1, size - 1) != 0) break;
    }
    work->row1->dead_bytes = bands_bytes(band);
}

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

    if (last_b < work->first_a) note_dead_bands(work, s->live_band);
    for (uint32_t b = work->first_b; b <= last_b; b++)
        if (!hand_on(s, b, columns, err)) return false;
    return true;
}

#define LANES_KERNEL(kernel_name)                                                                  \
    {                                                                                              \
        .name = (kernel_name), .rows = 4, .max_n = MAX_N, .batch_layers = LANES,                   \
        .block_planes = PLANES, .bytes = lanes_bytes, .sweep = lanes_sweep                         \
    }
