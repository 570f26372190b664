#include "solver/kernels/general/leaves.h"

#include "common/binomial.h"
#include "solver/kernels/general/bits.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum { LONGEST = 63 }; /* which only limits a single row */

/* [j][x]: how many tuples of T(j, .) come before those that start with x. */
typedef struct {
    uint32_t before[MAX_ROWS][LONGEST + 2];
} ranking;

/* The place of the tuple once the rows 0 .. row, counted from the last, are cut to `length`. */
static uint32_t rank_after_cut(const ranking *r, const uint8_t *tuple, uint32_t j, uint32_t row,
                               uint32_t length)
{
    uint32_t rank = 0;
    for (uint32_t i = 0; i < j; i++)
        rank += r->before[i + 1][i <= row ? MIN(tuple[i], length) : tuple[i]];
    return rank;
}

static void list_tuples(leaf_table *t, uint32_t j, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint8_t *previous = t->tuple[i - 1];
        uint32_t row = 0;
        while (row + 1 < j && previous[row] == previous[row + 1])
            row++;
        memcpy(t->tuple[i] + row, previous + row, j - row);
        t->tuple[i][row]++;
    }
}

/* With j > 0. The tables for fewer rows have been built, and reach at least as far. */
static void build(leaf_table *tables, uint32_t j)
{
    leaf_table *t = &tables[j];
    while (t->longest < LONGEST && binomial(t->longest + 1 + j, j) <= LEAF_BITS)
        t->longest++;
    ranking r = {0};
    for (uint32_t rows = 0; rows <= j; rows++)
        for (uint32_t x = 1; x <= t->longest + 1; x++)
            r.before[rows][x] = rows ? r.before[rows][x - 1] + r.before[rows - 1][x] : 1;

    const uint32_t count = r.before[j][t->longest + 1];
    list_tuples(t, j, count);
    for (uint32_t i = 0; i < count; i++) {
        set_bit(t->shadow[i], i);
        for (uint32_t row = 0; row < j; row++)
            for (uint32_t length = 0; length < t->tuple[i][row]; length++)
                set_bit(t->shadow[rank_after_cut(&r, t->tuple[i], j, row, length)], i);
    }
    for (uint32_t i = 0; i < r.before[j - 1][t->longest + 1]; i++) {
        for (uint32_t x = 0; x <= t->longest; x++) {
            const uint32_t rest = rank_after_cut(&r, tables[j - 1].tuple[i], j - 1, j, x);
            set_bit(t->top_shadow[r.before[j][x] + rest], i);
        }
    }
}

const leaf_table *leaf_tables(uint32_t most_rows)
{
    static leaf_table tables[MAX_ROWS];
    static _Atomic uint32_t built;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (atomic_load(&built) > most_rows) return tables;
    pthread_mutex_lock(&lock);
    for (uint32_t j = atomic_load(&built); j <= most_rows; j++) {
        if (j == 0) { /* the empty tuple alone, whatever the bound */
            tables[0].longest = MAX_LENGTH;
            set_bit(tables[0].shadow[0], 0);
        } else {
            build(tables, j);
        }
        atomic_store(&built, j + 1);
    }
    pthread_mutex_unlock(&lock);
    return tables;
}
