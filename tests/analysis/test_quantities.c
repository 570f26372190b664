/* Limits of any quantity, with and without drift. */
#include "tests/support/support.h"

#define FAR "results/runs/4x10000.csv"

TEST(own_quantities_have_the_independent_means)
{
    static const struct {
        const char *where;
        double mean; /* cut short at seven places */
    } cases[] = {{"low", 0.0906739}, {"high", 0.1208626}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const report *r = report_of("limits " FAR " --of count/a^2 --where %s", cases[i].where);
        assert_string_equal(TEXT_AT(r, "limits", "", "limit"),
                            text_format("count/a^2 where %s", cases[i].where).text);
        assert_string_equal(TEXT_AT(r, "limits", "", "ratio"), "count/a^2");
        assert_close(NUMBER_AT(r, "limits", "", "first_a"), 8334, 0);
        assert_close(NUMBER_AT(r, "limits", "", "last_a"), 10000, 0);
        assert_between(NUMBER_AT(r, "limits", "", "estimate"), cases[i].mean, cases[i].mean + 1e-7);
    }
}

TEST(a_name_is_short_for_its_expression)
{
    assert_same_output(
        "chomp limits " FAR " --drift --format csv | grep L3H | cut -d, -f5-",
        "chomp limits " FAR
        " --drift --of median_d/a --where high --format csv | tail -1 | cut -d, -f5-");
    assert_same_output(
        "chomp identify --limit L2L -n 200 --max-degree 1 --format csv",
        "chomp identify --of 'median(c)/a' --where low -n 200 --max-degree 1 --format csv");
    assert_same_output(
        "chomp identify --limit S2 " FAR " --drift --max-degree 1 --part band --format csv",
        "chomp identify --of a/opening_b " FAR " --drift --max-degree 1 --part band --format csv");
    assert_same_output("chomp waves " FAR " --format csv | grep L3L | cut -d, -f2-",
                       "chomp waves " FAR
                       " --of median_d/a --where low --format csv | sed 1d | cut -d, -f2-");
    assert_same_output("chomp fit " FAR " --of count/a^2 --format csv | grep LOW | cut -d, -f2-",
                       "chomp fit " FAR
                       " --of count/a^2 --where low --format csv | sed 1d | cut -d, -f2-");
}

TEST(one_interval_is_shown_everywhere)
{
    const report *r = report_of("limits " FAR " --drift");
    const double low = NUMBER_AT(r, "limits", "L3H", "low");
    const double high = NUMBER_AT(r, "limits", "L3H", "high");
    r = report_of("identify --limit L3H " FAR " --drift --max-degree 1");
    assert_close(NUMBER_AT(r, "trend", "10000", "low"), low, 0);
    assert_close(NUMBER_AT(r, "trend", "10000", "high"), high, 0);
    r = report_of("fit " FAR);
    assert_close(NUMBER_AT(r, "intervals", "L3H", "drift_low"), low, 0);
    assert_close(NUMBER_AT(r, "intervals", "L3H", "drift_high"), high, 0);
}

TEST(drift_intervals_hold_the_constants_of_three_rows)
{
    static const char *const constants[][2] = {{"L2H", "1/2"},           {"L2L", "sqrt(2)/4"},
                                               {"L1H", "(3-sqrt(2))/2"}, {"L1L", "(3-sqrt(2))/2"},
                                               {"S2", "1+sqrt(2)/2"},    {"W2", "1+sqrt(2)/2"},
                                               {"S3", "sqrt(2)"},        {"W3", "1+sqrt(2)"}};
    assert_run(0, "", "chomp solve -k 3 -n 10000 > three.csv");
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        const report *r =
            report_of("identify three.csv --limit %s --candidate '%s' --drift --max-degree 1",
                      constants[i][0], constants[i][1]);
        assert_close(NUMBER_AT(r, "record", "", "steps"), 16, 0);
        assert_close(NUMBER_AT(r, "record", "", "fitted"), 16, 0);
    }
}

TEST(a_quantity_needs_no_families_and_no_noise)
{
    assert_run(0, "1 stands out", "chomp identify -k 2 -n 300 --of 'sum(b)/a' --drift");
    assert_run(0, "3/7 stands out", "chomp identify -n 100 --of 3/7");
    assert_run(0, "", "chomp waves -k 2 -n 300 --of 1");
    assert_run(2, "no layer in", "chomp limits -n 100 --of a --where false");
    assert_run(0, "--of has no effect with --limit", "chomp identify -n 100 --of a --limit L3H");
    assert_run(2, "needs --limit NAME or --of", "chomp plot candidates 0.25 -o x.gp");
}

TEST(a_fixed_exponent_is_not_called_unidentified)
{
    const report *r = report_of("fit " FAR " --alpha 1:1");
    assert_close(NUMBER_AT(r, "fits", "L3H", "alpha"), 1, 0);
    assert_string_equal(TEXT_AT(r, "fits", "L3H", "bound"), "fixed");
    assert_close(NUMBER_AT(r, "fits", "L3H", "identified"), 1, 0);
    assert_run(1, "", "chomp fit " FAR " --alpha 1:1 | grep 'not identified'");
}

RUN_TESTS(T(own_quantities_have_the_independent_means), T(a_name_is_short_for_its_expression),
          T(one_interval_is_shown_everywhere), T(drift_intervals_hold_the_constants_of_three_rows),
          T(a_quantity_needs_no_families_and_no_noise),
          T(a_fixed_exponent_is_not_called_unidentified))
