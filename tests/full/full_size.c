/* Checks at the paper's full size, for `make test-full`. */
#include "tests/support/support.h"

TEST(every_kernel_gives_the_summary_to_3000)
{
    /* The digest is that of the baseline solver's output. */
    for (size_t k = 0; strcmp(kernel_at(4, k)->name, "general") != 0; k++)
        assert_run(0, "57802d8091bed7028347373e1c5b24593f38ddd83c98c6dca79dd5f5ed95022b",
                   "chomp solve -n 3000 --kernel %s | tee s.csv | " SHA256, kernel_at(4, k)->name);
}

TEST(the_published_count_and_tables)
{
    /* A. Garg, arXiv:2604.25952. */
    const report *r = report_of_file(analyse_layers, "s.csv", (parameters){0});
    assert_close(NUMBER_AT(r, "total", "", "positions"), 961619972, 0);
    r = report_of_file(analyse_gaps, "s.csv", (parameters){0});
    assert_close(NUMBER_AT(r, "gaps", "2500/3000", "gap"), 0.0623, 5e-5);
    r = report_of_file(analyse_limits, "s.csv", (parameters){.ranges = {1, {{2750, 3000}}}});
    assert_close(NUMBER_AT(r, "limits", "L3H", "estimate"), 0.25065, 3e-5);
    assert_between(NUMBER_AT(r, "agreement", "8", "rate"), 0.9, 0.99);
}

RUN_TESTS(T(every_kernel_gives_the_summary_to_3000), T(the_published_count_and_tables))
