#include "analysis/stats/minimax.h"
#include "analysis/stats/slow_regression.h"
#include "tests/support/support.h"

#include <stdio.h>

#define BEATTY "regress 'cumsum(opening_row == 2)' --against a --over layers --minimax"

static double estimate_of(const report *r, const char *term)
{
    return NUMBER_AT(r, "regress", term, "estimate");
}

TEST(the_last_row_against_the_others)
{
    const report *r = report_of("regress d --against 'a, b, c' -n 400");
    assert_row(r, "regress", 0, {"term", STR("intercept")}, {"interval", STR("slow waves")});
    assert_close(estimate_of(r, "intercept"), -0.6448317513, 1e-10);
    assert_close(estimate_of(r, "a"), -0.1234779159, 1e-10);
    assert_close(estimate_of(r, "b"), 0.1227308956, 1e-10);
    assert_close(estimate_of(r, "c"), 0.5936963610, 1e-10);
    assert_close(NUMBER_AT(r, "fit", "", "r_squared"), 0.4058920661, 1e-10);
}

/* The powers of x are nearly collinear. The residuals are the weights of a sixth
 * difference, which are orthogonal to every quintic, so each coefficient is exactly 1. */
TEST(nearly_collinear_terms_keep_their_digits)
{
    static const int residuals[21] = {1, -6, 15, -20, 15, -6, 1};
    FILE *csv = fopen("quintic.csv", "w");
    fputs("x,y\n", csv);
    for (int x = 0; x < (int)COUNT_OF(residuals); x++)
        fprintf(csv, "%d,%d\n", x, 1 + x * (1 + x * (1 + x * (1 + x * (1 + x)))) + residuals[x]);
    fclose(csv);
    const report *r = report_of("regress y --against 'x, x^2, x^3, x^4, x^5' quintic.csv");
    for (size_t k = 0; k < 6; k++)
        assert_close(report_number(report_find(r, "regress"), k, "estimate"), 1, 1e-8);
    assert_close(NUMBER_AT(r, "fit", "", "max_residual"), 20, 1e-7);
}

TEST(the_count_of_openings_in_row_2_strays_from_every_line)
{
    assert_row(report_of(BEATTY " -n 625"), "regress", 0, {"slope", STR("178/405")},
               {"intercept", STR("-64/405")}, {"error", STR("677/405")});
    assert_run(0, "", "cp \"$ROOT/results/runs/4x10000.csv\" .");
    assert_row(report_of(BEATTY " 4x10000.csv"), "regress", 0, {"error", STR("110129/16558")});
}

TEST(a_small_table_by_hand)
{
    write_text("t.csv", "x,y\n0,0\n1,3\n2,\n2,2\n3,3\n");
    const report *r = report_of("regress y --against 'x as step' t.csv");
    assert_close(estimate_of(r, "intercept"), 0.8, 1e-14);
    assert_close(estimate_of(r, "step"), 0.8, 1e-14);
    assert_close(NUMBER_AT(r, "fit", "", "r_squared"), 3.2 / 6, 1e-14);
    assert_close(NUMBER_AT(r, "fit", "", "max_residual"), 1.4, 1e-14);
    assert_row(r, "fit", 0, {"cases", NUM(4)}, {"undefined", NUM(1)},
               {"max_residual_at", STR("2")});
    assert_cells(r, "regress", "step", {"low", BLANK}, {"interval", STR("none")});
    assert_row(report_of("regress y --against x --minimax t.csv"), "regress", 0,
               {"slope", STR("1")}, {"intercept", STR("1")}, {"error", STR("1")});
    assert_row(report_of("regress 7 --against x t.csv"), "fit", 0, {"r_squared", BLANK},
               {"max_residual", NUM(0)});
    write_text("t.csv", "x,y\n0,0\n1,-2\n1,2\n2,0\n");
    assert_run(0, "slopes up to 2.", "chomp regress y --against x --minimax t.csv | tr '\\n' ' '");
}

TEST(values_far_from_zero_keep_their_digits)
{
    const report *r = report_of("regress '3*b - c/4 + 10^12' --against 'b + 10^12, c' -n 60");
    assert_close(estimate_of(r, "b + 10^12"), 3, 1e-12);
    assert_close(estimate_of(r, "c"), -0.25, 1e-12);
    assert_between(NUMBER_AT(r, "fit", "", "max_residual"), 0, 1e-10);
}

TEST(the_source_and_the_threads_do_not_matter)
{
#define QUERY "chomp regress d --against 'a, b/a, c' --where 'c > 2' --format json"
    assert_run(0, "", "chomp solve -n 130 -o t.chomp");
    assert_same_output(QUERY " -n 130 --threads 1", QUERY " --threads 3 t.chomp");
    /* These are more records than one batch holds. */
    assert_run(0, "", "chomp list 'a, c, d' -n 130 > t.csv");
    const report *r = report_of("regress d --against 'a, c' -n 130");
    const double slope = estimate_of(r, "c"), largest = NUMBER_AT(r, "fit", "", "max_residual");
    r = report_of("regress d --against 'a, c' --over records t.csv");
    assert_between(NUMBER_AT(r, "fit", "", "cases"), 65537, 1e6);
    assert_close(estimate_of(r, "c"), slope, 1e-13);
    assert_close(NUMBER_AT(r, "fit", "", "max_residual"), largest, 1e-11);
    assert_run(
        0, "along the values of c",
        "chomp regress start_b --against d --over columns --max-c 30 --verbose | tr '\\n' ' '");
}

TEST(what_cannot_be_fitted_is_refused)
{
    assert_run(2, "'a - b' is a linear", "chomp regress d --against 'a, b, a - b, c' -n 40");
    assert_run(2, "collinear", "chomp regress d --against 'a/3 + 10^9, a' -n 40");
    assert_run(2, "collinear", "chomp regress d --against 'log(a), log(a^3)' -n 40");
    assert_run(2, "same value", "chomp regress d --against 'b, a' --range 30:30 -n 40");
    assert_run(2, "too few cases", "chomp regress count --against 'a, a^2' --over layers -n 2");
    assert_run(2, "no case", "chomp regress d --against a --where 'a < 0' -n 9");
    assert_run(2, "rescale", "chomp regress 'a^200' --against a -n 9");
    assert_run(2, "one expression", "chomp regress d --against 'a, b' --minimax -n 9");
    assert_run(2, "--minimax needs exact", "chomp regress d --against 'sqrt(a)' --minimax -n 9");
    assert_run(2, "one value", "chomp regress d --against 1 --minimax -n 9");
    assert_run(2, "--against", "chomp regress d -n 9");
}

/* The height of the narrowest band of slope rise/run that holds the points, times run. */
static long band_height(const long *x, const long *y, size_t count, long rise, long run)
{
    long least = y[0] * run - x[0] * rise, most = least;
    for (size_t i = 1; i < count; i++) {
        least = MIN(least, y[i] * run - x[i] * rise);
        most = MAX(most, y[i] * run - x[i] * rise);
    }
    return most - least;
}

/* The best slope is that between two of the points. */
static double least_error(const long *x, const long *y, size_t count)
{
    double best = INFINITY;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            if (x[j] > x[i])
                best = fmin(best, (double)band_height(x, y, count, y[j] - y[i], x[j] - x[i]) /
                                      (double)(2 * (x[j] - x[i])));
    return best;
}

TEST(minimax_agrees_with_trying_every_slope)
{
    gsl_rng *rng = seeded(1);
    for (int trial = 0; trial < repetitions(500); trial++) {
        long x[12], y[12];
        const size_t count = 2 + gsl_rng_uniform_int(rng, 11);
        hull h = {0};
        for (size_t i = 0; i < count; i++) {
            x[i] = i < 2 ? (long)i : (long)gsl_rng_uniform_int(rng, 7) - 3;
            y[i] = (long)gsl_rng_uniform_int(rng, 9) - 4;
            const hull_point p = {{(double)x[i], (double)x[i], 1}, {(double)y[i], (double)y[i], 1}};
            assert_ok(hull_add(&h, &p, &problem));
        }
        minimax_line line;
        minimax_init(&line, &h);
        const double slope = mpq_get_d(line.slope), intercept = mpq_get_d(line.intercept);
        const double best = least_error(x, y, count);
        assert_close(mpq_get_d(line.error), best, 1e-12);
        for (size_t i = 0; i < count; i++)
            assert_close((double)y[i], slope * (double)x[i] + intercept, best + 1e-12);
        minimax_clear(&line);
        hull_clear(&h);
    }
}

/* y is noise alone, so every coefficient is 0. The regressors are a trend, a slow wave, and one
 * that changes from case to case. With `grows`, later layers have more cases, which share their
 * noise. */
enum { TRIAL_TERMS = 4, TRIAL_STRETCHES = 125, TRIAL_LAYERS = 20 };

static void add_stretch(least_squares *s, const series *noise, size_t first, bool grows,
                        gsl_rng *rng)
{
    static pending_cases cases;
    for (size_t i = first; i < first + TRIAL_LAYERS; i++) {
        const double a = noise->x[i], wave = sin(a / 150);
        for (int left = grows ? 1 + (int)(a * a / 1e6) : 1; left > 0; left--) {
            const double variables[] = {a, wave, gsl_rng_uniform(rng), noise->y[i]};
            for (size_t k = 0; k < TRIAL_TERMS; k++)
                cases.values[k][cases.count] = variables[k];
            cases.count++;
        }
    }
    least_squares_add(s, TRIAL_TERMS - 1, &cases);
}

static void run_trial(gsl_rng *rng, bool grows, double *covered, double *by_textbook)
{
    static least_squares stretches[TRIAL_STRETCHES];
    static const char *const names[] = {"trend", "wave", "jitter"};
    series noise = {0};
    wavy_noise(rng, 501, 500 + TRIAL_STRETCHES * TRIAL_LAYERS, &noise);
    least_squares all = {0};
    for (size_t i = 0; i < TRIAL_STRETCHES; i++) {
        stretches[i] = (least_squares){0};
        add_stretch(&stretches[i], &noise, i * TRIAL_LAYERS, grows, rng);
        least_squares_merge(&all, &stretches[i]);
    }
    linear_fit fit;
    assert_ok(least_squares_solve(&all, names, &fit, &problem));
    for (size_t term = 0; term < TRIAL_TERMS; term++) {
        const estimate e =
            slow_coefficient(&fit, (stretch_list){stretches, TRIAL_STRETCHES}, term, 0.95);
        covered[term] += estimate_covers(&e, 0);
    }
    /* For the trend. The other regressors are nearly orthogonal to it. */
    const double sd = fabs(all.r[TRIAL_TERMS - 1][TRIAL_TERMS - 1]) / sqrt((double)all.count);
    *by_textbook += fabs(fit.slopes[0]) <= 1.96 * sd / fabs(all.r[0][0]);
    series_clear(&noise);
}

TEST(intervals_cover_the_truth_in_slow_waves)
{
    gsl_rng *rng = seeded(2);
    const int trials = repetitions(300);
    for (int grows = 0; grows <= 1; grows++) {
        double covered[TRIAL_TERMS] = {0}, by_textbook = 0;
        for (int trial = 0; trial < trials; trial++)
            run_trial(rng, grows, covered, &by_textbook);
        for (size_t term = 0; term < TRIAL_TERMS; term++)
            assert_between(covered[term] / trials, 0.91, 0.99);
        assert_between(by_textbook / trials, 0, 0.5); /* so the noise is a real trial */
    }
}

/* The same through the command, which must cut the cases that are selected into stretches. */
TEST(the_command_has_the_interval_of_its_stretches)
{
    enum { STRETCHES = 128, EACH = 5 };
    static least_squares stretches[STRETCHES];
    static pending_cases cases;
    series noise = {0};
    wavy_noise(seeded(3), 1, 100 + STRETCHES * EACH, &noise);
    FILE *file = fopen("waves.csv", "w");
    REQUIRE(file, "cannot write the table");
    fprintf(file, "x,y\n");
    least_squares all = {0};
    for (size_t i = 0; i < noise.count; i++) {
        fprintf(file, "%.17g,%.17g\n", noise.x[i], noise.y[i]);
        if (i < 100) continue;
        cases.values[0][0] = noise.x[i];
        cases.values[1][0] = noise.y[i];
        cases.count = 1;
        least_squares_add(&stretches[(i - 100) / EACH], 1, &cases);
    }
    fclose(file);
    for (size_t i = 0; i < STRETCHES; i++)
        least_squares_merge(&all, &stretches[i]);
    linear_fit fit;
    assert_ok(least_squares_solve(&all, (const char *[]){"x"}, &fit, &problem));
    const estimate e = slow_coefficient(&fit, (stretch_list){stretches, STRETCHES}, 1, 0.8);
    const report *r = report_of("regress y --against x --where 'x > 100' --level 0.8 waves.csv");
    assert_close(NUMBER_AT(r, "regress", "x", "high"), e.high, 1e-9 * e.standard_error);
    series_clear(&noise);
}

TEST(the_figure_has_the_fit_and_its_residuals)
{
    write_text("t.csv", "x,z,y\n0,0,0\n1,0,3\n2,0,2\n3,0,3\n4,1,9\n");
    const chart *c = chart_of("regress y --against x --where 'z == 0' t.csv -o f.gp");
    assert_close(trace_at(c, 0, 1)->points[0].y, 0.8, 1e-14);
    assert_close(trace_at(c, 1, 0)->points[1].y, 1.4, 1e-14);
    c = chart_of("regress y --against 'x, z' t.csv -o f.gp");
    assert_string_equal(c->panels[1].x.label, "fitted value");
    assert_close(trace_at(c, 1, 0)->points[1].x, 1.6, 1e-14);
    assert_close(trace_at(c, 1, 0)->points[1].y, 1.4, 1e-14);
    c = chart_of("regress d --against 'a, c' -n 130 -o f.gp");
    assert_between(trace_at(c, 1, 0)->count, 10000, 30000);
}

RUN_TESTS(T(the_last_row_against_the_others), T(nearly_collinear_terms_keep_their_digits),
          T(the_count_of_openings_in_row_2_strays_from_every_line), T(a_small_table_by_hand),
          T(values_far_from_zero_keep_their_digits), T(the_source_and_the_threads_do_not_matter),
          T(what_cannot_be_fitted_is_refused), T(minimax_agrees_with_trying_every_slope),
          T(intervals_cover_the_truth_in_slow_waves),
          T(the_command_has_the_interval_of_its_stretches),
          T(the_figure_has_the_fit_and_its_residuals))
