/* `stats` of several expressions, by several keys, and with more quantiles. */
#include "tests/support/support.h"

TEST(several_expressions_give_what_each_gives_alone)
{
    assert_same_output("chomp stats 'b/a, max(c, 2)/a, 1/d' --by 'a % 3' -n 60 --format csv | sed "
                       "'1d; s/^\"[^\"]*\"//; s/^[^,]*,//'",
                       "for e in b/a 'max(c, 2)/a' 1/d; do chomp stats \"$e\" --by 'a % 3' -n 60 "
                       "--format csv | sed 1d; done");
    const report *r = report_of("stats 'a as first, 1/0' --over layers -n 9");
    assert_cells(r, "stats", "first", {"count", NUM(9)}, {"mean", NUM(5)});
    assert_cells(r, "stats", "1/0", {"count", NUM(0)}, {"undefined", NUM(9)});
    assert_run(2, "at most 16", "chomp stats $(seq -s, 17) -n 3");
}

TEST(several_keys_make_a_group_of_each_combination)
{
    assert_same_output(
        "chomp stats d/a --by 'a % 5, c % 7' -n 60 --format csv | sed 1d | cut -d, -f3-",
        "chomp stats d/a --by '7*(a % 5) + c % 7' -n 60 --format csv | sed 1d | cut -d, -f2-");
    const report *r = report_of("stats a --by 'a > 4 as count, 1/mod(a, 2)' --over layers -n 9");
    assert_row_count(r, "stats", 4);
    assert_row(r, "stats", 1, {"group_count", NUM(0)}, {"count", NUM(2)}, {"max", NUM(4)});
    assert_row(r, "stats", 2, {"group_count", NUM(1)}, {"1/mod(a, 2)", NUM(1)}, {"mean", NUM(7)});
}

TEST(further_quantiles_follow_the_usual_columns)
{
    const report *r = report_of("stats a --by 0 --over layers -n 9 --quantile 7/8 --quantile 0.01 "
                                "--quantile .25 --quantile 0.875");
    assert_columns(r, "stats", "group", "count", "mean", "sd", "min", "q05", "q25", "median", "q75",
                   "q95", "max", "exact", "quantile_error", "undefined", "min_exact", "min_at",
                   "max_exact", "max_at", "q87.5", "q01", "sum");
    assert_row(r, "stats", 0, {"q87.5", NUM(8)});
    assert_close(NUMBER_AT(r, "stats", "", "q01"), 1.08, 1e-12);
    assert_run(2, "from 0 to 1", "chomp stats a --quantile 90 -n 3");
}

RUN_TESTS(T(several_expressions_give_what_each_gives_alone),
          T(several_keys_make_a_group_of_each_combination),
          T(further_quantiles_follow_the_usual_columns))
