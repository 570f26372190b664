/* The sieve for any number of rows.
 *
 * Idea. Let T(j, m) be the non-increasing j-tuples with entries at most m, in lexicographic order.
 * It is T(j - 1, 0), T(j - 1, 1), ..., T(j - 1, m) laid end to end, so sieving is a recursion:
 * for each length x of the top row, intersect the part for x with that row's own array, and sieve
 * what is left with one row fewer.
 *
 * Invariant. On entry to `descend`, a bit of `open` is 1 exactly when no move in a higher row
 * leads from that position to a P-position.
 *
 * Why it is fast. With many rows nearly every position is shadowed early, and an intersection
 * that is empty discards a whole sub-board at the cost of a few vector instructions. Each run of
 * bits over the last row starts on a byte, so all the bulk work is on plain byte arrays. */
#include "solver/kernel.h"

#include "common/binomial.h"

#include <string.h>

enum { HELD = 1024, SLACK = 8 }; /* SLACK lets a word be read at the last byte of an array */

typedef struct {
    const sweep *work;
    error *err;
    size_t *size;               /* see `size_of` */
    uint8_t *own[MAX_ROWS];     /* [j]: the array of the row that has j rows below it */
    uint8_t *merged[MAX_ROWS];  /* [j]: an intersection over T(j, x) */
    uint32_t lengths[MAX_ROWS]; /* [j]: the length of that row */
    uint32_t *held;             /* columns of positions not yet handed on */
    size_t count;
    bool failed;
} search;

/* The bytes of T(j, m - 1), which is also where the tuples that start with m begin. */
static size_t size_of(const search *s, uint32_t j, uint32_t m)
{
    return s->size[j * (s->work->n + 2) + m];
}

/* The bytes of T(j, m): a run takes one more for each multiple of 8 that it reaches. For a long
 * row, a close upper bound is much quicker to compute. */
static double tuple_bytes(uint32_t j, uint32_t m)
{
    if (j == 0) return 1;
    if (j == 1) return (uint32_t)(m / 8 + 1);
    if (m > 512) return binomial(m + j, j) / 8 + binomial(m + j - 1, j - 1);
    double bytes = 0;
    for (uint32_t least = 0; least <= m; least += 8)
        bytes += binomial(m - least + j - 1, j - 1);
    return bytes;
}

static kernel_bytes general_bytes(uint32_t rows, uint32_t b)
{
    const uint32_t below = rows < 2 ? 0 : rows - 2;
    const double plane = tuple_bytes(below, b) + SLACK;
    double scratch = (double)rows * (HELD * sizeof(uint32_t) + (b + 2.0) * sizeof(size_t));
    for (uint32_t j = 0; j <= below; j++)
        scratch += 2 * (tuple_bytes(j, b) + SLACK);
    return (kernel_bytes){.row1 = plane, .row2 = plane, .tied = plane, .scratch = scratch};
}

/* The table of sizes stays in the scratch from one sweep to the next. */
static void search_init(search *s, const sweep *work, error *err)
{
    const uint32_t rows = work->rows, width = work->n + 2;
    *s = (search){.work = work, .err = err, .size = work->scratch};
    for (uint32_t j = s->size[1] ? rows : 0; j < rows; j++)
        for (uint32_t m = 1; m < width; m++)
            s->size[j * width + m] = j == 0   ? 1
                                     : j == 1 ? (m + 7) / 8
                                              : size_of(s, j, m - 1) + size_of(s, j - 1, m);
    s->held = (uint32_t *)(s->size + (size_t)rows * width);
    uint8_t *free_space = (uint8_t *)(s->held + (size_t)rows * HELD);
    for (uint32_t j = 0; j + 2 <= rows; j++) {
        const size_t bytes = size_of(s, j, work->n + 1) + SLACK;
        s->merged[j] = free_space;
        s->own[j] = free_space + bytes;
        free_space += 2 * bytes;
    }
}

static void hand_on(search *s)
{
    chunk positions = {.rows = s->work->rows, .count = s->count};
    for (uint32_t r = 0; r < positions.rows; r++)
        positions.length[r] = s->held + (size_t)r * HELD;
    s->failed = s->failed || !open_layers_add(s->work->found, &positions, s->err);
    s->count = 0;
}

static void hold(search *s)
{
    const uint32_t rows = s->work->rows;
    for (uint32_t r = 0; r < rows; r++)
        s->held[(size_t)r * HELD + s->count] = s->lengths[rows - 1 - r];
    if (++s->count == HELD) hand_on(s);
}

/* Records the P-position `lengths`, and closes its bit in the array of each row but the last. */
static void record(search *s)
{
    const uint32_t top = s->work->rows - 2;
    const uint8_t keep = (uint8_t) ~(1U << s->lengths[0] % 8);
    size_t at = s->lengths[0] / 8;
    for (uint32_t j = 1; j <= top; j++) {
        if (j > 1) at += size_of(s, j, s->lengths[j - 1]);
        s->own[j][at] &= keep;
    }
    s->work->row1->bits.bytes[at] &= keep;
    hold(s);
}

/* Grows `bits` from T(j, x - 1) to T(j, x), by the rule for ties. */
static void admit(const search *s, uint8_t *bits, uint32_t j, uint32_t x)
{
    if (j == 0) return;
    for (; j > 1; j--) {
        uint8_t *added = bits + size_of(s, j, x);
        memcpy(added, bits + size_of(s, j, x - 1), size_of(s, j - 1, x));
        bits = added;
    }
    const uint32_t copied = (uint32_t)bits[(x - 1) / 8] >> (x - 1) % 8 & 1U, bit = x % 8;
    bits[x / 8] = (uint8_t)((bits[x / 8] & ((1U << bit) - 1)) | copied << bit);
}

static uint64_t word_at(const uint8_t *bytes)
{
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bit order follows byte order");
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The first bit below `end` that is set in both, or else a number that is at least `end`. */
static uint32_t first_common(const uint8_t *x, const uint8_t *y, uint32_t end)
{
    for (uint32_t bit = 0; bit < end; bit += 64) {
        const uint64_t common = word_at(x + bit / 8) & word_at(y + bit / 8);
        if (common) return bit + (uint32_t)__builtin_ctzll(common);
    }
    return end;
}

static bool intersect(uint8_t *restrict both, const uint8_t *x, const uint8_t *y, size_t size)
{
    uint64_t any = 0;
    size_t i = 0;
    for (; i + 8 < size; i += 8) {
        const uint64_t word = word_at(x + i) & word_at(y + i);
        memcpy(both + i, &word, sizeof word);
        any |= word;
    }
    const uint64_t last = word_at(x + i) & word_at(y + i) & UINT64_MAX >> 8 * (i + 8 - size);
    memcpy(both + i, &last, sizeof last);
    return (any | last) != 0;
}

/* The last two rows. A tie between them closes every longer last row, so it is just a limit. */
static void sieve_last_rows(search *s, const uint8_t *open, uint32_t m)
{
    memset(s->own[1], 0xff, m / 8 + 1);
    uint32_t limit = m + 1;
    for (uint32_t x = 0; x <= m && limit > 0; open += x / 8 + 1, x++) {
        const uint32_t end = MIN(x + 1, limit), last = first_common(open, s->own[1], end);
        if (last >= end) continue;
        s->lengths[1] = x;
        s->lengths[0] = last;
        record(s);
        if (last == x) limit = x;
    }
}

/* Finds the P-positions in the intersection of `open` and own[j], both over T(j, m). */
static void descend(search *s, const uint8_t *open, uint32_t j, uint32_t m)
{
    s->lengths[j] = m;
    uint8_t *merged = s->merged[j];
    if (!intersect(merged, open, s->own[j], size_of(s, j, m + 1))) return;
    if (j == 0) {
        s->own[0][0] = s->work->row1->bits.bytes[0] = 0;
        hold(s);
    } else if (j == 1) {
        s->lengths[0] = first_common(merged, merged, m + 1);
        record(s);
    } else if (j == 2) {
        sieve_last_rows(s, merged, m);
    } else {
        s->own[j - 1][0] = 1;
        for (uint32_t x = 0; x <= m; x++) {
            if (x > 0) admit(s, s->own[j - 1], j - 1, x);
            descend(s, merged + size_of(s, j, x), j - 1, x);
        }
    }
}

static void sieve_plane(search *s)
{
    const sweep *work = s->work;
    const uint32_t a = work->first_a, b = work->first_b, j = work->rows - 2;
    const size_t size = size_of(s, j, b + 1);
    uint8_t *plane = work->row1->bits.bytes;
    s->own[j] = work->row2;
    if (work->row2_is_new)
        memset(work->row2, 0xff, size);
    else
        admit(s, work->row2, j, b);

    if (a == b) {
        uint8_t *tied = work->tied;
        if (a == 0) tied[0] = 1;
        if (a > 0) admit(s, tied, j, a);
        memcpy(plane, tied, size);
    }
    if (a == 0 || work->row1->dead_bytes >= size) return;
    descend(s, plane, j, b);
    if (a == b) memcpy(work->tied, plane, size);

    size_t dead = work->row1->dead_bytes;
    if (plane[size - 1] == 0 && plane[0] == 0 && memcmp(plane, plane + 1, size - 1) == 0)
        dead = work->row1->bits.size;
    work->row1->dead_bytes = dead;
}

static bool general_sweep(const sweep *work, error *err)
{
    search s;
    search_init(&s, work, err);
    s.lengths[work->rows - 1] = work->first_a;
    if (work->rows > 1) {
        sieve_plane(&s);
    } else if (work->first_a > 0) { /* with one row, only the poisoned square alone is P */
        if (work->first_a == 1 && work->first_b == 0) hold(&s);
        work->row1->dead_bytes = work->row1->bits.size;
    }
    hand_on(&s);
    return !s.failed;
}

const kernel kernel_general = {.name = "general",
                               .max_n = MAX_LENGTH,
                               .batch_layers = 1,
                               .block_planes = 1,
                               .bytes = general_bytes,
                               .sweep = general_sweep};
