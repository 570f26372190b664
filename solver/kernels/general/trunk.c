#include "solver/kernels/general/trunk.h"

enum { LEAST_SHARED_WORDS = 1 << 13 }; /* of a copy */

typedef struct {
    uint64_t *to;
    const uint64_t *bits;
    size_t from, words;
    uint32_t threads;
} shared_copy;

WIDEST_VECTORS static void copy_widely(uint64_t *to, const uint64_t *bits, size_t from,
                                       size_t words)
{
    copy_words(to, bits, from, words);
}

static void copy_share(void *context, uint32_t thread)
{
    const shared_copy *c = context;
    const size_t first = c->words * thread / c->threads, end = c->words * (thread + 1) / c->threads;
    copy_widely(c->to + first, c->bits, c->from + 64 * first, end - first);
}

static void copy_together(trunk *t, shared_copy c)
{
    c.threads = c.words < LEAST_SHARED_WORDS ? 1 : t->crew.threads;
    crew_run(&t->crew, c.threads, copy_share, &c);
}

void trunk_copy(trunk *t, uint64_t *to, const uint64_t *from, size_t words)
{
    copy_together(t, (shared_copy){.to = to, .bits = from, .words = words});
}

/* As `search_admit`, but the middle of each long copy is shared. Its two ends are not, since the
 * words that are read last are next to those that are written first. */
void trunk_admit(trunk *t, uint64_t *bits, uint32_t j, uint32_t x)
{
    const tree_cursor *s = &t->searches[0];
    size_t end = tuples_before(s, j, x);
    for (; j > 0 && tuples_before(s, j - 1, x) / 64 > LEAST_SHARED_WORDS; j--) {
        const size_t count = tuples_before(s, j - 1, x), head = 64 - end % 64;
        const size_t words = count / 64 - 3, done = head + 64 * words;
        append(bits, end, end - count, head);
        copy_together(t, (shared_copy){bits + end / 64 + 1, bits, end - count + head, words});
        append(bits, end + done, end - count + done, count - done);
        end += count;
    }
    search_admit(s, bits, end, j, x);
}

void trunk_sieve(trunk *t, uint32_t j, uint32_t m)
{
    tree_cursor *s = &t->searches[0];
    uint32_t x = search_piece_end(s, j, m);
    while (x < m && tuples(s, j - 1, x + 1) <= WINDOW_BITS)
        x++;
    leapfrog_sieve(&t->crew, t->searches, j, x);
    if (j <= 2) return; /* such a node is one piece, whatever its size */
    for (x++; x <= m; x++) {
        trunk_admit(t, s->own[j - 1], j - 1, x);
        enter_child(s, j, x, x < m);
        trunk_sieve(t, j - 1, x);
    }
}
