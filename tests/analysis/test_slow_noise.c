#include "analysis/source/family.h"
#include "analysis/stats/drift.h"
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
        series points = {.axis = layer_axis(3000)};
        wavy_noise(rng, 500, 3000, &points);
        estimate mean;
        line_fit line;
        assert_ok(window_mean(&points, (real_range){2500, 3000}, 0.95, &mean, &problem));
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

/* The drift is large beside the waves, so that a window's interval nearly always misses. */
TEST(drift_intervals_cover_a_limit_that_is_approached_slowly)
{
    static const struct {
        double alpha, least, most;
    } drifts[] = {{0.5, 0.93, 0.995}, {0.75, 0.93, 1}, {1, 0.93, 1}};
    gsl_rng *rng = seeded(2);
    const int trials = repetitions(200);
    for (size_t k = 0; k < COUNT_OF(drifts); k++) {
        double covered = 0, by_window = 0;
        for (int trial = 0; trial < trials; trial++) {
            series points = {.axis = layer_axis(3000)};
            wavy_noise(rng, 500, 3000, &points);
            const double size = 5 * gsl_stats_sd(points.y, 1, points.count);
            for (size_t i = 0; i < points.count; i++)
                points.y[i] += size * pow(points.x[i] / 3000, -drifts[k].alpha);
            estimate limit, level;
            assert_ok(drift_limit(&points, 0.95, &limit, &problem));
            assert_ok(window_mean(&points, (real_range){2500, 3000}, 0.95, &level, &problem));
            covered += estimate_covers(&limit, 0);
            by_window += estimate_covers(&level, 0);
            series_clear(&points);
        }
        assert_between(covered / trials, drifts[k].least, drifts[k].most);
        assert_between(by_window / trials, 0, 0.5);
    }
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

RUN_TESTS(T(drift_intervals_cover_a_limit_that_is_approached_slowly),
          T(a_line_under_one_cosine_has_a_known_error), T(one_cosine_has_a_known_error),
          T(intervals_cover_the_truth_in_slow_waves), T(a_line_needs_points_that_vary))
