#include "tests/support/support.h"

TEST(verdicts_follow_the_data)
{
    const report *r = report_of_solver(analyse_claims, 4, 500, (parameters){0});
    assert_string_equal(TEXT_AT(r, "claims", "count-500", "reproduces"), "exact");
    assert_string_equal(TEXT_AT(r, "claims", "table1", "reproduces"), "exact");
    assert_string_equal(TEXT_AT(r, "claims", "chi2-112", "reproduces"), "close");
    assert_string_equal(TEXT_AT(r, "claims", "peak", "reproduces"), "differs");
    assert_string_equal(TEXT_AT(r, "claims", "count-3000", "reproduces"), "needs n = 3000");
    assert_string_equal(TEXT_AT(r, "claims", "unique", "conclusion"), "survives");
    assert_string_equal(TEXT_AT(r, "claims", "classifier", "conclusion"), "fails");
    assert_true(cell_is_missing(cell_at(r, "claims", "count-3000", "ours")));
}

TEST(a_changed_count_changes_the_verdict)
{
    assert_run(0, "4316097,4316098,differs",
               "chomp solve -n 500 | sed 's/^1,1,/1,2,/' | chomp claims - --format csv");
}

RUN_TESTS(T(verdicts_follow_the_data), T(a_changed_count_changes_the_verdict))
