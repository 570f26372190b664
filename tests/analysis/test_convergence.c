/* No interval for what does not converge, and the whole record of the intervals that are given. */
#include "analysis/source/family.h"
#include "analysis/stats/estimator.h"
#include "tests/support/support.h"

#define FAR "results/runs/4x10000.csv"

static const char *const diverging[] = {"a",          "sqrt(a)",  "log(a)",    "log(log(a))",
                                        "1-1/log(a)", "1+a^-0.1", "count",     "count/a",
                                        "median_d",   "a^9",      "exp(a/100)"};

TEST(what_diverges_gets_no_interval_and_no_form)
{
    for (size_t i = 0; i < COUNT_OF(diverging); i++) {
        assert_row(report_of("limits " FAR " --drift --of '%s'", diverging[i]), "limits", 0,
                   {"converges", STR("no")}, {"estimate", BLANK}, {"low", BLANK}, {"high", BLANK});
        const report *r = report_of("fit " FAR " --family low --of '%s'", diverging[i]);
        assert_row(r, "fits", 0, {"converges", STR("no")}, {"identified", NUM(0)}, {"low", BLANK},
                   {"high", BLANK});
        assert_row(r, "intervals", 0, {"drift_low", BLANK}, {"drift_high", BLANK});
        r = report_of("identify " FAR " --of '%s' --candidate 1 %s", diverging[i],
                      i % 2 ? "--drift" : "");
        assert_row(r, "target", 0, {"converges", STR("no")}, {"match", BLANK});
        assert_row_count(r, "forms", 0);
        assert_row_count(r, "rationals", 0);
        if (i % 2) assert_row_count(r, "band", 0);
    }
}

TEST(what_converges_passes)
{
    static const char *const converging[] = {"1+a^-0.5",    "1/a",       "3/7",    "exp(-a/100)",
                                             "(a+1)/3-a/3", "count/a^2", "1-5/a^3"};
    for (size_t i = 0; i < COUNT_OF(converging); i++) {
        const report *r = report_of("limits " FAR " --drift --of '%s'", converging[i]);
        assert_row(r, "limits", 0, {"converges", STR("plausible")});
        assert_true(NUMBER_AT(r, "limits", "", "low") <= NUMBER_AT(r, "limits", "", "high"));
    }
}

TEST(a_window_keeps_its_level_and_cannot_hide_the_growth)
{
    const report *r = report_of("limits " FAR " --of a");
    assert_row(r, "limits", 0, {"converges", STR("no")});
    assert_close(NUMBER_AT(r, "limits", "", "estimate"), (8334 + 10000) / 2.0, 1e-9);
    assert_true(NUMBER_AT(r, "limits", "", "low") < NUMBER_AT(r, "limits", "", "high"));
    assert_row(report_of("limits " FAR " --of count --drift --range 9900:10000"), "limits", 0,
               {"converges", STR("no")}, {"low", BLANK});
}

TEST(the_text_leads_with_the_verdict_and_the_division)
{
    assert_run(0, "log(a) diverges, or", "chomp limits " FAR " --of 'log(a)' --drift | head -1");
    assert_run(0, "count (HIGH) diverges", "chomp fit " FAR " --of count | head -1");
    assert_run(0, "--of 'count/a^2'", "chomp identify " FAR " --of count");
    assert_run(0, "--of 'median_d/a'", "chomp limits " FAR " --of median_d");
    assert_run(0, "--of '(1+sqrt(a))/a^0.5'", "chomp limits " FAR " --of '1+sqrt(a)'");
    assert_run(1, "", "chomp limits " FAR " --of 'sin(log(a))' | grep divide");
    assert_run(0, "oscillate", "chomp limits " FAR " --of 'sin(a)' --drift --verbose");
    assert_run(1, "", "chomp limits " FAR " --of 'log(a)' | grep -E 'divide|Quote'");
}

TEST(the_figures_draw_no_band_for_what_diverges)
{
    const chart *c = chart_of("candidates " FAR " --of 'log(a)' --drift --candidate 9");
    assert_non_null(strstr(c->remark, "diverges"));
    assert_int_equal(trace_at(c, 0, 0)->style.mark, MARK_DOTS);
    assert_null(trace_at(c, 0, 0)->next);
    c = chart_of("candidates " FAR " --limit 'L3H/limit(log(a))'");
    assert_string_equal(c->panels[0].y.label, "log(a)");
    c = chart_of("fit " FAR " --of 'log(a)' --where low");
    assert_non_null(strstr(c->panels[1].title, "diverges"));
    assert_int_equal(trace_at(c, 1, 0)->style.mark, MARK_LINE);
}

TEST(an_axis_may_start_below_zero)
{
    assert_run(0, "", "echo t > t.csv && seq -300 100 >> t.csv");
    assert_run(0, ",no\n", "chomp limits --of t --against t t.csv --format csv");
    assert_run(0, ",plausible\n", "chomp limits --of '1/(t+301)' --against t t.csv --format csv");
}

/* The share of rejections of wavy noise plus size * (x / 3000)^-alpha. */
static double rejected_share(gsl_rng *rng, int trials, double size, double alpha)
{
    double rejected = 0;
    for (int trial = 0; trial < trials; trial++) {
        series points = {.axis = layer_axis(3000)};
        wavy_noise(rng, 500, 3000, &points);
        for (size_t i = 0; i < points.count; i++)
            points.y[i] += 0.25 + size * pow(points.x[i] / 3000, -alpha);
        rejected += convergence_test(&points, 3000).is_rejected;
        series_clear(&points);
    }
    if (repetitions(1) > 1)
        print_message("size %g, alpha %g: %.0f of %d rejected\n", size, alpha, rejected, trials);
    return rejected / trials;
}

/* A strong drift with alpha = 1/2 is the hardest case that must pass. */
TEST(false_alarms_are_rare_in_slow_waves)
{
    gsl_rng *rng = seeded(3);
    const double level = rejected_share(rng, repetitions(800), 0, 1);
    const double drifting = rejected_share(rng, repetitions(800), 0.1, 0.5);
    const double growing = rejected_share(rng, repetitions(80), 0.05, -1);
    assert_between(level, 0, 0.003);
    assert_between(drifting, 0, 0.003);
    assert_between(growing, 0.95, 1);
}

/* W2 is a running mean, which at n = 6000 looks like a trend. */
TEST(a_spacing_is_judged_by_its_gaps)
{
    assert_cells(report_of("limits " FAR " -n 6000 --drift"), "slopes", "W2",
                 {"converges", STR("plausible")});
    series squares = {.axis = layer_axis(10000)};
    for (int i = 1; i <= 100; i++)
        assert_ok(series_append(&squares, i * i, i, &problem));
    convergence verdict;
    assert_ok(slope_convergence(&squares, 10000, &verdict, &problem));
    assert_true(verdict.is_rejected);
    series_clear(&squares);
}

/* Every median at 20 sizes, with three, four and five rows. */
TEST(the_real_medians_pass)
{
    static const struct {
        const char *source;
        int n;
    } runs[] = {{FAR, 10000}, {"-k 3 -n 4000", 4000}, {"results/runs/5x700.csv", 700}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        char windows[20 * sizeof ",10000:10000"] = "";
        for (int step = 5; step < 25; step++) {
            const int n = runs[i].n * step / 24;
            sprintf(windows + strlen(windows), "%s%d:%d", *windows ? "," : "", n / 6, n);
        }
        const report *r = report_of("limits %s --drift --range %s", runs[i].source, windows);
        assert_true(report_rows(report_find(r, "limits")) >= 80);
        for (size_t row = 0; row < report_rows(report_find(r, "limits")); row++)
            assert_row(r, "limits", row, {"converges", STR("plausible")});
    }
}

/* The figure has 71 sizes and the trend 16, and they share 4. */
TEST(the_record_counts_every_size_that_is_shown)
{
    const report *r =
        report_of("identify --limit L3H " FAR " --drift --candidate 1/4 --max-degree 1");
    assert_row_count(r, "band", 71);
    assert_cells(r, "record", "1/4", {"steps", NUM(16)}, {"fitted", NUM(16)},
                 {"all_steps", NUM(83)}, {"all_fitted", NUM(79)},
                 {"missed_at", STR("4875 7500 7625 7750")});
    assert_non_null(strstr(report_find(r, "forms")->caption, "from 0.2448 to 0.2523"));
}

TEST(the_verdict_that_allows_for_drift_comes_first)
{
    const report *r =
        report_of("identify --limit L3H " FAR " -n 5000 --candidate 1/4 --max-degree 1");
    assert_cells(r, "forms", "1/4", {"fits", NUM(0)});
    assert_non_null(strstr(r->notes[0].text, "allowing for drift, on 833:5000"));
    assert_non_null(strstr(r->notes[1].text, "is consistent"));
    assert_run(0, "is outside",
               "chomp identify --limit L3L " FAR " --candidate 3/16 --max-degree 1 | head -2");
}

/* The control behind the warning: intervals that cannot both hold, at the sizes of the trend. */
TEST(intervals_conflict_only_below_the_warning)
{
    static const char *const limits[] = {"L1H", "L2H", "L3H", "L1L", "L2L", "L3L"};
    size_t conflicts = 0;
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        const report *r =
            report_of("identify --limit %s " FAR " --drift --max-degree 1", limits[i]);
        const double low = NUMBER_AT(r, "trend", "10000", "low");
        const double high = NUMBER_AT(r, "trend", "10000", "high");
        const report_table *t = report_find(r, "trend");
        for (size_t row = 0; row < report_rows(t); row++) {
            if (report_number(t, row, "low") <= high && low <= report_number(t, row, "high"))
                continue;
            assert_between(report_number(t, row, "n"), 0, 625);
            conflicts++;
        }
    }
    assert_int_equal(conflicts, 10);
    assert_run(0, "warning: below n = 1000", "chomp limits " FAR " -n 625 --drift --format csv");
    assert_run(0, "with caution", "chomp identify --limit S2 " FAR " -n 625 --max-degree 1");
    assert_run(1, "", "chomp limits " FAR " -n 1000 --drift 2>&1 | grep -E 'warning|caution'");
}

RUN_TESTS(T(what_diverges_gets_no_interval_and_no_form), T(what_converges_passes),
          T(a_window_keeps_its_level_and_cannot_hide_the_growth),
          T(the_text_leads_with_the_verdict_and_the_division),
          T(the_figures_draw_no_band_for_what_diverges), T(an_axis_may_start_below_zero),
          T(false_alarms_are_rare_in_slow_waves), T(the_real_medians_pass),
          T(a_spacing_is_judged_by_its_gaps), T(the_record_counts_every_size_that_is_shown),
          T(the_verdict_that_allows_for_drift_comes_first),
          T(intervals_conflict_only_below_the_warning))
