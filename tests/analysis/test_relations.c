/* Linear relations between limits: the three-row control, and the rate of false alarms. */
#include "analysis/identify/linear_relations.h"
#include "analysis/identify/ranking.h"
#include "analysis/limits/derived.h"
#include "tests/support/support.h"

#include <stdio.h>

#define FAR "results/runs/4x10000.csv"
#define TWELVE "L1H, L2H, L3H, L1L, L2L, L3L, S2, S3, S4, W2, W3, W4"

static void solve_three_rows(void)
{
    assert_run(0, "", "test -s three.csv || chomp solve -k 3 -n 10000 > three.csv");
}

/* The six limits lie in Q(sqrt 2), so exactly five relations are independent. */
TEST(three_rows_have_their_known_relations)
{
    solve_three_rows();
    const report *r = report_of("relations 'L1H, L1L, L2H, L2L, S2, W2' three.csv");
    static const char *const known[] = {"L1H = L1L", "S2 = W2", "2*L2H = 1", "S2 = 1 + 2*L2L",
                                        "L1H + 2*L2L = 1 + L2H"};
    assert_row_count(r, "relations", COUNT_OF(known));
    for (size_t i = 0; i < COUNT_OF(known); i++)
        assert_row(r, "relations", i, {"relation", STR(known[i])}, {"stands_out", NUM(1)});
}

/* L1H = L1L implies L1H^2 = L1H*L1L, 1/L1H = 1/L1L and many more, which all fit as well. */
TEST(consequences_that_are_not_linear_are_left_out)
{
    const report *r =
        report_of("relations 'L3H, limit(median_d/a where high), S2' " FAR " --products");
    assert_row(r, "relations", 0, {"relation", STR("L3H = limit(median_d/a where high)")},
               {"stands_out", NUM(1)});
    for (size_t row = 1; row < report_rows(report_find(r, "relations")); row++)
        assert_row(r, "relations", row, {"stands_out", NUM(0)});
}

TEST(products_find_the_identity_of_the_densities)
{
    const report *r = report_of("relations 'W2, W3, W4' " FAR " --products");
    assert_between(NUMBER_AT(r, "relations", "1/W2 + 1/W3 + 1/W4 = 1", "z"), -2, 2);
}

TEST(four_rows_have_one_relation_that_stands_out)
{
    const report_table *t = report_find(report_of("relations '" TWELVE "' " FAR), "relations");
    for (size_t row = 0; row < report_rows(t); row++)
        assert_int_equal(report_number(t, row, "stands_out"),
                         strcmp(report_cell(t, row, "relation").text, "S2 = W2") == 0);
    assert_string_equal(report_cell(t, 0, "relation").text, "S2 = W2");
}

/* The intervals are a thousand times as narrow as those of L3H and L3L, and say no more. Two
 * different ratios would make both limits 0. */
TEST(small_limits_are_not_related_for_being_small)
{
    const report *r = report_of("relations 'L3H/1000, L3L/1000' " FAR);
    assert_row_count(r, "relations", 1);
    assert_row(r, "relations", 0, {"stands_out", NUM(0)});
    r = report_of("relations 'L3H/1000, L3H/500' " FAR);
    assert_row(r, "relations", 0, {"relation", STR("2*(L3H/1000) = (L3H/500)")},
               {"stands_out", NUM(1)});
}

static size_t estimate_together(const char *names, const char *path, joint_limit *limits)
{
    const estimator method = {0.95, .drift = true};
    const quantity_choice choice = {names};
    source data;
    quantity_list all = {0};
    assert_ok(source_open(&data, &(source_options){.path = path, .solve.threads = 1}, &problem));
    assert_ok(quantities_collect(&all, NULL, &data, &choice, NULL, 0, &problem));
    assert_ok(derived_estimate_together(all.items, all.count, &method,
                                        estimator_window(&method, &all.axis), limits, &problem));
    const size_t count = all.count;
    quantities_clear(&all);
    source_close(&data);
    return count;
}

/* The limits keep their noise and their drift, and so their covariance. Each gets a random value,
 * from 0.1 to 1.1 times the larger of its own and 1. */
static void check_false_alarms(const char *names, const char *path, bool products)
{
    joint_limit real[MOST_RELATED], moved[MOST_RELATED];
    const size_t count = estimate_together(names, path, real);
    gsl_rng *rng = seeded(1);
    const int trials = repetitions(1000);
    double alarms = 0;
    for (int trial = 0; trial < trials; trial++) {
        for (size_t i = 0; i < count; i++) {
            const double own = real[i].fits[0].value;
            const double shift = fmax(own, 1) * (0.1 + gsl_rng_uniform(rng)) - own;
            moved[i] = real[i];
            for (size_t k = 0; k < DRIFT_EXPONENTS; k++)
                moved[i].fits[k].value += shift;
        }
        linear_relations found;
        assert_ok(linear_relations_find(&found, moved, count,
                                        (relation_bounds){0.95, products, 12, 1500}, &problem));
        for (size_t i = 0; i < found.count; i++)
            alarms += found.items[i].stands_out;
    }
    print_message("%.0f false alarms in %d trials\n", alarms, trials);
    const double expected = STANDS_OUT_BELOW * trials;
    assert_between(alarms, 1, expected + 2.5 * sqrt(expected));
}

/* Twelve limits on eight cosines have a singular covariance. */
TEST(random_values_with_the_noise_of_four_rows_seldom_have_a_relation)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/" FAR, getenv("ROOT"));
    check_false_alarms(TWELVE, path, false);
}

TEST(random_values_with_the_noise_of_three_rows_seldom_have_a_relation)
{
    solve_three_rows();
    check_false_alarms("L1H, L1L, L2H, L2L, S2, W2", "three.csv", false);
    check_false_alarms("L1H, L2L, S2", "three.csv", true);
}

TEST(bad_lists_are_refused)
{
    assert_run(2, "log(a) diverges", "chomp relations 'L3H, limit(log(a))' $ROOT/" FAR);
    assert_run(2, "takes a list of limits", "chomp relations $ROOT/" FAR);
    assert_run(2, "no limit 'L3H'", "chomp relations 'L1H, L3H' -k 3 -n 100");
    assert_run(2, "L3H is in the list twice", "chomp relations 'L3H, S2, l3h' $ROOT/" FAR);
    assert_run(2, "at most 16", "chomp relations '" TWELVE ", " TWELVE "' -n 100");
}

RUN_TESTS(T(three_rows_have_their_known_relations),
          T(consequences_that_are_not_linear_are_left_out),
          T(products_find_the_identity_of_the_densities),
          T(small_limits_are_not_related_for_being_small),
          T(four_rows_have_one_relation_that_stands_out),
          T(random_values_with_the_noise_of_four_rows_seldom_have_a_relation),
          T(random_values_with_the_noise_of_three_rows_seldom_have_a_relation),
          T(bad_lists_are_refused))
