/* Sieves a piece: a node, or the first children of one, small enough to stay in the nearest cache.
 *
 * Invariant. Where a function takes `open`, a bit of it is 1 exactly when no move in a row above
 * the node leads from that position to a P-position. It is computed once, though `record` goes on
 * closing bits of its operands: those are the bits of tuples that have been passed. */
#include "solver/kernels/general/search.h"

#include "common/invariant.h"

#include <math.h>
#include <string.h>

void search_hand_on(tree_cursor *s)
{
    if (s->turn) gauge_await(s->turn, TURN_IS_OVER);
    s->turn = NULL;
    outlet *out = s->out;
    for (size_t first = 0; first < s->count && !out->failed; first += HELD) {
        chunk positions = {.rows = s->rows, .count = MIN(s->count - first, HELD)};
        for (uint32_t r = 0; r < s->rows; r++)
            positions.length[r] = s->held + (first / HELD * s->rows + s->rows - 1 - r) * COLUMN;
        out->failed = !open_layers_add(out->found, &positions, out->err);
    }
    s->count = 0;
}

static bool lengths_are_a_position(const tree_cursor *s)
{
    for (uint32_t j = 1; j < s->rows; j++)
        if (s->lengths[j - 1] > s->lengths[j]) return false;
    return true;
}

/* Records the P-position `lengths`, which is the i-th of the node at level j. */
INLINE void record(tree_cursor *s, uint32_t j, size_t i)
{
    INVARIANT(lengths_are_a_position(s));
    const size_t place = s->origin[j] + i;
    for (uint32_t kept = s->kept >> j << j; kept; kept &= kept - 1) {
        const int level = __builtin_ctz(kept);
        INVARIANT(bit_is_set(s->own[level], place - s->origin[level]));
        clear_bit(s->own[level], place - s->origin[level]);
    }
    const size_t rows = s->rows;
    uint32_t *slot = s->held + s->count / HELD * rows * COLUMN + s->count % HELD;
    for (size_t r = 0; r < rows; r++)
        slot[r * COLUMN] = s->lengths[r];
    s->count++;
    if (s->count % HELD != 0) return;
    if (!s->turn || s->count == s->capacity || gauge_has_reached(s->turn, TURN_IS_OVER))
        search_hand_on(s);
}

/* The new tuples start with x. Those whose second entry is less than x copy the tuples that start
 * with x - 1, which are the last in the array. The rest start with x, x, which is the same problem
 * with one entry fewer. Once the copies fit in a word, each is the end of the one before. */
INLINE void admit(const tree_cursor *s, uint64_t *bits, size_t end, uint32_t j, uint32_t x)
{
    INVARIANT(x > 0);
    for (; j > 0 && tuples_before(s, j - 1, x) > 64; j--) {
        const size_t count = tuples_before(s, j - 1, x);
        append(bits, end, end - count, count);
        end += count;
    }
    if (j == 0) return;
    const size_t most = tuples_before(s, j - 1, x);
    const uint64_t ending = word_from(bits, end - most, 0) << (64 - most);
    uint64_t partial = bits[end / 64] & ~(UINT64_MAX << end % 64);
    for (; j > 0; j--) {
        const size_t count = tuples_before(s, j - 1, x), used = end % 64;
        const uint64_t copy = ending >> (64 - count);
        partial |= copy << used;
        bits[end / 64] = partial;
        partial = used + count >= 64 ? copy >> 1 >> (63 - used) : partial;
        end += count;
    }
    bits[end / 64] = partial;
}

WIDEST_VECTORS static void admit_widely(const tree_cursor *s, uint64_t *bits, size_t end,
                                        uint32_t j, uint32_t x)
{
    admit(s, bits, end, j, x);
}

void search_admit(const tree_cursor *s, uint64_t *bits, size_t end, uint32_t j, uint32_t x)
{
    admit_widely(s, bits, end, j, x);
}

/* The first bit of a leaf, or LEAF_BITS. It has no branch that could be mispredicted. */
INLINE uint32_t first_of_leaf(const uint64_t open[LEAF_WORDS + 1])
{
    uint32_t occupied = 1U << LEAF_WORDS;
    for (uint32_t w = 0; w < LEAF_WORDS; w++)
        occupied |= (uint32_t)(open[w] != 0) << w;
    const uint32_t w = (uint32_t)__builtin_ctz(occupied);
    return 64 * w + (uint32_t)__builtin_ctzll(open[w]);
}

/* The first open tuple is P, and closes all that can move to it. The open bits are those common to
 * `x`, from `from` on, and `y`. If `again`, m is the table's longest. */
INLINE void sieve_leaf(tree_cursor *s, const uint64_t *x, size_t from, const uint64_t *y,
                       uint32_t j, uint32_t m, bool again)
{
    const leaf_table *table = &s->leaves[j];
    const size_t count = tuples(s, j, m);
    uint64_t open[LEAF_WORDS + 1], top[LEAF_WORDS];
    for (uint32_t w = 0; w < LEAF_WORDS; w++) {
        open[w] = word_from(x, from, w) & y[w];
        top[w] = UINT64_MAX;
    }
    open[LEAF_WORDS] = 1;
    for (uint32_t i = first_of_leaf(open); i < count; i = first_of_leaf(open)) {
        for (uint32_t w = 0; w < LEAF_WORDS; w++) {
            open[w] &= ~table->shadow[i][w];
            if (again) top[w] &= ~table->top_shadow[i][w];
        }
        for (uint32_t r = 0; r < j; r++)
            s->lengths[r] = table->tuple[i][r];
        record(s, j, i);
    }
    if (again) memcpy(s->own[j - 1], top, sizeof top);
}

/* The first run with an open bit, or one just before it. The run x starts at x (x + 1) / 2. On a
 * long board, half of all runs come before it. */
INLINE uint32_t first_open_run(const uint64_t *open)
{
    size_t word = 0;
    while (open[word] == 0)
        word++;
    return (uint32_t)((sqrt(8.0 * 64 * (double)word + 1) - 1) / 2);
}

/* The last two rows, where `open` is a run of bits for each length x of the upper one. Its own
 * array gains one open bit with each x, until a tie between the rows closes every longer last row.
 * It has no bit beyond those, so the runs need no masks. */
WIDEST_VECTORS static void sieve_last_rows(tree_cursor *s, const uint64_t *open, uint32_t m)
{
    uint64_t *own = s->own[1];
    const uint32_t first = first_open_run(open);
    for (uint32_t i = 0; i <= m / 64; i++)
        own[i] = first > 64 * i ? low_bits(MIN(first - 64 * i, 64)) : 0;
    uint32_t end = first, unclosed = first;
    bool grows = true;
    size_t run = tuples_before(s, 2, first);
    for (uint32_t x = first; x <= m && (grows || unclosed > 0); x++, run += x) {
        if (grows) {
            set_bit(own, end++);
            unclosed++;
        }
        const uint32_t last = first_common(open, run, own, end);
        if (last == end) continue;
        s->lengths[1] = x;
        s->lengths[0] = last;
        clear_bit(own, last);
        unclosed--;
        record(s, 2, run + last);
        grows = grows && last < x;
    }
}

/* Sieves the children 0 .. last of a node whose open bits are in merged[j]. */
WIDEST_VECTORS static void descend(tree_cursor *s, uint32_t j, uint32_t last, bool again)
{
    const uint64_t *open = s->merged[j];
    const uint32_t longest = s->leaves[j].longest;
    if (last <= longest && !again) {
        sieve_leaf(s, open, 0, open, j, last, false);
    } else if (j == 1) {
        s->lengths[0] = first_common(open, 0, open, last + 1);
        record(s, 1, s->lengths[0]);
    } else if (j == 2) {
        sieve_last_rows(s, open, last);
    } else {
        sieve_leaf(s, open, 0, open, j, longest, true);
        uint64_t *own = s->own[j - 1];
        for (uint32_t x = longest + 1; x <= last; x++) {
            const size_t from = tuples_before(s, j, x);
            admit(s, own, tuples_before(s, j - 1, x), j - 1, x);
            enter_child(s, j, x, again || x < last);
            if (x <= s->leaves[j - 1].longest)
                sieve_leaf(s, open, from, own, j - 1, x, false);
            else if (intersect(s->merged[j - 1], open, from, own, tuples(s, j - 1, x)))
                descend(s, j - 1, x, false);
        }
    }
}

/* Intersects the arrays of all the rows above the node. Whether any bit is left. */
WIDEST_VECTORS static bool merge_rows_above(const tree_cursor *s, uint32_t j, size_t count)
{
    uint64_t *merged = s->merged[j];
    const size_t place = s->origin[j];
    bool any = intersect(merged, s->own[s->rows - 1], place, s->own[j], count);
    for (uint32_t level = s->rows - 2; any && level > j; level--)
        any = intersect(merged, s->own[level], place - s->origin[level], merged, count);
    return any;
}

uint32_t search_piece_end(const tree_cursor *s, uint32_t j, uint32_t m)
{
    if (j <= 2) return m;
    uint32_t last = MIN(s->leaves[j].longest, m);
    while (last < m && tuples(s, j, last + 1) <= PIECE_BITS)
        last++;
    return last;
}

void search_piece(tree_cursor *s, uint32_t j, uint32_t last, bool again)
{
    if (merge_rows_above(s, j, tuples(s, j, last)))
        descend(s, j, last, again);
    else if (again)
        memset(s->own[j - 1], 0xff, words_for(tuples(s, j - 1, last)) * sizeof(uint64_t));
}
