/* The estimators on an axis that is not whole, and does not start at 0. */
#include "analysis/identify/trend.h"
#include "analysis/stats/agreement.h"
#include "analysis/stats/octaves.h"
#include "analysis/stats/power_law.h"
#include "tests/support/support.h"

enum { SAMPLES = 3072 };

/* t runs from 0.5 to 3.5 in steps of 1/1024, which doubles hold exactly. */
static const series_axis time_axis = {.name = "t",
                                      .end_name = "last_t",
                                      .point = "sample",
                                      .points = "samples",
                                      .longer = "a longer record",
                                      .denser = "select more",
                                      .origin = 0.5,
                                      .end = 3.5,
                                      .spacing = 1.0 / 1024};

static series sampled(double (*f)(double))
{
    series points = {.axis = time_axis};
    for (int i = 1; i <= SAMPLES; i++) {
        const double t = time_axis.origin + i * time_axis.spacing;
        assert_ok(series_append(&points, t, f(t), &problem));
    }
    return points;
}

static double line(double t)
{
    return 4 * t + 1;
}

static double wave(double t)
{
    return 0.25 + 0.01 * sin(2 * M_PI * t / 0.05);
}

static double approach(double t)
{
    return 2 + 3 / t;
}

TEST(default_windows_are_parts_of_the_axis)
{
    series points = sampled(line);
    const estimator method = {0.95};
    const real_range window = estimator_window(&method, &time_axis);
    assert_string_equal(window_text(window).text, "3:3.5");
    assert_string_equal(window_text(estimator_window(&(estimator){0.95, true}, &time_axis)).text,
                        "1:3.5");
    estimate mean;
    assert_ok(estimate_limit(&method, &points, window, &mean, &problem));
    assert_close(mean.value, line(3.25), 1e-12);
    line_fit inverse;
    assert_ok(estimate_slope(&method, &points, (real_range){0.75, 1.25}, &inverse, &problem));
    assert_close(inverse.slope.value, 0.25, 1e-12);
    assert_close(inverse.intercept.value, -0.25, 1e-12);
    series_clear(&points);
}

TEST(messages_use_the_words_of_the_axis)
{
    series points = sampled(line);
    estimate e;
    assert_refused(window_mean(&points, (real_range){0.1, 0.25}, 0.95, &e, &problem),
                   "no sample in 0.1:0.25; widen --range or select more");
    assert_refused(window_mean(&points, (real_range){0.5, 0.51}, 0.95, &e, &problem),
                   "(10, and 16 are needed); use a longer record");
    points.x[0] = 0;
    assert_refused(
        estimate_limit(&(estimator){0.95, true}, &points, (real_range){0, 1}, &e, &problem),
        "needs t > 0");
    series_clear(&points);
}

TEST(a_slow_approach_is_followed_to_its_limit)
{
    series points = sampled(approach);
    power_law_fit fit;
    assert_ok(power_law_fit_to(&points, 0.05, 3, 0.95, &fit, &problem));
    assert_close(fit.best.alpha, 1, 1e-5);
    assert_close(fit.best.limit, 2, 1e-5);
    estimate limit;
    assert_ok(
        estimate_limit(&(estimator){0.95, true}, &points, (real_range){1, 3.5}, &limit, &problem));
    assert_true(estimate_covers(&limit, 2));
    series_clear(&points);
}

TEST(octaves_share_no_point_and_measure_a_wave)
{
    series points = sampled(wave);
    const window_list octaves = octaves_of(&time_axis);
    assert_int_equal(octaves.count, 3);
    for (size_t i = 0; i < octaves.count; i++) {
        const series octave = series_within(&points, octaves.items[i]);
        assert_int_equal(octave.count, 384 << i);
        double found[NOISE_MEASURES];
        assert_ok(measure_noise(&octave, found, &problem));
        assert_close(found[NOISE_WAVE_HEIGHT], 0.01 / M_SQRT2, 2e-4);
        assert_close(found[NOISE_WAVE_LENGTH], 0.05, 0.004);
    }
    series_clear(&points);
}

TEST(distant_windows_of_a_line_disagree)
{
    series points = sampled(line);
    agreement sum = {0};
    assert_ok(agreement_add(&sum, &points, 4, 0.95, &problem));
    assert_int_equal(sum.pairs, 6);
    assert_between((double)sum.agreeing, 3, 5);
    series_clear(&points);
}

TEST(the_trend_cuts_the_axis_short)
{
    quantity q = {.name = "y", .points = sampled(line)};
    const limit_study study = {&q, {0.95}, .has_window = true, .window = {2.5, 3.5}};
    form_census census;
    form_census_init(&census, (form_bounds){10, .degree = 1}, 13);
    report r = {0};
    assert_ok(trend_report(&r, &study, &census, &(ranking){0}, &problem));
    /* Half the axis ends at t = 2, and the window has then shrunk to 1.5:2. */
    const report_table *band = report_find(&r, "band");
    assert_close(report_number(band, 30, "last_t"), 2, 0);
    assert_close(report_number(band, 30, "estimate"), line(1.75), 1e-12);
    const report_table *trend = report_find(&r, "trend");
    assert_int_equal(report_rows(trend), 13); /* 3072/sqrt(2)^12 is 48 samples, and 40 are needed */
    assert_close(report_number(trend, 11, "last_t"), 0.5 + 3 / M_SQRT2, 1e-12);
    assert_int_equal(trend->columns[0].type, COLUMN_GENERAL);
    report_clear(&r);
    series_clear(&q.points);
}

RUN_TESTS(T(default_windows_are_parts_of_the_axis), T(messages_use_the_words_of_the_axis),
          T(a_slow_approach_is_followed_to_its_limit), T(octaves_share_no_point_and_measure_a_wave),
          T(distant_windows_of_a_line_disagree), T(the_trend_cuts_the_axis_short))
