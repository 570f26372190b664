#include "analysis/stats/slow_noise.h"
#include "tests/support/support.h"

TEST(gaps_of_a_small_summary)
{
    write_text("small.csv", "a,count,median_b,median_c,median_d,opening_b,opening_c,opening_d\n"
                            "100,9,80,50,25,,60,\n200,9,150,90,42,88,,\n"
                            "300,9,240,150,72,,,270\n400,9,300,180,72,175,,\n");
    const report *r = report_of("gaps small.csv --range 1:400");
    assert_close(NUMBER_AT(r, "gaps", "1", "min_high"), 0.24, 1e-15);
    assert_close(NUMBER_AT(r, "gaps", "1", "max_low"), 0.21, 1e-15); /* the threshold is LOW */
    assert_close(NUMBER_AT(r, "gaps", "1", "high_density"), 0.5, 0);
    assert_close(NUMBER_AT(r, "thresholds", "0.2", "moved"), 1, 0);
    r = report_of("families small.csv");
    assert_string_equal(TEXT_AT(r, "layers", "300", "family"), "HIGH");
    assert_close(NUMBER_AT(r, "layers", "300", "opening_row"), 4, 0);
    assert_close(NUMBER_AT(r, "layers", "400", "ratio_c"), 0.45, 1e-15);
}

TEST(tables_2_and_3_of_the_paper_to_500)
{
    /* A. Garg, arXiv:2604.25952: the first row of Table 2 and the first column of Table 3. */
    const report *r = report_of("gaps -n 499");
    assert_close(NUMBER_AT(r, "gaps", "200/499", "gap"), 0.0403, 5e-5);
    assert_close(NUMBER_AT(r, "gaps", "200/499", "high_density"), 0.563, 5e-4);
    r = report_of("limits --range 400:499 -n 500");
    static const double published[] = {0.77079, 0.51657, 0.25220, 0.74537, 0.46770, 0.18846};
    for (size_t i = 0; i < COUNT_OF(published); i++)
        assert_close(report_number(r->tables, i, "estimate"), published[i], 1e-5);
}

TEST(intervals_from_disjoint_windows_agree_on_real_data)
{
    const report *r = report_of("limits -n 500");
    assert_close(NUMBER_AT(r, "agreement", "8", "pairs"), 6 * 28, 0);
    assert_between(NUMBER_AT(r, "agreement", "8", "rate"), 0.9, 0.99);
    assert_between(0.25, NUMBER_AT(r, "limits", "L3H/417/500", "low"),
                   NUMBER_AT(r, "limits", "L3H", "high"));
    assert_close(NUMBER_AT(r, "slopes", "S2", "estimate"), 2.28, 0.01);
}

TEST(low_means_an_opening_in_row_2_from_55)
{
    const report *r = report_of("families -n 400");
    assert_close(NUMBER_AT(r, "rule", "", "last_exception"), 54, 0);
    assert_close(NUMBER_AT(r, "link", "2", "high"), 0, 0);
    assert_close(NUMBER_AT(r, "link", "2", "low"), 88, 1);
}

TEST(too_little_data_gets_a_message)
{
    assert_run(2, "no gap", "chomp gaps -n 1");
    assert_run(2, "larger n", "chomp limits -n 30");
    assert_run(2, "holds no layer", "chomp limits -n 100 --range 200:300");
    assert_run(2, "3 rows or more", "chomp families -k 2 -n 100");
}

TEST(the_inverted_slope_has_about_the_error_of_a_direct_one)
{
    source data;
    assert_ok(source_open(&data, &(source_options){.solve.n = 400}, &problem));
    const summary *all = source_summary(&data, &problem);
    assert_ok(all);
    series points = {0};
    for (const layer_summary *layer = all->layers + 39; layer < all->layers + all->count; layer++)
        if (layer->opening[1] != NO_OPENING)
            assert_ok(series_append(&points, layer->opening[1], layer->a, &problem));
    line_fit direct;
    assert_ok(slow_line(&points, 0.95, &direct, &problem));
    const report *r = report_of("limits -n 400");
    assert_close(NUMBER_AT(r, "slopes", "S2", "standard_error") / direct.slope.standard_error, 1,
                 0.05);
    series_clear(&points);
    source_close(&data);
}

TEST(several_windows_stand_side_by_side)
{
    const report *r = report_of("limits -n 500 --range 200:299,400:499");
    assert_columns(r, "by_window", "limit", "200:299", "400:499");
    assert_between(NUMBER_AT(r, "by_window", "L3H", "400:499"), 0.252196, 0.252197);
}

RUN_TESTS(T(several_windows_stand_side_by_side),
          T(the_inverted_slope_has_about_the_error_of_a_direct_one), T(gaps_of_a_small_summary),
          T(tables_2_and_3_of_the_paper_to_500),
          T(intervals_from_disjoint_windows_agree_on_real_data),
          T(low_means_an_opening_in_row_2_from_55), T(too_little_data_gets_a_message))
