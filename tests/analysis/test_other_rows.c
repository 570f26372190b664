#include "tests/support/support.h"

TEST(digests_of_other_boards)
{
    /* From an independent solver. */
    assert_run(0, "2c06fc1320fc76e5bb856a66d9d399c3c201be8e38b9babcf0fa73eb904f8b23",
               "chomp positions -k 3 -n 1500 | " SHA256);
    assert_run(0, "a9e1fc02c4ffd573bc4df366a9f93cc81a573f5822db220615b5e10910de7c6c",
               "chomp positions -k 5 -n 150 | " SHA256);
    assert_run(0, "b04a528de514fc8bf06709fbe7a55cae21d9410e8d9f421b1074136ecab08e0a",
               "chomp positions -k 6 -n 50 | " SHA256);
}

TEST(openings_of_boards_and_of_their_transposes)
{
    /* Brouwer, Horvath, Molnar-Saska and Szabo (2005): 8 x 10 has two openings. */
    const report *r = report_of("openings -k 8 -n 10");
    assert_row(r, "openings", 9, {"rows", NUM(8)}, {"columns", NUM(10)}, {"row", NUM(4)},
               {"column", NUM(9)});
    assert_row(r, "openings", 10, {"rows", NUM(8)}, {"columns", NUM(10)}, {"row", NUM(5)},
               {"column", NUM(6)});
    r = report_of("openings -k 10 -n 8");
    assert_row(r, "openings", 7, {"rows", NUM(10)}, {"columns", NUM(8)}, {"row", NUM(6)},
               {"column", NUM(5)});
    assert_row(r, "openings", 8, {"rows", NUM(10)}, {"columns", NUM(8)}, {"row", NUM(9)},
               {"column", NUM(4)});
    r = report_of("openings -k 500 -n 2");
    assert_columns(r, "openings", "rows", "columns", "row", "column");
    assert_row(r, "openings", 0, {"rows", NUM(500)}, {"columns", NUM(1)}, {"row", NUM(2)},
               {"column", NUM(1)});
    assert_row(r, "openings", 1, {"rows", NUM(500)}, {"columns", NUM(2)}, {"row", NUM(500)},
               {"column", NUM(2)});
    r = report_of("openings -k 1 -n 3");
    assert_row(r, "openings", 0, {"rows", NUM(1)}, {"columns", NUM(2)}, {"row", NUM(1)},
               {"column", NUM(2)});
    assert_row(r, "openings", 1, {"rows", NUM(1)}, {"columns", NUM(3)}, {"row", NUM(1)},
               {"column", NUM(2)});
    assert_run(2, "largest n that fits", "chomp openings -k 30 -n 40");
    assert_run(2, "at most 32", "chomp openings -k 40 -n 40");
    /* OEIS A029900 goes 89, 88 at the indices 51 and 52. */
    r = report_of("openings -k 3 -n 100");
    assert_close(NUMBER_AT(r, "classical", "", "first_descent"), 52, 0);
    assert_close(NUMBER_AT(r, "totals", "", "with_none"), 0, 0);
}

TEST(families_are_found_from_the_data)
{
    const report *r = report_of("families --range 76:150 -k 5 -n 150");
    assert_close(NUMBER_AT(r, "rule", "", "exceptions"), 0, 0);
    assert_between(NUMBER_AT(r, "rule", "", "threshold"), 0.13, 0.17);
    assert_run(0, "do not support it", "chomp families -k 5 -n 60");
    assert_run(0, "observed from a = 55 to 200", "chomp families -n 200");
    assert_run(2, "too few layers", "chomp families -k 5 -n 10");
    assert_run(2, "4 rows only", "chomp cone -k 5 -n 10");
}

TEST(the_method_recovers_the_constants_of_three_rows)
{
    /* Friedman and Landsberg, Chaos 17 (2007). */
    static const char *const constants[][2] = {
        {"S2", "(2 + sqrt(2))/2"}, {"W3", "1 + sqrt(2)"}, {"L2L", "sqrt(2)/4"}};
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        const report *r =
            report_of("identify -k 3 -n 2000 --limit %s --max-degree 2", constants[i][0]);
        assert_string_equal(TEXT_AT(r, "forms", "", "form"), constants[i][1]);
    }
}

TEST(one_row_and_many)
{
    assert_run(0, "a,count\n1,1\n2,0\n", "chomp solve -k 1 -n 2");
    assert_run(0, "r1,count,median_r2,",
               "chomp solve -k 20 -n 3 -o t.chomp && chomp verify t.chomp");
    assert_run(0, "holds", "chomp check 'r20 <= r1' t.chomp");
    assert_run(0, "holds",
               "chomp solve -k 1 -n 5 | chomp check 'opening_row == 1' - --over layers");
    assert_run(2, "unknown name 'a'", "chomp check 'a > 0' t.chomp");
}

RUN_TESTS(T(digests_of_other_boards), T(openings_of_boards_and_of_their_transposes),
          T(families_are_found_from_the_data), T(the_method_recovers_the_constants_of_three_rows),
          T(one_row_and_many))
