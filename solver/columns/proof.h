/* Proves, for each column with a third row up to some length, that it ends or what its period is.
 * docs/columns.md has the argument. */
#ifndef SOLVER_COLUMNS_PROOF_H
#define SOLVER_COLUMNS_PROOF_H

#include "solver/columns/march.h"

typedef struct {
    position lower;
    bool ends;
    uint64_t last_b;    /* if it ends: of its last position, or NEVER if it has none */
    uint64_t period;    /* if it does not: the least of a - b, */
    uint64_t start_b;   /* and the first b from which that holds */
    uint64_t first_gap; /* a - b at start_b */
    uint16_t *cycle;    /* the gap at b, for b >= start_b, is at b modulo the period */
} proved_column;

typedef struct {
    uint32_t rows;         /* the first two included */
    uint32_t max_c, max_d; /* the longest third row, and the longest of those below it */
} proof_extent;

typedef struct {
    uint32_t rows, max_c, max_d;
    size_t count;
    proved_column *columns; /* in lexicographic order */
    march_cycle cycle;
    /* The state that repeats, as `words` for each column. If it does not end, bit g is set if it
     * has a position with a = cycle.b + g and a smaller b. */
    size_t words;
    uint64_t *windows;
    pages cycles;
    bool is_borrowed; /* a copy of one that is kept elsewhere, so clearing it frees nothing */
} column_proof;

/* Refuses at once what is past the limits. Clear it even after a failure. */
bool proof_init(column_proof *p, proof_extent extent, const march_options *options, error *err);
void proof_clear(column_proof *p);

/* The same refusals, with no work. */
bool proof_check(proof_extent extent, const march_options *options, error *err);

/* For a column that does not end, and b >= start_b. */
static inline uint32_t proof_gap(const proved_column *c, uint64_t b)
{
    return c->cycle[b % c->period];
}

#endif
