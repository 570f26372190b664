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

/* The fast evaluator has found no small fraction, or does not say why there is no value. */
static bool store_slowly(const expr *e, const expr_block *cases, size_t i, bool is_missing,
                         stored_value *v, error *err)
{
    if (is_missing) {
        exact_result result = {0};
        if (e->root->explains && !exact_evaluate(e, e->root, cases, i, &result, err)) return false;
        *v = stored_missing(result.reason);
        return true;
    }
    mpq_t mid;
    double radius;
    mpq_init(mid);
    const bool ok =
        exact_midpoint(e, e->root, cases, i, mid, &radius, err) && stored_init(v, mid, radius, err);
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
        else if (!store_slowly(e, cases, i, isnan(f.value[i]), &values[i], err))
            return false;
    }
    return true;
}
