#include "solver/rules/oracle.h"
#include "solver/rules/rules.h"
#include "solver/sieve/sieve.h"
#include "solver/stream/summary.h"
#include "tests/support/support.h"

static bool keep_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    return chunk_buffer_append(context, layer, err);
}

static chunk_buffer solve(sieve_options options, bool with_oracle)
{
    chunk_buffer all = {0};
    layer_visitor visitor = {keep_layer, &all};
    const consumer to = consumer_of_whole_layers(&visitor);
    assert_ok(with_oracle ? oracle_run(options.rows, options.n, &to, &problem)
                          : sieve_run(&options, &to, &problem));
    return all;
}

/* `reference` may go further than the options do. */
static void assert_sieve_gives(const chunk *reference, sieve_options options)
{
    chunk_buffer found = solve(options, false);
    size_t count = 0;
    while (count < reference->count && reference->length[0][count] <= options.n)
        count++;
    assert_int_equal(found.view.count, count);
    for (uint32_t r = 0; r < options.rows; r++)
        REQUIRE(memcmp(found.view.length[r], reference->length[r], count * sizeof(uint32_t)) == 0,
                "%s kernel, %u x %u, %u threads: row %u differs", options.kernel, options.rows,
                options.n, options.threads, r + 1);
    chunk_buffer_clear(&found);
}

TEST(the_oracle_gives_table_1_of_the_paper)
{
    /* A. Garg, arXiv:2604.25952, Table 1. */
    static const position published[] = {{4, {1, 0, 0, 0}}, {4, {2, 1, 0, 0}}, {4, {2, 2, 1, 0}},
                                         {4, {2, 2, 2, 1}}, {4, {3, 1, 1, 0}}, {4, {3, 2, 0, 0}},
                                         {4, {3, 3, 1, 1}}, {4, {4, 1, 1, 1}}, {4, {4, 2, 2, 0}},
                                         {4, {4, 3, 0, 0}}};
    chunk_buffer found = solve((sieve_options){.rows = 4, .n = 4}, true);
    assert_int_equal(found.view.count, COUNT_OF(published));
    for (size_t i = 0; i < COUNT_OF(published); i++) {
        const position p = position_at(&found.view, i);
        assert_int_equal(position_compare(&p, &published[i]), 0);
    }
    chunk_buffer_clear(&found);
}

TEST(every_kernel_equals_the_oracle)
{
    static const uint32_t boards[][2] = {{1, 70}, {2, 140}, {3, 140}, {4, 70}, {5, 27}, {6, 18},
                                         {7, 13}, {8, 11},  {12, 6},  {20, 4}, {32, 3}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        sieve_options options = {.rows = boards[i][0], .n = boards[i][1], .threads = 3};
        chunk_buffer reference = solve(options, true);
        for (size_t k = 0; kernel_at(options.rows, k); k++) {
            options.kernel = kernel_at(options.rows, k)->name;
            assert_sieve_gives(&reference.view, options);
        }
        chunk_buffer_clear(&reference);
    }
}

static void assert_all_agree(uint32_t rows, const uint32_t *sizes, size_t count)
{
    static const uint32_t threads[] = {1, 2, 3, 8};
    chunk_buffer reference = solve((sieve_options){rows, sizes[count - 1], 1, "general"}, false);
    for (size_t k = 0; kernel_at(rows, k); k++)
        for (size_t i = 0; i < count; i++)
            for (size_t t = 0; t < COUNT_OF(threads); t++)
                assert_sieve_gives(&reference.view, (sieve_options){rows, sizes[i], threads[t],
                                                                    kernel_at(rows, k)->name});
    chunk_buffer_clear(&reference);
}

TEST(kernels_and_threads_agree_across_every_edge)
{
    static const uint32_t four[] = {1,  2,  3,  4,  7,  8,  15,  16,  17,  31, 32,
                                    33, 47, 48, 63, 64, 65, 127, 128, 129, 257};
    static const uint32_t three[] = {1, 63, 64, 65, 127, 128, 129, 255, 256, 257, 700};
    static const uint32_t five[] = {7, 8, 9, 66};
    assert_all_agree(4, four, COUNT_OF(four));
    assert_all_agree(3, three, COUNT_OF(three));
    assert_all_agree(5, five, COUNT_OF(five));
}

/* Appends all that a tally of four rows knows to a buffer. */
static bool keep_tally(void *context, void *state, uint32_t a, error *err)
{
    tally *t = state;
    return tally_make_histograms(t, 4, a, err) &&
           buffer_append(context, &t->count, sizeof t->count, err) &&
           buffer_append(context, t->opening_after, sizeof t->opening_after, err) &&
           buffer_append(context, t->histograms,
                         (3 * (a + 1UL) + TALLY_SPARE_BINS) * sizeof(uint32_t), err);
}

static void assert_counts_equal_the_list(sieve_options options)
{
    buffer counted = {0}, listed = {0};
    const consumer counts = consumer_of_tallies(&counted, keep_tally);
    consumer lists = consumer_of_tallies(&listed, keep_tally);
    lists.only_tallies = false;
    assert_ok(sieve_run(&options, &counts, &problem) && sieve_run(&options, &lists, &problem));
    assert_int_equal(counted.size, listed.size);
    assert_memory_equal(counted.bytes, listed.bytes, listed.size);
    buffer_clear(&counted);
    buffer_clear(&listed);
}

TEST(counting_positions_gives_the_tallies_that_listing_them_does)
{
    for (size_t k = 0; kernel_at(4, k) != &kernel_general; k++) {
        const char *name = kernel_at(4, k)->name;
        assert_counts_equal_the_list((sieve_options){4, 203, 2, name});
        assert_counts_equal_the_list((sieve_options){4, 150, 1, name, .seed = 3});
        assert_counts_equal_the_list((sieve_options){4, 150, 1, name, .longest_b = 40});
    }
}

TEST(a_board_that_cannot_fit_names_the_largest_that_does)
{
    sieve_options options = {.rows = 4, .n = 3000, .threads = 2, .memory = 2e8};
    assert_refused(sieve_check(&options, &problem), "MB of memory");
    options.n = (uint32_t)strtoul(strrchr(problem.message, ' '), NULL, 10);
    assert_between(options.n, 1800, 2150); /* n^3 / 48 bytes alone allow 2125 */
    assert_ok(sieve_check(&options, &problem));
    options.n++;
    assert_refused(sieve_check(&options, &problem), "largest n");
    for (uint32_t rows = 3; rows <= MAX_ROWS; rows++) {
        options = (sieve_options){.rows = rows, .n = MAX_LENGTH, .memory = 1e10};
        assert_refused(sieve_check(&options, &problem), "largest n");
        assert_null(strstr(problem.message, "inf"));
    }
    assert_refused(sieve_check(&(sieve_options){.rows = 4}, &problem), "n must be");
    assert_refused(sieve_check(&(sieve_options){.n = 4}, &problem), "rows must be");
}

static holding a_gigabyte_for_each_layer(const void *context, pass_size size)
{
    (void)context;
    (void)size;
    return (holding){.per_layer = 1e9};
}

TEST(every_open_layer_of_both_consumers_is_counted)
{
    const consumer one = {.holds = a_gigabyte_for_each_layer};
    consumer_pair pair = {&one, &one};
    const consumer both = consumer_of_both(&pair);
    sieve_options options = {4, 100, 3, "portable",
                             .memory = 24.5e9}; /* 4 layers for each thread */
    assert_ok(sieve_check_for(&options, &both, &problem));
    options.threads = 4;
    assert_ok(sieve_check_for(&options, &one, &problem));
    assert_refused(sieve_run(&options, &both, &problem), "largest n that fits is 12");
}

static holding note_foreseen(const void *context, pass_size size)
{
    **(double *const *)context = size.layer_positions;
    return (holding){0};
}

TEST(the_fullest_layer_is_foreseen_within_a_factor_of_two)
{
    static const uint32_t boards[][2] = {{2, 50}, {3, 500}, {4, 100}, {5, 40}, {8, 16}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        const sieve_options options = {boards[i][0], boards[i][1]};
        double foreseen = 0, *note = &foreseen;
        assert_ok(sieve_check_for(&options, &(consumer){&note, .holds = note_foreseen}, &problem));
        chunk_buffer all = solve(options, false);
        double fullest = 0, run = 0;
        for (size_t at = 0; at < all.view.count; at++) {
            run = at > 0 && all.view.length[0][at] == all.view.length[0][at - 1] ? run + 1 : 1;
            fullest = MAX(fullest, run);
        }
        assert_between(foreseen / fullest, 1, 2);
        chunk_buffer_clear(&all);
    }
}

static bool fail_at_layer_40(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)layer;
    *(uint32_t *)context = a;
    return a < 40 || FAIL(err, "stopped at %u", a);
}

TEST(a_failing_consumer_stops_all_threads)
{
    uint32_t last = 0;
    layer_visitor visitor = {fail_at_layer_40, &last};
    const consumer to = consumer_of_whole_layers(&visitor);
    assert_refused(sieve_run(&(sieve_options){4, 300, 8}, &to, &problem), "stopped at 40");
    assert_int_equal(last, 40);
    assert_refused(oracle_run(4, 3000, &to, &problem), "at most");
}

RUN_TESTS(T(the_oracle_gives_table_1_of_the_paper), T(every_kernel_equals_the_oracle),
          T(kernels_and_threads_agree_across_every_edge),
          T(counting_positions_gives_the_tallies_that_listing_them_does),
          T(a_board_that_cannot_fit_names_the_largest_that_does),
          T(every_open_layer_of_both_consumers_is_counted),
          T(the_fullest_layer_is_foreseen_within_a_factor_of_two),
          T(a_failing_consumer_stops_all_threads))
