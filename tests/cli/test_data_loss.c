/* Ways in which a run could damage a file that the user had: none may. */
#include "tests/support/support.h"

/* The command fails with status 2, and leaves the file as it was and no partial one. */
static void assert_spares(const char *file, const char *words, const char *command)
{
    assert_run(
        2, words,
        "cp %s before; (%s); status=$?; cmp %s before && ! ls | grep partial && exit $status; "
        "exit 99",
        file, command, file);
}

TEST(no_output_replaces_an_input)
{
    static const char *const cases[][2] = {
        {"k.csv", "chomp layers k.csv -o ./k.csv"},
        {"k.csv", "chomp layers k.csv -o hard"},
        {"k.csv", "chomp layers soft -o k.csv"},
        {"k.csv", "chomp layers k.csv -o soft"},
        {"k.csv", "chomp layers - -o k.csv < k.csv"},
        {"k.csv", "chomp layers /dev/stdin -o k.csv < k.csv"},
        {"k.csv", "chomp layers k.csv >> k.csv"},
        {"k.csv", "chomp layers k.csv 2>> k.csv"},
        {"k.csv", "chomp layers k.csv -o /dev/fd/3 3>> k.csv"},
        {"k.csv", "chomp plot bands k.csv -o soft.svg"},
        {"list", "chomp check -n 9 --file list -o list"},
        {"list", "chomp check -n 9 --file - -o list < list"},
        {"t.chomp", "chomp moves 3 2 1 --table t.chomp >> t.chomp"},
        {"t.chomp", "chomp positions t.chomp >> t.chomp"},
        {"t.chomp", "chomp solve -n 70 -o t.chomp --resume >> t.chomp"},
        {"t.chomp", "chomp solve -n 70 -o t.chomp --resume 2>> t.chomp"},
    };
    write_text("list", "x: a > 0\n");
    assert_run(0, "",
               "chomp solve -n 60 -o t.chomp > k.csv && ln k.csv hard && ln -s k.csv soft && "
               "ln -s soft soft.svg");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_spares(cases[i][0], "send the output elsewhere", cases[i][1]);
    assert_spares("k.csv", "", "chomp layers k.csv >> k.csv 2>&1");
}

TEST(reproduce_spares_its_inputs_before_any_work)
{
    static const char *const cases[][3] = {
        /* the recipes' file, the second recipe, and the file at risk */
        {"r", "k: layers SOURCE", "k.csv"},
        {"r", "copy: layers copy.csv", "copy.csv"},
        {"r", "mine: check -n 9 --file mine.txt", "mine.txt"},
        {"r", "soft: plot bands -n 60", "k.csv"},
        {"own.txt", "own: layers -n 9", "own.txt"},
        {"numbers.tex", "x: layers -n 9", "numbers.tex"},
        {"index.html", "x: layers -n 9", "index.html"},
    };
    assert_run(0, "", "cp k.csv copy.csv && cp list mine.txt");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_text(cases[i][0], text_format("first: layers SOURCE\n%s\n", cases[i][1]).text);
        assert_spares(cases[i][2], "send the output elsewhere",
                      text_format("chomp reproduce k.csv --recipes %s -o .", cases[i][0]).text);
        assert_run(0, "", "test ! -e first.csv");
    }
}

TEST(reproduce_spares_an_input_with_the_name_of_a_part)
{
    write_text("r", "x: check 'a < 5' SOURCE\n");
    assert_run(0, "", "cp k.csv x-counterexamples.csv && cp k.csv x-4x60.csv");
    assert_spares("x-counterexamples.csv", "send the output elsewhere",
                  "chomp reproduce x-counterexamples.csv --recipes r -o .");
    assert_run(0, "", "chomp reproduce x-4x60.csv --recipes r -o . && cmp x-4x60.csv k.csv");
}

TEST(no_file_takes_the_place_of_a_closed_stream)
{
    assert_run(0, "", "chomp solve -n 60 -o a.chomp --resume 2>&- <&- && cmp a.chomp t.chomp");
    assert_run(2, "cannot write standard output", "chomp solve -n 60 -o b.chomp >&-");
    assert_run(0, "", "chomp solve -n 60 -o b.chomp --resume && cmp b.chomp t.chomp");
    assert_spares("t.chomp", "standard output", "chomp solve -n 70 -o t.chomp --resume >&-");
    assert_run(2, "cannot write", "chomp layers -n 9 -o /dev/stdout >&-");
    assert_run(2, "cannot read standard input", "chomp layers - <&-");
    assert_run(0, "<svg", "chomp plot bands k.csv -o f.svg <&- >&- 2>&- && cat f.svg");
}

TEST(a_name_for_an_open_descriptor_carries_on_there)
{
    static const char *const outputs[] = {"/dev/stdout >> log", "/dev/stderr 2>> log",
                                          "/dev/fd/5 5>> log", "fifth 5>> log", "log >> log"};
    assert_run(0, "", "ln -s /dev/fd/5 fifth && { echo old; chomp layers -n 9; } > wanted");
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        assert_run(0, "", "echo old > log && chomp layers -n 9 -o %s && cmp log wanted",
                   outputs[i]);
    assert_run(0, "", "{ echo old; chomp layers -n 9 -o /dev/stdout; } > log && cmp log wanted");
    assert_spares("log", "cannot write", "chomp layers -n 9 -o /dev/stdin < log");
    assert_run(2, "cannot write", "chomp positions -n 9 | chomp layers - -o /dev/fd/4 3>&- 4>&-");
}

TEST(a_link_stays_a_link)
{
    assert_run(
        0, "",
        "mkdir d && ln -s later d/link && chomp layers -n 8 -o d/link && "
        "chomp layers -n 9 -o d/link && test -L d/link && chomp layers -n 9 | cmp - d/later");
    assert_run(2, "cannot write", "ln -s loop loop && chomp layers -n 9 -o loop");
}

TEST(a_table_outlasts_a_failed_extension_or_replacement)
{
    static const int blocks[] = {0, 1, 100}; /* two below the table's size, and one above */
    for (size_t i = 0; i < 2 * COUNT_OF(blocks); i++) {
        const short_text command =
            text_format("ulimit -f %d; chomp solve -n 200 -o t.chomp %s > /dev/null", blocks[i / 2],
                        i % 2 ? "--force" : "--resume");
        assert_spares("t.chomp", "cannot write t.chomp", command.text);
    }
}

RUN_TESTS(T(no_output_replaces_an_input), T(reproduce_spares_its_inputs_before_any_work),
          T(reproduce_spares_an_input_with_the_name_of_a_part),
          T(no_file_takes_the_place_of_a_closed_stream),
          T(a_name_for_an_open_descriptor_carries_on_there), T(a_link_stays_a_link),
          T(a_table_outlasts_a_failed_extension_or_replacement))
