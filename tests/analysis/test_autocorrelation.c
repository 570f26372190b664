#include "analysis/stats/autocorrelation.h"
#include "tests/support/support.h"

#include <gsl/gsl_statistics_double.h>

enum { LENGTH = 3000, MAX_LAG = 60 };

static double by_definition(const double *x, size_t count, size_t lag)
{
    const double mean = gsl_stats_mean(x, 1, count);
    double sum = 0;
    for (size_t i = lag; i < count; i++)
        sum += (x[i] - mean) * (x[i - lag] - mean);
    return sum / gsl_stats_tss(x, 1, count);
}

/* Sums the values in pieces of random sizes, some shorter than the lags, and joins them. */
static lag_sums sums_of(const double *x, size_t count, gsl_rng *rng)
{
    lag_sums all, piece;
    assert_ok(lag_sums_init(&all, MAX_LAG, &problem));
    for (size_t at = 0, size; at < count; at += size) {
        size = 1 + gsl_rng_uniform_int(rng, gsl_rng_uniform(rng) < 0.7 ? 20 : 600);
        size = MIN(size, count - at);
        assert_ok(lag_sums_init(&piece, MAX_LAG, &problem));
        lag_sums_add(&piece, x + at, size);
        lag_sums_join(&all, &piece);
        lag_sums_clear(&piece);
    }
    return all;
}

TEST(certified_values)
{
    /* NIST StRD NumAcc1 to NumAcc4, which are defined by a rule, have r(1) = -0.5 and -0.999. */
    lag_sums sums = sums_of((double[]){10000001, 10000003, 10000002}, 3, seeded(1));
    assert_close(autocorrelation(&sums, 1), -0.5, 1e-15);
    lag_sums_clear(&sums);
    static const double bases[] = {1, 1e6, 1e7};
    for (size_t k = 0; k < COUNT_OF(bases); k++) {
        double x[1001] = {bases[k] + 0.2};
        for (size_t i = 1; i < COUNT_OF(x); i++)
            x[i] = bases[k] + (i % 2 ? 0.1 : 0.3);
        sums = sums_of(x, COUNT_OF(x), seeded(1));
        assert_close(autocorrelation(&sums, 1), -0.999, 1e-9);
        lag_sums_clear(&sums);
    }
}

TEST(a_planted_period_is_found_and_noise_has_none)
{
    gsl_rng *rng = seeded(2);
    for (int planted = 0; planted <= 1; planted++) {
        double x[LENGTH], differences[LENGTH] = {0};
        for (size_t i = 0; i < LENGTH; i++)
            x[i] = 1000 + gsl_rng_uniform(rng) + planted * (i % 37 == 0);
        for (size_t i = 1; i < LENGTH; i++)
            differences[i - 1] = x[i] - x[i - 1];
        lag_sums sums = sums_of(x, LENGTH, rng);
        for (uint32_t lag = 0; lag <= MAX_LAG; lag++) {
            assert_close(autocorrelation(&sums, lag), by_definition(x, LENGTH, lag), 1e-10);
            assert_close(autocorrelation_of_differences(&sums, lag),
                         by_definition(differences, LENGTH - 1, lag), 1e-10);
        }
        assert_close(autocorrelation(&sums, 37), planted ? 0.24 : 0, 0.06);
        assert_int_equal(lag_rank(&sums, autocorrelation, 37, 10) == 1, planted);
        lag_sums_clear(&sums);
    }
}

TEST(the_d_sequence_to_500)
{
    /* Computed independently with NumPy. */
    const report *r = report_of("autocorr --max-lag 120 -n 500");
    assert_close(NUMBER_AT(r, "lags", "112", "r"), 0.213251, 1e-6);
    assert_close(NUMBER_AT(r, "peak", "500", "r_after"), 0.214492, 1e-6);
    assert_close(NUMBER_AT(r, "peak", "200", "r_differences"), -0.00114, 1e-5);
    assert_run(2, "too short", "chomp autocorr -n 5");
    assert_run(2, "constant", "chomp autocorr -n 50 --of 1");
    assert_run(2, "undefined", "chomp autocorr -n 50 --of 1/d");
}

RUN_TESTS(T(certified_values), T(a_planted_period_is_found_and_noise_has_none),
          T(the_d_sequence_to_500))
