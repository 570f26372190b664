#include "analysis/stats/fraction.h"

#include "common/vectors.h"

#include <math.h>

WIDEST_VECTORS bool fractions_are_exact(fraction_run run)
{
    int64_t inexact = 0;
    for (size_t i = 0; i < run.count; i++)
        inexact |= run.denominator[i] == 0;
    return !inexact;
}

/* Usually all are, which is the quicker to find out. */
WIDEST_VECTORS size_t values_strictly_between(const double *values, size_t count, double low,
                                              double high)
{
    enum { STRETCH = 32 };
    size_t i = 0;
    for (; i + STRETCH <= count; i += STRETCH) {
        int64_t inside = 0;
        for (size_t j = 0; j < STRETCH; j++)
            inside += (values[i + j] > low) & (values[i + j] < high);
        if (inside < STRETCH) break;
    }
    while (i < count && values[i] > low && values[i] < high)
        i++;
    return i;
}

size_t values_equal_to(const double *values, size_t count, double value)
{
    if (count == 0 || values[0] != value) return 0;
    return values_strictly_between(values, count, nextafter(value, -INFINITY),
                                   nextafter(value, INFINITY));
}

void fraction_to_mpq(const fraction *f, mpq_t into)
{
    if (f->denominator == 0) {
        mpq_set_d(into, f->value);
        return;
    }
    mpz_set_d(mpq_numref(into), f->numerator);
    mpz_set_d(mpq_denref(into), f->denominator);
    mpq_canonicalize(into);
}

int fraction_break_tie(const fraction *x, const fraction *y)
{
    if (x->denominator == 0 || y->denominator == 0) return 0;
    const __int128 left = (__int128)(int64_t)x->numerator * (int64_t)y->denominator;
    const __int128 right = (__int128)(int64_t)y->numerator * (int64_t)x->denominator;
    return (left > right) - (left < right);
}
