#include "analysis/source/family.h"
#include "tests/support/support.h"

#include <gsl/gsl_statistics_double.h>

TEST(one_cosine_has_a_known_error)
{
    series points = {0};
    for (int i = 0; i < 64; i++)
        assert_ok(series_append(&points, i, 5 + cos(M_PI * 2 * (i + 0.5) / 64), &problem));
    /* The energy is 64/2, in one of 4 cosines; the 97.5% point of t with 4 df is 2.776445. */
    const estimate mean = slow_mean(&points, &points, 0.95);
    assert_close(mean.value, 5, 1e-12);
    assert_close(mean.standard_error, sqrt(32.0 / 4 / 64), 1e-12);
    assert_close(mean.high - mean.value, 2.776445 * mean.standard_error, 1e-6);
    series_clear(&points);
}

TEST(intervals_cover_the_truth_in_slow_waves)
{
    gsl_rng *rng = seeded(1);
    const int trials = repetitions(400);
    double means = 0, slopes = 0, intercepts = 0, naive = 0;
    for (int trial = 0; trial < trials; trial++) {
        series points = {0};
        wavy_noise(rng, 500, 3000, &points);
        estimate mean;
        line_fit line;
        assert_ok(window_mean(&points, (range){2500, 3000}, 0.95, &mean, &problem));
        assert_ok(slow_line(&points, 0.95, &line, &problem));
        means += estimate_covers(&mean, 0);
        slopes += estimate_covers(&line.slope, 0);
        intercepts += estimate_covers(&line.intercept, 0);
        naive += fabs(mean.value) <= 1.96 * gsl_stats_sd(points.y + 2000, 1, 501) / sqrt(501);
        series_clear(&points);
    }
    assert_between(means / trials, 0.92, 0.99);
    assert_between(slopes / trials, 0.92, 0.99);
    assert_between(intercepts / trials, 0.92, 0.99);
    assert_between(naive / trials, 0, 0.5); /* so the noise is a real trial */
}

TEST(a_line_needs_points_that_vary)
{
    series points = {0};
    line_fit line;
    assert_refused(slow_line(&points, 0.95, &line, &problem), "needs 16 points");
    for (int i = 0; i < 20; i++)
        assert_ok(series_append(&points, 1, i, &problem));
    assert_refused(slow_line(&points, 0.95, &line, &problem), "same x");
    series_clear(&points);
}

TEST(a_line_under_one_cosine_has_a_known_error)
{
    series points = {0};
    for (int i = 0; i < 64; i++)
        assert_ok(series_append(&points, i, 3 * i + cos(M_PI * 2 * (i + 0.5) / 64), &problem));
    line_fit line;
    assert_ok(slow_line(&points, 0.95, &line, &problem));
    /* The slope uses up one of 8 cosines, and x has a sum of squares of (64^3 - 64)/12. */
    assert_close(line.slope.value, 3, 1e-12);
    assert_close(line.slope.standard_error, sqrt(32.0 / 7 / 21840), 1e-12);
    series_clear(&points);
}

RUN_TESTS(T(a_line_under_one_cosine_has_a_known_error), T(one_cosine_has_a_known_error),
          T(intervals_cover_the_truth_in_slow_waves), T(a_line_needs_points_that_vary))
