/* `list`, and the commands that take a user's own sequence. */
#include "tests/support/support.h"

TEST(aggregates_have_the_independent_values)
{
    assert_run(
        0, "a,median(d),max(d),sum(d),count\n100,19.5,45,18015,898\n400,100,362,2172425,18634\n",
        "chomp list 'a, median(d), max(d), sum(d), count' --over layers -n 400 --where 'a == 100 "
        "or a == 400'");
}

TEST(the_rows_are_listed_as_positions_lists_them)
{
    assert_same_output("chomp list 'a, b,c , d' -n 40 --where 'c > d'",
                       "chomp positions -n 40 --where 'c > d'");
    assert_same_output("chomp list c -n 40 --format bfile",
                       "chomp positions -n 40 --format bfile --column c");
    assert_same_output("chomp list a,b,c,d -n 40 --format npy",
                       "chomp positions -n 40 --format npy");
    assert_same_output("chomp list 'a, b + 0' -n 40 | sed 1d", "chomp list a,b -n 40 | sed 1d");
    assert_same_output("chomp list a,b,c,d -n 20 --over triples --where extends",
                       "chomp positions -n 20");
}

TEST(each_kind_of_value_is_written_as_what_it_is)
{
    assert_run(0,
               "\"max(a, 3)\",'-a,a/4,a > 1,7^30*a,1/(a - "
               "1)\n3,-1,0.25,false,22539340290692258087863249,\n",
               "chomp list 'max(a, 3), -a, a/4, a > 1, 7^30*a, 1/(a - 1)' -n 1");
    assert_run(0,
               "{\"a/4\": 0.25, \"a > 1\": false, \"7^30\": \"22539340290692258087863249\", "
               "\"0/0\": null}",
               "chomp list 'a/4, a > 1, 7^30, 0/0' -n 1 --format json");
    assert_run(0, "opening_b\n0\n\"\"\n\"\"\n1\n", "chomp list opening_b --over layers -n 4");
    assert_run(0, "1 0\n2 1\n", "chomp list 'a > 1' --over layers -n 2 --format bfile");
    assert_run(0, "a,b\n", "chomp list a,b -n 5 --where false");
}

TEST(other_values_are_doubles_in_npy)
{
    enum { HEADER = 128 };
    assert_run(0, "", "chomp list 'a/4, 1/(a - 2)' --over layers -n 3 -o l.npy");
    buffer file = read_file("l.npy");
    double values[6];
    assert_int_equal(file.size, HEADER + sizeof values);
    assert_non_null(memmem(file.bytes, HEADER, "'<f8'", 5));
    assert_non_null(memmem(file.bytes, HEADER, "(3, 2)", 6));
    memcpy(values, file.bytes + HEADER, sizeof values);
    assert_close(values[4], 0.75, 0);
    assert_true(isnan(values[3]));
    buffer_clear(&file);
    assert_run(2, "would round it", "chomp list 'a^40' -n 3 -o l.npy");
}

TEST(what_cannot_be_listed_is_refused)
{
    assert_run(2, "at (1, 0, 0, 0) the value is 0.5", "chomp list a/2 -n 5 --format bfile");
    assert_run(2, "one expression", "chomp list a,b -n 5 --format bfile");
    assert_run(2, "two columns", "chomp list a,a -n 5");
    assert_run(2, "chomp: ", "chomp list a,,b -n 5");
    assert_run(2, "at most 100000", "chomp list a -n 200 --format json");
}

TEST(periods_of_a_sequence_whose_period_is_known)
{
    /* With two rows, layer a is (a, a - 1) alone. */
    assert_run(0, "observed,90,6,1,15,0",
               "chomp periods -k 2 -n 90 --over layers --of 'sum(b) %% 6' --format csv");
    assert_run(0, "observed,45,3,2,15,1",
               "chomp periods -k 2 -n 90 --over layers --of 'sum(b) %% 6' --where 'a %% 2 == 0' "
               "--format csv");
    assert_run(0, "not settled,90,,,,",
               "chomp periods -k 2 -n 90 --over layers --of a --format csv");
    /* The column c = 0 is the same positions. */
    assert_run(0, "0,0,observed,5,0,18,0,89",
               "chomp periods -n 90 --of 'b %% 5' --max-c 0 --format csv");
    assert_run(0, "last_b\n0,0,observed,5,11,8,1,89\n",
               "chomp periods -n 90 --of 'b %% 5' --where 'c == 0 and b > 10 and b %% 2 == 1' "
               "--format csv");
}

TEST(where_selects_the_terms)
{
    assert_same_output("chomp autocorr -n 60 --where 'a >= 30' --max-lag 20 --format csv",
                       "chomp autocorr -n 60 --range 30:60 --max-lag 20 --format csv");
    assert_same_output("chomp chisq -n 60 --where 'a >= 30' --format csv",
                       "chomp chisq -n 60 --range 30:60 --format csv");
    assert_run(0, "\n1,-0.99", "chomp autocorr -n 150 --over layers --of 'a %% 2' --format csv");
}

TEST(the_greatest_cases_have_the_independent_values)
{
    assert_run(0, "a,b,c,d\n111,47,47,47\n90,38,38,38\n93,40,39,39\nend",
               "chomp list 'a, b, c, d' --sort 'a - b - 1.3*c' --top 3 -n 400; echo end");
}

/* Each key has the order of c - d, and only exact arithmetic can see that in the later ones. */
TEST(sorting_is_exact_and_stable)
{
    static const char *const keys[] = {"gap", "(c - d)/7 + a/10 - 0.1*a", "10^30 + c - d",
                                       "sqrt(2)*sqrt(a)^2/a + (c - d)/10^25"};
    assert_run(0, "", "chomp list 'a, b, c, c - d' -n 25 | sed 1d | sort -s -t, -k4,4nr > sorted");
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_run(
            0, "",
            "for n in 1 7 300 9999; do head -n $n sorted > wanted; chomp list 'a, b, c, c - d as "
            "gap' -n 25 --threads 3 --sort '%s' --top $n | sed 1d | cmp - wanted || exit 1; done",
            keys[i]);
    assert_same_output("chomp list 'a, b, c, c - d' -n 25 --sort 'c - d' | sed 1d", "cat sorted");
    assert_same_output("chomp list a,b -n 25 --top 50", "chomp list a,b -n 25 | sed -n 1,51p");
    assert_run(0, "1,0\n2,0\n", /* and never comes to the values that are too large */
               "chomp list 'a, if(a < 99, 0, exp(9*a))' --top 2 --threads 1 -n 100");
    assert_run(0, "a\n3\n1\n2\n4\n", "chomp list a --sort '-1/(a %% 2)/a' --over layers -n 4");
    assert_run(2, "add --top", "chomp list a --sort b -n 400");
}

TEST(the_greatest_cases_come_in_every_format)
{
    /* The odd layers are no terms of a b-file, and lead only for a while. */
    assert_run(0, "1 4\n2 3\n",
               "chomp list a/2 --over layers -n 9 --sort 'a - 9*(a %% 2)' --top 2 --format bfile");
    assert_run(2, "whole numbers",
               "chomp list a/2 --over layers -n 9 --sort a --top 2 --format bfile");
    assert_same_output("chomp list 'a + 0' --over layers -n 9 --sort a --top 4 --format npy",
                       "chomp list '10 - a' --over layers -n 4 --format npy");
    const report *r = report_of("list a --over layers -n 9 --sort a --top 2 --format json");
    assert_row_count(r, "list", 2);
    assert_row(r, "list", 1, {"a", NUM(8)});
}

RUN_TESTS(T(the_greatest_cases_have_the_independent_values), T(sorting_is_exact_and_stable),
          T(the_greatest_cases_come_in_every_format), T(aggregates_have_the_independent_values),
          T(the_rows_are_listed_as_positions_lists_them),
          T(each_kind_of_value_is_written_as_what_it_is), T(what_cannot_be_listed_is_refused),
          T(other_values_are_doubles_in_npy), T(periods_of_a_sequence_whose_period_is_known),
          T(where_selects_the_terms))
