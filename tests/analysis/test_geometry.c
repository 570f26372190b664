#include "tests/support/support.h"

TEST(the_cone_leaves_out_slices_that_n_cuts_off)
{
    const report *r = report_of("cone -n 500");
    assert_close(NUMBER_AT(r, "slope", "", "slope_with_cut_off"), 0.844, 5e-4); /* from NumPy */
    assert_close(NUMBER_AT(r, "slope", "", "estimate"), 1.28, 0.01);
    assert_close(NUMBER_AT(r, "slices", "200", "cut_off"), 0, 0);
    assert_close(NUMBER_AT(r, "slices", "220", "cut_off"), 1, 0);
    assert_run(0, "c mod 7", "chomp plot cone -n 300 --mod 7 -o c.gp && grep xlabel c.gp");
    assert_run(2, "too few whole slices", "chomp cone -n 50");
}

TEST(pooled_medians)
{
    /* From NumPy. */
    const report *r = report_of("limits --pooled -n 500");
    assert_close(NUMBER_AT(r, "pooled", "L3/1/500", "median"), 2.0 / 9, 0);
    assert_close(NUMBER_AT(r, "pooled", "L1/451/500", "median"), 0.76201, 5e-6);
    assert_close(NUMBER_AT(r, "pooled", "L3/451/500", "median"), 0.22391, 5e-6);
    /* Layers 1 and 2 have b/a = 0, 1/2, 1, 1. */
    r = report_of("limits --pooled -n 2");
    assert_close(NUMBER_AT(r, "pooled", "L1/1/2", "median"), 0.75, 0);
}

TEST(structure_counts)
{
    const report *r = report_of("structure -n 4");
    assert_close(NUMBER_AT(r, "counts", "", "extending"), 10.0 / 34, 1e-15);
    assert_close(NUMBER_AT(r, "counts", "", "d_is_0"), 7, 0);
    assert_close(NUMBER_AT(r, "shared", "", "three_row_mismatches"), 0, 0);
}

RUN_TESTS(T(the_cone_leaves_out_slices_that_n_cuts_off), T(pooled_medians), T(structure_counts))
