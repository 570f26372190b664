/* Proves, for each column with a third row up to some length, that it ends or what its period is.
 * docs/columns.md has the argument. */
#ifndef SOLVER_COLUMNS_PROOF_H
#define SOLVER_COLUMNS_PROOF_H

#include "solver/columns/march.h"

typedef struct {
    lower_rows lower;
    bool ends;
    uint64_t last_b;  /* if it ends: of its last position, or NEVER if it has none */
    uint64_t period;  /* if it does not: the least of a - b, */
    uint64_t start_b; /* and the first b from which that holds */
    uint16_t *cycle;  /* the gap at b, for b >= start_b, is at b modulo the proof's cycle */
} proved_column;

typedef struct {
    uint32_t rows, max_c; /* the first two rows included */
    size_t count;
    proved_column *columns; /* in lexicographic order */
    march_cycle cycle;
    /* The state that repeats, as `words` for each column that does not end. Bit g is set if the
     * column has a position with a = cycle.b + g and a smaller b. */
    size_t words;
    uint64_t *windows;
    pages cycles;
} column_proof;

/* Refuses at once what is past the limits of a shape. Clear it even after a failure. */
bool proof_init(column_proof *p, uint32_t rows, uint32_t max_c, const march_options *options,
                error *err);
void proof_clear(column_proof *p);

/* The same refusals, with no work. */
bool proof_check(uint32_t rows, uint32_t max_c, const march_options *options, error *err);

/* For a column that does not end, and b >= start_b. */
static inline uint32_t proof_gap(const column_proof *p, const proved_column *c, uint64_t b)
{
    return c->cycle[b % p->cycle.length];
}

#endif
