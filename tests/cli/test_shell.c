/* `chomp shell`, with its lines in a file or a pipe. */
#include "tests/support/support.h"

#define assert_shell(status, words, arguments, lines)                                              \
    (write_text("lines.txt", lines),                                                               \
     assert_run(status, words, "chomp shell %s < lines.txt", arguments))

/* The shell prints just what those command lines do. */
#define assert_shell_is(arguments, lines, commands)                                                \
    (write_text("lines.txt", lines),                                                               \
     assert_same_output("chomp shell " arguments " < lines.txt", commands))

TEST(a_line_is_a_command_line_without_its_source)
{
    assert_shell_is(
        "-n 90", "stats d/a\n\n# a comment\nchomp gaps SOURCE\nfamilies -n 70\nlayers -n 99",
        "chomp stats d/a -n 90; chomp gaps -n 90; chomp families -n 70; chomp layers -n 99");
    assert_run(0, "", "chomp solve -n 60 -o t.chomp > s.csv");
    assert_shell_is("t.chomp",
                    "stats d -n 30\ngaps s.csv\nstats c -k 3 -n 9\nmoves 5 4 --table SOURCE\n",
                    "chomp stats d t.chomp -n 30; chomp gaps s.csv; chomp stats c -k 3 -n 9; "
                    "chomp moves 5 4 --table t.chomp");
    assert_shell_is("-n 9", "\xef\xbb\xbfstats \\\r\n  -- -d\r\n# CR\rlayers\r",
                    "chomp stats -n 9 -- -d; chomp layers -n 9");
}

TEST(a_command_that_needs_no_source_gets_only_its_rows)
{
    assert_shell_is(
        "-k 3 -n 40",
        "moves 3 2 1\ngrundy 3 2\ngrundy -n 5\nperiods --max-c 4\nperiods\nsolve -n 4\n"
        "stats period --over columns --max-c 4\nidentify 0.2500 --max-degree 1\n",
        "chomp moves 3 2 1; chomp grundy 3 2; chomp grundy -k 3 -n 5; "
        "chomp periods -k 3 --max-c 4; chomp periods -k 3 -n 40; chomp solve -k 3 -n 4; "
        "chomp stats period --over columns --max-c 4 -k 3; "
        "chomp identify 0.2500 --max-degree 1");
}

TEST(the_status_is_the_worst_and_an_error_stops_nothing)
{
    assert_string_equal(assert_shell(0, "", "-n 2", "list a --where 'a == 1'\nquit\nnonsense\n"),
                        "a\n1\n");
    assert_shell(1, "", "-n 9", "check 'a < 5'\nstats a\n");
    assert_shell(2,
                 "line 2: no command 'sorce'; did you mean 'source'? (`help` lists them)\na\n1\n",
                 "-n 9", "check 'a < 5'\nsorce\nlist a --where 'a == 1'\n");
    assert_shell(0, "", "-n 9", "");
}

TEST(bad_lines_get_their_cause)
{
    static const char *const refusals[][2] = {
        {"stats 'a", "is not closed"},
        {"stats a -", "cannot read standard input"},
        {"source -", "cannot be the source"},
        {"shell", "the shell already"},
        {"set --rnage 1:2", "did you mean '--range'"},
        {"set --over nothing", "positions|triples"},
        {"set --range", "needs a value"},
        {"set -n 5", "`source` changes"},
        {"set -o x", "a file of its own"},
        {"unset --over", "neither a default nor a name"},
        {"let sqrt = 1", "a word of the language"},
        {"save", "one file"},
        {"save x.txt", "has worked yet"},
        {"../x: gaps", "cannot be a name"},
        {"periods --against a", "--against needs --of"},
    };
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_shell(2, refusals[i][1], "-n 9", refusals[i][0]);
    assert_shell(2, "no source yet", "", "gaps\n");
    assert_shell(2, "cannot open none", "none", "moves 1\n");
    assert_run(2, "line 1: this is not text", "chomp shell < /dev/zero");
    assert_run(2, "line 1: a line may have", "yes | tr -d '\\n' | chomp shell");
}

TEST(names_and_defaults_hold_until_they_are_changed)
{
    assert_shell_is(
        "-n 40",
        "let w = a - b\nlet v = 2*w\nstats v\nlet w = c\nstats v\nunset v w\nlet\n"
        "set --over layers --range=10:20\nstats count\nstats count --range 1:5\n"
        "moves 2 1\nunset --over\nset\nstats a\nunset\nstats a\n",
        "chomp stats v -n 40 --let w=a-b --let 'v=2*w'; "
        "chomp stats v -n 40 --let w=c --let 'v=2*w'; "
        "chomp stats count -n 40 --over layers --range 10:20; "
        "chomp stats count -n 40 --over layers --range 1:5; chomp moves 2 1; "
        "echo set --range 10:20; chomp stats a -n 40 --range 10:20; chomp stats a -n 40");
    assert_shell(0, "leaving out the default --range", "-n 9",
                 "set --range 2:5\nstats period --over columns --max-c 2\n");
    assert_shell(2, "set --range 2:5\n", "-n 9",
                 "set --range 2:5\nset --range 3:4 --over x\nset\n");
}

TEST(source_changes_the_data_unless_it_fails)
{
    write_text("r.csv", "x,y\n1,2\n2,4\n");
    assert_shell_is("", "source -k 3 -n 9\nstats c\nsource r.csv\nstats y\nstats d -n 5\n",
                    "chomp stats c -k 3 -n 9; chomp stats y r.csv; chomp stats d -n 5");
    assert_shell(2, "The source is r.csv", "r.csv", "source none\nsource\n");
}

TEST(results_are_computed_once)
{
    assert_shell(0, "the positions of 4 rows, up to a = 60, used by 3 lines", "-n 60",
                 "stats d\nstats c -n 40\ncheck 'a >= b'\ngaps\nstats d\nkept\n");
    assert_shell(0, "the proof for 4 rows and c <= 5, used by 2 lines", "",
                 "periods --max-c 5\nstats period --over columns --max-c 5\nkept\n");
    assert_shell(0, "the Grundy values of 4 rows, up to a = 20, used by 2 lines", "-n 20",
                 "stats grundy --over all\nstats grundy --over all -n 12\nkept\n");
}

TEST(kept_results_are_the_same_as_fresh_ones)
{
    assert_shell_is("-n 20",
                    "stats grundy --over all\nstats grundy --over all --range 5:12\n"
                    "periods --max-c 5\nperiods --max-c 5 --max-d 1\nperiods --max-c 3\n",
                    "chomp stats grundy --over all -n 20; "
                    "chomp stats grundy --over all -n 20 --range 5:12; chomp periods --max-c 5; "
                    "chomp periods --max-c 5 --max-d 1; chomp periods --max-c 3");
    assert_shell(0, "", "",
                 "periods --max-c 3 --certificate c\nlist a -n 1 -o c\nperiods --max-c 3 "
                 "--certificate c\nverify c\n");
}

TEST(a_figure_drawn_again_computes_nothing)
{
#define FIGURE "plot scatter --of w --against c "
    const char *said = assert_shell(
        0, "the data of plot scatter, used by 2 lines", "-n 40",
        "let w = a - b\n" FIGURE "-o 1.gp\nlet other = 1\n" FIGURE "-o 2.gp --xlabel C --size 3x3\n"
        "kept\n" FIGURE "-o 3.gp --xrange 0:5\nlet w = a\n" FIGURE "-o 4.gp\n");
    assert_non_null(strstr(said, "up to a = 40, used by 1 line\n"));
    assert_same_output(
        "cat 2.gp 3.gp 4.gp",
        "f() { chomp " FIGURE "-n 40 -o f.gp \"$@\" && cat f.gp; }; "
        "f --let 'w=a - b' --xlabel C --size 3x3; f --let 'w=a - b' --xrange 0:5; f --let w=a");
}

TEST(what_is_kept_stays_within_its_share)
{
    const char *said =
        assert_shell(0, "not keeping the positions up to a = 300", "-n 300 --memory 1M",
                     "stats d\nstats grundy --over all -n 50\n"
                     "stats grundy --over all -k 3 -n 120\nkept\n");
    assert_non_null(strstr(said, "Grundy values of 3 rows"));
    assert_null(strstr(said, "Grundy values of 4 rows"));
    assert_between(strtod(strstr(said, "Keeping ") + strlen("Keeping "), NULL), 0.5, 1);
    assert_shell_is(
        "-n 20 --memory 0.001k", "stats d\nstats grundy --over all\nperiods --max-c 2\n",
        "chomp stats d -n 20; chomp stats grundy --over all -n 20; chomp periods --max-c 2");
}

TEST(a_file_that_has_changed_is_read_again)
{
    assert_shell_is(
        "-n 9", "list 'c as x' -o x.csv\nstats x x.csv\nlist 'd as x' -o x.csv\nstats x x.csv\n",
        "for v in c d; do chomp list \"$v as x\" -n 9 -o x.csv; chomp stats x x.csv; done");
    assert_shell(0, "x.csv has changed since", "-n 9", "stats x x.csv\nlist a -o x.csv\nsave -\n");
    assert_run(0, "", "chomp solve -n 20 -o grows.chomp");
    assert_shell(0, "up to n = 30", "grows.chomp",
                 "check 'a > 0'\nsolve -n 30 -o grows.chomp --resume\ncheck 'a > 0'\n");
    assert_shell(0, "is grows.chomp: 3 rows, up to a = 9.", "grows.chomp",
                 "solve -k 3 -n 9 -o grows.chomp --force\nsource\n");
}

/* Each recipe's table is what its line printed, and so is in `shown`. */
static void assert_reproduced(const char *arguments, const char *lines, const char *names)
{
    write_text("lines.txt", lines);
    assert_run(0, "saved", "rm -rf out; chomp shell %s < lines.txt > shown; ls", arguments);
    assert_null(strstr(assert_run(0, "", "chomp reproduce --recipes saved.txt -o out"), "chomp:"));
    assert_run(0, "", "cd out && for name in %s; do cat $name.csv; done | cmp - ../shown", names);
}

TEST(reproduce_builds_what_was_saved)
{
    assert_reproduced("-n 40",
                      "let w = (a\nlet x = 1\nunset x\nset --format csv\nlet w = a - b\n## Mine\n# "
                      "It's <wide>\nstats w --by 'c % 2'\n"
                      "stats nothing\ncheck 'w < 9'\nset --range 10:30 --over layers\nstats count\n"
                      "unset --range --over\nsource -k 3 -n 25\nstats: stats -- -w\n"
                      "periods --max-c 3\nplot histogram --of w -o h.svg --title old\n"
                      "plot histogram --of w -o h.svg --title new\nsave saved.txt\n",
                      "stats-2 check stats-3 stats periods");
    assert_run(0, "\nlet w = a - b\n## Mine\n# It's <wide>\nstats-2: stats w --by 'c % 2' -n 40\n",
               "cat saved.txt");
    assert_run(0, "", "cmp h.svg out/h.svg && ! grep -e nothing -e old saved.txt");
    assert_reproduced("-n 20",
                      "set --format csv\nlet w = a\nlet v = w^2\nstats v\nlet w = b\nstats v\n"
                      "stats v\nunset v\nsave saved.txt\n",
                      "stats stats-2 stats-3");
}

TEST(a_line_that_is_done_again_keeps_its_description)
{
    assert_shell(0, "\n\n## Head\nlayers: layers -n 9\n# One\n# Two\nx: stats b -n 9\n", "-n 9",
                 "## Head\n# One\n# Two\nx: stats a\nlayers\nx: stats b\nsave -\n");
}

TEST(save_says_what_it_leaves_out)
{
    const char *said =
        assert_shell(0, "saved 1 recipe in", "-n 200",
                     "positions -o all.csv\nsolve -n 5 -o five.chomp\ngaps\nsave saved.txt\n");
    assert_non_null(
        strstr(said, "leaving out `positions -o all.csv -n 200`, since it lists too many"));
    assert_non_null(strstr(said, "leaving out `solve -n 5 -o five.chomp`"));
    assert_run(0, "wrote out/gaps", "chomp reproduce --recipes saved.txt -o out");
}

TEST(no_line_replaces_an_input)
{
    assert_run(0, "", "chomp solve -n 60 -o own.chomp > own.csv; cp own.csv other.csv");
    assert_shell(2, "own.csv is the source", "own.csv", "moves 1 -o own.csv\n");
    assert_shell(2, "lines.txt is the input", "-n 60", "gaps\nsave lines.txt\n");
    assert_shell(2, "input of an earlier line", "-n 60", "gaps other.csv\nsave other.csv\n");
    assert_shell(2, "own.chomp is a table", "-n 60", "gaps\nsave own.chomp\n");
    assert_same_output("cat own.csv other.csv",
                       "chomp solve -n 60; chomp layers own.chomp --format csv");
}

TEST(help_knows_commands_and_directives)
{
    assert_shell_is("", "help gaps\nstats --help\n", "chomp gaps --help; chomp stats --help");
    assert_shell(0, "  save FILE ", "", "help\n");
    assert_shell(0, "  unset WORD", "", "help unset\n");
}

TEST(a_new_name_that_clashes_is_not_hidden_by_a_kept_answer)
{
    assert_shell(2, "line 3: 'high' is a name here", "-n 9",
                 "stats high\nlet high = 1\nstats high\n");
    assert_shell(2, "'d' is a name here", "-n 9", "let w = 2d\nstats w\nlet d = 1\nstats w\n");
}

TEST(names_may_be_defined_in_any_order)
{
    assert_reproduced("-n 9",
                      "set --format csv\nlet w = a\nlet x = 2w\nlet v = b\nlet w = v\nstats x\n"
                      "unset v\nlet v = c\nstats x\nsave saved.txt\n",
                      "stats stats-2");
    assert_same_output("cat shown", "for v in b c; do chomp stats 2$v -n 9 --format csv; done");
    assert_shell(2, "is defined later", "-n 9", "let p = q\nlet q = p\nstats p\n");
}

TEST(a_saved_figure_for_latex_is_built_again)
{
    assert_shell(0, "saved", "-n 40",
                 "plot histogram --of d --title 'a_b' -o h.tex\nsave saved.txt\n");
    assert_null(strstr(assert_run(0, "", "chomp reproduce --recipes saved.txt -o out"), "chomp:"));
    assert_same_output("cat h.tex", "sed s/h+figure-inc/h-inc/ out/h+figure.tex");
}

TEST(the_name_of_a_file_comes_before_what_is_usual)
{
    assert_shell(0, "gaps-2: gaps -n 60\ngaps: gaps -n 60\n", "-n 60",
                 "set --format csv\ngaps\ngaps -o gaps.tex\nsave -\n");
    assert_same_output("cat gaps.tex", "chomp gaps -n 60 --format latex");
}

RUN_TESTS(T(a_line_is_a_command_line_without_its_source),
          T(a_command_that_needs_no_source_gets_only_its_rows),
          T(the_status_is_the_worst_and_an_error_stops_nothing), T(bad_lines_get_their_cause),
          T(names_and_defaults_hold_until_they_are_changed),
          T(source_changes_the_data_unless_it_fails), T(results_are_computed_once),
          T(kept_results_are_the_same_as_fresh_ones), T(a_figure_drawn_again_computes_nothing),
          T(what_is_kept_stays_within_its_share), T(a_file_that_has_changed_is_read_again),
          T(reproduce_builds_what_was_saved), T(save_says_what_it_leaves_out),
          T(a_line_that_is_done_again_keeps_its_description), T(no_line_replaces_an_input),
          T(help_knows_commands_and_directives),
          T(a_new_name_that_clashes_is_not_hidden_by_a_kept_answer),
          T(names_may_be_defined_in_any_order), T(a_saved_figure_for_latex_is_built_again),
          T(the_name_of_a_file_comes_before_what_is_usual))
