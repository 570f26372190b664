/* The general kernel on boards that are square enough for threads to share each sweep. */
#include "common/mix.h"
#include "common/system/crew.h"
#include "solver/sieve/sieve.h"
#include "tests/support/support.h"

typedef struct {
    uint64_t count, digest; /* which depends on the order, and not on how chunks are cut */
} fingerprint;

typedef struct {
    fingerprint all;
    uint64_t most; /* positions in a layer, beyond which `add` fails */
} reader;

static bool add(const void *context, void *state, const chunk *positions, error *err)
{
    fingerprint *layer = state;
    for (size_t i = 0; i < positions->count; i++)
        for (uint32_t r = 0; r < positions->rows; r++)
            layer->digest = layer->digest * 1000003 + positions->length[r][i];
    layer->count += positions->count;
    return layer->count <= ((const reader *)context)->most || FAIL(err, "too many");
}

static bool end(void *context, void *state, uint32_t a, error *err)
{
    (void)err;
    fingerprint *all = &((reader *)context)->all;
    const fingerprint *layer = state;
    all->count += layer->count;
    all->digest = mix_bits(all->digest + a) + layer->digest;
    return true;
}

static bool solve(sieve_options options, reader *r)
{
    return sieve_run(&options, &(consumer){r, sizeof(fingerprint), add, end}, &problem);
}

TEST(threads_within_a_sweep_keep_the_positions_and_their_order)
{
    static const sieve_options boards[] = {
        {12, 13}, {10, 19}, {20, 9}, {32, 6}, {12, 13, .seed = 1}, {12, 20, .longest_b = 13}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        sieve_options options = boards[i];
        assert_true(kernel_general.divides_sweeps(options.rows, options.n));
        reader alone = {.most = UINT64_MAX};
        options.threads = 1;
        assert_ok(solve(options, &alone));
        for (int run = 0; run < repetitions(2); run++) {
            reader together = {.most = UINT64_MAX};
            options.threads = run % 2 ? 5 : 2;
            assert_ok(solve(options, &together));
            assert_int_equal(together.all.count, alone.all.count);
            assert_int_equal(together.all.digest, alone.all.digest);
        }
    }
}

TEST(digests_of_square_boards)
{
    /* From a plain recursion, with no tables and one thread for each layer. */
    assert_run(0, "495e614c1ee4032ce16a979f3e47694e9ed266ac6267a942e90b770c036bd4c7",
               "chomp positions -k 12 -n 13 --threads 2 | " SHA256);
    /* The least square with children beyond the window. */
    assert_run(0, "d5dab5b6222045c593f45d84f0c8c0853d88f434d3db34749baf795c9e22423a",
               "chomp solve -k 16 -n 16 --threads 2 | " SHA256);
}

TEST(a_failing_consumer_ends_a_shared_sweep)
{
    reader r = {.most = 20000};
    assert_refused(solve((sieve_options){13, 13, 2}, &r), "too many");
}

TEST(twenty_by_twenty_fits_in_17_gb_on_any_number_of_threads)
{
    assert_ok(sieve_check(&(sieve_options){20, 20, 64, .memory = 17e9}, &problem));
    assert_refused(sieve_check(&(sieve_options){20, 20, 1, .memory = 16e9}, &problem),
                   "largest n that fits is 19");
}

typedef struct {
    gauge turn;
    uint32_t threads;
    uint64_t digits; /* no lock but the gauge guards it */
} round_robin;

static void take_turns(void *context, uint32_t thread)
{
    round_robin *r = context;
    for (uint32_t turn = thread; turn < 3 * r->threads; turn += r->threads) {
        gauge_await(&r->turn, turn);
        r->digits = 10 * r->digits + thread + 1;
        gauge_raise(&r->turn, turn + 1);
    }
}

TEST(a_crew_runs_its_threads_at_once)
{
    static const uint64_t digits[] = {0, 111, 121212, 123123123, 123412341234};
    crew c;
    crew_init(&c, 99);
    assert_int_equal(c.threads, CREW_MAX_THREADS);
    for (uint32_t threads = 1; threads <= c.threads; threads++) {
        round_robin r = {.threads = threads};
        gauge_init(&r.turn);
        crew_run(&c, threads, take_turns, &r);
        assert_int_equal(r.digits, digits[threads]);
        gauge_clear(&r.turn);
    }
    crew_clear(&c);
}

RUN_TESTS(T(threads_within_a_sweep_keep_the_positions_and_their_order), T(digests_of_square_boards),
          T(a_failing_consumer_ends_a_shared_sweep),
          T(twenty_by_twenty_fits_in_17_gb_on_any_number_of_threads),
          T(a_crew_runs_its_threads_at_once))
