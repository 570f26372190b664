#include "cli/batch.h"
#include "tests/support/support.h"

static const char own[] = "> See ([wide.pdf]), and not [1] [a:b.c] <i>\n"
                          "> or [\n"
                          "## Mine <b>\n"
                          "### A <title>\n"
                          "# Widths & \"slack\" <script>\n"
                          "wide: stats 'a - b' SOURCE --where \"c < 9\" \\\n"
                          "          --by c\\ %\\ 2 # a comment\n"
                          "wide: chomp plot scatter --of 'a - b' --against c SOURCE -n 30\n"
                          "\n"
                          "far: gaps results/runs/4x10000.csv --part overall\n"
                          "false: check 'a < 5' -k 3 -n 9\n";

TEST(a_users_recipes_give_what_their_command_lines_do)
{
    write_text("own.txt", own);
    assert_run(0, "Open out/index.html",
               "chomp solve -n 60 > s.csv && chomp reproduce s.csv --recipes own.txt -o out");
    assert_same_output("cat out/wide.csv",
                       "chomp stats 'a - b' -n 60 --where 'c < 9' --by 'c % 2' --format csv");
    assert_same_output("cat out/far.tex",
                       "chomp gaps results/runs/4x10000.csv --part overall --format latex | "
                       "sed s/tab:gaps-overall/tab:far/");
    assert_run(0, "", "test -s out/wide.pdf -a -s out/false-counterexamples.csv");
}

TEST(the_gallery_is_static_and_its_links_and_commands_work)
{
    const char *page = assert_run(0, "<h2>Mine &lt;b&gt;</h2>", "cat out/index.html");
    assert_non_null(strstr(
        page, "(<a href=\"wide.pdf\">wide.pdf</a>), and not [1] [a:b.c] &lt;i&gt; or [</p>"));
    assert_non_null(strstr(page, "<h3>A &lt;title&gt;</h3>"));
    assert_non_null(strstr(page, "<a href=\"#far\">far</a>"));
    assert_non_null(strstr(page, "Widths &amp; &quot;slack&quot; &lt;script&gt;"));
    assert_non_null(strstr(page, "stats 'a - b' -n 60 --where 'c &lt; 9' --by 'c % 2'<"));
    assert_non_null(strstr(page, "--against c -n 30 -o wide.pdf<"));
    assert_true(!strstr(page, "<script") && !strstr(page, "http"));
    assert_run(0, "wide.svg",
               "cd out && ls $(tr '<' '\\n' < index.html | sed -n "
               "'s/^[ai][^\"]*\"\\([^#\"]*\\)\".*/\\1/p')");
}

TEST(the_inputs_of_recipes_left_out_are_guarded)
{
    assert_run(2, "q/x.csv is the input",
               "mkdir q; chomp solve -n 9 > q/x.csv; cp q/x.csv before.csv; "
               "printf 'x: stats a SOURCE\\ny: stats a q/x.csv\\n' > two.txt; "
               "chomp reproduce -n 20 --recipes two.txt -o q --only x");
    assert_run(0, "", "cmp q/x.csv before.csv");
}

TEST(a_word_processor_leaves_a_recipe_its_meaning)
{
    static const char *const spellings[][2] = {
        {"‘a - b’ –n 9 —where “c > 1”", "'a - b' -n 9 --where 'c > 1'"},
        {"’a - b’ -n 9 –where=„c > 1“", "'a - b' -n 9 --where='c > 1'"},
        {"a -n 9 –-caption ‘Gale’s game’", "a -n 9 --caption Gale’s\\ game"},
        {"a -n 9 --caption '‘P’ –n'", "a -n 9 --caption \\‘P’\\ –n"}};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        for (size_t way = 0; way < 2; way++) {
            const short_text line = text_format("x: stats %s\n", spellings[i][way]);
            write_file("typed.txt", line.text, strlen(line.text));
            assert_run(0, "", "chomp reproduce --recipes typed.txt -o way%zu", way);
        }
        assert_run(0, "", "cmp way0/x.csv way1/x.csv && cmp way0/x.tex way1/x.tex");
    }
}

TEST(only_a_few_leave_the_rest_of_the_gallery)
{
    assert_run(0, "", "cp -R out before && rm out/far.csv out/wide.csv");
    assert_run(0, "", "chomp reproduce s.csv --recipes own.txt -o out --only far,false");
    assert_run(
        0, "",
        "test -s out/far.csv -a ! -e out/wide.csv && cmp out/index.html before/index.html && "
        "cmp out/numbers.tex before/numbers.tex");
    assert_run(2, "did you mean 'table2'", "chomp reproduce -n 200 -o out --only tabel2");
}

TEST(a_bad_line_is_named_before_any_work)
{
    static const char *const faults[][2] = {
        {"../x: gaps SOURCE", "cannot be a name"},
        {"/x: gaps SOURCE", "cannot be a name"},
        {"gaps SOURCE", "expected NAME: COMMAND"},
        {"x:", "expected a command"},
        {"x: gasp SOURCE", "did you mean 'gaps'"},
        {"x: gaps SOURCE --stpe 3", "did you mean '--step'"},
        {"x: gaps missing.csv", "cannot open"},
        {"x: gaps -", "standard input"},
        {"x: gaps SOURCE -k 5", "-k asks for 5"},
        {"x: gaps SOURCE --range 900:999", "holds no layer"},
        {"x: gaps -n 900000", "GB of memory"},
        {"x: cone -k 3 -n 50", "4 rows only"},
        {"x: gaps SOURCE | head", "without a shell"},
        {"x: check \"a > $n\" SOURCE", "without a shell"},
        {"x: check 'a > 0 SOURCE", "not closed"},
        {"x: check 'a >' SOURCE", "expected a number"},
        {"x: identify --limit L9H SOURCE", "no limit 'L9H'"},
        {"x: identify 0.25 --candidate '1/'", "--candidate"},
        {"x: plot bnads SOURCE", "did you mean 'bands'"},
        {"x: reproduce SOURCE", "cannot be a recipe"},
        {"Fine: limits SOURCE", "is taken"},
        {"numbers: gaps SOURCE", "another name"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        write_text("bad.txt", text_format("fine: gaps SOURCE\n%s\n", faults[i][0]).text);
        const char *said =
            assert_run(2, faults[i][1], "chomp reproduce -n 99 --recipes bad.txt -o never");
        REQUIRE(strstr(said, "bad.txt, line 2"), "%s", said);
    }
    assert_run(2, "line 6: this uses SOURCE", "chomp reproduce --recipes own.txt -o never");
    assert_run(0, "", "test ! -e never");
    write_text("odd.txt", "x: gaps -n 99 -o y.csv\n");
    assert_run(0, "line 1: -o has no effect",
               "chomp reproduce --recipes odd.txt -o odd && test ! -e y.csv");
}

TEST(recipes_on_one_board_share_a_solve)
{
    static const char text[] = "a: gaps SOURCE\nb: stats d SOURCE\nc: chisq -n 40\n";
    static const request parent;
    source given;
    input in;
    batch b;
    assert_ok(source_open(&given, &(source_options){.solve.n = 80}, &problem) &&
              input_of_bytes(&in, text, strlen(text), "text", &problem) &&
              batch_open(&b, &in, &parent, &given, &problem));
    for (job *j = b.jobs; j < b.jobs + b.count; j++)
        assert_ok(batch_rehearse(&b, j, &problem));
    batch_share_solves(&b);
    for (job *j = b.jobs; j < b.jobs + b.count; j++) {
        j->data.options.solve.kernel = "none"; /* so that another solve would fail */
        assert_ok(job_run(j, &problem));
    }
    batch_close(&b);
    source_close(&given);
}

TEST(a_table_takes_the_columns_and_caption_of_its_user)
{
    const report *r = report_of("stats a --by 'a %% 2' -k 2 -n 9 --keep 'max, group'");
    assert_columns(r, "stats", "max", "group");
    assert_row(r, "stats", 0, {"max", NUM(8)}, {"group", NUM(0)});
    assert_row(r, "stats", 1, {"max", NUM(9)}, {"group", NUM(1)});
    r = report_of("layers -n 9 --part total --keep n");
    assert_columns(r, "total", "n");
    assert_row(r, "total", 0, {"n", NUM(9)});
    assert_run(2, "there remain: mean", "chomp stats a -n 9 --keep count,count");
    write_text("own.txt", "own: stats a -n 9 --keep mean --caption '5% of $x_1'\n");
    assert_run(0, "5\\% of \\$x\\_1",
               "chomp reproduce --recipes own.txt -o own && cat own/own.tex");
}

RUN_TESTS(T(a_table_takes_the_columns_and_caption_of_its_user),
          T(a_users_recipes_give_what_their_command_lines_do),
          T(the_gallery_is_static_and_its_links_and_commands_work),
          T(only_a_few_leave_the_rest_of_the_gallery),
          T(the_inputs_of_recipes_left_out_are_guarded),
          T(a_word_processor_leaves_a_recipe_its_meaning), T(a_bad_line_is_named_before_any_work),
          T(recipes_on_one_board_share_a_solve))
