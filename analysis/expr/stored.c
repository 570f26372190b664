#include "analysis/expr/stored.h"

#include "analysis/expr/decimal.h"
#include "analysis/expr/exact.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <float.h>
#include <stdlib.h>

stored_value stored_fraction(double numerator, double denominator)
{
    const double mid = numerator / denominator;
    const bool is_whole = mid == rint(mid);
    return (stored_value){{mid, is_whole ? 0 : fabs(mid) * DBL_EPSILON},
                          is_whole ? 1 : denominator};
}

bool stored_init(stored_value *v, const mpq_t mid, double radius, error *err)
{
    *v = (stored_value){ball_of_rational(mid)};
    v->value.radius += radius;
    if (radius > 0) return true;
    if (mpz_cmpabs_d(mpq_numref(mid), FRACTIONS_BELOW) < 0) v->denominator = small_denominator(mid);
    if (v->denominator > 0) return true;
    v->long_value = memory_array(1, sizeof(mpq_t), err);
    if (!v->long_value) return false;
    mpq_init(v->long_value);
    mpq_set(v->long_value, mid);
    return true;
}

bool stored_copy(stored_value *v, const stored_value *from, error *err)
{
    if (from->long_value) return stored_init(v, from->long_value, 0, err);
    *v = *from;
    return true;
}

void stored_clear(stored_value *v)
{
    if (v->long_value) mpq_clear(v->long_value);
    free(v->long_value);
    v->long_value = NULL;
}

void stored_to_rational(const stored_value *v, mpq_t into)
{
    INVARIANT(!isnan(v->value.mid));
    if (v->long_value)
        mpq_set(into, v->long_value);
    else if (v->denominator > 0)
        number_to_rational(&(expr_number){v->value.mid, v->denominator}, into);
    else
        mpq_set_d(into, v->value.mid);
}

double stored_extra_bytes(const stored_value *v)
{
    enum { OF_THREE_ALLOCATIONS = 96 };
    if (!v->long_value) return 0;
    const size_t limbs = mpz_size(mpq_numref(v->long_value)) + mpz_size(mpq_denref(v->long_value));
    return (double)(OF_THREE_ALLOCATIONS + limbs * sizeof(mp_limb_t));
}

/* Rounding keeps the order, so only equal midpoints need a closer look. */
int stored_compare(const stored_value *x, const stored_value *y)
{
    if (x->value.mid != y->value.mid) return x->value.mid < y->value.mid ? -1 : 1;
    if (x->denominator > 0 && x->denominator == y->denominator) return 0;
    mpq_t left, right;
    mpq_inits(left, right, NULL);
    stored_to_rational(x, left);
    stored_to_rational(y, right);
    const int order = mpq_cmp(left, right);
    mpq_clears(left, right, NULL);
    return (order > 0) - (order < 0);
}

/* The fast evaluator does not say why there is no value. */
static bool store_missing(const expr *e, const expr_block *cases, size_t i, stored_value *v,
                          error *err)
{
    exact_result result = {0};
    if (e->root->explains && !exact_evaluate(e, e->root, cases, i, &result, err)) return false;
    *v = stored_missing(result.reason);
    return true;
}

bool expr_evaluate_one_stored(const expr *e, const expr_block *cases, size_t i, stored_value *v,
                              error *err)
{
    mpq_t mid;
    double radius;
    mpq_init(mid);
    const bool ok =
        exact_midpoint(e, e->root, cases, i, mid, &radius, err) &&
        (isnan(radius) ? store_missing(e, cases, i, v, err) : stored_init(v, mid, radius, err));
    mpq_clear(mid);
    return ok;
}

bool expr_evaluate_stored(const expr *e, const expr_block *cases, stored_value *values, error *err)
{
    expr_fractions f;
    for (size_t i = 0; i < cases->count; i++)
        values[i] = stored_missing(MISSING_OTHERWISE);
    if (!expr_evaluate_fractions(e, cases, &f, NULL, err)) return false;
    for (size_t i = 0; i < cases->count; i++) {
        if (f.denominator[i] > 0)
            values[i] = stored_fraction(f.numerator[i], f.denominator[i]);
        else if (isnan(f.value[i]) ? !store_missing(e, cases, i, &values[i], err)
                                   : !expr_evaluate_one_stored(e, cases, i, &values[i], err))
            return false;
    }
    return true;
}
