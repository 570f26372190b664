/* An integer relation: c[0]*t[0] + c[1]*t[1] + ... = 0, where each term t is a constant times a
 * power of x. Its root near the value is a closed form. Its *height* is the largest |c|. */
#ifndef ANALYSIS_IDENTIFY_RELATION_H
#define ANALYSIS_IDENTIFY_RELATION_H

#include "analysis/identify/measurement.h"

enum { MOST_DEGREE = 8, MOST_TERMS = MOST_DEGREE + 1, MOST_CONSTANTS = 6, LONGEST_CONSTANT = 60 };

typedef struct {
    short_text name; /* in brackets if it needs them as a factor or a divisor */
    mpfr_t value;
} named_constant;

typedef struct {
    const named_constant *factor; /* NULL for 1 */
    uint32_t power;
    long coefficient;
} relation_term;

typedef struct {
    size_t count;
    relation_term terms[MOST_TERMS];
} relation;

void relation_add(relation *r, const named_constant *factor, uint32_t power);

/* Sets the coefficients to small ones that nearly hold at x, and that involve x. False if lattice
 * reduction finds none that a long can hold. */
bool relation_find(relation *r, const mpfr_t x, double uncertainty);

/* How many relations among the same terms, of at most its height, have a root in a unit interval,
 * at the density that they have around x. */
double relation_complexity(const relation *r, double x);

/* Moves x to the root beside it. False if there is no simple root there. */
bool relation_solve(const relation *r, mpfr_t x);

/* For a relation among powers of x alone. */
bool relation_is_irreducible(const relation *r);

#endif
