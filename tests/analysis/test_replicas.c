#include "tests/support/support.h"

/* Three replicas at 1, 2 and 3 steps, whose step halves when a grows fourfold. */
static const char means[] = "limit,first_a,last_a,seed,mean\n"
                            "X,100,200,0,2.5\nX,100,200,1,1\nX,100,200,2,2\nX,100,200,3,3\n"
                            "X,400,800,0,0\nX,400,800,1,0.5\nX,400,800,2,1\nX,400,800,3,1.5\n";

TEST(the_spread_is_as_worked_by_hand)
{
    write_text("means.csv", means);
    const report *r = report_of("replicas --means means.csv");
    assert_close(NUMBER_AT(r, "replicas", "X/100", "mean"), 2, 1e-12);
    assert_close(NUMBER_AT(r, "replicas", "X/100", "standard_error"), 1 / sqrt(3), 1e-12);
    /* With two degrees of freedom, the tail of χ² is exp(-x/2). */
    assert_close(NUMBER_AT(r, "replicas", "X/100", "sd_low"), 1 / sqrt(-log(0.025)), 1e-6);
    assert_close(NUMBER_AT(r, "replicas", "X/100", "sd_high"), 1 / sqrt(-log(0.975)), 1e-6);
    assert_close(NUMBER_AT(r, "replicas", "X/100", "rank"), 3, 0);
    assert_close(NUMBER_AT(r, "replicas", "X/400", "z"), -2, 1e-12);
    assert_close(NUMBER_AT(r, "shrinkage", "X", "estimate"), -0.5, 1e-12);
    assert_close(NUMBER_AT(r, "shrinkage", "X", "standard_error"), 0, 1e-12);
}

TEST(the_shrinking_of_L3H_rests_on_the_last_window)
{
    const report *r = report_of("replicas --means results/runs/replicas-4x5000.csv");
    assert_cells(r, "without_last", "L3H", {"last_a", NUM(2500)}, {"rests_on_last", NUM(1)});
    assert_close(NUMBER_AT(r, "without_last", "L3H", "estimate"), -0.41, 0.005);
    assert_close(NUMBER_AT(r, "without_last", "L3H", "low"), -1.01, 0.005);
    assert_close(NUMBER_AT(r, "without_last", "L3H", "high"), 0.19, 0.005);
    assert_cells(r, "without_last", "L1H", {"rests_on_last", NUM(0)});
}

/* The two files were made by different kernels, and most of the longer games with --memory. */
TEST(the_longer_replicas_begin_as_the_shorter_ones_do)
{
    assert_run(
        0, "312",
        "grep -v ,10000, \"$ROOT/results/runs/replicas-4x10000.csv\" | sed 1d > early.csv && "
        "grep -c -x -F -f early.csv \"$ROOT/results/runs/replicas-4x5000.csv\"");
}

TEST(replicas_of_three_rows_keep_the_known_constants)
{
    const double own =
        NUMBER_AT(report_of("limits -k 3 -n 2000 --range 1001:2000"), "limits", "L2H", "estimate");
    const report *r = report_of("replicas -k 3 -n 2000 --replicas 6");
    assert_close(NUMBER_AT(r, "replicas", "L2H/1001", "true_game"), own, 1e-12);
    const double offset = 3.0 / 1500; /* the medians lie a square or two off their lines */
    assert_close(NUMBER_AT(r, "replicas", "L2H/1001", "mean"), 0.5, offset);
    assert_close(NUMBER_AT(r, "replicas", "L2L/1001", "mean"), sqrt(2) / 4, offset);
    assert_between(NUMBER_AT(r, "replicas", "L2H/1001", "sd"), 1e-7, 1e-3);
    assert_close(NUMBER_AT(r, "games", "6", "two_families"), 1, 0);
}

TEST(saved_games_give_what_solved_ones_do)
{
    assert_run(0, "", "for s in 1 2; do chomp solve -k 3 -n 400 --perturb $s > $s.csv; done");
    const char *const solved = "chomp replicas -k 3 -n 300 --replicas 2 --format csv";
    assert_run(0, "", "%s > solved.csv && %s --part means > saved.csv", solved, solved);
    assert_same_output(
        "cat solved.csv",
        "chomp replicas -k 3 -n 300 --perturbed 1.csv --perturbed 2.csv --format csv");
    assert_same_output("cat solved.csv", "chomp replicas --means saved.csv --format csv");
}

TEST(wrong_games_are_refused)
{
    assert_run(2, "twice", "chomp replicas -k 3 -n 300 --perturbed 1.csv --replicas 2");
    assert_run(2, "needs two replicas", "chomp replicas -k 3 -n 300 --perturbed 1.csv");
    assert_run(2, "lacks some", "chomp replicas -k 3 -n 500 --perturbed 1.csv");
    assert_run(2, "has 3 rows", "chomp replicas -n 130 --perturbed 1.csv");
    assert_run(2, "not of Chomp", "chomp replicas 1.csv --replicas 2");
    assert_run(2, "not of a perturbed", "chomp solve -n 130 | chomp replicas -n 130 --perturbed -");
    assert_run(2, "one seed", "sed '9s/1$/2/' 1.csv | chomp replicas -k 3 -n 300 --perturbed -");
    assert_run(2, "lacks the column 'seed'", "chomp replicas --means solved.csv");
}

RUN_TESTS(T(the_spread_is_as_worked_by_hand), T(the_longer_replicas_begin_as_the_shorter_ones_do),
          T(replicas_of_three_rows_keep_the_known_constants),
          T(the_shrinking_of_L3H_rests_on_the_last_window), T(saved_games_give_what_solved_ones_do),
          T(wrong_games_are_refused))
