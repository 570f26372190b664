#include "analysis/stats/fraction_sum.h"

#include <math.h>

/* The least common multiple of 1 to 12,000 has some 17,000 bits. */
enum { MOST_DENOMINATORS = 12000, MOST_BITS = 24000 };

/* The numerators add up to high * 2^32 + low. */
typedef struct {
    double denominator;
    int64_t high, low;
} subtotal;

/* Neumaier's summation: what each addition rounds away is kept. */
static void add_to_rest(fraction_sum *sum, double term)
{
    const double total = sum->rest + term;
    sum->compensation +=
        fabs(sum->rest) >= fabs(term) ? (sum->rest - total) + term : (term - total) + sum->rest;
    sum->rest = total;
    sum->sizes += fabs(term);
    sum->has_rest = true;
}

/* Adds the terms from `first` on that share its denominator, and returns where they end. */
static size_t add_alike(subtotal *to, fraction_run run, size_t first)
{
    int64_t high = 0, low = 0;
    size_t i = first;
    for (; i < run.count && run.denominator[i] == to->denominator; i++) {
        const int64_t numerator = (int64_t)run.numerator[i];
        high += numerator >> 32;
        low += numerator & UINT32_MAX;
    }
    low += to->low;
    to->high += high + (low >> 32);
    to->low = low & UINT32_MAX;
    return i;
}

bool fraction_sum_add(fraction_sum *sum, fraction_run run, error *err)
{
    for (size_t i = 0; i < run.count;) {
        if (run.denominator[i] == 0 || sum->by_denominator.count > MOST_DENOMINATORS) {
            add_to_rest(sum, run.value[i++]);
            continue;
        }
        subtotal *to = map_record(&sum->by_denominator, run.denominator[i], sizeof *to, err);
        if (!to) return false;
        const bool is_full = sum->by_denominator.count > MOST_DENOMINATORS;
        i = add_alike(to, fraction_run_part(run, 0, is_full ? i + 1 : run.count), i);
    }
    return true;
}

bool fraction_sum_total(const fraction_sum *sum, mpq_t total)
{
    enum { KEPT_BITS = 1200 }; /* below any double, once the sum need not be exact */
    bool is_exact = !sum->has_rest;
    mpq_t term;
    mpq_init(term);
    mpq_set_d(total, sum->rest + sum->compensation);
    for (size_t i = 0; i < sum->by_denominator.count; i++) {
        const subtotal *part = (const subtotal *)sum->by_denominator.records + i;
        mpz_set_si(mpq_numref(term), part->high);
        mpz_mul_2exp(mpq_numref(term), mpq_numref(term), 32);
        mpz_add_ui(mpq_numref(term), mpq_numref(term), (unsigned long)part->low);
        mpz_set_d(mpq_denref(term), part->denominator);
        is_exact = is_exact && mpz_sizeinbase(mpq_denref(total), 2) <= MOST_BITS;
        if (!is_exact) {
            mpz_mul_2exp(mpq_numref(term), mpq_numref(term), KEPT_BITS);
            mpz_tdiv_q(mpq_numref(term), mpq_numref(term), mpq_denref(term));
            mpz_ui_pow_ui(mpq_denref(term), 2, KEPT_BITS);
        }
        mpq_canonicalize(term);
        mpq_add(total, total, term);
    }
    mpq_clear(term);
    return is_exact;
}

void fraction_sum_clear(fraction_sum *sum)
{
    map_clear(&sum->by_denominator);
}
