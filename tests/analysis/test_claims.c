#include "analysis/paper/audit.h"
#include "tests/support/support.h"

/* The long run reaches every recipe, so every reference in the claims is looked up. */
TEST(verdicts_follow_the_data)
{
    const report *r = report_of("claims results/runs/4x10000.csv");
    assert_close(NUMBER_AT(r, "tally", "", "needs_larger_n"), 0, 0);
    assert_string_equal(TEXT_AT(r, "claims", "L3H-500", "settings"),
                        "limits -n 500 --range 400:499");
    assert_string_equal(TEXT_AT(r, "claims", "count-500", "reproduces"), "exact");
    assert_string_equal(TEXT_AT(r, "claims", "table1", "reproduces"), "exact");
    assert_string_equal(TEXT_AT(r, "claims", "chi2-112", "reproduces"), "close");
    assert_string_equal(TEXT_AT(r, "claims", "peak", "reproduces"), "differs");
    assert_string_equal(TEXT_AT(r, "claims", "unique", "conclusion"), "survives");
    assert_string_equal(TEXT_AT(r, "claims", "classifier", "conclusion"), "fails");
    assert_string_equal(TEXT_AT(r, "claims", "quarter", "reproduces"), "open");
    assert_string_equal(TEXT_AT(r, "claims", "converge", "reproduces"), "open");
    assert_string_equal(TEXT_AT(r, "claims", "9/49", "conclusion"), "survives");
    assert_string_equal(TEXT_AT(r, "claims", "radical", "reproduces"), "differs");
    assert_string_equal(TEXT_AT(r, "claims", "band-low", "conclusion"), "survives");

    /* People see a statement as yes or no, and scripts keep its numbers. */
    assert_string_equal(TEXT_AT(r, "audit", "remark1", "published"), "yes");
    assert_string_equal(TEXT_AT(r, "audit", "remark1", "ours"), "no");
    assert_close(NUMBER_AT(r, "claims", "remark1", "ours"), 0, 0);
    assert_string_equal(TEXT_AT(r, "audit", "two-rows", "ours"), "yes");
    assert_string_equal(TEXT_AT(r, "audit", "residual", "published"), "0");
    assert_string_equal(TEXT_AT(r, "controls", "radical", "as_computed"), "yes and yes");
}

TEST(a_changed_count_changes_the_verdict)
{
    assert_run(0, "", "chomp solve -n 500 | sed 's/^1,1,/1,2,/' > changed.csv");
    const report *r = report_of("claims changed.csv");
    assert_close(NUMBER_AT(r, "claims", "count-500", "ours"), 4316098, 0);
    assert_string_equal(TEXT_AT(r, "claims", "count-500", "reproduces"), "differs");
    assert_string_equal(TEXT_AT(r, "claims", "count-3000", "reproduces"), "needs n = 3000");
    assert_true(cell_is_missing(cell_at(r, "claims", "count-3000", "ours")));
    assert_string_equal(TEXT_AT(r, "claims", "at-10000", "reproduces"), "differs");
    assert_string_equal(TEXT_AT(r, "claims", "at-10000", "conclusion"), "survives");
}

static bool find_gaps(void *result, const char *recipe, uint32_t least_n, audit_run *run,
                      error *err)
{
    *run = (audit_run){*(const report **)result, least_n, "gaps"};
    return strcmp(recipe, "gaps") == 0 || FAIL(err, "no recipe");
}

static bool audit_of(const char *reference)
{
    const report *gaps = report_of("gaps -n 99");
    char text[200];
    snprintf(text, sizeof text,
             "id,section,claim,published,tolerance,ours,control,condition,least_n,kind,remark\n"
             "x,1,x,1,,{%s},,,,,\n",
             reference);
    input in;
    report result = {0};
    const bool ok = input_of_bytes(&in, text, strlen(text), "claims", &problem) &&
                    audit_claims(&in, &(audit_runs){find_gaps, &gaps, 99}, &result, &problem);
    report_clear(&result);
    return ok;
}

TEST(a_claim_that_names_nothing_is_an_error)
{
    assert_ok(audit_of("gaps|overall||high"));
    assert_refused(audit_of("gasp|overall||high"), "no recipe");
    assert_refused(audit_of("gaps|overal||high"), "no part 'overal'");
    assert_refused(audit_of("gaps|overall|7|high"), "no row '7'");
    assert_refused(audit_of("gaps|overall||hihg"), "no column 'hihg'");
}

RUN_TESTS(T(a_claim_that_names_nothing_is_an_error), T(verdicts_follow_the_data),
          T(a_changed_count_changes_the_verdict))
