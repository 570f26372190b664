#include "analysis/query/aggregator.h"

#include "analysis/expr/exact.h"
#include "analysis/expr/real.h"
#include "analysis/query/extreme_case.h"
#include "analysis/stats/fraction_sum.h"
#include "analysis/stats/long_terms.h"
#include "analysis/stats/square_sum.h"
#include "common/invariant.h"
#include "common/system/memory.h"
#include "common/vectors.h"

/* What expr_evaluate promises of a value that is not a small fraction, with a margin. */
static const double rough_error = 2e-12;

typedef struct {
    truth_counts selected, values;
    uint64_t count;
    bool is_rough;
    fraction extreme;
    fraction_sum sum;
    order_statistics order;
    square_sum squares;
    extreme_case best;
    /* Over records and columns, the long fractions are set aside and kept exactly, until one does
     * not fit or a term is irrational. Layers have too many positions for that. */
    bool sets_aside;
    long_terms aside;
    uint64_t other_count; /* of the terms that were not set aside */
} accumulator;

typedef struct {
    expr_aggregate *aggregate;
    /* Of all the batches, if they are not layers. Those come one at a time, so they can share it.
     */
    accumulator *overall;
    uint64_t *dropped;
} aggregator;

static bool is_quantile(aggregate_kind kind)
{
    return kind == AGGREGATE_MEDIAN || kind == AGGREGATE_QUANTILE;
}

static void add_extremes(accumulator *t, fraction_run run, int sign)
{
    if (t->other_count == 0) t->extreme = fraction_at(run, 0);
    double best = sign * t->extreme.value;
    for (size_t i = 0; i < run.count; i++) {
        i += values_strictly_between(run.value + i, run.count - i, sign > 0 ? -INFINITY : -best,
                                     sign > 0 ? best : INFINITY);
        if (i == run.count) break;
        const fraction next = fraction_at(run, i);
        if (sign * fraction_compare(&next, &t->extreme) > 0) t->extreme = next;
        best = sign * t->extreme.value;
    }
}

/* 1 for max, -1 for min, and 0 for the rest. */
static int sign_of_extreme(aggregate_kind kind)
{
    return (kind == AGGREGATE_MAX) - (kind == AGGREGATE_MIN);
}

/* Whether the i-th term is a fraction that there is room for. A term that exact arithmetic refuses
 * still has its double, so that is no error. */
static bool read_long_term(const expr_aggregate *a, const accumulator *t, const expr_block *cases,
                           size_t i, mpq_t term)
{
    bool is_rational;
    error refusal;
    return exact_rational(a->of, a->of->root, cases, i, term, &is_rational, &refusal) &&
           is_rational && long_terms_have_room(&t->aside, term) &&
           square_sum_has_room(&t->squares, term);
}

static bool add_long_term(aggregate_kind kind, accumulator *t, const mpq_t term, error *err)
{
    const int sign = sign_of_extreme(kind);
    if (sign) return long_terms_keep_extreme(&t->aside, term, sign, err);
    if (is_quantile(kind)) return long_terms_list(&t->aside, term, err);
    if (kind != AGGREGATE_SD) return long_terms_sum(&t->aside, term, err);
    square_sum_add_long(&t->squares, term);
    return true;
}

/* Leaves the other terms at the front of `f`, and their number in `count`. */
static bool set_long_terms_aside(const expr_aggregate *a, accumulator *t, const expr_block *cases,
                                 expr_fractions *f, size_t *count, error *err)
{
    mpq_t term;
    mpq_init(term);
    bool ok = true;
    *count = 0;
    for (size_t i = 0; ok && i < cases->count; i++) {
        const bool is_long = f->denominator[i] == 0;
        if (is_long && t->sets_aside) t->sets_aside = read_long_term(a, t, cases, i, term);
        if (is_long && t->sets_aside) {
            ok = add_long_term(a->facts->kind, t, term, err);
            continue;
        }
        f->value[*count] = f->value[i];
        f->numerator[*count] = f->numerator[i];
        f->denominator[(*count)++] = f->denominator[i];
    }
    mpq_clear(term);
    return ok;
}

static bool add_run(aggregate_kind kind, accumulator *t, fraction_run run, error *err)
{
    if (is_quantile(kind)) return order_add(&t->order, run, err);
    if (sign_of_extreme(kind))
        add_extremes(t, run, sign_of_extreme(kind));
    else if (kind == AGGREGATE_SD)
        square_sum_add(&t->squares, run);
    else
        return fraction_sum_add(&t->sum, run, err);
    return true;
}

static bool add_numbers(const expr_aggregate *a, accumulator *t, const expr_block *cases,
                        error *err)
{
    if (a->rank) return extreme_case_add(&t->best, a, cases, &t->values, err);
    VECTOR_ALIGNED expr_fractions f;
    if (!expr_evaluate_fractions(a->of, cases, &f, &t->values, err)) return false;
    if (truth_counts_missing(&t->values) > 0) return true; /* and so is the aggregate */
    fraction_run run = {cases->count, f.value, f.numerator, f.denominator};
    if (t->sets_aside && !set_long_terms_aside(a, t, cases, &f, &run.count, err)) return false;
    if (run.count == 0) return true;
    t->is_rough = t->is_rough || !fractions_are_exact(run);
    const bool ok = add_run(a->facts->kind, t, run, err);
    t->other_count += run.count;
    return ok;
}

static bool add_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const aggregator *job = context;
    const expr_aggregate *a = job->aggregate;
    accumulator *t = job->overall ? job->overall : state;
    selection room;
    double truth[EXPR_BLOCK];
    cases = cases_select(a->where, cases, &room, &t->selected, err);
    if (!cases || cases->count == 0) return cases != NULL;
    const bool ok = a->facts->operand == EXPR_CONDITION
                        ? expr_evaluate_and_count(a->of, cases, truth, &t->values, err)
                        : add_numbers(a, t, cases, err);
    t->count += cases->count;
    return ok;
}

/* Whether the aggregate has a value, and if not, why. A position in which a condition has none is
 * not counted or selected; but if that is for want of data, the answer is not known. */
static bool has_value(aggregate_kind kind, const accumulator *t, missing_kind *reason)
{
    *reason = MISSING_BEYOND_DATA;
    if ((kind == AGGREGATE_ALL && t->values.fails > 0) ||
        (kind == AGGREGATE_ANY && t->values.holds > 0))
        return true;
    if (t->selected.missing[MISSING_BEYOND_DATA] > 0) return false;
    if (kind == AGGREGATE_COUNT) return t->values.missing[MISSING_BEYOND_DATA] == 0;
    *reason = MISSING_OTHERWISE;
    for (missing_kind k = 0; k < MISSING_KINDS; k++)
        if (t->values.missing[k] > 0) *reason = k;
    if (truth_counts_missing(&t->values) > 0) return false;
    if (kind == AGGREGATE_SD) return t->count > 1;
    return t->count > 0 || kind == AGGREGATE_SUM || kind == AGGREGATE_ALL || kind == AGGREGATE_ANY;
}

/* Each of these sets `value`, and gives a bound on its error, which is 0 if it is exact. */

static double find_quantile(const expr_aggregate *a, accumulator *t, mpq_t value)
{
    mpq_t place, above;
    mpq_inits(place, above, NULL);
    mpq_set_d(place, (double)(t->count - 1));
    mpq_mul(place, place, a->share);
    mpz_fdiv_qr(mpq_numref(above), mpq_numref(place), mpq_numref(place), mpq_denref(place));
    mpq_canonicalize(place); /* now the part of the way from the k-th value to the next */
    const uint64_t k = (uint64_t)mpq_get_d(above);
    long_terms_kth(&t->aside, &t->order, t->other_count, k, value);
    mpq_set(above, value);
    if (mpq_sgn(place)) long_terms_kth(&t->aside, &t->order, t->other_count, k + 1, above);
    const double size = fmax(fabs(mpq_get_d(value)), fabs(mpq_get_d(above)));
    mpq_sub(above, above, value);
    mpq_mul(above, above, place);
    mpq_add(value, value, above);
    mpq_clears(place, above, NULL);
    return t->is_rough ? rough_error * size + 1e-300 : 0;
}

static double find_sum(const accumulator *t, double divisor, mpq_t value)
{
    const bool is_exact = fraction_sum_total(&t->sum, value);
    if (t->aside.count > 0) mpq_add(value, value, t->aside.items[0]);
    mpq_t by;
    mpq_init(by);
    mpq_set_d(by, divisor);
    mpq_div(value, value, by);
    mpq_clear(by);
    return is_exact ? 0 : rough_error * t->sum.sizes / divisor + 1e-300;
}

static double find_extreme(const accumulator *t, int sign, mpq_t value)
{
    fraction_to_mpq(&t->extreme, value);
    if (t->aside.count > 0) {
        const int order = mpq_cmp(t->aside.items[0], value);
        if (t->other_count == 0 || (sign > 0 ? order > 0 : order < 0))
            mpq_set(value, t->aside.items[0]);
    }
    return t->is_rough ? rough_error * fabs(t->extreme.value) + 1e-300 : 0;
}

static double find_value(const expr_aggregate *a, accumulator *t, mpq_t value)
{
    switch (a->facts->kind) {
    case AGGREGATE_COUNT: mpq_set_d(value, (double)t->values.holds); return 0;
    case AGGREGATE_ALL: mpq_set_d(value, t->values.fails == 0); return 0;
    case AGGREGATE_ANY: mpq_set_d(value, t->values.holds > 0); return 0;
    case AGGREGATE_SUM: return find_sum(t, 1, value);
    case AGGREGATE_MEAN: return find_sum(t, (double)t->count, value);
    case AGGREGATE_MEDIAN:
    case AGGREGATE_QUANTILE: return find_quantile(a, t, value);
    default: return find_extreme(t, sign_of_extreme(a->facts->kind), value);
    }
}

/* A condition that has no value neither counts a case nor selects it. */
static uint64_t terms_dropped(const expr_aggregate *a, const accumulator *t)
{
    const bool counts = a->facts->kind == AGGREGATE_COUNT;
    return truth_counts_missing(&t->selected) + (counts ? truth_counts_missing(&t->values) : 0);
}

/* The root of a fraction: exact if it is rational, and otherwise to 512 bits. */
static bool find_root(const real *x, real *root)
{
    mpz_srcptr above = mpq_numref(x->mid), below = mpq_denref(x->mid);
    if (mpz_perfect_square_p(above) && mpz_perfect_square_p(below)) {
        mpz_sqrt(mpq_numref(root->mid), above);
        mpz_sqrt(mpq_denref(root->mid), below);
        return true;
    }
    real_inherit_history(root, x, x);
    const real_function f = {.unary = mpfr_sqrt, .spread = operation_spelt("sqrt", 1)->spread};
    return real_apply(f, x, x, root);
}

/* An error in each term moves the deviation by at most sqrt(2) times as much. */
static bool store_deviation(const square_sum *squares, stored_value *result, error *err)
{
    real variance, root;
    real_init(&variance);
    real_init(&root);
    square_sum_variance(squares, variance.mid);
    bool ok = find_root(&variance, &root) || FAIL(err, "an sd is too large or too small");
    root.rough = squares->largest_rounded > 0;
    if (root.rough) root.radius += rough_error * squares->largest_rounded + 1e-300;
    ok = ok && stored_init_real(result, &root, err);
    real_clear(&variance);
    real_clear(&root);
    return ok;
}

static bool settle(const aggregator *job, accumulator *t, stored_value *result, error *err)
{
    const expr_aggregate *a = job->aggregate;
    if (!has_value(a->facts->kind, t, &result->reason)) return true;
    if (!isfinite(t->sum.sizes)) return FAIL(err, "a sum is above 1e308");
    *job->dropped += terms_dropped(a, t);
    if (a->rank) return stored_copy(result, &t->best.value, err);
    if (a->facts->kind == AGGREGATE_SD) return store_deviation(&t->squares, result, err);
    mpq_t value;
    mpq_init(value);
    const double radius = find_value(a, t, value);
    const bool ok = stored_init(result, value, radius, err);
    mpq_clear(value);
    return ok;
}

static bool end_batch(void *context, void *state, uint32_t a, error *err)
{
    const aggregator *job = context;
    if (job->overall) return true;
    INVARIANT(a < job->aggregate->value_count);
    return settle(job, state, &job->aggregate->values[a], err) || FAIL_IN(err, "layer %u", a);
}

static bool finish(void *context, error *err)
{
    const aggregator *job = context;
    return !job->overall || settle(job, job->overall, job->aggregate->values, err);
}

static void release_total(void *state)
{
    accumulator *t = state;
    fraction_sum_clear(&t->sum);
    order_clear(&t->order);
    square_sum_clear(&t->squares);
    long_terms_clear(&t->aside);
    extreme_case_clear(&t->best);
}

static holding aggregate_holds(const void *context, pass_size size)
{
    enum { BYTES_OF_A_VALUE = 128 };
    const expr_aggregate *a = ((const aggregator *)context)->aggregate;
    const bool may_list = is_quantile(a->facts->kind) && expr_type_of(a->of) == EXPR_NUMBER;
    return (holding){.per_layer = may_list ? size.layer_positions * 3 * sizeof(double) : 0,
                     .in_all = (double)size.n * BYTES_OF_A_VALUE};
}

static void free_job(void *context)
{
    aggregator *job = context;
    if (job->overall) release_total(job->overall);
    free(job->overall);
    free(job);
}

bool aggregator_init(case_consumer *to, expr_aggregate *a, const domain *over, range part,
                     uint64_t *dropped, error *err)
{
    aggregator *job = memory_array(1, sizeof *job, err);
    if (!job) return false;
    *job = (aggregator){a, .dropped = dropped};
    *to = (case_consumer){.context = job,
                          .state_size = sizeof(accumulator),
                          .add = add_cases,
                          .end = end_batch,
                          .release = release_total,
                          .holds = aggregate_holds,
                          .finish = finish,
                          .discard = free_job};
    a->is_of_layer = domain_is_layered(over->kind);
    if (a->is_of_layer) return aggregate_reserve(a, part.last + 1, err);
    job->overall = memory_array(1, sizeof *job->overall, err);
    if (job->overall) job->overall->sets_aside = true;
    return job->overall && aggregate_reserve(a, 1, err);
}
