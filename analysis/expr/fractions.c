/* Exact fractions from the fast evaluator.
 *
 * Idea. A multiple D of a value's denominator is easy to carry through + - * / and powers. The
 * value times D is then a whole number, and a ball narrower than 1/(2D) says which. */
#include "analysis/expr/evaluate.h"
#include "analysis/expr/exact.h"
#include "common/vectors.h"

#include <stdlib.h>

static void fill(double *restrict d, size_t count, double value)
{
    for (size_t i = 0; i < count; i++)
        d[i] = value;
}

/* Each of these gives, for each case, a multiple of the denominator; or 0 if there is no small one;
 * or NaN if only exact arithmetic can tell. */
static void denominators_of(evaluation on, const node *n, double *d);

/* The sizes of the numerators that go with those. */
WIDEST_VECTORS static void numerators_of(evaluation on, const node *n, double *restrict sizes)
{
    balls z;
    double doubts[EXPR_BLOCK] = {0};
    if (n->steady) on.count = 1;
    evaluate_node(on, n, &z, doubts);
    denominators_of(on, n, sizes);
    for (size_t i = 0; i < on.count; i++) {
        const double size = z.radius[i] * sizes[i] < 0.25 ? fabs(rint(z.mid[i] * sizes[i])) : 0;
        sizes[i] = ((doubts[i] > 0) | (isnan(sizes[i]) != 0)) ? NAN : size;
    }
    if (n->steady) fill(sizes, on.cases->count, sizes[0]);
}

static void of_power(evaluation on, const node *n, double *d)
{
    enum { MOST_POWER = 50 };
    const double power = n->y->value.mid;
    if (!n->y->constant || n->y->denominator != 1 || fabs(power) > MOST_POWER) {
        fill(d, on.count, 0);
        return;
    }
    if (power < 0)
        numerators_of(on, n->x, d);
    else
        denominators_of(on, n->x, d);
    for (size_t i = 0; i < on.count; i++) {
        double product = 1;
        for (int k = 0; k < (int)fabs(power); k++)
            product *= d[i];
        d[i] = product;
    }
}

WIDEST_VECTORS static void of_pair(evaluation on, operation op, const node *x, const node *y,
                                   double *restrict d)
{
    double other[EXPR_BLOCK];
    denominators_of(on, x, d);
    if (op == OP_DIVIDE)
        numerators_of(on, y, other);
    else
        denominators_of(on, y, other);
    const bool multiplies = op == OP_MULTIPLY || op == OP_DIVIDE;
    for (size_t i = 0; i < on.count; i++)
        d[i] = (!multiplies & (d[i] == other[i])) ? d[i] : d[i] * other[i];
}

static double of_aggregate(const node *n, const expr_block *cases)
{
    const aggregate_value *value = aggregate_value_in(n->aggregate, cases);
    return value->is_exact ? small_denominator(value->exact) : 0;
}

static void denominators_of(evaluation on, const node *n, double *d)
{
    if (n->constant || n->type != EXPR_NUMBER) {
        fill(d, on.count, n->constant ? n->denominator : 1);
        return;
    }
    switch (n->op) {
    case OP_VARIABLE:
    case OP_LOOK_UP: fill(d, on.count, 2); break;
    case OP_AGGREGATE: fill(d, on.count, of_aggregate(n, on.cases)); break;
    case OP_NEGATE:
    case OP_ABS: denominators_of(on, n->x, d); break;
    case OP_POWER: of_power(on, n, d); break;
    case OP_IF: of_pair(on, n->op, n->arguments[1], n->arguments[2], d); break;
    default:
        if (n->y)
            of_pair(on, n->op, n->x, n->y, d);
        else
            fill(d, on.count, 0);
    }
}

/* Returns whether any case is left for exact arithmetic. */
WIDEST_VECTORS static bool settle(const balls *restrict z, size_t count,
                                  expr_fractions *restrict out)
{
    int64_t unsure = 0;
    for (size_t i = 0; i < count; i++) {
        const double d = out->denominator[i], mid = z->mid[i], numerator = rint(mid * d);
        const bool sure = (d > 0) & (d < FRACTIONS_BELOW) & (fabs(numerator) < FRACTIONS_BELOW) &
                          (z->radius[i] * d < 0.25);
        const bool asks = (isnan(d) != 0) & (isnan(mid) == 0);
        const double quotient = numerator / d + 0.0; /* which turns -0 into 0 */
        out->numerator[i] = numerator;
        out->value[i] = sure ? quotient : mid;
        out->denominator[i] = (sure | asks) ? d : 0;
        unsure |= asks;
    }
    return unsure != 0;
}

bool expr_evaluate_fractions(const expr *e, const expr_block *cases, expr_fractions *out,
                             truth_counts *counts, error *err)
{
    balls z;
    if (!evaluate_root(e, cases, &z, counts, err)) return false;
    denominators_of((evaluation){e, cases, cases->count}, e->root, out->denominator);
    if (!settle(&z, cases->count, out)) return true;
    for (size_t i = 0; i < cases->count; i++) {
        exact_result exact;
        if (!isnan(out->denominator[i])) continue;
        if (!exact_evaluate(e, e->root, cases, i, &exact, err)) return false;
        out->value[i] = exact.value.mid;
        out->numerator[i] = rint(exact.value.mid * exact.denominator);
        out->denominator[i] = fabs(out->numerator[i]) < FRACTIONS_BELOW ? exact.denominator : 0;
    }
    return true;
}

bool expr_exact_text(const expr *e, const expr_block *cases, size_t i, char **text, error *err)
{
    mpq_t value;
    bool is_rational;
    mpq_init(value);
    *text = NULL;
    bool ok = exact_rational(e, e->root, cases, i, value, &is_rational, err);
    if (ok && is_rational) {
        const size_t digits =
            mpz_sizeinbase(mpq_numref(value), 10) + mpz_sizeinbase(mpq_denref(value), 10);
        *text = malloc(digits + sizeof "-/");
        ok = *text || FAIL_MEMORY(err);
        if (ok) mpq_get_str(*text, 10, value);
    }
    mpq_clear(value);
    return ok;
}
