/* The fast evaluator: one loop over the block for each operation.
 *
 * Invariant. Unless a case has been marked as in doubt, each of its values is NaN exactly when the
 * true one does not exist, and otherwise lies within its radius of the true one. The radius is 0 at
 * a node that does not round. A case in doubt may hold anything, and is evaluated again exactly.
 *
 * Why it is fast. The loops are branch-free for the common operations, so they vectorise, and
 * whole numbers whose bounds fit in a double have radius 0, so their ties need no second look. */
#include "analysis/expr/evaluate.h"

#include "analysis/expr/exact.h"
#include "analysis/expr/integers.h"
#include "analysis/expr/lookup.h"
#include "analysis/expr/variable.h"
#include "common/invariant.h"
#include "common/vectors.h"

#include <float.h>
#include <string.h>

/* The relative error that expr_evaluate promises. */
static const double promised_error = 1e-12;

/* As much of the invariant as can be seen without the true values. */
static bool agrees_with_node(const node *n, const balls *z, size_t count, const double *doubts)
{
    for (size_t i = 0; i < count; i++) {
        const double mid = z->mid[i], radius = z->radius[i];
        if (doubts[i] > 0 || isnan(mid)) continue;
        if (!(radius >= 0) || fabs(mid) - radius > n->bound * (1 + promised_error)) return false;
        if (!n->rounds && (radius > 0 || mid != rint(mid))) return false;
        if (n->type == EXPR_CONDITION && mid < 0) return false;
    }
    return true;
}

static void doubt_all(double *doubts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        doubts[i] = 1;
}

/* Gives every case the same value. */
WIDEST_VECTORS static void fill(const node *n, ball value, size_t count, balls *restrict z,
                                double *restrict doubts)
{
    for (size_t i = 0; i < count; i++) {
        z->mid[i] = value.mid;
        z->radius[i] = value.radius;
    }
    if (fabs(value.mid) > FAST_LARGEST || (!n->rounds && value.radius > 0))
        doubt_all(doubts, count);
}

WIDEST_VECTORS static void fill_reasons(balls *z, size_t count, int32_t reason)
{
    for (size_t i = 0; i < count; i++)
        z->reason[i] = reason;
}

/* variable_read for a whole column at once. Processors convert signed integers faster. */
WIDEST_VECTORS static void load_column(evaluation on, const expr_variable *v, balls *restrict z)
{
    const uint32_t *column = on.cases->columns[v->index];
    for (size_t i = 0; i < on.count; i++) {
        INVARIANT(column[i] <= INT32_MAX || (v->may_be_missing && column[i] == EXPR_MISSING));
        z->mid[i] = (int32_t)column[i];
        z->radius[i] = 0;
    }
    for (size_t i = 0; v->may_be_missing && i < on.count; i++)
        z->mid[i] = column[i] == EXPR_MISSING ? NAN : z->mid[i];
}

/* A field has been rounded to the nearest double, which changes no small whole number. */
static void load_field(evaluation on, const expr_variable *v, balls *z, double *doubts)
{
    const double exact_below = v->type == EXPR_NUMBER ? 0 : EXACT_BELOW;
    for (size_t i = 0; i < on.count; i++) {
        const expr_number field = variable_read(v, on.cases, i);
        const double size = fabs(field.value);
        const bool is_exact = field.denominator == 1 || size < exact_below || isnan(size);
        z->mid[i] = field.value;
        z->radius[i] = is_exact ? 0 : size * DBL_EPSILON + BALL_LEAST_RADIUS;
        doubts[i] += size > FAST_LARGEST;
    }
}

static void load_variable(evaluation on, const node *n, balls *z, double *doubts)
{
    const expr_variable *v = n->variable;
    if (v->kind == NAME_COLUMN)
        load_column(on, v, z);
    else if (v->kind == NAME_FIELD)
        load_field(on, v, z, doubts);
    else
        fill(n, (ball){variable_read(v, on.cases, 0).value, 0}, on.count, z, doubts);
}

static void load_aggregate(evaluation on, const node *n, balls *z, double *doubts)
{
    if (!n->x) {
        const stored_value *known = aggregate_value_in(n->aggregate, on.cases);
        fill(n, known->value, on.count, z, doubts);
        fill_reasons(z, on.count, (int32_t)known->reason);
        return;
    }
    evaluate_with_reasons(on, n->x, z, doubts);
    for (size_t i = 0; i < on.count; i++) {
        const stored_value *known = aggregate_value_at(n->aggregate, z->mid[i]);
        if (!known) continue;
        z->mid[i] = known->value.mid;
        z->radius[i] = known->value.radius;
        z->reason[i] = (int32_t)known->reason;
        doubts[i] += fabs(z->mid[i]) > FAST_LARGEST || (!n->rounds && z->radius[i] > 0);
    }
}

/* Evaluates one case for them all, so that a tie is settled once and not in each. */
static void evaluate_steady(evaluation on, const node *n, balls *z, double *doubts)
{
    double doubt = 0;
    evaluate_node((evaluation){on.e, on.cases, 1}, n, z, &doubt);
    exact_result first = {{z->mid[0], z->radius[0]},
                          n->explains ? (missing_kind)z->reason[0] : MISSING_OTHERWISE};
    error comes_again; /* if this node matters to a case, when that case is settled */
    if (doubt > 0 && exact_evaluate(on.e, n, on.cases, 0, &first, &comes_again)) doubt = 0;
    fill(n, first.value, on.count, z, doubts);
    if (n->explains) fill_reasons(z, on.count, (int32_t)first.reason);
    if (doubt > 0) doubt_all(doubts, on.count);
}

void evaluate_with_reasons(evaluation on, const node *n, balls *z, double *doubts)
{
    evaluate_node(on, n, z, doubts);
    if (!n->explains) fill_reasons(z, on.count, MISSING_OTHERWISE);
}

WIDEST_VECTORS static void evaluate_look_up(evaluation on, const node *n, balls *restrict z,
                                            double *restrict doubts)
{
    VECTOR_ALIGNED lookup l;
    lookup_begin(&l, n->variable, on.cases->world, on.count);
    for (size_t k = 0; k < n->argument_count; k++) {
        const node *argument = n->arguments[k];
        evaluate_node(on, argument, z, doubts);
        for (size_t i = 0; argument->rounds && i < on.count; i++) { /* it may or may not be whole */
            const double to_whole = fabs(z->mid[i] - rint(z->mid[i]));
            doubts[i] += ((z->radius[i] > 0) & (to_whole <= 2 * z->radius[i])) ? 1.0 : 0.0;
        }
        lookup_add(&l, z->mid, argument->explains ? z->reason : NULL);
    }
    lookup_finish(&l, z->mid, z->reason);
    memset(z->radius, 0, on.count * sizeof *z->radius);
}

/* A missing result takes the weightier of its operands' reasons. `x` holds the result. */
WIDEST_VECTORS static void merge_reasons(balls *restrict x, const balls *restrict y, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const int32_t reason = MAX(x->reason[i], y->reason[i]);
        x->reason[i] = isnan(x->mid[i]) ? reason : MISSING_OTHERWISE;
    }
}

static void evaluate_operation(evaluation on, const node *n, balls *z, double *doubts)
{
    static const balls zeros;
    if (n->op->fast.lazy) {
        n->op->fast.lazy(on, n, z, doubts);
        return;
    }
    fast_walk *evaluate = n->explains ? evaluate_with_reasons : evaluate_node;
    VECTOR_ALIGNED balls second;
    evaluate(on, n->x, z, doubts);
    if (n->y) evaluate(on, n->y, &second, doubts);
    const balls *y = n->y ? &second : &zeros;
    n->op->fast.loop(n, on.count, z, y, doubts);
    if (n->explains) merge_reasons(z, y, on.count);
}

static void evaluate_in_integers(evaluation on, const node *n, balls *z)
{
    integers_evaluate(n, on.cases, on.count, z->mid, NULL);
    memset(z->radius, 0, on.count * sizeof *z->radius);
}

void evaluate_node(evaluation on, const node *n, balls *z, double *doubts)
{
    INVARIANT(on.count >= 1 && on.count <= EXPR_BLOCK);
    if (n->constant)
        fill(n, n->value, on.count, z, doubts);
    else if (n->kind == NODE_VARIABLE)
        load_variable(on, n, z, doubts);
    else if (n->kind == NODE_AGGREGATE)
        load_aggregate(on, n, z, doubts);
    else if (has_integer_values(n))
        evaluate_in_integers(on, n, z);
    else if (n->steady && on.count > 1)
        evaluate_steady(on, n, z, doubts);
    else if (n->kind == NODE_LOOK_UP)
        evaluate_look_up(on, n, z, doubts);
    else
        evaluate_operation(on, n, z, doubts);
    INVARIANT(agrees_with_node(n, z, on.count, doubts));
}

WIDEST_VECTORS static void count_truths(const node *root, const balls *z, size_t count,
                                        truth_counts *counts)
{
    size_t holds = 0, fails = 0, missing = 0;
    for (size_t i = 0; i < count; i++) {
        holds += z->mid[i] == 1;
        fails += z->mid[i] == 0;
        missing += isnan(z->mid[i]) != 0;
    }
    counts->holds += holds;
    counts->fails += fails;
    if (!root->explains) counts->missing[MISSING_OTHERWISE] += missing;
    for (size_t i = 0; root->explains && missing > 0 && i < count; i++)
        counts->missing[z->reason[i]] += isnan(z->mid[i]) != 0;
}

/* Adds the cases that have too few digits to the doubts. Returns whether there is any. */
WIDEST_VECTORS static bool find_doubts(const balls *restrict z, size_t count,
                                       double *restrict doubts)
{
    int64_t any = 0;
    for (size_t i = 0; i < count; i++) {
        doubts[i] += z->radius[i] > promised_error * fabs(z->mid[i]) ? 1.0 : 0.0;
        any |= doubts[i] > 0;
    }
    return any != 0;
}

bool evaluate_root(const expr *e, const expr_block *cases, balls *z, truth_counts *counts,
                   error *err)
{
    VECTOR_ALIGNED double doubts[EXPR_BLOCK] = {0};
    if (cases->count == 0) return true;
    evaluate_node((evaluation){e, cases, cases->count}, e->root, z, doubts);
    const bool any = find_doubts(z, cases->count, doubts);
    for (size_t i = 0; any && i < cases->count; i++) {
        exact_result exact;
        if (doubts[i] == 0) continue;
        if (!exact_evaluate(e, e->root, cases, i, &exact, err)) return false;
        if (isinf(exact.value.mid)) return FAIL(err, "a value of '%.200s' is above 1e308", e->text);
        z->mid[i] = exact.value.mid;
        z->radius[i] = exact.value.radius;
        z->reason[i] = (int32_t)exact.reason;
    }
    if (counts) count_truths(e->root, z, cases->count, counts);
    return true;
}

bool expr_evaluate_and_count(const expr *e, const expr_block *cases, double *values,
                             truth_counts *counts, error *err)
{
    if (has_integer_values(e->root)) {
        integers_evaluate(e->root, cases, cases->count, values, counts);
        return true;
    }
    VECTOR_ALIGNED balls z;
    if (!evaluate_root(e, cases, &z, counts, err)) return false;
    memcpy(values, z.mid, cases->count * sizeof *values);
    return true;
}

bool expr_evaluate(const expr *e, const expr_block *cases, double *values, error *err)
{
    return expr_evaluate_and_count(e, cases, values, NULL, err);
}

void truth_counts_add(truth_counts *sum, const truth_counts *more)
{
    sum->holds += more->holds;
    sum->fails += more->fails;
    for (missing_kind kind = 0; kind < MISSING_KINDS; kind++)
        sum->missing[kind] += more->missing[kind];
}

uint64_t truth_counts_missing(const truth_counts *counts)
{
    uint64_t missing = 0;
    for (missing_kind kind = 0; kind < MISSING_KINDS; kind++)
        missing += counts->missing[kind];
    return missing;
}
