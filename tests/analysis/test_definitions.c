/* Names of a user's own: --let, the `let` lines of files, and `as`. */
#include "tests/support/support.h"

#include <stdio.h>

TEST(a_name_stands_for_its_expression_in_brackets)
{
    assert_same_output(
        "chomp list '2g*g, -g^2, h' --let 'g = a - b' --let 'h=g/3' --where 'g > 2' -n 20 "
        "2>/dev/null | sed 1d",
        "chomp list '2*(a-b)*(a-b), -(a-b)^2, (a-b)/3' --where 'a-b > 2' -n 20 | sed 1d");
    assert_same_output(
        "chomp list 'm, count(tie), at(a - 1, m), cumsum(m)' --let 'g = a - b' --let 'tie = g == "
        "0' --let 'm = max(g where not tie)' --over layers -n 20 | sed 1d",
        "chomp list 'max(a-b where a != b), count(a == b), at(a - 1, max(a-b where a != b)), "
        "cumsum(max(a-b where a != b))' --over layers -n 20 | sed 1d");
    assert_run(0, "holds for all", "chomp check 'k*25 == 57' --let 'k = 2.28' -n 3");
    assert_run(0, "d < cap + 1 was read as d < (2*a) + 1.",
               "chomp check 'd < cap + 1' --let 'cap = 2a' -n 3");
    assert_null(
        strstr(assert_run(0, "", "chomp check 'd < cap' --let 'cap = 2*a' -n 3"), "read as"));
}

TEST(every_command_has_the_names)
{
    static const char *const lines[] = {"positions --where 'NAME > 3'",
                                        "stats d --by NAME --format csv",
                                        "list a --sort NAME --top 9",
                                        "bounds NAME --against c --format csv --keep since_n",
                                        "chisq --of NAME --scan 2:5 --format csv",
                                        "autocorr --of NAME --over layers --format csv",
                                        "limits --of 'count/NAME^2' --format csv --keep estimate"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *name = strstr(lines[i], "NAME");
        const int before = (int)(name - lines[i]);
        const size_t command = strcspn(lines[i], " ");
        char with[300], without[300];
        snprintf(with, sizeof with, "chomp %.*s -n 120 --let 'w = a'%.*sw%s", (int)command,
                 lines[i], before - (int)command, lines[i] + command, name + 4);
        snprintf(without, sizeof without, "chomp %.*s -n 120%.*sa%s", (int)command, lines[i],
                 before - (int)command, lines[i] + command, name + 4);
        assert_same_output(with, without);
    }
    assert_same_output("chomp identify 0.3217 --let 'k = sqrt(7)' --candidate '(k + 11)/42' "
                       "--max-denominator 9 --max-coefficient 2 --format csv",
                       "chomp identify 0.3217 --candidate '((sqrt(7)) + 11)/42' --max-denominator "
                       "9 --max-coefficient 2 --format csv");
    assert_same_output("chomp list 'a, b' --let 'g = a - b' --where 'g > 1' -n 9 --format npy",
                       "chomp list 'a, b' --where 'a - b > 1' -n 9 --format npy");
}

TEST(a_figure_has_them_in_its_lines_and_ends)
{
    const chart *c = chart_of(
        "scatter --of d --against x --let x=2*c --let k=1/4 --line k*x --yrange 0:40*k -n 20");
    assert_close(c->panels[0].y.high.value, 10, 0);
}

TEST(a_mistake_is_shown_in_the_text_that_has_it)
{
    assert_run(2, "in the definition of g: unknown name 'zz'",
               "chomp list h --let 'g = a + zz' --let 'h = 2*g' -n 3");
    assert_run(2, "\n  a + zz\n      ^", "chomp list h --let 'g = a + zz' --let 'h = 2*g' -n 3");
    assert_run(2, "\n  g + zz\n      ^", "chomp list 'g + zz' --let 'g = a + b + c' -n 3");
    assert_run(2, "expected an operator", "chomp list '(g)' --let 'g = a) + (b' -n 3");
    assert_run(2, "did you mean 'share'", "chomp list shar --let 'share = d/a' -n 3");
}

TEST(bad_definitions_are_refused)
{
    assert_run(2, "defined by itself", "chomp list g --let 'g = g + 1' -n 3");
    assert_run(2, "'h' is defined later", "chomp list h --let 'g = h' --let 'h = g' -n 3");
    assert_run(2, "defined twice", "chomp list cap --let cap=1 --let CAP=2 -n 3");
    assert_run(2, "expected NAME = EXPR", "chomp list a --let 'g == 1' -n 3");
    assert_run(2, "expected NAME = EXPR", "chomp list a --let 'g =' -n 3");
    assert_run(2, "does not start with a name", "chomp list a --let 'f(x) = 1' -n 3");
    assert_run(2, "word of the language", "chomp list a --let 'sqrt = 1' -n 3");
    assert_run(2, "read as a number", "chomp list 2e1 --let 'e1 = 1' -n 3");
    assert_run(2, "'b' is a name here already", "chomp list b --let 'b = 1' -n 3");
    assert_run(2, "passes 4000 characters",
               "set -- --let v0=a; for i in $(seq 40); do v=v$((i - 1)); set -- \"$@\" --let "
               "\"v$i=$v+$v\"; done; chomp list v40 \"$@\" -n 3");
    assert_run(0, "warning: --let has no effect for 'h'", "chomp list g --let g=a --let h=b -n 3");
}

TEST(files_of_conjectures_define_names)
{
    write_text("named.txt", "let g = a - b # note: the gap\nlet unused = 1\nlet me see: g >= "
                            "0\nsmall: g < k; where g > 0\n");
    const report *r = report_of("check --file named.txt --let k=4 -n 4");
    assert_cells(r, "verdicts", "let me see", {"verdict", STR("holds")});
    assert_cells(r, "verdicts", "small", {"verdict", STR("holds")});
    assert_null(
        strstr(assert_run(1, "fails", "chomp check --file named.txt --let k=4 -n 20"), "warning"));
    assert_run(2, "line 1: 'g' is defined twice", "chomp check --file named.txt --let g=1 -n 4");
    write_text("late.txt", "early: g > 0\nlet g = a\n");
    assert_run(2, "line 1: unknown name 'g'", "chomp check --file late.txt -n 4");
    write_text("none.txt", "let g = a\n");
    assert_run(2, "has no conjecture", "chomp check --file none.txt -n 4");
}

TEST(files_of_recipes_define_names)
{
    write_text("recipes.txt", "let g = a \\\n - b\nlet unused = 1\none: stats h SOURCE --let 'h = "
                              "2*g'\ntwo: layers SOURCE\n");
    assert_null(
        strstr(assert_run(0, "", "chomp reproduce --recipes recipes.txt -n 20 -o out"), "warning"));
    assert_same_output("cat out/one.csv", "chomp stats '2*(a - b)' -n 20 --format csv");
    assert_run(0, "chomp stats --let g=", "grep -v unused out/index.html");
    write_text("bad.txt", "one: layers SOURCE\nlet 2g = 1\n");
    assert_run(2, "bad.txt, line 2", "chomp reproduce --recipes bad.txt -n 20 -o out");
}

TEST(as_names_a_column)
{
    assert_run(0, "a,x,\"b, \"\"or\"\" c\"\n1,0,0\n",
               "chomp list 'a, d/a as x, max(b, c) AS \"b, \"\"or\"\" c\"' -n 1");
    assert_columns(report_of("list 'a, d/a as x' -n 3 --format json"), "list", "a", "x");
    assert_run(2, "two columns would be called 'a'", "chomp list 'a, b as a' -n 3");
    assert_run(2, "goes in double quotes", "chomp list 'b as my row' -n 3");
    assert_run(0, "as,1 + as + 1,y\n5,7,5\n",
               "printf 'as\\n5\\n' | chomp list 'as, 1 + as + 1, as as y' --over records -");
    assert_same_output(
        "chomp list 'a, max(d)' --over layers -n 9 | chomp list 'a, \"max(d)\"' --over records -",
        "chomp list 'a, max(d)' --over layers -n 9");
}

RUN_TESTS(T(a_name_stands_for_its_expression_in_brackets), T(every_command_has_the_names),
          T(a_figure_has_them_in_its_lines_and_ends), T(a_mistake_is_shown_in_the_text_that_has_it),
          T(bad_definitions_are_refused), T(files_of_conjectures_define_names),
          T(files_of_recipes_define_names), T(as_names_a_column))
