#include "analysis/stats/distribution.h"
#include "tests/support/support.h"

TEST(check_gives_a_verdict_and_its_status)
{
    assert_run(0, "holds for all 273,269 cases up to n = 200",
               "chomp check 'a - b <= 1.3*c + 3' -n 200");
    assert_run(1, "conjecture,fails,positions,10,0,3,2,4",
               "chomp check 'd == 0' -n 4 --format csv");
    assert_string_equal(
        assert_run(1, "",
                   "chomp check 'd == 0' -n 50 --show 2 --format csv --part counterexamples"),
        "a,b,c,d\n2,2,2,1\n3,3,1,1\n");
    assert_run(0, "conjecture,holds,positions,3,7,0", "chomp check 'a/d >= 2' -n 4 --format csv");
    assert_run(0, "cases from a = 3 up to n = 9, where a > 5.",
               "chomp check 'a > 5' -n 9 --where 'a > 5' --range 3:9");
    assert_run(2, "nothing was tested", "chomp check 'a > 0' -n 9 --where 'a > 9'");
    assert_run(2, "a condition is needed", "chomp check 'a + 1' -n 9");
    assert_run(2, "--over triples", "chomp check extends -n 9");
    assert_run(0, "holds for all 246 cases",
               "chomp check 'low == (opening_row == 2)' --over layers --where 'a >= 55' -n 300");
}

TEST(triples_are_all_listed_once)
{
    /* There are C(n + k - 1, k - 1) - 1 of them, and each position makes one extend. */
    assert_run(1, "triples,1373700,0,1100431,1,200",
               "chomp check extends --over triples -n 200 --format csv");
    assert_run(1, "triples,1127250,0,739398",
               "chomp check extends --over triples -k 3 -n 1500 --format csv");
    assert_same_output(
        "chomp stats 'a + 9*b + 81*c + 729*d' -k 5 -n 30 --over triples --where "
        "extends --format csv | cut -d, -f1-13",
        "chomp stats 'a + 9*b + 81*c + 729*d' -k 5 -n 30 --format csv | cut -d, -f1-13");
}

TEST(a_file_of_conjectures)
{
    const char *said =
        assert_run(1, "paper-empty-band,fails,layers,151,0,2,307,345",
                   "chomp check --file \"$ROOT/paper/conjectures.txt\" -n 350 --format csv");
    assert_null(strstr(strstr(said, "low-is-row-2"), "fails"));
    write_text("bad.txt", "# comment\nfine: a > 0\nbad: a >; over layers\n");
    assert_run(2, "bad.txt, line 3: expected a number", "chomp check --file bad.txt -n 9");
    write_text("bad.txt", "x: a > 0; ovr layers\n");
    assert_run(2, "not 'ovr layers'", "chomp check --file bad.txt -n 9");
    write_text("bad.txt", "x: a > 0\nx: b > 0");
    assert_run(2, "used twice", "chomp check --file bad.txt -n 9");
}

TEST(stats_of_table_1)
{
    /* With d = 0 the values of a are 1, 2, 2, 3, 3, 4, 4; with d = 1 they are 2, 3, 4. */
    const report *r = report_of("stats a --by d -n 4");
    assert_close(NUMBER_AT(r, "stats", "0", "mean"), 19.0 / 7, 1e-15);
    assert_close(NUMBER_AT(r, "stats", "0", "q75"), 3.5, 0);
    assert_close(NUMBER_AT(r, "stats", "1", "sd"), 1, 1e-15);
    assert_close(NUMBER_AT(r, "stats", "1", "exact"), 1, 0);
    assert_run(2, "more than 20000 groups", "chomp stats a --by 'a*10000 + b*100 + c' -n 99");
    assert_same_output(
        "chomp stats d/a --by 'a % 7' -n 150 --format csv --threads 1 --kernel general",
        "chomp stats d/a --by 'a % 7' -n 150 --format csv --threads 3");
}

TEST(coarse_quantiles_stay_within_their_bound)
{
    distribution d = {0};
    for (int i = 0; i <= 10000; i++)
        assert_ok(distribution_add(&d, i * 7919 % 10001 - 3000, 1, &problem));
    assert_ok(distribution_coarsen(&d, 46, &problem));
    distribution_finish(&d);
    double bound = 0;
    const double median = distribution_quantile(&d, 0.5003, &bound);
    assert_between(bound, 1, 16);
    assert_close(median, 2003, bound);
    assert_close(distribution_quantile(&d, 0, &bound), -3000, 0);
    distribution_clear(&d);
    assert_run(0, ",false,", "chomp stats 'a + b/3001 + c/9e6 + d/3e10' -n 400 --format csv");
}

TEST(expressions_elsewhere)
{
    assert_same_output("chomp positions -n 99 --where 'c == 6 && d == 3' | sed 1d",
                       "chomp positions -n 99 | grep ',6,3$'");
    assert_same_output("chomp chisq -n 40 --format csv",
                       "chomp chisq -n 40 --of 'r1 - b' --format csv");
    assert_run(2, "whole number", "chomp chisq -n 40 --of a/2");
    assert_same_output(
        "chomp fit -n 300 --family low --format csv | sed -n 's/^L3L//p'",
        "chomp fit -n 300 --family low --of median_d/a --format csv | sed -n 's/^LOW//p'");
    assert_run(0, "median_d % 5",
               "chomp plot scatter --of 'median_d %% 5' --against a --over layers -n 60 -o s.svg "
               "&& cat s.svg");
    assert_run(0, "of 273,269 cases",
               "chomp plot scatter --of d --against c -n 200 -o s.gp && grep cases s.gp");
}

RUN_TESTS(T(check_gives_a_verdict_and_its_status), T(triples_are_all_listed_once),
          T(a_file_of_conjectures), T(stats_of_table_1),
          T(coarse_quantiles_stay_within_their_bound), T(expressions_elsewhere))
