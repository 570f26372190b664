/* The three-row kernel.
 *
 * Idea. With three rows a plane is one run of bits over c, and the P-positions lie near a few
 * lines. Between the lines, row1 and row2 are each partly open but have no bit in common, so a
 * plain scan reads O(n) words to find nothing. This kernel takes one word of c at a time, and first
 * compares the union of the block's planes with the union of the batch's layers.
 *
 * Invariants. Each union is a superset of the words that it stands for, so it may be stale but
 * never hides a position. Bits with c > b are closed in row1, and so is all of a plane until the
 * layer a = b starts it; so no search needs a bounds check.
 *
 * Why it is fast. The unions meet only near the lines, so a pair (a, b) costs a few words whatever
 * n is, and the time grows as n^2 where the plain scan's grows as n^3. Within a word, the unions of
 * a few planes at a time lead to the line, and from there a plane is tried with no branch on the
 * outcome, which is as good as random. */
#include "solver/kernels/kernel.h"

#include "common/invariant.h"

#define LANES 4
#include "solver/bits/lanes.h"

#include <string.h>

enum {
    WORD = 64,     /* bits */
    LAYERS = WORD, /* in a batch, so that a set of them is one word */
    PLANES = 256,  /* in a block */
    PLANE_WORDS =
        PLANES / WORD, /* in a set of planes; also what each block adds to the words of c */
    BUNDLE = 16,       /* planes that are passed over together */
};

/* A block is an array of these by word of c, and then the union of each. */
typedef uint64_t row1_words[PLANES];

/* One word of c in each layer of the batch, and their union. */
typedef struct {
    uint64_t any;
    uint64_t layer[LAYERS];
} row2_words;

typedef struct {
    uint64_t found[PLANE_WORDS]; /* a bit for each plane that has its c; the rest are searching */
    uint32_t c[PLANES];          /* for the planes in `found` */
} layer_state;

typedef struct {
    const sweep *work;
    row1_words *row1;
    uint64_t *row1_any;
    row2_words *row2;
    layer_state *layers;
    uint32_t words; /* of c, in this block */
} sweeper;

static uint32_t words_of_block(uint32_t b)
{
    return (b / PLANES + 1) * PLANE_WORDS;
}

static kernel_bytes three_bytes(uint32_t rows, uint32_t b)
{
    (void)rows;
    const double words = words_of_block(b);
    return (kernel_bytes){.row1 = words * (sizeof(row1_words) + sizeof(uint64_t)),
                          .row2 = words * sizeof(row2_words),
                          .tied = words * sizeof(uint64_t),
                          .scratch = LAYERS * sizeof(layer_state)};
}

/* A position with b = c closes every larger c for the rest of its layer. The smaller b that are
 * still searching lose nothing by it, since they have no such c. */
static void cut_row2(const sweeper *s, uint32_t layer, uint32_t w)
{
    for (uint32_t later = w + 1; later < s->words; later++)
        s->row2[later].layer[layer] = 0;
}

INLINE uint64_t union_of(const uint64_t *words, size_t count)
{
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++)
        any |= words[i];
    return any;
}

/* The first plane of the first bundle, from `plane` on, that shares a bit with `row2`; or PLANES.
 * `bundles` has their unions, and each is made tight only when it fails to dismiss its planes. */
INLINE uint32_t next_bundle(const row1_words row1, uint64_t *bundles, uint32_t plane, uint64_t row2)
{
    for (uint64_t *any = bundles + plane / BUNDLE; plane < PLANES; plane += BUNDLE, any++) {
        if (!(*any & row2)) continue;
        *any = union_of(row1 + plane, BUNDLE);
        if (*any & row2) return plane;
    }
    return PLANES;
}

/* One word of one layer's row2, on its way through the planes. */
typedef struct {
    uint64_t row2;
    uint64_t row1_any;
    uint32_t first_c;
    bool is_cut;
} offer;

/* Offers the word to some of WORD consecutive planes, by increasing b, and returns those that take
 * a c. Each takes the lowest bit that it shares with what the planes before it have left. One that
 * shares none goes through the same motions, and gets a c that nothing reads.
 *
 * `has_ties` must be a constant. It says that bit i of the word has c = b in plane i. */
INLINE uint64_t offer_to_planes(offer *word, uint64_t planes, uint64_t *row1, uint32_t *c,
                                bool has_ties)
{
    const uint64_t last_bit = UINT64_C(1) << (WORD - 1), row1_any = word->row1_any;
    const uint32_t first_c = word->first_c;
    uint64_t row2 = word->row2, found = 0;
    while (planes && row2 & row1_any) {
        const uint64_t rest = planes & (planes - 1), own = planes ^ rest;
        const uint32_t plane = (uint32_t)__builtin_ctzll(planes);
        const uint64_t open = row1[plane] & row2, lowest = open & -open;
        row1[plane] ^= lowest;
        row2 ^= lowest;
        found |= own & -(uint64_t)(open != 0);
        c[plane] = first_c + (uint32_t)__builtin_ctzll(open | last_bit);
        if (has_ties && lowest == own) {
            row2 &= lowest - 1;
            word->is_cut = true;
        }
        planes = rest;
    }
    word->row2 = row2;
    return found;
}

/* Offers word w of one layer's row2 to the planes that are still searching. */
WIDEST_VECTORS static void sieve_word(const sweeper *s, uint32_t layer, uint32_t w,
                                      uint64_t *bundles)
{
    layer_state *state = &s->layers[layer];
    offer word = {s->row2[w].layer[layer], s->row1_any[w], w * WORD};
    for (uint32_t next = 0; word.row2 & word.row1_any;) {
        const uint32_t first = next_bundle(s->row1[w], bundles, next, word.row2);
        if (first == PLANES) break;
        const uint32_t group = first / WORD, start = group * WORD;
        const uint64_t planes = ~state->found[group] & UINT64_MAX << first % WORD;
        uint64_t *row1 = s->row1[w] + start;
        state->found[group] |= s->work->first_b + start == word.first_c
                                   ? offer_to_planes(&word, planes, row1, state->c + start, true)
                                   : offer_to_planes(&word, planes, row1, state->c + start, false);
        next = start + WORD;
    }
    s->row2[w].layer[layer] = word.row2;
    if (word.is_cut) cut_row2(s, layer, w);
}

INLINE bool is_finished(const layer_state *state)
{
    uint64_t all = UINT64_MAX;
    for (uint32_t group = 0; group < PLANE_WORDS; group++)
        all &= state->found[group];
    return all == UINT64_MAX;
}

static bool unions_cover(const sweeper *s, uint32_t w)
{
    return (union_of(s->row1[w], PLANES) & ~s->row1_any[w]) == 0 &&
           (union_of(s->row2[w].layer, LAYERS) & ~s->row2[w].any) == 0;
}

static bool all_unions_cover(const sweeper *s)
{
    for (uint32_t w = 0; w < s->words; w++)
        if (!unions_cover(s, w)) return false;
    return true;
}

/* Sieves the layers from `first` up to `end`, counted within the batch.
 *
 * Words of c are the outer loop, so that one test of the unions dismisses a word for every pair
 * (a, b) at once. That is sound because a bit depends only on smaller a and b in its own word, and
 * on what happened in lower words. The unions of a word that was not dismissed are then made tight
 * again, in the hope of dismissing it next time. */
WIDEST_VECTORS static void sieve_layers(const sweeper *s, uint32_t first, uint32_t end)
{
    uint64_t unfinished = 0;
    for (uint32_t layer = first; layer < end; layer++)
        unfinished |= UINT64_C(1) << layer;
    for (uint32_t w = 0; w < s->words && unfinished; w++) {
        if (!(s->row1_any[w] & s->row2[w].any)) continue;
        INVARIANT(unions_cover(s, w));
        bool changed = false;
        uint64_t bundles[PLANES / BUNDLE];
        memset(bundles, 0xff, sizeof bundles);
        for (uint64_t layers = unfinished; layers; layers &= layers - 1) {
            const uint32_t layer = (uint32_t)__builtin_ctzll(layers);
            const uint64_t before = s->row2[w].layer[layer];
            if (!(s->row1_any[w] & before)) continue;
            sieve_word(s, layer, w, bundles);
            changed = changed || s->row2[w].layer[layer] != before;
            if (is_finished(&s->layers[layer])) unfinished ^= layers & -layers;
        }
        if (changed) s->row1_any[w] = union_of(s->row1[w], PLANES);
        if (changed || end - first > 1) s->row2[w].any = union_of(s->row2[w].layer, LAYERS);
    }
}

/* Sieves one layer of a batch that reaches b = a in this block. That plane starts as `tied`: every
 * c <= a but those of the earlier positions with a = b. Its own position is then closed in `tied`.
 * These layers go one at a time, so that none sees a plane with b > a. */
static void sieve_tied_layer(const sweeper *s, uint32_t layer)
{
    const uint32_t a = s->work->first_a + layer, plane = a - s->work->first_b;
    uint64_t *tied = s->work->tied;
    tied[a / WORD] |= UINT64_C(1) << a % WORD; /* it copies the bit of a rectangle, which is open */
    for (uint32_t w = 0; w <= a / WORD; w++) {
        INVARIANT(s->row1[w][plane] == 0);
        s->row1[w][plane] = tied[w];
        s->row1_any[w] |= tied[w];
    }
    if (a > 0) sieve_layers(s, layer, layer + 1);
    const layer_state *state = &s->layers[layer];
    if (state->found[plane / WORD] >> plane % WORD & 1)
        tied[state->c[plane] / WORD] ^= UINT64_C(1) << state->c[plane] % WORD;
    INVARIANT(tied[a / WORD] >> a % WORD == 1); /* the rectangle is open, and nothing beyond it */
}

/* Grows row2 over this block's values of c, all at once. They are open unless the layer has been
 * cut. The last old bit tells: only b = c can have reached it, so only a cut can have closed it. */
static void admit_in_row2(const sweeper *s)
{
    const uint32_t old = s->work->row2_is_new ? 0 : s->words - PLANE_WORDS;
    for (uint32_t w = old; w < s->words; w++) {
        s->row2[w].any = UINT64_MAX;
        for (uint32_t layer = 0; layer < LAYERS; layer++)
            s->row2[w].layer[layer] =
                old == 0 || s->row2[old - 1].layer[layer] >> (WORD - 1) ? UINT64_MAX : 0;
    }
}

WIDEST_VECTORS static bool hand_on(const sweeper *s, uint32_t layer, error *err)
{
    const layer_state *state = &s->layers[layer];
    uint32_t a[PLANES], b[PLANES], c[PLANES];
    size_t count = 0;
    for (uint32_t group = 0; group < PLANE_WORDS; group++) {
        const uint64_t found = state->found[group];
        if (!found) continue;
        const quad first_b = splat(s->work->first_b + group * WORD);
        for (uint32_t plane = 0; plane < WORD; plane += 4) {
            const uint64_t chosen = found >> plane;
            write_chosen(b + count, lane_number + plane + first_b, chosen);
            count += write_chosen(c + count, load(state->c + group * WORD + plane), chosen);
        }
    }
    const uint32_t own_a = s->work->first_a + layer;
    for (size_t i = 0; i < count; i++) {
        a[i] = own_a;
        INVARIANT(c[i] <= b[i] && b[i] <= a[i]);
    }
    return open_layers_add(s->work->found, &(chunk){3, count, {a, b, c}}, err);
}

/* Only a block with ties opens bits of row1. Any other is dead once its unions are empty. */
static bool three_sweep(const sweep *work, error *err)
{
    sweeper s = {.work = work,
                 .row2 = work->row2,
                 .layers = work->scratch,
                 .words = words_of_block(work->first_b)};
    admit_in_row2(&s);
    if (work->row1->dead_bytes == work->row1->bits.size) return true;
    s.row1 = (row1_words *)work->row1->bits.bytes;
    s.row1_any = (uint64_t *)(s.row1 + s.words);
    const uint32_t layers = work->last_a - work->first_a + 1;
    for (uint32_t layer = 0; layer < layers; layer++)
        memset(s.layers[layer].found, 0, sizeof s.layers[layer].found);

    const bool has_ties = work->first_a < work->first_b + PLANES;
    if (has_ties) {
        for (uint32_t layer = 0; layer < layers; layer++)
            sieve_tied_layer(&s, layer);
        INVARIANT(all_unions_cover(&s));
    } else {
        sieve_layers(&s, 0, layers);
        if (!union_of(s.row1_any, s.words)) work->row1->dead_bytes = work->row1->bits.size;
    }

    for (uint32_t layer = 0; layer < layers; layer++)
        if (!hand_on(&s, layer, err)) return false;
    return true;
}

static void three_close(const sweep *work, const uint32_t *lengths)
{
    row1_words *row1 = (row1_words *)work->row1->bits.bytes;
    const uint32_t b = lengths[1], c = lengths[2];
    row1[c / WORD][b - work->first_b] &= ~(UINT64_C(1) << c % WORD);
}

const kernel kernel_three = {.name = "three",
                             .layout = "three 1",
                             .rows = 3,
                             .max_n = MAX_LENGTH,
                             .batch_layers = LAYERS,
                             .block_planes = PLANES,
                             .bytes = three_bytes,
                             .sweep = three_sweep,
                             .close = three_close};
