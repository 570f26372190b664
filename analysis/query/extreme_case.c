#include "analysis/query/extreme_case.h"

#include "analysis/expr/real.h"

/* Twice what expr_evaluate promises, with a margin: values that differ by more are in order. */
static const double rough_error = 4e-12;

/* Irrationals that agree to their last digits are a tie, as they are in a comparison. */
static int compare_ranks(const stored_value *x, const stored_value *y)
{
    if (x->denominator > 0 && y->denominator > 0) return stored_compare(x, y);
    real left, right, verdict;
    real_init(&left);
    real_init(&right);
    real_init(&verdict);
    stored_to_real(x, &left);
    stored_to_real(y, &right);
    const int order = real_compare(&left, &right, &verdict);
    real_clear(&left);
    real_clear(&right);
    real_clear(&verdict);
    return order;
}

/* Only a case whose rank, times `sign`, is at least this can lead when the block is done. */
static double least_contender(const extreme_case *best, const double *ranks, size_t count, int sign)
{
    double greatest = best->is_found ? sign * best->rank.value.mid : -INFINITY;
    for (size_t i = 0; i < count; i++)
        greatest = fmax(greatest, sign * ranks[i]);
    return greatest - rough_error * fabs(greatest);
}

bool extreme_case_add(extreme_case *best, const expr_aggregate *a, const expr_block *cases,
                      truth_counts *ranks, error *err)
{
    const int sign = a->facts->kind == AGGREGATE_ARGMAX ? 1 : -1;
    expr_fractions f;
    if (!expr_evaluate_fractions(a->rank, cases, &f, ranks, err)) return false;
    if (truth_counts_missing(ranks) > 0) return true; /* and so is the aggregate */
    const double least = least_contender(best, f.value, cases->count, sign);
    size_t winner = cases->count;
    for (size_t i = 0; i < cases->count; i++) {
        if (sign * f.value[i] < least) continue;
        stored_value rank = {0};
        if (f.denominator[i] > 0)
            rank = stored_fraction(f.numerator[i], f.denominator[i]);
        else if (!expr_evaluate_one_stored(a->rank, cases, i, &rank, err))
            return false;
        const bool leads = !best->is_found || sign * compare_ranks(&rank, &best->rank) > 0;
        stored_clear(leads ? &best->rank : &rank);
        if (!leads) continue;
        best->rank = rank;
        best->is_found = true;
        winner = i;
    }
    if (winner == cases->count) return true;
    stored_clear(&best->value);
    return expr_evaluate_one_stored(a->of, cases, winner, &best->value, err);
}

void extreme_case_clear(extreme_case *best)
{
    stored_clear(&best->rank);
    stored_clear(&best->value);
}
