/* Expressions in limits, and sets of candidates. */
#include "analysis/identify/ranking.h"
#include "analysis/identify/set_verdict.h"
#include "analysis/source/family.h"
#include "tests/support/support.h"

#include <gsl/gsl_randist.h>

#define FAR "results/runs/4x10000.csv"

static double width_at(const report *r, size_t row)
{
    const report_table *t = report_find(r, "limits");
    return report_number(t, row, "high") - report_number(t, row, "low");
}

TEST(expressions_have_the_independent_values)
{
    const report *r = report_of("limits " FAR " --limit 'L3H/L3L, L1H*L2H' --range 8334:10000");
    assert_close(NUMBER_AT(r, "limits", "L3H/L3L", "estimate"), 1.374291262, 5e-10);
    assert_close(NUMBER_AT(r, "limits", "L1H*L2H", "estimate"), 0.405861393, 5e-10);
    r = report_of("identify " FAR " --limit L3H/L3L --max-degree 1");
    assert_close(NUMBER_AT(r, "target", "", "value"), 1.374291262, 5e-10);
    const chart *c = chart_of("candidates " FAR " --limit L3H/L3L --max-degree 1 -o x.gp");
    const trace *line = trace_at(c, 0, 1);
    assert_close(line->points[line->count - 1].y, 1.374291262, 5e-10);
}

/* The numbers are those of release 1.1, which summed the two series before it estimated. */
TEST(quadratic_keeps_its_numbers)
{
    const report *r = report_of("quadratic " FAR);
    assert_close(NUMBER_AT(r, "coefficients", "HIGH", "sum_low"), 1.2977392381209096, 1e-14);
    assert_close(NUMBER_AT(r, "coefficients", "HIGH", "product_high"), 0.4079168157203086, 1e-14);
    assert_close(NUMBER_AT(r, "coefficients", "LOW", "product_low"), 0.3492693549049312, 1e-14);
}

TEST(one_term_has_the_interval_of_its_own_estimator)
{
    for (int drift = 0; drift < 2; drift++) {
        const report *r =
            report_of("limits " FAR " --limit 'L3H, L3H + 0, S2, S2 + 0, W4, 1*W4' %s",
                      drift ? "--drift" : "");
        const report_table *t = report_find(r, "limits");
        for (size_t row = 0; row < 6; row += 2) {
            assert_close(report_number(t, row + 1, "low"), report_number(t, row, "low"), 1e-13);
            assert_close(width_at(r, row + 1), width_at(r, row), 1e-13);
        }
    }
    assert_same_output("chomp limits " FAR " --drift --limit l3h --format csv | tail -1",
                       "chomp limits " FAR " --drift --format csv | grep L3H");
    assert_same_output("chomp limits " FAR " --limit 'limit(count/a^2 where low)' --format csv",
                       "chomp limits " FAR " --of count/a^2 --where low --format csv");
}

TEST(an_identity_is_far_sharper_than_its_terms)
{
    for (int drift = 0; drift < 2; drift++) {
        const report *r =
            report_of("limits " FAR " --limit '1/W2 + 1/W3 + 1/W4, 1/W2, 1/W3, 1/W4' %s",
                      drift ? "--drift" : "");
        assert_between(1, NUMBER_AT(r, "limits", "", "low"), NUMBER_AT(r, "limits", "", "high"));
        assert_true(10 * width_at(r, 0) < width_at(r, 1) + width_at(r, 2) + width_at(r, 3));
    }
    assert_run(0, "1 stands out",
               "chomp identify $ROOT/" FAR " --max-degree 1 --drift --let "
               "'own = limit(median_d/a where high)' --limit own/L3H");
}

TEST(a_limit_derived_from_none_is_none)
{
    const report *r = report_of("limits " FAR " --limit 'L3H/limit(log(a))' --drift");
    assert_row(r, "limits", 0, {"converges", STR("no")}, {"low", BLANK}, {"high", BLANK});
    r = report_of("identify " FAR " --limit 'L3H/limit(log(a))'");
    assert_row_count(r, "forms", 0);
    assert_run(2, "diverges",
               "chomp identify $ROOT/" FAR " --limit 'L3H, limit(a)' --candidate 1/4,2");
}

TEST(bad_expressions_are_refused)
{
    static const char *const cases[][2] = {
        {"L3H/L9L", "unknown name 'L9L'"},
        {"2/3", "has no limit in it"},
        {"L3H > L3L", "is a condition"},
        {"limit(a", "write limit(E)"},
        {"limit(a where)", "write limit(E)"},
        {"sqrt(-L3H)", "has no value"},
        {"1/(L3H - 1/4)", "far from linear"},
        {"1/limit(1/a)", "far from linear"}, /* the pole is between two of the drift's fits */
        {"limit(count/a^2) + * 2", "\"limit(count/a^2)\" + * 2"},
        {"limit(1/a) + limit_1", "unknown name 'limit_1'"},
        {"L3H,", "expected a number"},
        {"L3H + limit(1/a where a < 4000)", "only a part of the range"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_run(2, cases[i][1], "chomp limits $ROOT/" FAR " --drift --limit '%s'", cases[i][0]);
    assert_run(2, "give as many forms", "chomp identify -n 100 --limit W2,W3 --candidate 2");
    assert_run(2, "need a --candidate", "chomp identify -n 100 --limit W2,W3");
    assert_run(2, "at most 6", "chomp identify -n 100 --limit W2,W3,W4,S2,S3,S4,L1H --candidate 2");
}

static bool quotient(const void *context, const double *values, double *result, error *err)
{
    (void)context;
    (void)err;
    *result = values[0] / values[1];
    return true;
}

/* Two families take the layers at random, and share most of their waves. Their limits are 1/4 and
 * 1/5. */
static void estimate_two_families(gsl_rng *rng, joint_limit *limits)
{
    enum { LAYERS = 2400 };
    series shared = {0}, own = {0},
           each[2] = {{.axis = layer_axis(LAYERS)}, {.axis = layer_axis(LAYERS)}};
    wavy_noise(rng, 1, LAYERS, &shared);
    wavy_noise(rng, 1, LAYERS, &own);
    for (size_t i = 0; i < LAYERS; i++) {
        const size_t which = gsl_rng_uniform(rng) < 0.44;
        const double y = which ? 0.2 + 0.8 * shared.y[i] + 0.2 * own.y[i] : 0.25 + shared.y[i];
        assert_ok(series_append(&each[which], shared.x[i], y, &problem));
    }
    const estimator method = {0.95, .drift = true};
    const real_range window = estimator_window(&method, &each[0].axis);
    const joint_input inputs[] = {{"x", &each[0], false, window}, {"y", &each[1], false, window}};
    assert_ok(joint_estimate(&method, inputs, 2, limits, &problem));
    series *const all[] = {&shared, &own, &each[0], &each[1]};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        series_clear(all[i]);
}

TEST(intervals_allow_for_waves_that_interleaved_series_share)
{
    gsl_rng *rng = seeded(1);
    const int trials = repetitions(200);
    double held = 0, fitted = 0, share_of_independent = 0;
    for (int trial = 0; trial < trials; trial++) {
        joint_limit limits[2], ratio;
        estimate_two_families(rng, limits);
        assert_ok(joint_apply((joint_function){quotient}, limits, 2, 0.95, &ratio, &problem));
        const estimate e = joint_interval(&ratio, 0.95);
        held += estimate_covers(&e, 1.25);
        share_of_independent +=
            e.standard_error / hypot(joint_interval(&limits[0], 0.95).standard_error / 0.2,
                                     joint_interval(&limits[1], 0.95).standard_error * 0.25 / 0.04);
        fitted += set_judge(limits, (set_member[]){{0.25, 1}, {0.2, 1}}, 2, 0.95).fits;
    }
    print_message("held %.4f, sets fitted %.4f, width %.2f\n", held / trials, fitted / trials,
                  share_of_independent / trials);
    assert_between(held / trials, 0.92, 1);
    assert_between(fitted / trials, 0.92, 1);
    assert_between(share_of_independent / trials, 0.1, 0.5);
}

/* Two limits with independent noise and random values, against every pair of fractions with small
 * denominators. A fraction's rank is its place in their list. */
TEST(random_values_seldom_have_a_set_that_stands_out)
{
    static const double fractions[] = {1. / 2, 1. / 3, 2. / 3, 1. / 4, 3. / 4, 1. / 5,
                                       2. / 5, 3. / 5, 4. / 5, 1. / 6, 5. / 6};
    gsl_rng *rng = seeded(2);
    const int trials = repetitions(3000);
    double alarms = 0;
    for (int trial = 0; trial < trials; trial++) {
        joint_limit limits[2];
        set_member members[2];
        for (size_t i = 0; i < 2; i++) {
            limits[i] = (joint_limit){1, SLOW_COSINES, {{gsl_rng_uniform(rng)}}};
            for (size_t j = 0; j < SLOW_COSINES; j++)
                limits[i].fits[0].noise[j] = gsl_ran_gaussian(rng, 0.002);
        }
        for (size_t i = 0; i < COUNT_OF(fractions); i++) {
            for (size_t j = 0; j < COUNT_OF(fractions); j++) {
                members[0] = (set_member){fractions[i], (double)i + 1};
                members[1] = (set_member){fractions[j], (double)j + 1};
                if (fabs(fractions[i] - limits[0].fits[0].value) +
                        fabs(fractions[j] - limits[1].fits[0].value) <
                    0.2)
                    alarms += set_judge(limits, members, 2, 0.95).stands_out;
            }
        }
    }
    print_message("alarms %.4f\n", alarms / trials);
    assert_between(alarms / trials, 0.002, STANDS_OUT_BELOW);
}

TEST(a_set_gets_one_verdict)
{
    const report *r = report_of("identify " FAR " --drift --limit 'W2, W3, W4' --candidate "
                                "'16/7, 8/3, 16/3' --candidate '16/7, 8/3, 27/5'");
    assert_row(r, "sets", 0, {"fits", NUM(1)}, {"stands_out", NUM(0)});
    assert_true(NUMBER_AT(r, "sets", "", "luck") > 1);
    assert_cells(r, "members", "1/W4", {"tied", NUM(1)});
    /* Each of the second set fits alone, but their reciprocals do not add up to 1. */
    assert_row(r, "sets", 1, {"fits", NUM(0)});
    assert_between(NUMBER_AT(r, "members", "2/W4", "z"), -2, 2);

    r = report_of(
        "identify -k 3 -n 3000 --drift --limit 'S2, L2L' --candidate '1 + sqrt(2)/2, sqrt(2)/4'");
    assert_row(r, "sets", 0, {"stands_out", NUM(1)});
    assert_true(NUMBER_AT(r, "members", "1/S2", "luck") > STANDS_OUT_BELOW);
}

TEST(the_same_evidence_counts_once)
{
    const report *r =
        report_of("identify " FAR " --drift --limit 'L3H, 2*L3H' --candidate '1/4, 1/2'");
    assert_true(NUMBER_AT(r, "sets", "", "luck") >= NUMBER_AT(r, "members", "1/L3H", "luck"));
}

TEST(a_member_that_carries_its_set_is_named)
{
    const report *r = report_of(
        "identify " FAR " --drift --limit 'L3H, limit(1/2 + 1/a^2)' --candidate '1/4, 1/2'");
    assert_row(r, "sets", 0, {"stands_out", NUM(1)});
    assert_non_null(strstr(r->notes[1].text, "But 1/2 for 1/2 + 1/a^2 stands out by itself"));
}

TEST(a_limit_of_ones_own_may_use_a_quoted_heading)
{
    assert_run(0, "", "echo 't,my y' > t.csv && seq 100 | sed 's/$/,3/' >> t.csv");
    assert_run(0, ",6,", "chomp limits --limit '2limit(\"my y\")' --against t t.csv --format csv");
}

RUN_TESTS(T(a_member_that_carries_its_set_is_named),
          T(a_limit_of_ones_own_may_use_a_quoted_heading),
          T(expressions_have_the_independent_values), T(quadratic_keeps_its_numbers),
          T(one_term_has_the_interval_of_its_own_estimator),
          T(an_identity_is_far_sharper_than_its_terms), T(a_limit_derived_from_none_is_none),
          T(bad_expressions_are_refused),
          T(intervals_allow_for_waves_that_interleaved_series_share),
          T(random_values_seldom_have_a_set_that_stands_out), T(a_set_gets_one_verdict),
          T(the_same_evidence_counts_once))
