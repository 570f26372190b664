/* Reduces the cases of one batch to the few that can be vertices of their hull.
 *
 * Most share their denominators and take few values of x, so a table keeps the highest and the
 * lowest at each x. What does not fit there goes to a hull, which is slower. */
#ifndef ANALYSIS_CASES_HULL_SIEVE_H
#define ANALYSIS_CASES_HULL_SIEVE_H

#include "analysis/query/cases.h"
#include "analysis/stats/hull.h"

_Static_assert((int)MAX_ROWS <= (int)HULL_LABEL, "the label of a point is the key of its case");

/* Zero-initialise. */
typedef struct {
    struct sieve_slot *slots;
    uint32_t *witnesses; /* for each slot and side, the key of the case */
    uint32_t key_count;
    double x_denominator, y_denominator; /* of all that is in the slots */
    hull rest;
} hull_sieve;

/* Each value is exact or missing. A case with a missing one is passed over. */
bool hull_sieve_add(hull_sieve *s, const expr_block *cases, const expr_fractions *x,
                    const expr_fractions *y, error *err);
bool hull_sieve_pour(const hull_sieve *s, hull *into, error *err);
void hull_sieve_clear(hull_sieve *s);

#endif
