#include "analysis/stats/power_law.h"
#include "tests/support/support.h"

static power_law_fit fit_planted(gsl_rng *rng, double scale, double alpha, double noise)
{
    series points = {0};
    wavy_noise(rng, 500, 3000, &points);
    size_t kept = 0;
    for (size_t i = 0; i < points.count; i += 10, kept++) {
        points.x[kept] = points.x[i];
        points.y[kept] = 0.25 + scale * pow(points.x[i], -alpha) + noise * points.y[i];
    }
    points.count = kept;
    power_law_fit fit;
    assert_ok(power_law_fit_to(&points, 0.05, 3, 0.95, &fit, &problem));
    series_clear(&points);
    return fit;
}

TEST(a_planted_law_is_found)
{
    const power_law_fit fit = fit_planted(seeded(1), 2, 0.7, 1e-5);
    assert_close(fit.best.limit, 0.25, 1e-6);
    assert_close(fit.best.alpha, 0.7, 1e-4);
    assert_close(fit.best.scale, 2, 1e-3);
    assert_true(fit.identified && fit.beats_constant && fit.bound == BOUND_NONE);
    assert_int_equal(fit_planted(seeded(1), 1e9, 4, 1e-5).bound, BOUND_UPPER);
    assert_int_equal(fit_planted(seeded(1), 1, 0.01, 1e-5).bound, BOUND_LOWER);
}

TEST(noise_gives_no_law_and_intervals_cover)
{
    gsl_rng *rng = seeded(2);
    const int trials = repetitions(100);
    double laws = 0, identified = 0, covered = 0;
    for (int trial = 0; trial < trials; trial++) {
        power_law_fit fit = fit_planted(rng, 0, 1, 1);
        laws += fit.beats_constant;
        identified += fit.identified;
        fit = fit_planted(rng, 30, 1, 1);
        covered += fit.best.low <= 0.25 && 0.25 <= fit.best.high;
    }
    assert_between(laws / trials, 0, 0.08);
    assert_between(identified / trials, 0, 0.12);
    assert_between(covered / trials, 0.87, 0.99);
}

TEST(the_command_says_what_the_data_cannot)
{
    assert_run(0, "L is not identified", "chomp fit -n 500");
    assert_between(NUMBER_AT(report_of("fit -n 400 --family low --alpha 2:2"), "fits", "L3L", "L"),
                   0.18, 0.19);
    assert_run(0, "zero by construction", "chomp quadratic -n 300");
    assert_run(2, "reversed", "chomp fit -n 300 --alpha 3:1");
    const report *r = report_of("quadratic --range 400:499 -n 500");
    assert_close(NUMBER_AT(r, "coefficients", "HIGH", "sum"), 0.7707933 + 0.5165676, 2e-7);
    assert_close(NUMBER_AT(r, "coefficients", "LOW", "product"), 0.7453726 * 0.4677088, 2e-7);
    assert_between(NUMBER_AT(r, "coefficients", "LOW", "product_high"), 0.349, 0.355);
}

RUN_TESTS(T(a_planted_law_is_found), T(noise_gives_no_law_and_intervals_cover),
          T(the_command_says_what_the_data_cannot))
