#include "tests/support/support.h"

TEST(right_data_pass)
{
    assert_run(0, "Every check passed",
               "chomp solve -n 30 -o t.chomp > s.csv && chomp verify t.chomp");
    assert_run(0, "Every check passed", "chomp verify s.csv");
    const report *r = report_of("verify -k 2 -n 30");
    assert_false(r->refuted);
    assert_cells(r, "checks", "three rows", {"result", STR("skipped")});
    assert_run(1, "wrong: layer 5", "sed 's/^5,6,3.5/5,6,3/' s.csv | chomp verify -");
    assert_run(1, "missing: layer 5", "sed '/^5,/d' s.csv | chomp verify -");
    assert_run(1, "damaged in",
               "printf XXXX | dd of=t.chomp bs=1 seek=3000 conv=notrunc 2>/dev/null; chomp verify "
               "t.chomp");
}

static const report *verify_edited(const char *edit)
{
    assert_run(0, "", "chomp positions -n 9 | sed '%s' > edited.csv", edit);
    const report *r = report_of("verify edited.csv --samples 20000");
    assert_true(r->refuted);
    return r;
}

TEST(one_changed_dropped_or_added_position_is_named)
{
    const report *r = verify_edited("s/^4,1,1,1$/4,1,1,0/");
    assert_string_equal(TEXT_AT(r, "checks", "fresh solve", "fault"),
                        "wrong: (4, 1, 1, 0) stands where (4, 1, 1, 1) should");
    assert_string_equal(TEXT_AT(r, "checks", "definition", "fault"),
                        "(4, 1, 1, 0) is listed, but can move to (3, 1, 1, 0), which is too");
    assert_string_equal(TEXT_AT(r, "checks", "three rows", "fault"), "extra: (4, 1, 1)");
    r = verify_edited("/^9,8,0,0$/d");
    assert_string_equal(TEXT_AT(r, "checks", "fresh solve", "fault"), "missing: (9, 8, 0, 0)");
    assert_string_equal(TEXT_AT(r, "checks", "two rows", "fault"), "missing: (9, 8)");
    assert_string_equal(TEXT_AT(r, "checks", "samples", "result"), "FAILED");
    assert_string_equal(TEXT_AT(r, "checks", "unique extension", "result"), "passed");
    static const char *const added[] = {"9,1,1,1", "4,4,1,1", "3,3,2,1", "4,2,2,1"};
    for (size_t row = 0; row < COUNT_OF(added); row++) {
        r = verify_edited(text_format("1a\\\n%s\n", added[row]).text);
        assert_non_null(strstr(TEXT_AT(r, "checks", "fresh solve", "fault"), "extra"));
        assert_string_equal(TEXT_AT(r, "checks", "unique extension", "result"), "FAILED");
    }
}

TEST(unique_extension_is_checked_in_each_row)
{
    static const char *const twins[] = {"9,5,3,1", "8,6,3,1", "8,5,4,1", "8,5,3,2"};
    for (size_t row = 0; row < COUNT_OF(twins); row++)
        assert_run(1, text_format("in row %zu only", row + 1).text,
                   "printf '8,5,3,1\\n%s\\n' | chomp verify -", twins[row]);
}

RUN_TESTS(T(right_data_pass), T(one_changed_dropped_or_added_position_is_named),
          T(unique_extension_is_checked_in_each_row))
