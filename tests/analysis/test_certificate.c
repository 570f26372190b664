/* Certificates of the columns: true ones pass, and each kind of false one is named. */
#include "tests/support/support.h"

#define FIXTURE "\"$ROOT/tests/fixtures/certificate-4x8.txt\""
#define assert_edited(status, words, edit)                                                         \
    assert_run(status, words,                                                                      \
               "sed '%s' " FIXTURE " > edited.txt; chomp verify edited.txt --format csv", edit)

TEST(the_replay_agrees_with_the_prover)
{
    static const struct {
        int rows, max_c;
    } sizes[] = {{3, 0}, {3, 63}, {3, 64}, {3, 130}, {3, 2100}, {4, 0},
                 {4, 1}, {4, 35}, {5, 9},  {6, 4},   {8, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_run(0, "", "chomp periods -k %d --max-c %d --certificate c.txt", sizes[i].rows,
                   sizes[i].max_c);
        assert_string_equal(TEXT_AT(report_of("verify c.txt"), "checks", "", "result"), "passed");
    }
}

TEST(version_1_is_still_read)
{
    assert_run(0, "Every check passed", "cat " FIXTURE " | chomp verify -");
    assert_run(0, "Every check passed",
               "chomp verify \"$ROOT/tests/fixtures/certificate-3x130.txt\"");
    assert_edited(0, "passed", "s/^b 64/b 80/; s/^cycle 64/cycle 16/");
}

TEST(a_false_claim_is_named)
{
    assert_edited(1, "(1, 0) ends at b = 2, but the certificate says that it ends at b = 3",
                  "s/1 0 ends 2/1 0 ends 3/");
    assert_edited(1, "says that it is empty", "s/1 0 ends 2/1 0 ends empty/");
    assert_edited(1, "(3, 1) is empty", "s/3 1 ends empty/3 1 ends 2/");
    assert_edited(1, "says that it goes on", "s/1 0 ends 2/1 0 period 1 start 3 state 0/");
    assert_edited(1, "(6, 3) goes on", "s/6 3 period.*/6 3 ends 10/");
    assert_edited(1, "(6, 3) does not have period 4", "s/6 3 period 8/6 3 period 4/");
    assert_edited(1, "(6, 3) has least period 8, not 16", "s/6 3 period 8/6 3 period 16/");
    assert_edited(1, "does not divide the cycle", "s/6 3 period 8/6 3 period 7/");
    assert_edited(1, "from b = 10, not 9", "/column 6 3/s/start 10/start 9/");
    assert_edited(1, "from b = 10, not 11", "/column 6 3/s/start 10/start 11/");
}

TEST(a_false_state_or_cycle_is_named)
{
    assert_edited(1, "(2, 0) has another state at b = 64", "/column 2 0/s/state 3/state 1/");
    assert_edited(1, "has another state at b = 65", "s/^b 64/b 65/");
    assert_edited(1, "b = 8 is not past max_c = 8", "s/^b 64/b 8/");
    assert_edited(1, "does not return to its state at b = 65",
                  "s/^cycle 64/cycle 1/; s/period [0-9]*/period 1/");
}

TEST(absurd_numbers_are_refused)
{
    assert_edited(1, "far too large", "s/^b 64/b 640000000/");
    assert_edited(1, "far too large", "s/^cycle 64/cycle 640000000/");
    assert_edited(2, "line 6", "s/^b 64/b 99999999999999999999999/");
    assert_edited(2, "line 7", "s/^cycle 64/cycle 0/");
    assert_edited(2, "line 8", "s/period 1/period 0/");
    assert_edited(2, "line 4", "s/^rows 4/rows 2/");
    assert_edited(2, "the limit is", "s/^max_c 8/max_c 20000/");
    assert_edited(2, "line 5", "s/^rows 4/rows 3/; s/^max_c 8/max_c 65001/");
}

TEST(a_malformed_certificate_is_bad_input)
{
    assert_edited(2, "version 1, not 2", "1s/1/2/");
    assert_edited(2, "expected '1', not '2'", "/column 2 1/d");
    assert_edited(2, "expected 'end'", "s/^max_c 8/max_c 7/");
    assert_edited(2, "expected 'ends' or 'period'", "s/ends/stops/");
    assert_edited(2, "unexpected 'x'", "s/ends 2$/ends 2 x/");
    assert_edited(2, "a state is", "s/state 1$/state g/");
    assert_edited(2, "a state is", "s/state 1$/state 10000000000000001/");
    assert_edited(2, "more after 'end'", "$p");
}

TEST(truncation_is_found_at_every_line_and_within_one)
{
    for (int lines = 1; lines < 53; lines++)
        assert_run(1, "truncated", "head -n %d " FIXTURE " | chomp verify -", lines);
    for (int bytes = 300; bytes < 320; bytes++)
        assert_run(1, "truncated", "head -c %d " FIXTURE " | chomp verify -", bytes);
}

TEST(options_and_other_commands_say_what_they_cannot_do)
{
    assert_run(0, "--certificate has no effect with a source",
               "chomp periods -n 20 --certificate none.txt && test ! -e none.txt");
    assert_run(0, "-n has no effect on a certificate", "chomp verify -n 5 " FIXTURE);
    assert_run(2, "has 4 rows", "chomp verify -k 3 " FIXTURE);
    assert_run(2, "is a certificate", "chomp periods " FIXTURE);
    assert_run(2, "a file each", "chomp periods --max-c 2 --certificate same -o ./same");
    assert_run(2, "a file each", "chomp periods --max-c 2 --certificate -");
}

TEST(a_failed_proof_leaves_an_earlier_file)
{
    write_text("kept.txt", "earlier\n");
    assert_run(2, "third row", "chomp periods --max-c 30000 --certificate kept.txt");
    assert_string_equal(assert_run(0, "", "cat kept.txt*"), "earlier\n");
    assert_run(2, "is the table",
               "cp \"$ROOT/tests/fixtures/v1-4x24.chomp\" t.chomp; chomp periods --max-c 2 "
               "--certificate t.chomp");
}

RUN_TESTS(T(the_replay_agrees_with_the_prover), T(version_1_is_still_read),
          T(a_false_claim_is_named), T(a_false_state_or_cycle_is_named),
          T(absurd_numbers_are_refused), T(a_malformed_certificate_is_bad_input),
          T(truncation_is_found_at_every_line_and_within_one),
          T(options_and_other_commands_say_what_they_cannot_do),
          T(a_failed_proof_leaves_an_earlier_file))
