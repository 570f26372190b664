/* Writes sums such as 1 - 3*sqrt(2)/4 and quotients such as (5*c + 1)/2, as a person would write
 * them and as chomp's parser reads them: with no factor of 1, no "+ -", and no needless bracket. */
#ifndef ANALYSIS_STATS_FORMULA_H
#define ANALYSIS_STATS_FORMULA_H

#include <stdarg.h> /* before gmp.h, which otherwise leaves out gmp_vsnprintf */

#include <gmp.h>
#include <stdbool.h>
#include <stddef.h>

/* Zero-initialise. The text grows without limit. Its memory comes from GMP, like that of the
 * numbers in it, so none of these functions returns a failure. */
typedef struct {
    char *text;
    size_t length;
    size_t terms;    /* how many have been added */
    bool is_product; /* a term has a * or a / of its own, so as a divisor it needs brackets */
} formula;

const char *formula_text(const formula *f);
void formula_clear(formula *f);

/* Appends plain text. The format is printf's, with GMP's %Zd and %Qd. */
void formula_append(formula *f, const char *format, ...);

/* Adds coefficient*symbol to the sum, even if the coefficient is 0. The symbol is "" for a constant
 * term. Any other symbol must bind more tightly than *, as a name or a call does. */
void formula_add_term(formula *f, const mpq_t coefficient, const char *symbol);

typedef struct {
    long coefficient;
    const char *symbol;
} summand;

/* Adds the summands that are not 0, each over the divisor in lowest terms. They keep their order,
 * except that the first positive one leads: sqrt(2) - 1, and not -1 + sqrt(2). */
void formula_add_sum(formula *f, const summand *summands, size_t count, long divisor);

/* These divide the whole of `f`, which must be a sum and nothing else. A number must be positive,
 * and is left out if it is 1. */
void formula_divide(formula *f, const formula *divisor);
void formula_divide_by_number(formula *f, const mpz_t divisor);

/* Appends slope*x + intercept over a common denominator. `x` is any expression, and gets brackets
 * unless it is a name. A slope of 0 is written, so the line has no value where x has none. */
void formula_append_line(formula *f, const mpq_t slope, const char *x, const mpq_t intercept);

#endif
