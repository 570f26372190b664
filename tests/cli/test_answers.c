/* The text of every command starts with its answer, fits a screen, and says where the rest is. */
#include "cli/commands.h"
#include "common/report/text_table.h"
#include "common/text/items.h"
#include "tests/support/support.h"

#include <stdio.h>

/* These write files or run other commands, and have no report of their own. */
static const char without_text[] = "plot reproduce shell";

/* These leave nothing out, and so have no --verbose. The first three default to CSV. */
static const char in_full[] = "solve positions list grundy";

/* These give every row that was asked for, however many. */
static const char listings[] = "solve positions list layers openings grundy";

static const char *text_of(const char *line, const char *more)
{
    return assert_run(0, "", "%s %s 2>/dev/null; [ $? -le 1 ]", line, more);
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

/* The first paragraph is whole sentences, and begins with the words of the verdict in JSON. */
static void require_answer_first(const char *line, const char *text)
{
    const char *end = strstr(text, "\n\n");
    REQUIRE(end && end[-1] == '.', "%s does not begin with a sentence:\n%s", line, text);
    char *answer = strndup(text, (size_t)(end - text));
    REQUIRE(!strstr(answer, "\n ") && count_lines(answer) < 6 && !strstr(answer, "unknown"),
            "%s begins badly:\n%s", line, answer);
    answer[strcspn(answer, "\n")] = '\0';
    const char *verdict = strstr(text_of(line, "--format json"), "\"verdict\": \"");
    REQUIRE(verdict && strstr(verdict, answer) == verdict + strlen("\"verdict\": \""),
            "%s: the verdict in JSON is not '%s'", line, answer);
    free(answer);
}

static void require_screen(const char *line, const char *text, bool is_listing)
{
    REQUIRE(is_listing || count_lines(text) <= SCREEN_LINES, "%s is too long:\n%s", line, text);
    for (const char *at = text; *at; at += strcspn(at, "\n") + 1)
        REQUIRE(strcspn(at, "\n") <= SCREEN_WIDTH, "%s is too wide:\n%s", line, text);
    REQUIRE(!is_listing || !strstr(text, "more rows"), "%s is cut short:\n%s", line, text);
}

/* --verbose adds something exactly when the last line offers it, and never leaves rows out. */
static void require_pointer(const char *line, const char *text)
{
    const char *verbose = text_of(line, "--verbose"), *offer = strstr(text, "\nMore: ");
    REQUIRE(!strstr(verbose, "more rows"), "%s --verbose is cut short", line);
    REQUIRE(!offer == !strcmp(verbose, text), "%s misleads about the rest:\n%s", line, text);
    REQUIRE(!offer || count_lines(offer + 1) == 1, "%s does not end with the offer", line);
}

static void check_text(const char *name, const char *line)
{
    const bool is_in_full = word_is_listed(name, in_full);
    char *text = copy_of(text_of(line, is_in_full ? "--format text" : ""));
    require_screen(line, text, word_is_listed(name, listings));
    require_answer_first(line, text);
    if (is_in_full)
        assert_null(strstr(text, "More: "));
    else
        require_pointer(line, text);
    free(text);
}

TEST(each_example_begins_with_its_answer_and_fits_a_screen)
{
    for (const command *const *c = commands; *c; c++)
        if (!word_is_listed((*c)->name, without_text)) check_text((*c)->name, (*c)->example);
}

#define FAR " \"$ROOT/results/runs/4x10000.csv\""

TEST(so_do_the_other_kinds_of_report)
{
    static const char *const lines[] = {
        "chomp identify --limit L3H --candidate 1/4" FAR,
        "chomp identify --limit 'S2, W3' --candidate '16/7, 8/3'" FAR,
        "chomp identify --of a" FAR,
        "chomp identify 0.2506 --candidate 1/4 --candidate 1/3",
        "chomp limits --drift" FAR,
        "chomp limits --of count/a^2 --by 'a % 3'" FAR,
        "chomp limits --pooled -n 100",
        "chomp waves" FAR,
        "chomp families" FAR,
        "chomp gaps --step 100" FAR,
        "chomp check 'a - b <= c' -n 30",
        "chomp check --file mine.txt -n 30",
        "chomp stats d/a -n 30",
        "chomp stats 'c/a, d/a' --by 'a % 2, b % 2' -n 30",
        "chomp shape 'c/a, d/a' -n 60",
        "chomp regress d --against c --minimax -n 30",
        "chomp periods -n 100 --of a-b --max-c 9",
        "chomp periods -n 100 --over layers --of 'a % 3'",
        "chomp moves 2 1",
    };
    write_text("mine.txt", "small: a < 5\nordered: a >= b\n");
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        check_text("", lines[i]);
    check_text("grundy", "chomp grundy 4 2 1");
}

TEST(the_answers_say_what_the_tables_do)
{
    assert_run(0,
               "a >= b holds for all 10 cases up to n = 4. This is observed, not proved.\n\nMore",
               "chomp check 'a >= b' -n 4");
    write_text("mine.txt", "small: a < 4\nordered: a >= b\nflat: d == 0\n");
    assert_run(1, "2 of 3 conjectures fail: small and flat.", "chomp check --file mine.txt -n 4");
    assert_run(0, "a has a mean of 2.8 and a median of 3 in 10 cases, and runs from 1 to 4.",
               "chomp stats a -n 4");
    assert_run(0, "a runs from 1 to 4, and its means in the 2 groups from 2.5 to 3.",
               "chomp stats a --by 'a %% 2' -n 4");
    assert_run(0, "is about 3 - 2*(a + b).",
               "chomp regress '3 - 2*a - 2*b' --against 'a + b' -n 30 --digits 1");
    assert_run(0, "from 0.2448 to 0.2523 for L3H and 0.1779 to 0.1837 for L3L",
               "chomp limits --drift" FAR " | tr '\\n' ' '");
    assert_run(0, "The only winning move is at row 2, column 2.", "chomp moves 2 2");
    const report *audit = report_of("claims -n 50");
    assert_cells(audit, "disputed", "remark1", {"reproduces", STR("differs")});
    assert_int_equal(report_row_of(report_find(audit, "disputed"), "unique"),
                     report_rows(report_find(audit, "disputed")));
}

TEST(a_verdict_is_never_broken_across_lines)
{
    char statement[256] = "a >= b";
    while (strlen(statement) < SCREEN_WIDTH) {
        strncat(statement, " and a > 0", sizeof statement - strlen(statement) - 1);
        assert_run(0, " holds for all 10 cases up to n = 4.", "chomp check '%s' -n 4", statement);
        assert_run(1, " fails for 3 of 10 cases up to n = 4.", "chomp check '%s and a < 4' -n 4",
                   statement);
    }
}

TEST(rows_that_were_asked_for_are_all_given)
{
    assert_run(0, "\n  100  ", "chomp layers -n 100");
    assert_run(0, "\n     59  ", "chomp stats d --by a -n 60");
    assert_run(0, "\n  200  ", "chomp families -n 200 --range 101:200");
    assert_run(
        0, "41\n",
        "chomp identify 0.25 --error 0.01 --show 40 | grep -c -e ' yes ' -e ' no ' -e ' fits '");
    assert_run(0, "more rows, in --part columns", "chomp periods --max-c 8");
    assert_run(0, "\n  8  8\n", "chomp periods --max-c 8 --keep c,d");
}

TEST(an_estimate_has_the_digits_of_its_interval_unless_told_otherwise)
{
    const char *line = "chomp limits --drift --keep limit,estimate,low,high" FAR;
    assert_run(0, "  L3H      0.2486  0.2448  0.2523\n", "%s", line);
    assert_run(0, "$0.2486$ & $0.2448$ & $0.2523$", "%s --format latex", line);
    assert_run(0, "L3H,0.2485516", "%s --format csv", line);
    assert_run(0, "  L3H    0.248552  0.244817  0.252286\n", "%s --digits 6", line);
    assert_run(0, "0.24 to 0.25 for L3H", "%s --digits 2", line);
    assert_run(0, "L3H,0.249,0.245,0.252\n", "%s --digits 3 --format csv", line);
    assert_run(0, "\n3,0.33,1000003\n",
               "chomp list 'a, 1/a, a + 10^6' --over layers -n 3 --digits 2");
    assert_run(2, "--digits", "%s --digits 0", line);
}

TEST(advice_reaches_latex_only_as_a_comment)
{
    assert_run(0, "\n% Quote the interval", "chomp limits" FAR " -o l.tex && cat l.tex");
    assert_run(1, "", "grep -v '^%%' l.tex | grep -e Quote -e drift");
    assert_run(0, "\nThe limit of L3H is from",
               "chomp identify --limit L3H" FAR " -o i.tex && cat i.tex");
    assert_run(1, "", "grep -v '^%%' i.tex | grep -e Add -e '-{}-'");
}

TEST(an_answer_names_the_window_that_was_used)
{
    assert_run(0, "The level of S2 on 30:300 is", "chomp limits --limit S2 -n 300");
    assert_run(0, "The level of L3H on 250:300 is", "chomp limits --limit L3H -n 300");
    assert_run(0, "The level is from", "chomp limits --limit S2,L3H -n 300");
}

TEST(tables_for_people_have_no_loose_ends)
{
    assert_null(strstr(text_of("chomp identify --limit L3H -n 1000 --drift", "--part rationals"),
                       "-0.00\n"));
    assert_null(strstr(text_of("chomp stats a --by high", "-n 30"), "min_exact"));
    assert_run(0, "$S_{2}^{}$ & $2$", "chomp limits -n 300 --part slopes --format latex");
}

TEST(an_answer_leaves_out_what_is_unknown)
{
    assert_null(strstr(text_of("chomp shape d/a -n 9", "--where a==5 --versus a==6"), "unknown"));
    assert_null(strstr(text_of("chomp shape d/a -n 9", "--where a==5"), "unknown"));
}

RUN_TESTS(T(each_example_begins_with_its_answer_and_fits_a_screen),
          T(so_do_the_other_kinds_of_report), T(the_answers_say_what_the_tables_do),
          T(a_verdict_is_never_broken_across_lines), T(rows_that_were_asked_for_are_all_given),
          T(an_estimate_has_the_digits_of_its_interval_unless_told_otherwise),
          T(advice_reaches_latex_only_as_a_comment), T(an_answer_names_the_window_that_was_used),
          T(tables_for_people_have_no_loose_ends), T(an_answer_leaves_out_what_is_unknown))
