#include "analysis/stats/period.h"
#include "tests/support/support.h"

TEST(a_planted_period_with_its_least_start)
{
    gsl_rng *rng = seeded(1);
    uint32_t values[300];
    period found;
    for (size_t i = 0; i < COUNT_OF(values); i++)
        values[i] = (uint32_t)gsl_rng_uniform_int(rng, 3);
    assert_ok(eventual_period(values, 300, 3, &found, &problem));
    assert_int_equal(found.length, 0);
    values[40] = 9;
    for (size_t i = 41 + 14; i < COUNT_OF(values); i++)
        values[i] = values[i - 14];
    assert_ok(eventual_period(values, 300, 14, &found, &problem));
    assert_int_equal(found.length, 14);
    assert_int_equal(found.start, 41);
    assert_ok(eventual_period(values, 300, 15, &found, &problem));
    assert_int_equal(found.length, 0);
}

TEST(published_periods)
{
    /* Xinyu Sun, thesis, Temple University 2004, Table 2.1, with Garg's least start for (6, 3). */
    const report *r = report_of("periods --max-c 9 -n 300");
    assert_close(NUMBER_AT(r, "columns", "8/3", "period"), 16, 0);
    assert_close(NUMBER_AT(r, "columns", "8/3", "start_b"), 20, 0);
    assert_close(NUMBER_AT(r, "columns", "6/3", "start_b"), 10, 0);
    assert_string_equal(TEXT_AT(r, "columns", "5/2", "status"), "ends");
    assert_string_equal(TEXT_AT(r, "columns", "9/1", "status"), "ends"); /* by (2, 2, 2, 1) */
    r = report_of("periods -n 50 --max-c 0");
    assert_columns(r, "columns", "c", "d", "status", "period", "start_b", "repeats", "gap",
                   "last_b");
    assert_row(r, "columns", 0, {"c", NUM(0)}, {"d", NUM(0)}, {"status", STR("observed")},
               {"period", NUM(1)});
    r = report_of("periods -n 50 --max-c 8");
    assert_cells(r, "columns", "8/3", {"status", STR("not settled")});
    assert_run(2, "the limit is", "chomp periods -n 3000 --max-c 3000");
    /* Nivasch and Brouwer: the first period above 1 in three rows. */
    r = report_of("periods --max-c 125 -k 3 -n 500");
    assert_close(NUMBER_AT(r, "columns", "120", "period"), 2, 0);
    assert_close(NUMBER_AT(r, "periods", "2", "columns"), 1, 0);
}

RUN_TESTS(T(a_planted_period_with_its_least_start), T(published_periods))
