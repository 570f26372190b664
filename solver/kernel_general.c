/* The sieve for any number of rows.
 *
 * Idea. Let T(j, m) be the non-increasing j-tuples with entries at most m, in lexicographic order.
 * It is T(j - 1, 0), T(j - 1, 1), ..., T(j - 1, m) laid end to end, so sieving is a recursion:
 * for each length x of the top row, intersect the part for x with that row's own array, and sieve
 * what is left with one row fewer.
 *
 * Invariants. On entry to `descend`, a bit of `open` is 1 exactly when no move in a higher row
 * leads from that position to a P-position. The bits that pad a run to a whole byte are closed in
 * row1, and so in every intersection; a row's own array may hold anything there.
 *
 * Why it is fast. With many rows nearly every position is shadowed early, and an intersection
 * that is empty discards a whole sub-board at the cost of a few vector instructions. Each run of
 * bits over the last row starts on a byte, so all the bulk work is on plain byte arrays. */
#include "solver/kernel.h"

#include "common/binomial.h"
#include "common/invariant.h"

#include <string.h>

enum {
    HELD = 1024,              /* positions in a chunk */
    SLACK = sizeof(uint64_t), /* lets a word be read at the last byte of an array */
    LONGEST_SUMMED = 512,     /* see `tuple_bytes` */
};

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
    if (m > LONGEST_SUMMED) return binomial(m + j, j) / 8 + binomial(m + j - 1, j - 1);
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

/* T(j, m - 1) is T(j, m - 2) and then T(j - 1, m - 1), so the sizes add up as in Pascal's triangle.
 * Those for m = 0 are the zeros that the scratch starts with. */
static void fill_sizes(const search *s)
{
    const uint32_t width = s->work->n + 2;
    for (uint32_t j = 0; j < s->work->rows; j++) {
        for (uint32_t m = 1; m < width; m++) {
            size_t *size = &s->size[j * width + m];
            if (j == 0)
                *size = 1;
            else if (j == 1)
                *size = (m + 7) / 8;
            else
                *size = size_of(s, j, m - 1) + size_of(s, j - 1, m);
        }
    }
}

/* Lays out the scratch. The table of sizes stays there from one sweep to the next. */
static void search_init(search *s, const sweep *work, error *err)
{
    const uint32_t rows = work->rows, width = work->n + 2;
    *s = (search){.work = work, .err = err, .size = work->scratch};
    if (size_of(s, 0, 1) == 0) fill_sizes(s);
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

static bool lengths_are_a_position(const search *s)
{
    for (uint32_t j = 1; j < s->work->rows; j++)
        if (s->lengths[j - 1] > s->lengths[j]) return false;
    return true;
}

/* Adds `lengths` to the next chunk. */
static void hold(search *s)
{
    INVARIANT(lengths_are_a_position(s));
    const uint32_t rows = s->work->rows;
    for (uint32_t r = 0; r < rows; r++)
        s->held[(size_t)r * HELD + s->count] = s->lengths[rows - 1 - r];
    s->count++;
    if (s->count == HELD) hand_on(s);
}

/* Records the P-position `lengths`, and closes its bit in the array of each row but the last,
 * which needs none: a search stops at its first bit. A tuple's place in T(j) is where its first
 * entry begins plus the place of the rest in T(j - 1), so one running sum indexes every array. */
static void record(search *s)
{
    const uint32_t top = s->work->rows - 2;
    const uint8_t keep = (uint8_t) ~(1U << s->lengths[0] % 8);
    size_t at = s->lengths[0] / 8;
    for (uint32_t j = 1; j <= top; j++) {
        if (j > 1) at += size_of(s, j, s->lengths[j - 1]);
        INVARIANT(s->own[j][at] & ~keep);
        s->own[j][at] &= keep;
    }
    INVARIANT(s->work->row1->bits.bytes[at] & ~keep);
    s->work->row1->bits.bytes[at] &= keep;
    hold(s);
}

/* Grows `bits` from T(j, x - 1) to T(j, x), by the rule for ties. The new tuples start with x.
 * Those whose second entry is less than x copy the tuples that start with x - 1, in one piece. The
 * rest start with x, x, which is the same problem with one entry fewer; it ends at a single bit. */
static void admit(const search *s, uint8_t *bits, uint32_t j, uint32_t x)
{
    INVARIANT(x > 0);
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

/* Whether `both` = x & y has any bit. The last word may reach into the slack, or into the next part
 * of an array, so what lies beyond `size` bytes is masked off. */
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

/* The last two rows, where `open` is a run of bits for each length x of the upper one. Its own
 * array starts all open and need not grow: a tie between the rows closes every longer last row, so
 * it is just a limit. */
static void sieve_last_rows(search *s, const uint8_t *open, uint32_t m)
{
    memset(s->own[1], 0xff, m / 8 + 1);
    uint32_t limit = m + 1;
    for (uint32_t x = 0; x <= m && limit > 0; x++) {
        const uint32_t end = MIN(x + 1, limit), last = first_common(open, s->own[1], end);
        INVARIANT(open[x / 8] >> x % 8 <= 1); /* the padding */
        if (last < end) {
            s->lengths[1] = x;
            s->lengths[0] = last;
            record(s);
            if (last == x) limit = x;
        }
        open += x / 8 + 1;
    }
}

/* Finds the P-positions in the intersection of `open` and own[j], both over T(j, m), where m is
 * the length of the row that has j rows below it.
 *
 * The intersection is taken once, though `record` goes on closing bits of its operands: those are
 * the bits of tuples that have been passed. The next row's own array starts as the one open tuple
 * of zeros, and grows with that row's length x. */
static void descend(search *s, const uint8_t *open, uint32_t j, uint32_t m)
{
    s->lengths[j] = m;
    uint8_t *merged = s->merged[j];
    if (!intersect(merged, open, s->own[j], size_of(s, j, m + 1))) return;
    if (j == 0) {
        s->own[0][0] = 0;
        s->work->row1->bits.bytes[0] = 0;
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

/* One pair (a, b). row2 grows to admit b; if it is new, nothing has closed a bit of it. The plane
 * b = a starts as the plane before it was just after its own tied layer, which `tied` keeps. */
static void sieve_plane(search *s)
{
    const sweep *work = s->work;
    const uint32_t a = work->first_a, b = work->first_b, j = work->rows - 2;
    const size_t size = size_of(s, j, b + 1);
    uint8_t *plane = work->row1->bits.bytes;
    INVARIANT(size + SLACK <= work->row1->bits.size); /* `tuple_bytes` is an upper bound */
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

    if (plane[size - 1] == 0 && plane[0] == 0 && memcmp(plane, plane + 1, size - 1) == 0)
        work->row1->dead_bytes = work->row1->bits.size;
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

/* The bit is found as in `record`, by the sizes that the sweep has left in the scratch. */
static void general_close(const sweep *work, const uint32_t *lengths)
{
    const search s = {.work = work, .size = work->scratch};
    const uint32_t last = lengths[work->rows - 1];
    size_t at = last / 8;
    for (uint32_t j = 2; j + 2 <= work->rows; j++)
        at += size_of(&s, j, lengths[work->rows - j]);
    work->row1->bits.bytes[at] &= (uint8_t) ~(1U << last % 8);
}

const kernel kernel_general = {.name = "general",
                               .layout = "general 1",
                               .max_n = MAX_LENGTH,
                               .batch_layers = 1,
                               .block_planes = 1,
                               .bytes = general_bytes,
                               .sweep = general_sweep,
                               .close = general_close};
