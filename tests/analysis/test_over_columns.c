/* --over columns. The values for c <= 60 are from an independent program. */
#include "tests/support/support.h"

TEST(the_names_have_the_known_values)
{
    const report *r = report_of("stats period --over columns --max-c 60");
    assert_close(NUMBER_AT(r, "stats", "", "count"), 681, 0);
    assert_close(NUMBER_AT(r, "stats", "", "undefined"), 1210, 0);
    assert_close(NUMBER_AT(r, "stats", "", "max"), 384, 0);
    r = report_of("stats start_b --over columns --max-c 60 --where 'not ends'");
    assert_close(NUMBER_AT(r, "stats", "", "max"), 6247, 0);
    assert_run(0, "\n6,3,false,8,10,\n",
               "chomp list 'c, r4, ends, period, start_b, last_b' --over columns --max-c 6");
}

TEST(many_columns_with_one_c_agree_with_periods)
{
    assert_same_output(
        "chomp list 'c, d, e, f, period, start_b, last_b' --over columns -k 6 --max-c 10",
        "chomp periods -k 6 --max-c 10 --format csv --part columns | cut -d, -f1-4,6,7,10");
}

TEST(verdicts_speak_of_c)
{
    assert_run(0, "holds for all 681 cases for c <= 60",
               "chomp check '9216 %% period == 0' --over columns --where 'not ends' --max-c 60");
    assert_run(1, "last counterexample has c = 0", "chomp check 'c > 0' --over columns --max-c 3");
    assert_run(2, "no case for c <= 3", "chomp stats c --where 'c > 3' --over columns --max-c 3");
    assert_run(0, "since_c", "chomp bounds d --against c --over columns --max-c 5");
    assert_run(0, "\n6\t8\n",
               "chomp plot scatter --of period --against c --over columns --max-c 6 -o f.gp && "
               "cat f.gp");
}

TEST(aggregates_range_over_all_the_columns)
{
    const report *r = report_of("stats 'max(period where not ends)' --over columns --max-c 60");
    assert_close(NUMBER_AT(r, "stats", "", "min"), 384, 0);
    r = report_of("stats 'count(period > mean(period where not ends))' --over columns --max-c 20");
    const double by_aggregates = NUMBER_AT(r, "stats", "", "max");
    const double mean =
        NUMBER_AT(report_of("stats period --over columns --max-c 20"), "stats", "", "mean");
    r = report_of("stats period --over columns --max-c 20 --where 'period > %.17g'", mean);
    assert_close(by_aggregates, NUMBER_AT(r, "stats", "", "count"), 0);
}

TEST(a_file_may_mix_domains)
{
    write_text("mixed.txt", "one: c != 6 or d != 3; over columns\ntwo: a < 99\n");
    const report *r = report_of("check --file mixed.txt --max-c 8 -n 9");
    assert_columns(r, "counterexamples", "name", "a", "b", "c", "d");
    assert_cells(r, "counterexamples", "one", {"a", BLANK}, {"c", NUM(6)}, {"d", NUM(3)});
    assert_cells(r, "verdicts", "one", {"verdict", STR("fails")}, {"over", STR("columns")},
                 {"cases", NUM(45)}, {"counterexamples", NUM(1)}, {"first_a", BLANK},
                 {"first_c", NUM(6)}, {"last_c", NUM(6)});
    assert_cells(r, "verdicts", "two", {"verdict", STR("holds")}, {"first_c", BLANK});
    assert_run(2, "positions need a source", "chomp check --file mixed.txt --max-c 8");
    assert_run(2, "need --max-c", "chomp check --file mixed.txt -n 9");
}

TEST(what_has_no_meaning_is_refused)
{
    const char *const unknown[] = {"a", "b", "high", "median_d", "P(1)"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++)
        assert_run(2, "and no layer", "chomp list '%s' --over columns --max-c 3", unknown[i]);
    assert_run(2, "--range", "chomp list c --over columns --max-c 3 --range 1:2");
    assert_run(2, "no other source", "chomp list c --over columns --max-c 3 -n 9");
    assert_run(2, "need --max-c", "chomp list c --over columns");
    assert_run(2, "rows", "chomp list c --over columns --max-c 3 -k 2");
}

RUN_TESTS(T(the_names_have_the_known_values), T(many_columns_with_one_c_agree_with_periods),
          T(verdicts_speak_of_c), T(aggregates_range_over_all_the_columns),
          T(a_file_may_mix_domains), T(what_has_no_meaning_is_refused))
