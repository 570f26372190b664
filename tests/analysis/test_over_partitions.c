/* --over partitions, and the names squares, winning_moves and remoteness. The values that are not
 * from the OEIS are from an independent program. */
#include "tests/support/support.h"

/* From one square on. By H. Bottomley and T. Herchen (A112470) and T. J. Wolf; CC BY-SA 4.0. */
static const double a112470[] = {
    1,    0,    1,    0,    3,    0,    3,    2,    5,    2,    3,    10,   9,    10,
    9,    14,   17,   14,   23,   42,   45,   28,   55,   74,   67,   96,   107,  136,
    177,  220,  241,  302,  315,  422,  421,  542,  641,  812,  877,  1022, 1221, 1490,
    1655, 1970, 2173, 2754, 3117, 3542, 3993, 4976, 5485, 6508, 7477, 8758, 9859, 11530};
static const double a284686[] = {
    0,     2,     2,     5,     4,     13,    14,     22,     31,     54,    65,    79,
    122,   177,   239,   311,   402,   531,   653,    831,    1103,   1480,  1776,  2231,
    2879,  3554,  4449,  5484,  6760,  8448,  10539,  12887,  15914,  19338, 23660, 28493,
    34470, 41821, 50884, 61174, 73398, 88076, 105758, 126081, 150061, 177888};
static const double a284687[] = {
    0,    2,    0,    0,    0,    3,    0,    2,    4,    4,    8,     9,     8,    11,
    16,   12,   38,   24,   36,   37,   54,   65,   72,   106,  100,   156,   152,  199,
    202,  287,  404,  358,  514,  552,  606,  783,  912,  1095, 1246,  1504,  1694, 2050,
    2230, 2743, 3294, 3487, 4352, 4930, 5644, 6586, 7508, 8681, 10100, 11629, 13168};

static void assert_sums(const char *of, const double *terms, size_t count)
{
    const report *r = report_of("stats %s --over partitions -n %zu --by squares", of, count);
    assert_row_count(r, "stats", count);
    for (size_t i = 0; i < count; i++)
        assert_row(r, "stats", i, {"group", NUM(i + 1)}, {"sum", NUM(terms[i])});
}

TEST(the_sequences_of_the_oeis)
{
    assert_sums("is_p", a112470, COUNT_OF(a112470));
    assert_sums("winning_moves", a284686, COUNT_OF(a284686));
    assert_sums("grundy==1", a284687, COUNT_OF(a284687));
}

TEST(the_independent_values)
{
    static const double boards[] = {1, 5, 5, 7, 11, 11, 15, 15, 21, 19, 21, 27};
    const report *r = report_of("stats remoteness --over all -k 3 -n 12 --where c==a --by a");
    for (size_t i = 0; i < COUNT_OF(boards); i++)
        assert_row(r, "stats", i, {"sum", NUM(boards[i])});
    static const double with_moves[] = {43, 1036, 518, 157, 17};
    r = report_of("stats a --over all -n 20 --range 20:20 --by winning_moves");
    assert_row_count(r, "stats", COUNT_OF(with_moves));
    for (size_t i = 0; i < COUNT_OF(with_moves); i++)
        assert_row(r, "stats", i, {"group", NUM(i)}, {"count", NUM(with_moves[i])});
    r = report_of("stats remoteness --over all -n 25 --where a==20");
    assert_row(r, "stats", 0, {"sum", NUM(54886)});
    r = report_of("stats remoteness --over partitions -n 30 --range 30:30");
    assert_row(r, "stats", 0, {"count", NUM(5604)}, {"sum", NUM(97528)});
}

#define NAMES "'r1, r2, r3, r4, squares, is_p, winning_moves, remoteness, grundy'"

TEST(both_domains_say_the_same_of_four_rows)
{
    assert_same_output("chomp list " NAMES " --over all -n 40 --where 'squares <= 40' | sort",
                       "chomp list " NAMES " --over partitions -n 40 --where 'rows <= 4' | sort");
    assert_run(0, "holds", "chomp check 'winning_moves == 0 and remoteness %% 2 == 0' -n 30");
    assert_run(2, "try --over all", "chomp list remoteness --over layers -n 5");
}

TEST(rows_are_0_past_the_last)
{
    assert_run(0, "\n30,30,1,1,1,1,0,0\n31,31,1,1,1,1,1,0\n31,30,2,1,1,1,0,0\n",
               "chomp list 'squares, rows, r1, r28, r29, r30, r31, r200' --over partitions -n 31 "
               "--where 'r30 > 0' --format csv");
}

TEST(passing_over_the_n_positions_changes_nothing)
{
    assert_same_output("chomp list 'r1, r2, rows, remoteness, count(not is_p)' --over partitions "
                       "-n 30 --where 'r2 > 1 and is_p'",
                       "chomp list 'r1, r2, rows, remoteness, count(not is_p)' --over partitions "
                       "-n 30 --where 'r2 > 1 and is_p > 0'");
    write_text("both.txt", "p: r1 > 0; over partitions; where is_p\nall: is_p; over partitions\n");
    const report *r = report_of("check --file both.txt -n 5");
    assert_cells(r, "verdicts", "p", {"cases", NUM(5)});
    assert_cells(r, "verdicts", "all", {"cases", NUM(18)});
    assert_row(r, "counterexamples", 0, {"squares", NUM(2)}, {"position", STR("(1, 1)")});
}

TEST(a_case_is_shown_by_its_rows)
{
    const report *r = report_of("check 'r2 < 2' --over partitions -n 5");
    assert_columns(r, "counterexamples", "squares", "position");
    assert_row(r, "counterexamples", 0, {"squares", NUM(4)}, {"position", STR("(2, 2)")});
    /* The last size takes two batches. */
    r = report_of("stats r1 --over partitions -n 61 --range 61:61");
    assert_row(r, "stats", 0, {"count", NUM(1121505)}, {"max_at", STR("(61)")});
    assert_int_equal(strlen(TEXT_AT(r, "stats", "", "min_at")), 61 * strlen("1, "));
    assert_run(0, "(9)", "chomp bounds r1 --against squares --over partitions -n 9 --format csv");
}

TEST(moves_gives_the_remoteness_where_it_is_quick)
{
    const report *r = report_of("moves 12 12 12");
    assert_columns(r, "moves", "row", "column", "a", "b", "c", "remoteness");
    assert_row(r, "moves", 0, {"remoteness", NUM(26)});
    assert_row(r, "outcome", 0, {"remoteness", NUM(27)});
    assert_row(report_of("moves 7"), "moves", 0, {"remoteness", NUM(0)});
    assert_run(0, "a  remoteness\n", "chomp moves 7");
    assert_run(0, "a\n", "chomp moves 40000 | grep 'row  column'");
    assert_row(report_of("moves 12 12 12 --plus 1"), "outcome", 0, {"remoteness", BLANK});
    assert_row(report_of("moves 3000 3000 3000"), "moves", 0, {"remoteness", BLANK});
    assert_row(report_of("moves 1000000000000 5"), "moves", 0, {"remoteness", BLANK});
}

TEST(older_scripts_keep_their_own_names)
{
    assert_run(0, "holds", "chomp check 'squares == a*a' --let 'squares = a^2' -n 9");
    assert_run(0, "sum,count", "chomp stats d --by 'a + b as sum' -n 9 --format csv");
}

TEST(what_cannot_be_done_is_refused)
{
    assert_run(2, "largest n that fits", "chomp stats grundy --over partitions -n 200");
    assert_run(2, "at most 200 squares", "chomp stats rows --over partitions -n 201");
    assert_run(2, "largest n that fits", "chomp stats remoteness --over all -n 5000");
    assert_run(2, "fits is 16383",
               "chomp stats winning_moves --over all -k 2 -n 20000 --range 20000:20000");
    assert_run(2, "no file", "chomp stats rows --over partitions results/runs/5x700.csv");
    assert_run(2, "holds no partition", "chomp stats rows --over partitions -n 5 --range 6:9");
    assert_run(2, "The names are squares, is_p,", "chomp stats a --over partitions -n 5");
    assert_run(0, "any number of rows", "chomp stats rows --over partitions -n 5 -k 3");
}

RUN_TESTS(T(the_sequences_of_the_oeis), T(the_independent_values),
          T(both_domains_say_the_same_of_four_rows), T(rows_are_0_past_the_last),
          T(passing_over_the_n_positions_changes_nothing), T(a_case_is_shown_by_its_rows),
          T(moves_gives_the_remoteness_where_it_is_quick), T(older_scripts_keep_their_own_names),
          T(what_cannot_be_done_is_refused))
