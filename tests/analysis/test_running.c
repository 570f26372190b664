/* The running functions, and the aggregates sd, argmin and argmax. */
#include "tests/support/support.h"

#define RUN "\"$ROOT\"/results/runs/4x10000.csv"

static const char sample[] = "x,y\n3,0.1\n-1,0.2\n,0.3\n4,0.1\n4,0.3\n-5,0.2\n";

TEST(the_openings_in_the_second_row_are_counted_from_a_summary)
{
    assert_run(0, "\n400,175\n",
               "chomp list 'a, cumsum(opening_row == 2)' --over layers --range 400:400 " RUN);
    assert_run(0, "\n1314\n",
               "chomp list index --over layers --where 'opening_row == 2' --range 3000:3000 " RUN);
    assert_run(0, "1,380\n2,407\n3,357\n4,123\n5,36\n6,8\n7,2\n",
               "chomp stats a --by 'a - prev(a)' --over layers --where 'opening_row == 2' " RUN
               " -n 3000 --format csv | cut -d, -f1,2");
}

TEST(a_missing_term_is_passed_over)
{
    write_text("t.csv", sample);
    assert_run(0,
               "\n1,3,3,3,,-1\n2,2,-1,3,3,\n3,,,,-1,4\n4,6,-1,4,,4\n5,10,-1,4,4,-5\n6,5,-5,4,4,\n",
               "chomp list 'index, cumsum(x), cummin(x), cummax(x), prev(x), next(x)' t.csv");
}

TEST(they_follow_where_and_start_before_the_range)
{
    write_text("t.csv", sample);
    assert_run(0, "\n4,2,7,3,5\n",
               "chomp list 'record, index, cumsum(x), prev(x), next(record)' --where 'x > 0' "
               "--range 2:4 t.csv");
    /* The condition has an aggregate and a look-up, which the earlier layers need too. */
#define LAYERS                                                                                     \
    "chomp list 'a, index, next(a), cumsum(max(d))' --over layers -n 60 "                          \
    "--where 'sum(d) % 2 == 0 or P(a, a - 1, 2)'"
    assert_same_output(LAYERS " --range 30:40 | tail -n +2",
                       LAYERS " | awk -F, 'NR > 1 && $1 >= 30 && $1 <= 40'");
}

TEST(a_condition_follows_all_cases_and_an_aggregate_its_own)
{
    write_text("t.csv", sample);
    assert_run(0, "\n4,1\n5,2\n6,3\n", "chomp list 'record, index' --where 'index > 3' t.csv");
    assert_run(0, "\n6,11,3\n",
               "chomp list 'max(index), max(cumsum(x) where x > 0), max(index where x > 0)' "
               "--where 'record == 2' t.csv");
    assert_run(0, "holds for all", "chomp check 'at(a, cumsum(a)) == a*(a + 1)/2' -n 30");
}

TEST(they_nest)
{
    assert_run(0, "holds for all",
               "chomp check 'index > 1 => cumsum(a - prev(a)) == a - cummin(a)' --over layers "
               "--where 'opening_row == 3' --strict -n 100");
    assert_run(0, "holds for all",
               "chomp check 'prev(next(cumsum(cumsum(index)))) == a*(a + 1)*(a + 2)/6' "
               "--over layers --range 2:20 --strict -n 20");
}

TEST(columns_run_as_their_records_do)
{
#define RUNNING "'index, cumsum(1/period), prev(d), next(c), cummax(period)' --where 'not ends'"
    assert_same_output("chomp list " RUNNING " --over columns --max-c 30",
                       "chomp list 'c, d, ends, period' --over columns --max-c 30 | "
                       "chomp list " RUNNING " --over records -");
}

TEST(sums_are_exact)
{
    static const char *const identities[] = {
        "cumsum(0.1) == a/10",
        "cumsum(1/(a*(a + 1))) == a/(a + 1)",
        "cumsum(2^a) == 2^(a + 1) - 2",
        "a > 1 => cumsum(1/a) - prev(cumsum(1/a)) == 1/a",
        "cumsum(sqrt(a) - sqrt(a - 1)) == sqrt(a)",
        "cumsum((-1)^a*sqrt(2)) == -(a % 2)*sqrt(2)",
        "cummax(log(a)) == log(a)",
        "cummin(10^30 - a) == 10^30 - a",
    };
    for (size_t i = 0; i < COUNT_OF(identities); i++)
        assert_run(0, "holds for all 300", "chomp check '%s' --over layers --strict -n 300 " RUN,
                   identities[i]);
}

/* The harmonic numbers outgrow the longest denominator. These records span several batches. */
TEST(a_sum_that_grows_too_long_is_close_and_decides_no_tie)
{
    assert_run(0, "", "echo x > long.csv && seq 70000 >> long.csv");
    assert_run(0, "holds for all",
               "chomp check '0.5772156649015 < cumsum(1/x) - log(x) - 1/(2*x) + 1/(12*x^2) "
               "< 0.5772156649016 and cumsum(x) == x*(x + 1)/2' --range 10000:70000 long.csv");
    assert_run(2, "too close to call",
               "chomp check 'cumsum(1/x) - prev(cumsum(1/x)) == 1/x' --range 20000:20001 long.csv");
}

TEST(they_work_in_limits_and_in_files_of_conjectures)
{
    assert_run(0, "0.56", "chomp limits --of 'cumsum(opening_row != 2)/a' -n 3000 " RUN);
    write_text("c.txt", "odd: 2*index - 1 == a; over layers; where a % 2 == 1\n"
                        "all: index == a; over layers\n");
    assert_run(0, "", "chomp check --file c.txt -n 30");
}

TEST(misuse_is_explained)
{
    assert_run(0, "follows only that family's layers",
               "chomp fit --of 'cumsum(low)/a' results/runs/4x10000.csv -n 600");
    assert_run(2, "--over layers", "chomp list 'cumsum(d)' -n 5");
    assert_run(2, "not within a layer", "chomp list index --over all -n 5");
    assert_run(2, "outside any aggregate", "chomp list 'max(cumsum(a))' --over layers -n 5");
    assert_run(2, "takes no `where`", "chomp list 'cumsum(a where low)' --over layers -n 5");
    assert_run(2, "too many arguments", "chomp list 'prev(a, 2)' --over layers -n 5");
    assert_run(2, "argmax(X, Y)", "chomp list 'argmax(d)' --over layers -n 5");
    assert_run(2, "keep a value for each case",
               "chomp list index --over columns --max-c 60000 -k 6");
}

TEST(a_sum_over_one_layer_points_to_cumsum_and_keeps_its_value)
{
    assert_run(0, "Write cumsum(low)", "chomp list 'sum(low)' --over layers -n 5");
    assert_run(0, "holds for all", "chomp check 'sum(low) == low*count' --over layers -n 100");
    assert_null(strstr(assert_run(0, "", "chomp list 'sum(d)' --over layers -n 5"), "cumsum"));
}

TEST(a_header_hides_index)
{
    assert_run(0, "\n7,1,\n9,2,5\n",
               "printf 'index,prev\\n7,5\\n9,6\\n' | chomp list 'index, cumsum(1), prev(prev)' -");
}

TEST(sd_and_argmax_of_a_layer)
{
    assert_run(0, "holds for all",
               "chomp check 'abs(sd(d) - 81.996481785785) < 1e-12 and argmax(c, d) == 400' "
               "--over layers --range 400:400 --strict -n 400");
}

TEST(sd_does_not_cancel)
{
    write_text("t.csv", "x\n10000000.1\n10000000.2\n10000000.3\n");
    assert_run(
        0, "holds for all",
        "chomp check 'sd(x) == 0.1 and sd(1/3) == 0 and sd(record^2)^2 == 49/3 and "
        "1.41421356 < sd(sqrt(2)*record) < 1.41421357 and not defined(sd(x where record == 1))' "
        "--strict t.csv");
}

TEST(argmax_takes_the_first_of_a_tie)
{
    write_text("t.csv", sample);
    assert_run(0, "\n3,1,4,,,6,1\n",
               "chomp list 'argmax(record, y), argmin(record, y), argmax(record, x where x < 9), "
               "argmax(record, x), argmax(x, y), argmax(record, 10^30 + record), "
               "argmax(record, sqrt(2*record^2)/record)' --range 1:1 t.csv");
}

RUN_TESTS(T(the_openings_in_the_second_row_are_counted_from_a_summary),
          T(a_missing_term_is_passed_over), T(they_follow_where_and_start_before_the_range),
          T(a_condition_follows_all_cases_and_an_aggregate_its_own), T(they_nest),
          T(columns_run_as_their_records_do), T(sums_are_exact),
          T(a_sum_that_grows_too_long_is_close_and_decides_no_tie),
          T(they_work_in_limits_and_in_files_of_conjectures), T(misuse_is_explained),
          T(a_sum_over_one_layer_points_to_cumsum_and_keeps_its_value), T(a_header_hides_index),
          T(sd_and_argmax_of_a_layer), T(sd_does_not_cancel), T(argmax_takes_the_first_of_a_tie))
