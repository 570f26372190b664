#include "tests/support/support.h"

#define SAVED "--saved results/runs/openings-20x20.csv"

/* The solver treats rows and columns quite differently, so this is a check on it. */
TEST(the_openings_to_20_by_20_are_their_own_transposes)
{
    assert_same_output("chomp openings --all " SAVED " --format csv | sed 1d | sort",
                       "chomp openings --all " SAVED " --format csv | sed 1d | "
                       "awk -F, -v OFS=, '{ print $2, $1, $4, $3 }' | sort");
    const report *r = report_of("openings --all " SAVED);
    assert_close(NUMBER_AT(r, "totals", "", "boards"), 399, 0);
    assert_close(NUMBER_AT(r, "totals", "", "with_several"), 22, 0);
    assert_close(NUMBER_AT(r, "totals", "", "most"), 2, 0);
    assert_close(NUMBER_AT(r, "classical", "", "squares"), 0, 0);
}

TEST(saved_openings_give_the_report_of_a_fresh_solve)
{
    assert_same_output("chomp openings -k 11 -n 20 --all --format json",
                       "chomp openings -k 11 --all --format json " SAVED);
    assert_same_output("chomp openings -k 9 -n 6", "chomp openings -k 9 -n 6 " SAVED);
    assert_same_output("chomp openings -k 8 -n 10 -o eight.csv && chomp openings -k 8 -n 10",
                       "chomp openings --saved eight.csv");
    assert_same_output("chomp plot openings -k 5 -n 7 -o a.gp && cat a.gp",
                       "chomp plot openings -k 5 -n 7 " SAVED " -o b.gp && cat b.gp");
    assert_run(0, "--threads has no effect", "chomp openings --threads 2 " SAVED);
}

TEST(a_file_that_would_mislead_is_refused)
{
    static const char *const cases[][2] = {
        {"sed /^3,4,/d", "3 x 4 is missing"},
        {"sed '$d'", "4 x 5 is missing"},
        {"sed /^3,4,/p", "3 x 4 has row 2 twice"},
        {"sed 's/^2,2,.*/2,2,3,2/'", "line 7: (3, 2) is no move"},
        {"sed 's/^2,2,.*/2,2,1,1/'", "(1, 1) is no move"},
        {"sed 's/^2,2,.*/2,2,x,2/'", "line 7"},
        {"cut -d, -f1-3", "lacks the column 'column'"},
        {"sed 1q", "no rows"},
        {"chomp openings -k 4 -n 5 --all --part boards --format csv", "only the first opening"},
    };
    assert_run(0, "", "chomp openings -k 4 -n 5 --all -o whole.csv");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_run(2, cases[i][1], "(%s) < whole.csv | chomp openings --all --saved -",
                   cases[i][0]);
    assert_run(2, "20 x 21 is missing", "chomp openings -n 21 " SAVED);
    assert_run(2, "no other source", "chomp openings whole.csv " SAVED);
    assert_run(2, "from 2 to 200",
               "chomp openings -k 2 -n 201 --all --format csv | chomp plot openings --saved - -o "
               "f.svg");
}

TEST(a_last_line_with_no_end_draws_a_warning_only_if_digits_could_be_lost)
{
    assert_same_output(
        "printf %s \"$(chomp openings -k 4 -n 5 --format csv)\" | chomp openings --saved - 2>&1",
        "chomp openings -k 4 -n 5");
    assert_run(0, "the last field may be cut off",
               "printf %%s \"$(chomp openings -k 2 -n 12 --format csv | sed '$s/2$//')\" | chomp "
               "openings --saved -");
}

RUN_TESTS(T(a_last_line_with_no_end_draws_a_warning_only_if_digits_could_be_lost),
          T(the_openings_to_20_by_20_are_their_own_transposes),
          T(saved_openings_give_the_report_of_a_fresh_solve),
          T(a_file_that_would_mislead_is_refused))
