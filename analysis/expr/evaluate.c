/* The fast evaluator: one loop over the block for each operation.
 *
 * Invariant. Unless a case has been marked as in doubt, each of its values is NaN exactly when the
 * true one does not exist, and otherwise lies within its radius of the true one.
 *
 * Why it is fast. The loops are branch-free for the common operations, so they vectorise, and
 * whole numbers whose bounds fit in a double have radius 0, so their ties need no second look. */
#include "analysis/expr/evaluate.h"

#include "analysis/expr/arithmetic.h"
#include "analysis/expr/exact.h"
#include "analysis/expr/lookup.h"

#include <string.h>

/* Replaces x by op(x, y). */
INLINE void apply_to_block(operation op, balls *restrict x, const balls *restrict y, size_t count,
                           bool rounds, double *restrict doubts)
{
    for (size_t i = 0; i < count; i++) {
        bool doubt = false;
        const ball second = op >= OP_ADD ? (ball){y->mid[i], y->radius[i]} : (ball){0, 0};
        const ball z = apply(op, (ball){x->mid[i], x->radius[i]}, second, rounds, &doubt);
        x->mid[i] = z.mid;
        x->radius[i] = z.radius;
        doubts[i] += doubt ? 1.0 : 0.0;
    }
}

/* The commonest quotient, as in d/a. The general loop for it has too many cases to vectorise. */
INLINE void divide_whole_numbers(balls *restrict x, const balls *restrict y, size_t count,
                                 double *restrict doubts)
{
    for (size_t i = 0; i < count; i++) {
        doubts[i] += x->radius[i] + y->radius[i] > 0 ? 1.0 : 0.0; /* as a^20 % 7 may be */
        const double z = x->mid[i] / (y->mid[i] != 0 ? y->mid[i] : NAN);
        x->radius[i] = fabs(rint(z) * y->mid[i] - x->mid[i]) > 0 ? fabs(z) * rounding : 0;
        x->mid[i] = z;
    }
}

INLINE bool is_small_and_whole(const node *n)
{
    return n->type != EXPR_NUMBER && !n->rounds;
}

INLINE void fill(balls *restrict z, size_t count, ball value, double *restrict doubts)
{
    for (size_t i = 0; i < count; i++) {
        z->mid[i] = value.mid;
        z->radius[i] = value.radius;
    }
    for (size_t i = 0; fabs(value.mid) > huge && i < count; i++)
        doubts[i] = 1;
}

INLINE void fill_reasons(balls *z, size_t count, int32_t reason)
{
    for (size_t i = 0; i < count; i++)
        z->reason[i] = reason;
}

INLINE void load_variable(evaluation on, const node *n, balls *restrict z, double *doubts)
{
    const expr_world *world = on.cases->world;
    if (n->variable->kind == NAME_OF_LAYER) {
        const double value = world->of_layer(world->context, n->variable->index, on.cases->a);
        fill(z, on.count, (ball){value, 0}, doubts);
        return;
    }
    if (n->variable->kind == NAME_FIELD) {
        for (size_t i = 0; i < on.count; i++) {
            z->mid[i] = on.cases->records[i][n->variable->index].value;
            z->radius[i] = 0;
        }
        return;
    }
    const uint32_t *column = on.cases->columns[n->variable->index];
    for (size_t i = 0; i < on.count; i++) {
        z->mid[i] = (int32_t)column[i];
        z->radius[i] = 0;
    }
    for (size_t i = 0; n->variable->may_be_missing && i < on.count; i++)
        z->mid[i] = column[i] == EXPR_MISSING ? NAN : z->mid[i];
}

/* Evaluates one case for them all, so that a tie is settled once and not in each. */
WIDEST_VECTORS static void evaluate_steady(evaluation on, const node *n, balls *z, double *doubts)
{
    double doubt = 0;
    evaluate_node((evaluation){on.e, on.cases, 1}, n, z, &doubt);
    exact_result first = {{z->mid[0], z->radius[0]},
                          n->explains ? (missing_kind)z->reason[0] : MISSING_OTHERWISE};
    error comes_again; /* if this node matters to a case, when that case is settled */
    if (doubt > 0 && exact_evaluate(on.e, n, on.cases, 0, &first, &comes_again)) doubt = 0;
    fill(z, on.count, first.value, doubts);
    if (n->explains) fill_reasons(z, on.count, (int32_t)first.reason);
    for (size_t i = 0; doubt > 0 && i < on.count; i++)
        doubts[i] = 1;
}

/* Like evaluate_node, with a reason in every case, which is 0 unless the value is missing. */
INLINE void evaluate_with_reasons(evaluation on, const node *n, balls *z, double *doubts)
{
    evaluate_node(on, n, z, doubts);
    if (!n->explains) fill_reasons(z, on.count, MISSING_OTHERWISE);
}

/* A doubt in the branch that a case does not take is none of its concern. */
static void evaluate_choice(evaluation on, const node *n, balls *z, double *doubts)
{
    evaluate_with_reasons(on, n->arguments[0], z, doubts);
    double truth[EXPR_BLOCK];
    memcpy(truth, z->mid, on.count * sizeof *truth);
    for (size_t branch = 1; branch <= 2; branch++) {
        balls taken;
        double own_doubts[EXPR_BLOCK] = {0};
        evaluate_with_reasons(on, n->arguments[branch], &taken, own_doubts);
        for (size_t i = 0; i < on.count; i++) {
            if (truth[i] != (branch == 1)) continue;
            z->mid[i] = taken.mid[i];
            z->radius[i] = taken.radius[i];
            z->reason[i] = taken.reason[i];
            doubts[i] += own_doubts[i];
        }
    }
}

WIDEST_VECTORS static void evaluate_look_up(evaluation on, const node *n, balls *restrict z,
                                            double *restrict doubts)
{
    lookup l;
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

WIDEST_VECTORS static void evaluate_operation(evaluation on, const node *n, balls *z,
                                              double *doubts)
{
    balls y;
    evaluate_node(on, n->x, z, doubts);
    if (n->y) evaluate_node(on, n->y, &y, doubts);
    if (n->y && n->op == OP_DIVIDE && is_small_and_whole(n->x) && is_small_and_whole(n->y)) {
        divide_whole_numbers(z, &y, on.count, doubts);
    } else {
        switch (n->op) {
#define APPLY(op)                                                                                  \
    case op: apply_to_block(op, z, &y, on.count, n->rounds, doubts); break;
            EACH_OPERATION(APPLY)
        default: break;
        }
    }
    if (!n->explains) return;
    if (!n->x->explains) fill_reasons(z, on.count, MISSING_OTHERWISE);
    if (!n->y || !n->y->explains) fill_reasons(&y, on.count, MISSING_OTHERWISE);
    for (size_t i = 0; i < on.count; i++) {
        const int32_t reason = MAX(z->reason[i], y.reason[i]);
        z->reason[i] = isnan(z->mid[i]) ? reason : MISSING_OTHERWISE;
    }
}

WIDEST_VECTORS void evaluate_node(evaluation on, const node *n, balls *z, double *doubts)
{
    if (n->constant) {
        fill(z, on.count, n->value, doubts);
    } else if (n->op == OP_VARIABLE) {
        load_variable(on, n, z, doubts);
    } else if (n->op == OP_AGGREGATE) {
        const aggregate_value *of_layer = aggregate_value_in(n->aggregate, on.cases);
        fill(z, on.count, of_layer->value, doubts);
        fill_reasons(z, on.count, (int32_t)of_layer->reason);
    } else if (n->steady && on.count > 1) {
        evaluate_steady(on, n, z, doubts);
    } else if (n->op == OP_IF) {
        evaluate_choice(on, n, z, doubts);
    } else if (n->op == OP_LOOK_UP) {
        evaluate_look_up(on, n, z, doubts);
    } else {
        evaluate_operation(on, n, z, doubts);
    }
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
        doubts[i] += z->radius[i] > 1e-12 * fabs(z->mid[i]) ? 1.0 : 0.0;
        any |= doubts[i] > 0;
    }
    return any != 0;
}

bool evaluate_root(const expr *e, const expr_block *cases, balls *z, truth_counts *counts,
                   error *err)
{
    double doubts[EXPR_BLOCK] = {0};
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
    balls z;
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
