#include "tests/support/support.h"

static layer_summary summarise(const uint32_t (*positions)[4], size_t count)
{
    chunk_buffer layer = {0};
    for (size_t i = 0; i < count; i++)
        assert_ok(chunk_buffer_push(&layer, 4, positions[i], &problem));
    tally t = {0};
    layer_summary result;
    assert_ok(tally_add(&t, &layer.view, &problem));
    assert_ok(tally_finish(&t, 4, positions[0][0], &result, &problem));
    tally_clear(&t);
    chunk_buffer_clear(&layer);
    return result;
}

static const uint32_t sample[][4] = {{9, 2, 2, 2}, {9, 5, 1, 0}, {9, 8, 7, 7}, {9, 9, 9, 3}};

TEST(an_even_count_takes_the_mean_of_the_middle_two)
{
    const layer_summary layer = summarise(sample, 4);
    assert_close(layer.median[1], 6.5, 0);
    assert_close(layer.median[2], 4.5, 0);
    assert_close(layer.median[3], 2.5, 0);
    assert_close(summarise(sample, 3).median[1], 5, 0);
}

TEST(a_lone_position_needs_no_histograms_and_joins_them_later)
{
    tally t = {0};
    layer_summary layer;
    for (size_t i = 0; i < COUNT_OF(sample); i++) {
        const uint32_t *p = sample[i];
        assert_ok(tally_add(&t, &(chunk){4, 1, {p, p + 1, p + 2, p + 3}}, &problem));
        assert_int_equal(t.histograms == NULL, i == 0);
        assert_ok(tally_finish(&t, 4, 9, &layer, &problem));
        static const double medians_of_b[] = {2, 3.5, 5, 6.5};
        assert_close(layer.median[1], medians_of_b[i], 0);
        assert_int_equal(layer.opening[1], 2);
    }
    tally_clear(&t);
}

TEST(three_rows_need_no_histograms_until_a_length_comes_twice)
{
    /* The last chunk has a new position, and then one that repeats c = 700. */
    static const uint32_t a[] = {999, 999}, b[] = {300, 500, 800, 900, 950};
    static const uint32_t c[] = {200, 0, 700, 650, 700}, chunks[] = {1, 2, 2};
    static const double medians[][2] = {{300, 200}, {500, 200}, {800, 650}};
    tally t = {0};
    layer_summary layer;
    for (size_t i = 0; i < COUNT_OF(chunks); i++) {
        assert_ok(tally_add(&t, &(chunk){3, chunks[i], {a, b + t.count, c + t.count}}, &problem));
        assert_int_equal(t.histograms != NULL, i == 2);
        assert_ok(tally_finish(&t, 3, a[0], &layer, &problem));
        assert_close(layer.median[1], medians[i][0], 0);
        assert_close(layer.median[2], medians[i][1], 0);
    }
    assert_int_equal(t.histograms[900], 1);
    assert_int_equal(t.histograms[a[0] + 1 + 700], 2);
    tally_clear(&t);
}

TEST(openings_are_rectangles_under_full_rows)
{
    const layer_summary both = summarise(sample, 4), one = summarise(sample + 1, 3);
    assert_int_equal(both.opening[1], 2);
    assert_int_equal(both.opening[2], NO_OPENING);
    assert_int_equal(both.opening[3], 3);
    assert_int_equal(layer_opening_row(&both, 4), 0);
    assert_int_equal(layer_opening_row(&one, 4), 4);
}

TEST(the_published_count_to_500)
{
    /* A. Garg, arXiv:2604.25952, section 1. */
    const report *r = report_of("layers -n 500");
    assert_close(NUMBER_AT(r, "total", "", "positions"), 4316097, 0);
}

TEST(digests_of_all_positions)
{
    /* From an independent solver. */
    assert_run(0, "d2dd01f8944c116aa45b769e1ed6a7da26736c0c8c6a86cef118c5593f8e8ec4",
               "chomp positions -n 200 | " SHA256);
    assert_run(0, "dd87b4b0ff8bc2740904bc72e176e072f6cd919d464686d10a4158f305a7c40e",
               "chomp positions -n 500 | " SHA256);
}

RUN_TESTS(T(an_even_count_takes_the_mean_of_the_middle_two),
          T(a_lone_position_needs_no_histograms_and_joins_them_later),
          T(three_rows_need_no_histograms_until_a_length_comes_twice),
          T(openings_are_rectangles_under_full_rows), T(the_published_count_to_500),
          T(digests_of_all_positions))
