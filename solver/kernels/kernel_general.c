/* The sieve for any number of rows.
 *
 * Idea. Let T(j, m) be the non-increasing j-tuples with entries at most m, in lexicographic order.
 * It is T(j - 1, 0), T(j - 1, 1), ..., T(j - 1, m) laid end to end, so sieving is a recursion:
 * for each length x of the top row, intersect the part for x with that row's own array, and sieve
 * what is left with one row fewer. Every array has one bit for each tuple, and no padding.
 *
 * This file lays out the memory and starts each plane. The recursion is in general/, from the
 * largest parts to the smallest: trunk.c, leapfrog.c, search.c and leaves.c. */
#include "solver/kernels/kernel.h"

#include "common/binomial.h"
#include "common/invariant.h"
#include "solver/kernels/general/trunk.h"

#include <math.h>
#include <string.h>

enum { LEAST_SHARED = 1 << 19 }; /* bits; a smaller plane is not worth starting a thread for */

/* The level of a plane. */
static uint32_t rows_below_b(uint32_t rows)
{
    return rows < 2 ? 0 : rows - 2;
}

/* A layer can start a plane only when the layer before has left it. That keeps several threads
 * busy on a long board, but on a squarer one most of a layer is in its last two planes. */
static bool general_divides_sweeps(uint32_t rows, uint32_t n)
{
    const uint32_t j = rows_below_b(rows);
    return n <= 2 * rows && binomial(n + j, j) >= LEAST_SHARED;
}

/* Of an array over T(j, m), or over its first `most` tuples. It is whole cache lines. */
static double array_bytes(uint32_t j, uint32_t m, double most)
{
    const double bytes = fmin(binomial(m + j, j), most) / 8 + SLACK_WORDS * sizeof(uint64_t);
    return CACHE_LINE * ceil(bytes / CACHE_LINE);
}

/* The start of the scratch, which stays from one sweep to the next. After it come the table for
 * `tuples_before`, and each thread's arrays. */
typedef struct {
    trunk trunk;
    bool is_laid_out;
} scratch_head;

/* Hands out the scratch. With no `base`, it only adds up the sizes. */
typedef struct {
    uint8_t *base;
    double used;
} allotment;

static void *allot(allotment *from, double bytes)
{
    void *part = from->base ? from->base + (size_t)from->used : NULL;
    from->used += CACHE_LINE * ceil(bytes / CACHE_LINE);
    return part;
}

/* `most` bounds the nodes that the thread enters alone. */
static void allot_search(allotment *from, tree_cursor *s, uint32_t n, double most)
{
    const uint32_t top = rows_below_b(s->rows);
    s->held = allot(from, (double)s->capacity / HELD * s->rows * COLUMN * sizeof *s->held);
    for (uint32_t j = 0; j <= top; j++) {
        s->merged[j] = allot(from, array_bytes(j, n, j <= 2 ? INFINITY : PIECE_BITS));
        if (j < top) s->own[j] = allot(from, array_bytes(j, n, most));
    }
}

/* T(j, m - 1) is T(j, m - 2) and then T(j - 1, m - 1), so the sizes add up as in Pascal's triangle.
 * Those for m = 0 are the zeros that the scratch starts with. */
static void fill_sizes(size_t *before, uint32_t rows, size_t width)
{
    for (size_t j = 0; j < rows; j++)
        for (size_t at = j * width + 1; at < (j + 1) * width; at++)
            before[at] = j == 0 ? 1 : before[at - 1] + before[at - width];
}

/* A follower that has filled this must wait. It holds the P-positions of a part of one child, and
 * about one position in two hundred is P. */
static size_t backlog(uint32_t rows, uint32_t n)
{
    const double child = fmin(binomial(n + rows - 3, rows - 3), WINDOW_BITS);
    return HELD * (size_t)(fmax(child / 256, LEAST_BACKLOG) / HELD);
}

/* Lays out the scratch, if there is one, and returns its size. */
static double lay_out(scratch_head *head, uint32_t rows, uint32_t n)
{
    allotment from = {.base = (uint8_t *)head};
    allot(&from, sizeof *head);
    const size_t width = (size_t)n + 2;
    size_t *before = allot(&from, (double)(rows * width * sizeof *before));
    if (head) fill_sizes(before, rows, width);
    const bool divides = general_divides_sweeps(rows, n);
    for (uint32_t i = 0; i < (divides ? SEARCHERS : 1); i++) {
        tree_cursor s = {.rows = rows, .before = before, .width = width};
        s.capacity = divides ? backlog(rows, n) : HELD;
        allot_search(&from, &s, n, i == 0 ? INFINITY : WINDOW_BITS);
        if (!head) continue;
        s.leaves = leaf_tables(rows_below_b(rows));
        head->trunk.searches[i] = s;
    }
    return from.used;
}

static kernel_bytes general_bytes(uint32_t rows, uint32_t b)
{
    const double plane = array_bytes(rows_below_b(rows), b, INFINITY);
    return (kernel_bytes){
        .row1 = plane, .row2 = plane, .tied = plane, .scratch = lay_out(NULL, rows, b)};
}

static uint64_t *words_of(const row1_block *block)
{
    return (void *)block->bits.bytes;
}

/* From the end, where the open bits last longest. */
static bool has_open_bit(const uint64_t *bits, size_t count)
{
    size_t word = (count - 1) / 64;
    uint64_t open = bits[word] & low_bits(count - 64 * word);
    while (!open && word > 0)
        open = bits[--word];
    return open != 0;
}

/* One pair (a, b). row2 grows to admit b; if it is new, nothing has closed a bit of it. The plane
 * b = a starts as the plane before it was just after its own tied layer. So it is sieved in `tied`,
 * and row1 gets a copy only if a later layer will want it. */
static void sieve_plane(trunk *t, const sweep *work)
{
    tree_cursor *s = &t->searches[0];
    const uint32_t a = work->first_a, b = work->first_b, j = rows_below_b(work->rows);
    const size_t count = tuples(s, j, b), words = words_for(count);
    uint64_t *plane = a == b ? work->tied : words_of(work->row1);
    if (work->row2_is_new)
        memset(work->row2, 0xff, words * sizeof *plane);
    else
        trunk_admit(t, work->row2, j, b);
    if (work->row1->dead_bytes > 0) return;

    s->lengths[j + 1] = a;
    s->lengths[j] = b;
    s->own[j + 1] = plane;
    s->own[j] = work->row2;
    s->kept = (uint32_t)!work->is_last << (j + 1) | (uint32_t)(b < a) << j;
    if (a == 0) {
        plane[0] = 1;
    } else {
        if (a == b) trunk_admit(t, plane, j, a);
        trunk_sieve(t, j, b);
    }
    if (work->is_last) return;
    if (!has_open_bit(plane, count))
        work->row1->dead_bytes = work->row1->bits.size;
    else if (a == b)
        trunk_copy(t, words_of(work->row1), plane, words);
}

/* With one row, only the poisoned square alone is P. */
static bool sweep_one_row(const sweep *work, error *err)
{
    if (work->first_a == 0) return true;
    work->row1->dead_bytes = work->row1->bits.size;
    const chunk square = {.rows = 1, .count = 1, .length = {&work->first_a}};
    return work->first_a > 1 || work->first_b > 0 || open_layers_add(work->found, &square, err);
}

static bool general_sweep(const sweep *work, error *err)
{
    if (work->rows < 2) return sweep_one_row(work, err);
    scratch_head *head = work->scratch;
    if (!head->is_laid_out) lay_out(head, work->rows, work->n);
    head->is_laid_out = true;

    trunk *t = &head->trunk;
    const bool is_shared = work->threads > 1 && general_divides_sweeps(work->rows, work->n) &&
                           tuples(t->searches, work->rows - 2, work->first_b) >= LEAST_SHARED;
    crew_init(&t->crew, is_shared ? work->threads : 1);
    outlet out = {.found = work->found, .err = err};
    for (uint32_t i = 0; i < SEARCHERS; i++)
        t->searches[i].out = &out;
    sieve_plane(t, work);
    search_hand_on(&t->searches[0]);
    crew_clear(&t->crew);
    return !out.failed;
}

/* A tuple's place is where its first entry begins plus the place of the rest. */
static void general_close(const sweep *work, const uint32_t *lengths)
{
    const scratch_head *head = work->scratch;
    if (work->row1->dead_bytes > 0) return;
    size_t place = 0;
    for (uint32_t j = 1; j + 2 <= work->rows; j++)
        place += tuples_before(head->trunk.searches, j, lengths[work->rows - j]);
    clear_bit(words_of(work->row1), place);
}

const kernel kernel_general = {.name = "general",
                               .layout = "general 1",
                               .max_n = MAX_LENGTH,
                               .batch_layers = 1,
                               .block_planes = 1,
                               .spares_last_block = true,
                               .bytes = general_bytes,
                               .divides_sweeps = general_divides_sweeps,
                               .sweep = general_sweep,
                               .close = general_close};
