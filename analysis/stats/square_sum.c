#include "analysis/stats/square_sum.h"

#include "common/invariant.h"

#include <math.h>

/* Once the common denominator has this many bits, it gains only the powers of 2 that doubles have.
 */
enum { MOST_BITS = 256 };

/* Makes the common denominator a multiple of `own`, and sets `factor` to their quotient. */
static void share_denominator(square_sum *sum, const mpz_t own, mpz_t factor)
{
    if (!mpz_divisible_p(sum->denominator, own)) {
        mpz_gcd(factor, sum->denominator, own);
        mpz_divexact(factor, own, factor);
        mpz_mul(sum->denominator, sum->denominator, factor);
        mpz_mul(sum->terms, sum->terms, factor);
        mpz_mul(sum->squares, sum->squares, factor);
        mpz_mul(sum->squares, sum->squares, factor);
    }
    mpz_divexact(factor, sum->denominator, own);
}

static void count_terms(square_sum *sum, size_t count)
{
    if (sum->count == 0) {
        mpz_inits(sum->terms, sum->squares, NULL);
        mpz_init_set_ui(sum->denominator, 1);
    }
    sum->count += count;
}

static bool can_share(const square_sum *sum, const mpz_t denominator)
{
    return sum->count == 0 || mpz_sizeinbase(sum->denominator, 2) < MOST_BITS ||
           mpz_divisible_p(sum->denominator, denominator);
}

static void round_term(square_sum *sum, double value, mpq_t term)
{
    mpq_set_d(term, value);
    sum->largest_rounded = fmax(sum->largest_rounded, fabs(value));
}

/* Sets `term` to the fraction, or else to its double. It need not be in lowest terms. */
static void read_term(square_sum *sum, fraction f, mpq_t term)
{
    mpz_set_d(mpq_denref(term), f.denominator);
    if (f.denominator > 0 && can_share(sum, mpq_denref(term)))
        mpz_set_d(mpq_numref(term), f.numerator);
    else
        round_term(sum, f.value, term);
}

static void add_term(square_sum *sum, const mpq_t term, mpz_t scratch)
{
    share_denominator(sum, mpq_denref(term), scratch);
    mpz_mul(scratch, scratch, mpq_numref(term));
    mpz_add(sum->terms, sum->terms, scratch);
    mpz_addmul(sum->squares, scratch, scratch);
}

void square_sum_add(square_sum *sum, fraction_run run)
{
    if (run.count == 0) return;
    count_terms(sum, run.count);
    mpq_t term;
    mpz_t scratch;
    mpq_init(term);
    mpz_init(scratch);
    for (size_t i = 0; i < run.count; i++) {
        read_term(sum, fraction_at(run, i), term);
        add_term(sum, term, scratch);
    }
    mpq_clear(term);
    mpz_clear(scratch);
}

bool square_sum_has_room(const square_sum *sum, const mpq_t term)
{
    return can_share(sum, mpq_denref(term));
}

void square_sum_add_long(square_sum *sum, const mpq_t term)
{
    count_terms(sum, 1);
    mpz_t scratch;
    mpz_init(scratch);
    add_term(sum, term, scratch);
    mpz_clear(scratch);
}

void square_sum_variance(const square_sum *sum, mpq_t variance)
{
    INVARIANT(sum->count >= 2);
    mpz_ptr above = mpq_numref(variance), below = mpq_denref(variance);
    mpz_mul_ui(above, sum->squares, sum->count);
    mpz_submul(above, sum->terms, sum->terms);
    mpz_mul(below, sum->denominator, sum->denominator);
    mpz_mul_ui(below, below, sum->count);
    mpz_mul_ui(below, below, sum->count - 1);
    mpq_canonicalize(variance);
}

void square_sum_clear(square_sum *sum)
{
    if (sum->count > 0) mpz_clears(sum->denominator, sum->terms, sum->squares, NULL);
}
