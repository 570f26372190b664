#include "analysis/identify/ranking.h"
#include "tests/support/support.h"

TEST(known_constants_come_first)
{
    static const char *const known[][2] = {{"0.585786438", "2 - sqrt(2)"},
                                           {"1.3247179572", "root of x^3 - x - 1"},
                                           {"-0.4285714", "-3/7"},
                                           {"0.61803399", "(sqrt(5) - 1)/2"}};
    for (size_t i = 0; i < COUNT_OF(known); i++)
        assert_string_equal(TEXT_AT(report_of("identify %s", known[i][0]), "target", "", "match"),
                            known[i][1]);
    const report *r = report_of("identify 0.785398163 --candidate pi/4");
    assert_string_equal(TEXT_AT(r, "forms", "", "form"), "pi/4");
    assert_string_equal(TEXT_AT(r, "forms", "", "kind"), "other");
    assert_run(2, "give more digits", "chomp identify 3");
    assert_run(2, "no limit 'L9H'", "chomp identify --limit L9H -n 100");
}

TEST(a_quarter_beats_the_papers_radical)
{
    const report *r =
        report_of("identify 0.25065 --error 5e-4 --candidate '(32-5*sqrt(23))/32' --candidate 2/8");
    assert_string_equal(TEXT_AT(r, "forms", "", "form"), "1/4");
    assert_close(NUMBER_AT(r, "forms", "", "z"), -1.3, 1e-9);
    assert_close(NUMBER_AT(r, "forms", "(32 - 5*sqrt(23))/32", "fits"), 1, 0);
    assert_int_equal(report_rows(r->tables), 11); /* ten, and only one of the candidates is new */
    assert_close(NUMBER_AT(r, "target", "", "radicals_within_one"), 536,
                 0); /* counted independently */
    assert_string_equal(TEXT_AT(report_of("identify 0.18349"), "rationals", "2000", "form"),
                        "349/1902");
    assert_run(
        0, "cannot tell apart 2 of your",
        "chomp identify --limit L3H -n 500 --candidate 1/4 --candidate '(32-5*sqrt(23))/32'");
}

static void keep_value(void *context, const form *f)
{
    assert_ok(series_append(context, f->value, 0, &problem));
}

TEST(no_number_is_listed_twice)
{
    series values = {0};
    const form_bounds bounds = {20, 6, 2, 4, 3};
    const form_visitor keep = {keep_value, NULL, &values};
    forms_each_rational(&bounds, 0, 1, &keep);
    forms_each_irrational(&bounds, 0, 1, &keep);
    assert_between(values.count, 1000, 5000);
    for (size_t i = 0; i < values.count; i++)
        for (size_t j = 0; j < i; j++)
            REQUIRE(fabs(values.x[i] - values.x[j]) > 1e-12, "%.15g is listed twice", values.x[i]);
    series_clear(&values);
}

TEST(random_values_seldom_get_a_match)
{
    gsl_rng *rng = seeded(1);
    form_census census;
    form_census_init(&census, (form_bounds){300, 12, 4, 4, 3}, 0.5);
    const int trials = repetitions(500);
    double matches = 0;
    for (int trial = 0; trial < trials; trial++) {
        ranking r;
        const measurement target = measurement_of(gsl_rng_uniform(rng), pow(10, -3 - trial % 5));
        assert_ok(ranking_init(&r, &census, target, 1, &(text_list){0}, &problem));
        matches += r.count > 0 && r.forms[0].stands_out;
    }
    assert_between(matches / trials, 0.002, 0.04);
}

TEST(chance_counts_the_forms_as_simple)
{
    /* 0, 1/2, 1/3 and 1/4 lie within 1/2 of the value, and 1/4 is 0.01 from it. */
    const report *r = report_of("identify 0.26 --error 0.01 --max-degree 1");
    assert_close(NUMBER_AT(r, "forms", "1/4", "chance"), 4 * 2 * 0.01, 1e-12);
}

TEST(the_trend_follows_the_range_and_the_note_the_error)
{
    const report *r = report_of("identify --limit L3H -n 400 --range 200:300 --max-degree 1");
    const double estimate = NUMBER_AT(r, "target", "", "value");
    const double halfway = NUMBER_AT(r, "trend", "200", "estimate");
    assert_close(NUMBER_AT(r, "trend", "400", "estimate"), estimate, 0);
    r = report_of("limits -n 200 --range 100:150");
    assert_close(NUMBER_AT(r, "limits", "L3H", "estimate"), halfway, 0);
    assert_run(0, "the one that --error gave",
               "chomp identify --limit L3H -n 200 --error 0.01 --max-degree 1 --format json");
}

TEST(a_form_must_give_the_values_digits)
{
    static const struct {
        const char *value, *form;
        bool fits;
    } cases[] = {{"1e-14", "0", false},     {"1e-30", "0", false},     {"0.26", "1/4", false},
                 {"0.24", "1/4", false},    {"0.3", "1/4", true},      {"0.2", "1/4", true},
                 {"0.6666", "2/3", true},   {"0.6667", "2/3", true},   {"0.3334", "1/3", false},
                 {"−0.6666", "-2/3", true}, {"-0.3334", "-1/3", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const report *r =
            report_of("identify %s --candidate %s --max-degree 1", cases[i].value, cases[i].form);
        assert_int_equal(NUMBER_AT(r, "forms", cases[i].form, "fits"), cases[i].fits);
    }
    assert_run(0, "No form stands out", "chomp identify 1e-14");
}

TEST(wide_errors_and_long_candidates_are_taken_whole)
{
    assert_close(NUMBER_AT(report_of("identify 1234.5 --error 2"), "forms", "1233", "z"), -0.75, 0);
    assert_close(NUMBER_AT(report_of("identify 0.25 --error 5×10⁻⁴"), "target", "", "uncertainty"),
                 5e-4, 0);
    assert_run(0, "+ 0*77",
               "chomp identify --limit L3H -n 100 --part trend --format latex --candidate "
               "\"pi/12$(seq -f ' + 0*%%g' 60 77 | tr -d '\\n')\" | tr -d '{}'");
}

static void count_one(void *count, const form *f)
{
    (void)f;
    ++*(double *)count;
}

TEST(fractions_are_counted_as_they_would_be_listed)
{
    gsl_rng *rng = seeded(2);
    const form_bounds bounds = {90, .degree = 1};
    for (int trial = 0; trial < repetitions(20); trial++) {
        const measurement target = measurement_of(4 * gsl_rng_uniform(rng) - 2, 0.1);
        double near = 0, fitting = 0;
        form_census census;
        ranking r;
        form_census_init(&census, bounds, target.value);
        forms_each_rational(&bounds, target.value - 0.5, target.value + 0.5,
                            &(form_visitor){count_one, NULL, &near});
        forms_each_rational(&bounds, target.low, target.high,
                            &(form_visitor){count_one, NULL, &fitting});
        assert_ok(ranking_init(&r, &census, target, 1, &(text_list){0}, &problem));
        assert_close(census.at_most[SIZE_BINS - 1], near, 0);
        assert_close((double)r.fitting, fitting, 0);
    }
}

TEST(numbers_as_other_programs_print_them)
{
    static const struct {
        const char *typed, *form;
        double uncertainty;
    } cases[] = {{"1.414213562373095?", "sqrt(2)", 1e-15},
                 {"1.414213562?3e-1", "sqrt(2)/10", 3e-10},
                 {"1.41421356237309504880`12.", "sqrt(2)", 1.414e-12},
                 {"1.41421356237309504880``12*^-1", "sqrt(2)/10", 1e-12},
                 {"1.5`20.", "3/2", 1.5e-20},
                 {"1.414213562373095*^-1", "sqrt(2)/10", 5e-17},
                 {"1.4142135623730950488 E-1", "sqrt(2)/10", 5e-21},
                 {"1.41421358(12)×10⁻¹", "sqrt(2)/10", 1.2e-8},
                 {"1.414 213 562…", "sqrt(2)", 5e-10},
                 {"1.4142135623...", "sqrt(2)", 5e-11},
                 {"1.41421358 ± 2e-8", "sqrt(2)", 2e-8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const report *r = report_of("identify '%s'", cases[i].typed);
        assert_row(r, "target", 0, {"match", STR(cases[i].form)});
        assert_close(NUMBER_AT(r, "target", "", "uncertainty") / cases[i].uncertainty, 1, 1e-3);
    }
    static const char *const bad[] = {"1.414(3)2", "1.414(3",   "1.414?2.5",
                                      "1.414*^",   "1.414 ± x", "1.414...2"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_run(2, "is not a number", "chomp identify '%s'", bad[i]);
    assert_close(
        NUMBER_AT(report_of("identify 1.414 --error '2*^-3'"), "target", "", "uncertainty"), 2e-3,
        0);
}

TEST(a_double_with_wrong_last_digits_leads_to_its_form)
{
    assert_run(0, "With --error 1e-14, sqrt(2) - 1 stands out",
               "chomp identify 0.41421356237309515 | tr '\\n' ' '");
    assert_row(report_of("identify 0.41421356237309515 --error 1e-14"), "target", 0,
               {"match", STR("sqrt(2) - 1")});
}

RUN_TESTS(T(numbers_as_other_programs_print_them),
          T(a_double_with_wrong_last_digits_leads_to_its_form),
          T(a_form_must_give_the_values_digits), T(wide_errors_and_long_candidates_are_taken_whole),
          T(fractions_are_counted_as_they_would_be_listed),
          T(the_trend_follows_the_range_and_the_note_the_error),
          T(chance_counts_the_forms_as_simple), T(known_constants_come_first),
          T(a_quarter_beats_the_papers_radical), T(no_number_is_listed_twice),
          T(random_values_seldom_get_a_match))
