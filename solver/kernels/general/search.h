/* One thread's place in the recursion that kernel_general.c describes.
 *
 * A *node* (j, m) is the positions that share all but their last j rows, where the row above those
 * has length m. Its bits are in the order of T(j, m), and its *child* x is a node (j - 1, x). */
#ifndef SOLVER_KERNELS_GENERAL_SEARCH_H
#define SOLVER_KERNELS_GENERAL_SEARCH_H

#include "common/system/crew.h"
#include "solver/kernels/general/bits.h"
#include "solver/kernels/general/leaves.h"
#include "solver/kernels/kernel.h"

enum {
    PIECE_BITS = 1 << 14,           /* the most that is intersected at once, but for j <= 2 */
    SLACK_WORDS = LEAF_WORDS + 2,   /* how far past its last bit a piece may touch an array */
    HELD = 1024,                    /* positions in a chunk */
    COLUMN = HELD + CACHE_LINE / 4, /* apart by a power of two, columns would evict each other */
};

/* Where the positions go. Only one thread at a time has its turn there. */
typedef struct {
    const open_layers *found;
    error *err;
    bool failed;
} outlet;

typedef struct {
    _Alignas(CACHE_LINE) uint32_t rows; /* so that two threads never write to one line */
    const size_t *before;               /* see `tuples_before` */
    size_t width;                       /* of a row of that table */
    const leaf_table *leaves;

    /* Each [j] is for the row that has j rows below it, and for the node under that row. */
    uint32_t lengths[MAX_ROWS];
    uint64_t *own[MAX_ROWS];    /* the row's array; the first row's is the plane */
    size_t origin[MAX_ROWS];    /* the place in the plane of the node, and so of that array */
    uint64_t *merged[MAX_ROWS]; /* an intersection, for a node within a piece */
    uint32_t kept;              /* bit j: own[j] will be read again, so P-positions must close it */

    outlet *out;
    gauge *turn;    /* reaches `TURN_IS_OVER` when this thread may use the outlet; NULL if it may */
    uint32_t *held; /* chunks of `rows` columns, not yet handed on */
    size_t count, capacity;
} tree_cursor;

#define TURN_IS_OVER UINT64_MAX

/* The size of T(j, x - 1), which is also where the tuples that start with x begin. */
INLINE size_t tuples_before(const tree_cursor *s, uint32_t j, uint32_t x)
{
    return s->before[j * s->width + x];
}

/* The size of T(j, m). */
INLINE size_t tuples(const tree_cursor *s, uint32_t j, uint32_t m)
{
    return tuples_before(s, j, m + 1);
}

/* Moves to the child x of the node at level j. `again`: a later child will follow. */
INLINE void enter_child(tree_cursor *s, uint32_t j, uint32_t x, bool again)
{
    s->lengths[j - 1] = x;
    s->origin[j - 1] = s->origin[j] + tuples_before(s, j, x);
    s->kept = s->kept >> j << j | (uint32_t)again << (j - 1);
}

/* Grows the T(j, x - 1) with which an array of `end` bits ends to T(j, x), by the rule for ties. */
void search_admit(const tree_cursor *s, uint64_t *bits, size_t end, uint32_t j, uint32_t x);

/* The last child in the first piece of the node (j, m). */
uint32_t search_piece_end(const tree_cursor *s, uint32_t j, uint32_t m);

/* Sieves the children 0 .. last of the node at level j. If `again`, it leaves own[j - 1] over
 * T(j - 1, last) for those that follow. */
void search_piece(tree_cursor *s, uint32_t j, uint32_t last, bool again);

/* Waits for the thread's turn, and gives all that it holds to the consumer. */
void search_hand_on(tree_cursor *s);

#endif
