/* Finds integer relations by lattice reduction (Lenstra, Lenstra and Lovasz, in FLINT).
 *
 * The lattice has a vector for each choice of integer coefficients: the coefficients themselves,
 * and then the relation's value at x, scaled up by the precision of x. A vector is short only if
 * its coefficients are small and the relation nearly holds. Reduction finds short vectors,
 * though not always the shortest. Newton's method then gives the relation's own root, to be
 * compared with x. */
#include "analysis/identify/relation.h"

#include "common/invariant.h"

#include <math.h>
#include <stdlib.h>

#include <flint/fmpz.h>
#include <flint/fmpz_lll.h>
#include <flint/fmpz_mat.h>
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

enum { HEIGHT_BITS = 62, MOST_NEWTON_STEPS = 16, SETTLED_BITS = 440 };

void relation_add(relation *r, const named_constant *factor, uint32_t power)
{
    INVARIANT(r->count < MOST_TERMS);
    r->terms[r->count++] = (relation_term){factor, power};
}

static void term_at(mpfr_t value, const named_constant *factor, uint32_t power, const mpfr_t x)
{
    mpfr_pow_ui(value, x, power, MPFR_RNDN);
    if (factor) mpfr_mul(value, value, factor->value, MPFR_RNDN);
}

static double rough_term(const relation_term *t, double x)
{
    return (t->factor ? mpfr_get_d(t->factor->value, MPFR_RNDN) : 1) * pow(x, t->power);
}

static const relation_term *largest_term(const relation *r, double x)
{
    const relation_term *largest = r->terms;
    for (const relation_term *t = r->terms; t < r->terms + r->count; t++)
        if (fabs(rough_term(t, x)) > fabs(rough_term(largest, x))) largest = t;
    return largest;
}

/* The length of the vector of the terms' derivatives, once all are divided by the largest term. */
static double steepness(const relation *r, double x)
{
    const relation_term *largest = largest_term(r, x);
    double length = 0;
    for (const relation_term *t = r->terms; t < r->terms + r->count; t++)
        length = hypot(length, ((double)t->power - largest->power) * rough_term(t, x) / x);
    return length / fabs(rough_term(largest, x));
}

/* Each choice of the other coefficients, up to sign, has a root wherever it makes the largest
 * term's coefficient whole. That happens |slope| times in a unit, and the mean of |slope| is at
 * most its root mean square. */
double relation_complexity(const relation *r, double x)
{
    double height = 0;
    for (size_t i = 0; i < r->count; i++)
        height = fmax(height, fabs((double)r->terms[i].coefficient));
    const double choices = pow(2 * height + 1, (double)r->count - 1) / 2;
    return fmax(choices * sqrt(height * (height + 1) / 3) * steepness(r, x), 1);
}

/* A row is of no use if it relates only the constants to each other, as with pi and 2*pi. */
static bool take_row(relation *r, const fmpz_mat_t lattice, slong row)
{
    bool involves_x = false;
    for (size_t i = 0; i < r->count; i++) {
        const fmpz *entry = fmpz_mat_entry(lattice, row, (slong)i);
        if (fmpz_bits(entry) > HEIGHT_BITS) return false;
        r->terms[i].coefficient = fmpz_get_si(entry);
        involves_x = involves_x || (r->terms[i].power > 0 && !fmpz_is_zero(entry));
    }
    return involves_x;
}

/* Row i is the i-th unit vector and then term i, in units of what the uncertainty can change a term
 * by. So a true relation is a vector about as long as its coefficients are. */
bool relation_find(relation *r, const mpfr_t x, double uncertainty)
{
    const double rough = mpfr_get_d(x, MPFR_RNDN);
    const double unit =
        uncertainty * steepness(r, rough) * fabs(rough_term(largest_term(r, rough), rough));
    if (!isnormal(unit)) return false;
    const slong n = (slong)r->count;
    MPFR_DECL_INIT(term, PRECISE_BITS);
    mpz_t whole;
    fmpz_mat_t lattice;
    mpz_init(whole);
    fmpz_mat_init(lattice, n, n + 1);
    for (slong i = 0; i < n; i++) {
        term_at(term, r->terms[i].factor, r->terms[i].power, x);
        mpfr_div_d(term, term, unit, MPFR_RNDN);
        mpfr_get_z(whole, term, MPFR_RNDN);
        fmpz_one(fmpz_mat_entry(lattice, i, i));
        fmpz_set_mpz(fmpz_mat_entry(lattice, i, n), whole);
    }
    fmpz_lll_t settings;
    fmpz_lll_context_init_default(settings);
    fmpz_lll(lattice, NULL, settings);
    bool found = false;
    for (slong row = 0; row < n && !found; row++)
        found = take_row(r, lattice, row);
    fmpz_mat_clear(lattice);
    mpz_clear(whole);
    return found;
}

/* Sets `step` to the relation's value at x over its derivative there. */
static void newton_step(mpfr_t step, const relation *r, const mpfr_t x)
{
    MPFR_DECL_INIT(slope, PRECISE_BITS);
    MPFR_DECL_INIT(term, PRECISE_BITS);
    mpfr_set_zero(step, 1);
    mpfr_set_zero(slope, 1);
    for (const relation_term *t = r->terms; t < r->terms + r->count; t++) {
        term_at(term, t->factor, t->power, x);
        mpfr_mul_si(term, term, t->coefficient, MPFR_RNDN);
        mpfr_add(step, step, term, MPFR_RNDN);
        if (t->power == 0) continue;
        term_at(term, t->factor, t->power - 1, x);
        mpfr_mul_si(term, term, t->coefficient, MPFR_RNDN);
        mpfr_mul_ui(term, term, t->power, MPFR_RNDN);
        mpfr_add(slope, slope, term, MPFR_RNDN);
    }
    mpfr_div(step, step, slope, MPFR_RNDN);
}

/* Near a simple root each step doubles the correct bits, so a few steps are enough. Near a
 * multiple root the steps shrink slowly, and the loop runs out. */
bool relation_solve(const relation *r, mpfr_t x)
{
    MPFR_DECL_INIT(step, PRECISE_BITS);
    for (int i = 0; i < MOST_NEWTON_STEPS; i++) {
        newton_step(step, r, x);
        if (!mpfr_number_p(step)) return false;
        mpfr_sub(x, x, step, MPFR_RNDN);
        mpfr_mul_2ui(step, step, SETTLED_BITS, MPFR_RNDN);
        if (mpfr_cmpabs(step, x) <= 0) return true;
    }
    return false;
}

bool relation_is_irreducible(const relation *r)
{
    fmpz_poly_t polynomial;
    fmpz_poly_factor_t factors;
    fmpz_poly_init(polynomial);
    fmpz_poly_factor_init(factors);
    for (size_t i = 0; i < r->count; i++) {
        INVARIANT(!r->terms[i].factor);
        fmpz_poly_set_coeff_si(polynomial, r->terms[i].power, r->terms[i].coefficient);
    }
    fmpz_poly_factor(factors, polynomial);
    const bool irreducible = factors->num == 1 && factors->exp[0] == 1;
    fmpz_poly_factor_clear(factors);
    fmpz_poly_clear(polynomial);
    return irreducible;
}
