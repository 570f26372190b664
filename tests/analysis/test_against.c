/* E against X, over records and columns, for the commands that study a series. */
#include "tests/support/support.h"

#define FAR "results/runs/4x10000.csv"
#define GRUNDY "results/runs/grundy-3x3200.csv"
#define RATIO "--of grundy/columns --against columns " GRUNDY

TEST(the_grundy_ratio_has_its_independent_mean)
{
    const report *r = report_of("limits " RATIO " --range 2667:3200");
    assert_close(NUMBER_AT(r, "limits", "", "estimate"), 2.1604623378, 1e-10);
    assert_row(r, "limits", 0, {"first_columns", NUM(2667)}, {"last_columns", NUM(3200)});
    assert_close(NUMBER_AT(report_of("limits " RATIO), "limits", "", "estimate"), 2.1604623378,
                 1e-10);
}

/* The header is left out, since over layers the end of the axis is called n. */
static void assert_pipe_agrees(const char *command, const char *where)
{
    char direct[400], piped[400];
    snprintf(direct, sizeof direct,
             "chomp %s --of median_d/a --over layers --where '%s' " FAR " -n 1500 --format csv | "
             "sed 1d",
             command, where);
    snprintf(piped, sizeof piped,
             "chomp list 'a, median_d, low' --over layers " FAR " -n 1500 | sort -t, -k2,2g | "
             "chomp %s --of median_d/a --against a --where '%s' --over records - --format csv | "
             "sed 1d",
             command, where);
    assert_same_output(direct, piped);
}

TEST(a_shuffled_listing_gives_the_numbers_of_the_direct_command)
{
    static const char *const commands[] = {"limits",
                                           "limits --drift",
                                           "limits --range 300:600,900:1400",
                                           "limits --part agreement",
                                           "identify --max-degree 1",
                                           "identify --max-degree 1 --drift --part band",
                                           "fit",
                                           "fit --range 200:1000 --part later",
                                           "waves",
                                           "waves --range 300:1200",
                                           "autocorr",
                                           "autocorr --part peak",
                                           "autocorr --part noise --range 90:1300",
                                           "periods"};
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        assert_pipe_agrees(commands[i], "low");
    assert_pipe_agrees("autocorr --part peak", "a > 0");
}

TEST(a_listed_ratio_needs_no_over)
{
    const double direct =
        NUMBER_AT(report_of("limits --drift --of median_d/a " FAR), "limits", "", "low");
    assert_run(0, "", "chomp list 'a, median_d/a' --over layers " FAR " > ratio.csv");
    const report *r = report_of("limits --drift --of '\"median_d/a\"' --against a ratio.csv");
    assert_close(NUMBER_AT(r, "limits", "", "low"), direct, 1e-12);
}

TEST(positions_as_records_have_the_same_autocorrelation)
{
    assert_same_output(
        "chomp autocorr -n 40 --max-lag 30 --format csv",
        "chomp list 'a, d' -n 40 | chomp autocorr --of d --against a --over records - "
        "--max-lag 30 --format csv");
}

static void write_table(const char *awk_line)
{
    assert_run(0, "", "awk 'BEGIN { print \"t,y\"; for (i = 1; i <= 600; i++) %s }' > t.csv",
               awk_line);
}

TEST(x_may_be_fractional_negative_or_left_out)
{
    write_table("printf \"%.2f,%d\\n\", (i - 300) / 100, i");
    assert_row(report_of("limits --of y --against t t.csv --range -0.5:0.25"), "limits", 0,
               {"first_t", NUM(-0.5)}, {"last_t", NUM(0.25)}, {"estimate", NUM(287.5)});
    assert_row(report_of("limits --of y t.csv"), "limits", 0, {"first_record", NUM(500)},
               {"estimate", NUM(550)});
    assert_run(0, "The axis is record", "chomp limits --of y t.csv");
    assert_run(2, "needs t > 0", "chomp limits --of y --against t t.csv --drift");
    assert_run(2, "holds no point", "chomp limits --of y --against t t.csv --range 4:5");
    assert_run(2, "whole numbers", "chomp limits --of t --against y t.csv --range 4.5:50");
    assert_run(2, "is always 1", "chomp limits --of y --against 1 t.csv");
    assert_run(0, "has no value are left out", "chomp limits --of y --against 'sqrt(t)' t.csv");
    assert_run(2, "--of E --against X", "chomp limits t.csv");
    assert_run(0, "--over has no effect", "chomp limits --of a --over triples -n 50");
}

TEST(repeats_gaps_and_disorder_are_told)
{
    write_table("print int((601 - i + 1) / 2) \",\" i % 2");
    assert_close(NUMBER_AT(report_of("limits --of y --against t t.csv"), "limits", "", "estimate"),
                 0.5, 1e-15);
    assert_run(0, "share a value of t", "chomp limits --of y --against t t.csv");
    assert_run(0, "sorted by it", "chomp waves --of y --against t t.csv");
    write_table("print i * i \",\" (i < 50 ? i : i % 7)");
    assert_row(report_of("periods --of y --against t t.csv --range 3600:250000"), "sequence", 0,
               {"terms", NUM(441)}, {"period", NUM(7)}, {"start_t", NUM(3600)});
    assert_run(0, "not evenly spaced (t = 9 follows 4)", "chomp periods --of y --against t t.csv");
    assert_run(2, "too large to compare", "chomp periods --of '10^30 + y' --against t t.csv");
}

TEST(a_power_law_is_found_in_a_table)
{
    write_table("printf \"%.1f,%.15f\\n\", i / 10, 3 + 20 / i");
    const report *r = report_of("fit --of y --against t t.csv");
    assert_close(NUMBER_AT(r, "fits", "", "L"), 3, 1e-6);
    assert_close(NUMBER_AT(r, "fits", "", "C"), 2, 1e-5);
    assert_close(NUMBER_AT(r, "fits", "", "alpha"), 1, 1e-5);
}

TEST(columns_are_a_series)
{
    const char *cases = "--over columns --max-c 40 --where 'not ends'";
    char mean[300], limit[300];
    snprintf(mean, sizeof mean,
             "chomp list 'c, start_b' %s | awk -F, 'NR > 1 && $1 >= 30 { s += $2; n++ } END { "
             "printf \"%%.6f\", s/n }'",
             cases);
    snprintf(
        limit, sizeof limit,
        "chomp limits --of start_b --against c %s --range 30:40 --format csv --keep estimate | "
        "awk 'NR > 1 { printf \"%%.6f\", $1 }'",
        cases);
    assert_same_output(mean, limit);
    assert_row(report_of("periods --of c%%3 --over columns --max-c 30 --where d==0 --range 4:30"),
               "sequence", 0, {"terms", NUM(27)}, {"period", NUM(3)}, {"start_c", NUM(4)});
}

TEST(each_group_and_each_quantity_has_its_own_limit)
{
    const report *r = report_of("limits --of count/a^2 --of median_d/a --by high " FAR);
    assert_row_count(r, "limits", 4);
    assert_row(r, "limits", 1, {"limit", STR("count/a^2 where high")}, {"group", NUM(1)});
    assert_close(NUMBER_AT(r, "limits", "count/a^2 where low", "estimate"), 0.0906739, 1e-7);
    assert_close(NUMBER_AT(r, "limits", "count/a^2 where high", "estimate"), 0.1208626, 1e-7);
    const double low = NUMBER_AT(r, "limits", "median_d/a where low", "low");
    assert_close(NUMBER_AT(report_of("limits " FAR), "limits", "L3L", "low"), low, 0);
    assert_row(report_of("limits --of count --by 'a<9' " FAR), "limits", 1, {"estimate", BLANK});
    assert_run(2, "more than 1000 values", "chomp limits --of count --by a " FAR);
    assert_run(2, "given twice", "chomp identify --of count --of a " FAR);
}

TEST(figures_name_x)
{
    assert_string_equal(chart_of("fit " RATIO)->panels[0].x.label, "columns");
    assert_string_equal(chart_of("candidates --max-degree 1 " RATIO)->panels[0].x.label, "columns");
    assert_string_equal(chart_of("autocorr " RATIO)->panels[0].title, "columns = 3200");
}

TEST(scatter_draws_each_expression)
{
    const chart *c = chart_of("scatter --of 2*a --of 3*a --against a --over layers -n 20");
    assert_string_equal(trace_at(c, 0, 1)->style.title, "3*a");
    assert_int_equal(trace_at(c, 0, 1)->count, 20);
    assert_close(trace_at(c, 0, 0)->points[19].y, 40, 0);
    assert_close(trace_at(c, 0, 1)->points[19].y, 60, 0);
    assert_run(2, "not both", "chomp plot scatter --of a --of b --by c --against a -n 9 -o f.gp");
}

RUN_TESTS(T(the_grundy_ratio_has_its_independent_mean),
          T(a_shuffled_listing_gives_the_numbers_of_the_direct_command),
          T(a_listed_ratio_needs_no_over), T(positions_as_records_have_the_same_autocorrelation),
          T(x_may_be_fractional_negative_or_left_out), T(repeats_gaps_and_disorder_are_told),
          T(a_power_law_is_found_in_a_table), T(columns_are_a_series),
          T(each_group_and_each_quantity_has_its_own_limit), T(figures_name_x),
          T(scatter_draws_each_expression))
