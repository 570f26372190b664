/* Writes a closed form as an expression that chomp can read, or else as "root of ...". */
#ifndef ANALYSIS_IDENTIFY_SPELLING_H
#define ANALYSIS_IDENTIFY_SPELLING_H

#include "analysis/identify/forms.h"
#include "analysis/identify/relation.h"

/* Room for every term to have the longest constant and two of the longest integers. */
typedef struct {
    char text[MOST_TERMS * (LONGEST_CONSTANT + 48)];
} spelling;

spelling spell_form(const form *f);

/* For an irreducible relation among powers of x, and its root x. Returns the kind of form. */
const char *spell_algebraic(spelling *s, const relation *r, const mpfr_t x);

/* For a relation of degree 1 in x, whose terms with x come last. */
void spell_linear(spelling *s, const relation *r);

#endif
