/* Limits of any quantity, with and without drift. */
#include "tests/support/support.h"

#define FAR "results/runs/4x10000.csv"

TEST(own_quantities_have_the_independent_means)
{
    assert_run(0, "count/a^2 where low,8334,10000,count/a^2,0.0906739",
               "chomp limits " FAR " --of count/a^2 --where low --format csv");
    assert_run(0, "count/a^2 where high,8334,10000,count/a^2,0.1208626",
               "chomp limits " FAR " --of count/a^2 --where high --format csv");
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
    assert_same_output(
        "chomp limits " FAR " --drift --format csv | grep L3H | cut -d, -f7,8",
        "chomp identify --limit L3H " FAR
        " --drift --max-degree 1 --part trend --format csv | tail -1 | cut -d, -f3,4");
    assert_same_output("chomp limits " FAR " --drift --format csv | grep L3H | cut -d, -f7,8",
                       "chomp fit " FAR
                       " --part intervals --format csv | grep L3H | cut -d, -f4,5");
}

TEST(drift_intervals_hold_the_constants_of_three_rows)
{
    static const char *const constants[][2] = {{"L2H", "1/2"},           {"L2L", "sqrt(2)/4"},
                                               {"L1H", "(3-sqrt(2))/2"}, {"L1L", "(3-sqrt(2))/2"},
                                               {"S2", "1+sqrt(2)/2"},    {"W2", "1+sqrt(2)/2"},
                                               {"S3", "sqrt(2)"},        {"W3", "1+sqrt(2)"}};
    assert_run(0, "", "chomp solve -k 3 -n 10000 > three.csv");
    for (size_t i = 0; i < COUNT_OF(constants); i++)
        assert_run(0, ",16,16,",
                   "chomp identify three.csv --limit %s --candidate '%s' --drift --max-degree 1 "
                   "--part record --format csv",
                   constants[i][0], constants[i][1]);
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
    assert_run(0, "L3H,", "chomp fit " FAR " --alpha 1:1 --format csv | grep ',1,fixed,.*,true'");
    assert_run(1, "", "chomp fit " FAR " --alpha 1:1 | grep 'not identified'");
}

RUN_TESTS(T(own_quantities_have_the_independent_means), T(a_name_is_short_for_its_expression),
          T(one_interval_is_shown_everywhere), T(drift_intervals_hold_the_constants_of_three_rows),
          T(a_quantity_needs_no_families_and_no_noise),
          T(a_fixed_exponent_is_not_called_unidentified))
