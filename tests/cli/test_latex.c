#include "common/report/latex_layout.h"
#include "tests/support/support.h"

TEST(table_3_has_the_papers_shape_and_its_csv_stays_long)
{
    write_text("r.txt", "table3: limits results/runs/4x10000.csv -n 3000 --paper-windows\n"
                        "a_b.c: gaps -n 20 --range 1:20\n"
                        "a_b.c-overall: layers -n 3\n");
    assert_run(0, "limit,first_a,last_a,",
               "chomp reproduce --recipes r.txt -o out && cat out/table3.csv");
    assert_run(0, "limit & $n$ $\\le$ 500 & $n$ $\\le$ 2000 & $n$ $\\le$ 3000 & margin & rational",
               "cat out/table3.tex");
    assert_run(0, "$L_{3}^{H}$ & $0.25220$ & $0.25066$ & $0.25063$ & ", "cat out/table3.tex");
    assert_run(0, "1/4 & within margin", "cat out/table3.tex");
    assert_run(0, "3/16 & outside margin", "cat out/table3.tex");
    assert_run(0, "$2750$ & $3000$", "cat out/table3-limits.tex");
}

TEST(other_sizes_get_their_own_column)
{
    const report *r = report_of("limits results/runs/4x10000.csv -n 200 --paper-windows");
    assert_columns(r, "by_n", "limit", "n ≤ 200", "margin", "rational", "status");
    r = report_of("limits results/runs/4x10000.csv -n 1000 --paper-windows");
    assert_columns(r, "by_n", "limit", "n ≤ 500", "n ≤ 1000", "margin", "rational", "status");
}

TEST(a_label_is_the_name_of_the_file_or_of_the_command)
{
    assert_run(0, "",
               "cd out && rm numbers.tex && test -s a_b.c+overall.tex && for f in *.tex; do "
               "grep -F \"}\\\\label{tab:${f%%.tex}}\" $f | grep -q caption || exit 1; done");
    assert_run(0, "\\label{tab:gaps-overall}", "chomp gaps -n 20 --range 1:20 --format latex");
}

TEST(a_document_can_walk_the_rows)
{
    assert_run(0, "chomp-rows/a_b.c-overall/layers\\endcsname#1{#1{1}#1{2}#1{3}}",
               "chomp reproduce --recipes r.txt -o out && cat out/numbers.tex");
}

TEST(a_wide_table_is_cut_into_panels_that_hold_each_column_once)
{
    report r = {0};
    report_table *t = report_add_table(&r, "wide", "Wide");
    for (size_t i = 0; i < 20; i++)
        COLUMNS(t, FIXED("x", 7));
    for (size_t i = 0; i < 20; i++)
        CELLS(t, NUM(0.5));
    assert_false(latex_is_narrow(t));
    latex_panel p = latex_first_panel(t);
    size_t next = 1;
    do {
        assert_int_equal(p.first, next);
        assert_true(p.first < p.end && p.end - p.first <= 6);
        next = p.end;
    } while (latex_next_panel(&p));
    assert_int_equal(next, 20);
    report_clear(&r);
}

TEST(only_the_options_that_say_so_take_tex)
{
    const char *const stats = "chomp stats d -n 20 --keep count,mean";
    assert_run(0, "\\caption{\\$S\\_2\\$}", "%s --caption '$S_2$' --format latex", stats);
    assert_run(0, "\\caption{$S_2$}", "%s --tex-caption '$S_2$' --format latex", stats);
    assert_run(0, "count & {$\\bar d$} \\\\", "%s --heading 'mean=$\\bar d$' --format latex",
               stats);
    assert_run(0, "--heading has no effect", "%s --heading mean=m", stats);
    assert_run(0, "--tex-caption has no effect", "%s --tex-caption m --format csv", stats);
    assert_run(2, "which has: count, mean", "%s --heading sd=s --format latex", stats);
    assert_run(2, "twice", "%s --heading mean=m --heading mean=n --format latex", stats);
    assert_run(2, "expected COLUMN=TEX", "%s --heading mean", stats);
    assert_run(2, "$ that is not closed", "%s --heading 'mean=$m'", stats);
    assert_run(2, "starts a comment", "%s --tex-caption '95%% of them'", stats);
    assert_run(2, "no { before", "%s --tex-caption '}{'", stats);
}

TEST(a_list_takes_the_edits_of_a_table)
{
    const char *const list = "chomp list 'a, min(b, 1), c, c % 2 == d, b as key' -n 2";
    assert_run(0, "\"min(b, 1)\",a\n1,2\n", "%s --keep 'min(b, 1),a' --sort key", list);
    assert_run(0, "& $c$ & {$c = d$} &", "%s --heading 'c %% 2 == d=$c = d$' --format latex", list);
    assert_run(0, "Mine", "%s --caption Mine -o list.txt && cat list.txt", list);
    assert_run(0, "\\caption{Mine}", "%s --caption Mine --format latex", list);
    assert_run(0, "--caption has no effect", "%s --caption Mine", list);
    assert_run(2, "'d' is not a column", "%s --keep d", list);
}

RUN_TESTS(T(only_the_options_that_say_so_take_tex), T(a_list_takes_the_edits_of_a_table),
          T(table_3_has_the_papers_shape_and_its_csv_stays_long),
          T(other_sizes_get_their_own_column), T(a_label_is_the_name_of_the_file_or_of_the_command),
          T(a_document_can_walk_the_rows),
          T(a_wide_table_is_cut_into_panels_that_hold_each_column_once))
