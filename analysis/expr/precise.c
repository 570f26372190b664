#include "analysis/expr/precise.h"

#include "analysis/expr/exact.h"

static const double greatest_error = 1e-120;

bool precise_constant(const char *text, mpfr_t value, bool *is_rational, error *err)
{
    expr *e = expr_parse(text, NULL, err);
    if (!e) return false;
    mpq_t mid;
    double radius;
    mpq_init(mid);
    const bool ok = exact_midpoint(e, e->root, &(expr_block){0}, 0, mid, &radius, err);
    mpfr_set_q(value, mid, MPFR_RNDN);
    mpq_clear(mid);
    expr_free(e);
    if (!ok) return false;
    if (is_rational) *is_rational = radius == 0;
    if (isnan(radius)) return FAIL(err, "'%.200s' has no value", text);
    return radius < greatest_error ||
           FAIL(err, "'%.200s' cannot be computed to 120 decimals", text);
}
