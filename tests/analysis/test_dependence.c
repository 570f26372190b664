/* The methods that look for a dependence: chisq, classify and predict. */
#include "analysis/stats/logistic.h"
#include "tests/support/support.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>

TEST(chi_squared_of_a_small_table)
{
    const chi_squared test = chi_squared_test((outcomes[]){{30, 10}, {0, 0}, {30, 20}}, 3);
    assert_close(test.statistic, 20.0 / 3, 1e-12);
    assert_int_equal(test.freedom, 1);
    assert_close(test.cramers_v, 1.0 / 3, 1e-12);
    /* With 2 and 4 degrees of freedom the tails are e^-x and (1 + x) e^-x, at x = statistic/2. */
    assert_close(chi_squared_log10_p(10, 2), -5 / M_LN10, 1e-12);
    assert_close(chi_squared_log10_p(10000, 4), log10(5001) - 5000 / M_LN10, 1e-9);
}

TEST(chi_squared_finds_a_planted_residue_and_no_other)
{
    gsl_rng *rng = seeded(1);
    double alarms[2] = {0};
    const int trials = repetitions(400);
    for (int trial = 0; trial < 2 * trials; trial++) {
        outcomes groups[7];
        for (size_t i = 0; i < COUNT_OF(groups); i++)
            groups[i] =
                (outcomes){1000, gsl_ran_binomial(rng, trial % 2 && i == 3 ? 0.3 : 0.2, 1000)};
        alarms[trial % 2] += chi_squared_test(groups, COUNT_OF(groups)).log10_p < log10(0.05);
    }
    assert_between(alarms[0] / trials, 0.02, 0.08);
    assert_between(alarms[1] / trials, 0.99, 1);
}

TEST(logistic_regression_finds_planted_slopes_and_none_in_noise)
{
    gsl_rng *rng = seeded(2);
    outcomes cells[40 * 30];
    const outcome_grid grid = {40, 30, cells};
    for (int planted = 0; planted <= 1; planted++) {
        for (int i = 0; i < 40 * 30; i++) {
            const int x = i % 40, y = i / 40;
            const double odds = exp(-1 + planted * (0.1 * x - 0.05 * y));
            cells[i] = (outcomes){500, gsl_ran_binomial(rng, odds / (1 + odds), 500)};
        }
        logistic model;
        assert_ok(logistic_fit(&grid, &model, &problem));
        assert_close(model.intercept, -1, 0.03);
        assert_close(model.x_slope, planted * 0.1, 0.002);
        assert_close(model.y_slope, planted * -0.05, 0.002);
        assert_int_equal(logistic_accuracy(&model, &grid) > majority_accuracy(&grid) + 0.01,
                         planted);
    }
}

static const report *predict_labels(bool planted)
{
    gsl_rng *rng = seeded(3);
    FILE *file = fopen("labels.csv", "w");
    REQUIRE(file, "cannot write");
    fputs("a,count,median_b,median_c,median_d,opening_b,opening_c,opening_d\n", file);
    for (int a = 1; a <= 900; a++)
        fprintf(file, "%d,1,%d,%d,%d,,,\n", a, a, a,
                (planted ? a % 13 < 7 : gsl_rng_uniform(rng) < 0.55) ? a : 0);
    fclose(file);
    return report_of("predict labels.csv --mod 13 --scan 2:20");
}

TEST(predict_finds_a_planted_modulus_and_none_in_noise)
{
    const report *r = predict_labels(true);
    assert_close(NUMBER_AT(r, "moduli", "13", "held_out"), 1, 0);
    assert_close(NUMBER_AT(r, "moduli", "13", "p"), 1.0 / 201, 1e-12);
    assert_close(NUMBER_AT(r, "rivals", "best when held out", "modulus"), 13, 0);
    r = predict_labels(false);
    assert_between(NUMBER_AT(r, "moduli", "13", "p"), 0.05, 1);
    assert_between(NUMBER_AT(r, "moduli", "13", "held_out"), 0.42, 0.6);
}

TEST(independent_values_on_real_data)
{
    /* Computed with NumPy and SciPy. */
    const report *r = report_of("chisq -n 100");
    assert_close(NUMBER_AT(r, "moduli", "112", "chi_squared"), 12433.68, 0.005);
    assert_close(NUMBER_AT(r, "moduli", "56", "chi_squared"), 6996.06, 0.005);
    assert_close(NUMBER_AT(r, "moduli", "112", "contiguous"), 12433.68, 0.005);
    r = report_of("classify -n 100");
    assert_close(NUMBER_AT(r, "moduli", "112", "accuracy"), 0.7924, 5e-5);
    assert_close(NUMBER_AT(r, "moduli", "112", "majority"), 0.8049, 5e-5);
    assert_close(NUMBER_AT(r, "moduli", "112", "residue_slope"), -0.016556, 1e-6);
    r = report_of("predict --scan 2:3 -n 500");
    assert_close(NUMBER_AT(r, "moduli", "112", "accuracy"), 0.7342, 5e-5);
    assert_close(NUMBER_AT(r, "moduli", "112", "shuffled"), 0.754, 0.005);
    assert_close(NUMBER_AT(r, "rivals", "opening in row 2", "held_out"), 1, 0);
}

TEST(the_held_out_score_is_that_of_the_earlier_model)
{
    const report *r = report_of("classify --mod 7 -n 80");
    char is_right[200];
    snprintf(is_right, sizeof is_right, "extends == (%.17g + %.17g*c + %.17g*((a - b) %% 7) > 0)",
             NUMBER_AT(r, "moduli", "7", "intercept"), NUMBER_AT(r, "moduli", "7", "c_slope"),
             NUMBER_AT(r, "moduli", "7", "residue_slope"));
    r = report_of("stats '%s' -n 100 --over triples --range 81:100", is_right);
    const double share = NUMBER_AT(r, "stats", "", "mean");
    r = report_of("classify --mod 7 -n 100");
    assert_close(NUMBER_AT(r, "moduli", "7", "held_out"), share, 1e-12);
}

RUN_TESTS(T(the_held_out_score_is_that_of_the_earlier_model), T(chi_squared_of_a_small_table),
          T(chi_squared_finds_a_planted_residue_and_no_other),
          T(logistic_regression_finds_planted_slopes_and_none_in_noise),
          T(predict_finds_a_planted_modulus_and_none_in_noise), T(independent_values_on_real_data))
