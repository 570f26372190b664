/* Everything that runs on threads gives the same bytes for any number of them. This is also what
 * ThreadSanitizer is run on, so a new consumer gets a line here. */
#include "tests/support/support.h"

TEST(each_consumer_on_one_thread_and_on_four)
{
    static const char *const lines[] = {
        "positions",
        "positions --format bfile --where 'd > 3'",
        "list 'd/a, P(a-1, b, c, d), count(a + 1)' --where 'c < 9'",
        "layers",
        "openings",
        "verify -n 16",
        "check 'sqrt(a)^2 == a or d > 0' --where 'c < 3'",
        "check 'extends or c >= 0' --over triples",
        "stats d/a --by 'a % 3'",
        "bounds 'a - b' --against c",
        "bounds d/b --against c/a",
        "limits --pooled",
        "structure -n 20",
        "autocorr",
        "chisq",
        "classify",
        "cone --step 1",
        "periods",
    };
    assert_same_output("chomp solve -n 70 -o one.chomp --threads 1 && cat one.chomp",
                       "chomp solve -n 70 -o four.chomp --threads 4 && cat four.chomp");
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *size = strstr(lines[i], " -n ") ? "" : "-n 70";
        assert_run(
            0, "",
            "chomp %s %s --threads 1 > one && chomp %s %s --threads 4 > four && cmp one four",
            lines[i], size, lines[i], size);
        if (!*size) continue;
        assert_run(0, "", "chomp %s four.chomp --threads 4 > four && cmp one four", lines[i]);
    }
}

TEST(columns_are_proved_in_a_pipeline)
{
    assert_same_output("chomp periods -k 5 --max-c 27 --threads 1 --format csv",
                       "chomp periods -k 5 --max-c 27 --threads 4 --format csv");
}

TEST(grundy_values_are_found_in_a_pipeline)
{
    assert_same_output("chomp stats grundy --over all -n 50 --threads 1",
                       "chomp stats grundy --over all -n 50 --threads 4");
}

TEST(pictures_are_drawn_side_by_side)
{
    write_text("recipes.txt", "dots: plot scatter --of d --against c SOURCE\n"
                              "form: identify 0.30685281944005469058 --with 'pi,log(2)'\n"
                              "sums: stats 'sqrt(d)' SOURCE\nmore: plot histogram --of d SOURCE\n");
    assert_run(0, "",
               "for t in 1 4; do chomp reproduce -n 70 --recipes recipes.txt -o $t --threads $t "
               "|| exit; done; cmp 1/dots.svg 4/dots.svg && cmp 1/numbers.tex 4/numbers.tex");
}

RUN_TESTS(T(grundy_values_are_found_in_a_pipeline), T(columns_are_proved_in_a_pipeline),
          T(each_consumer_on_one_thread_and_on_four), T(pictures_are_drawn_side_by_side))
