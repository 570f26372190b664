/* Exact fractions from the fast evaluator.
 *
 * Idea. A multiple D of a value's denominator is easy to carry through + - * / and powers. The
 * value times D is then a whole number, and a ball narrower than 1/(2D) says which. */
#include "analysis/expr/fractions.h"

#include "analysis/expr/exact.h"
#include "analysis/expr/integers.h"
#include "analysis/expr/variable.h"
#include "common/invariant.h"
#include "common/system/memory.h"
#include "common/vectors.h"

#include <stdlib.h>
#include <string.h>

/* A ball of a smaller radius rounds to the whole number in it, with room for one more rounding. */
static const double identifying_radius = 0.25;

WIDEST_VECTORS void denominators_fill(double *d, size_t count, double value)
{
    for (size_t i = 0; i < count; i++)
        d[i] = value;
}

WIDEST_VECTORS void numerators_of(evaluation on, const node *n, double *restrict sizes)
{
    const size_t count = on.count;
    VECTOR_ALIGNED balls z;
    VECTOR_ALIGNED double doubts[EXPR_BLOCK] = {0};
    if (n->steady) on.count = 1;
    evaluate_node(on, n, &z, doubts);
    denominators_of(on, n, sizes);
    for (size_t i = 0; i < on.count; i++) {
        const bool is_known = z.radius[i] * sizes[i] < identifying_radius;
        const double size = is_known ? fabs(rint(z.mid[i] * sizes[i])) : 0;
        sizes[i] = ((doubts[i] > 0) | (isnan(sizes[i]) != 0)) ? NAN : size;
    }
    if (on.count < count) denominators_fill(sizes, count, sizes[0]);
}

static void of_variable(evaluation on, const expr_variable *v, double *d)
{
    if (v->kind != NAME_FIELD) {
        denominators_fill(d, on.count, variable_denominator(v));
        return;
    }
    for (size_t i = 0; i < on.count; i++)
        d[i] = variable_read(v, on.cases, i).denominator;
}

static void of_aggregate(evaluation on, const node *n, double *d)
{
    if (!n->x) {
        denominators_fill(d, on.count, aggregate_value_in(n->aggregate, on.cases)->denominator);
        return;
    }
    VECTOR_ALIGNED balls places;
    VECTOR_ALIGNED double doubts[EXPR_BLOCK] = {0};
    evaluate_node(on, n->x, &places, doubts);
    for (size_t i = 0; i < on.count; i++) {
        const stored_value *known = aggregate_value_at(n->aggregate, places.mid[i]);
        d[i] = doubts[i] > 0 ? NAN : known ? known->denominator : 0;
    }
}

void denominators_of(evaluation on, const node *n, double *d)
{
    if (n->constant || n->type != EXPR_NUMBER) {
        denominators_fill(d, on.count, n->constant ? n->denominator : 1);
        return;
    }
    switch (n->kind) {
    case NODE_LITERAL:
    case NODE_PI: INVARIANT(n->constant); break;
    case NODE_VARIABLE:
    case NODE_LOOK_UP: of_variable(on, n->variable, d); break;
    case NODE_AGGREGATE: of_aggregate(on, n, d); break;
    case NODE_OPERATION: n->op->denominators(on, n, d); break;
    }
}

/* Finds the numerators. Returns whether any case is left for exact arithmetic. */
WIDEST_VECTORS static bool settle(const balls *restrict z, size_t count,
                                  expr_fractions *restrict out)
{
    int64_t unsure = 0;
    for (size_t i = 0; i < count; i++) {
        const double d = out->denominator[i], mid = z->mid[i], numerator = rint(mid * d);
        const bool sure = (d > 0) & (d < FRACTIONS_BELOW) & (fabs(numerator) < FRACTIONS_BELOW) &
                          (z->radius[i] * d < identifying_radius);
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
    VECTOR_ALIGNED balls z;
    if (cases->count == 0) return true;
    if (has_integer_values(e->root)) {
        integers_evaluate(e->root, cases, cases->count, out->value, counts);
        memcpy(out->numerator, out->value, cases->count * sizeof *out->value);
        denominators_fill(out->denominator, cases->count, 1);
        return true;
    }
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
