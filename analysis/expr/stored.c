#include "analysis/expr/stored.h"

#include "analysis/expr/decimal.h"
#include "analysis/expr/exact.h"
#include "analysis/expr/real.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <float.h>
#include <limits.h>
#include <stdlib.h>

stored_value stored_fraction(double numerator, double denominator)
{
    const double mid = numerator / denominator;
    const bool is_whole = mid == rint(mid);
    return (stored_value){{mid, is_whole ? 0 : fabs(mid) * DBL_EPSILON},
                          is_whole ? 1 : denominator};
}

bool stored_is_exact(const stored_value *v)
{
    return v->denominator > 0 || (v->long_value && v->long_value->radius == 0);
}

bool stored_init_real(stored_value *v, const real *from, error *err)
{
    *v = from->missing ? stored_missing(from->reason) : (stored_value){ball_of_rational(from->mid)};
    if (from->missing) return true;
    v->value.radius += from->radius;
    if (from->rough && from->radius > 0) return true;
    if (from->radius == 0) v->denominator = small_denominator(from->mid);
    if (v->denominator > 0 && mpz_cmpabs_d(mpq_numref(from->mid), FRACTIONS_BELOW) < 0) return true;
    v->denominator = 0;
    v->long_value = memory_array(1, sizeof(real), err);
    if (!v->long_value) return false;
    real_init(v->long_value);
    real_set(v->long_value, from);
    return true;
}

bool stored_init(stored_value *v, const mpq_t mid, double radius, error *err)
{
    real value;
    real_init(&value);
    mpq_set(value.mid, mid);
    value.radius = radius;
    value.rough = radius > 0;
    const bool ok = stored_init_real(v, &value, err);
    real_clear(&value);
    return ok;
}

bool stored_copy(stored_value *v, const stored_value *from, error *err)
{
    if (from->long_value) return stored_init_real(v, from->long_value, err);
    *v = *from;
    return true;
}

void stored_clear(stored_value *v)
{
    if (v->long_value) real_clear(v->long_value);
    free(v->long_value);
    v->long_value = NULL;
}

void stored_make_rough(stored_value *v)
{
    stored_clear(v);
    v->denominator = 0;
}

void stored_to_real(const stored_value *v, real *into)
{
    into->missing = isnan(v->value.mid);
    into->reason = v->reason;
    if (into->missing) return;
    into->rough = stored_is_rough(v);
    into->radius = into->rough ? v->value.radius : 0;
    if (v->long_value)
        real_set(into, v->long_value);
    else if (v->denominator > 0)
        number_to_rational(&(expr_number){v->value.mid, v->denominator}, into->mid);
    else
        mpq_set_d(into->mid, v->value.mid);
}

double stored_extra_bytes(const stored_value *v)
{
    enum { OF_THREE_ALLOCATIONS = 128 };
    if (!v->long_value) return 0;
    return OF_THREE_ALLOCATIONS + (double)real_bits(v->long_value) / CHAR_BIT;
}

/* Rounding keeps the order, so only equal midpoints need a closer look. */
int stored_compare(const stored_value *x, const stored_value *y)
{
    if (x->value.mid != y->value.mid) return x->value.mid < y->value.mid ? -1 : 1;
    if (x->denominator > 0 && x->denominator == y->denominator) return 0;
    real left, right;
    real_init(&left);
    real_init(&right);
    stored_to_real(x, &left);
    stored_to_real(y, &right);
    const int order = mpq_cmp(left.mid, right.mid);
    real_clear(&left);
    real_clear(&right);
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
    real z;
    real_init(&z);
    const bool ok =
        exact_walk(&(exact_case){e, cases, i, err}, e->root, &z) && stored_init_real(v, &z, err);
    real_clear(&z);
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
