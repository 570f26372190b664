/* What the tests share: cmocka, assertions, a shell in a scratch folder, and seeded data. */
#ifndef TESTS_SUPPORT_SUPPORT_H
#define TESTS_SUPPORT_SUPPORT_H

#include "analysis/source/source.h"
#include "analysis/stats/series.h"
#include "plots/chart.h"

#include <gsl/gsl_rng.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define T(name) cmocka_unit_test(name)

/* Runs the tests in a scratch folder, with the chomp under test first on PATH. If CHOMP_TESTS is
 * set, only those whose names match that pattern. */
#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        cmocka_set_test_filter(getenv("CHOMP_TESTS"));                                             \
        return cmocka_run_group_tests_name(__FILE__, tests, support_enter, support_leave);         \
    }
int support_enter(void **state);
int support_leave(void **state);

/* Fails the test. Unlike cmocka's, this one tells the analyser that it does not return. */
_Noreturn void support_fail(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);
#define REQUIRE(condition, ...)                                                                    \
    ((condition) ? (void)0 : support_fail(__FILE__, __LINE__, __VA_ARGS__))

/* The error that `assert_ok` and `assert_refused` look at. */
extern error problem;
#define assert_ok(call) REQUIRE(call, "%s failed: %s", #call, problem.message)
#define assert_refused(call, words)                                                                \
    REQUIRE(!(call) && strstr(problem.message, words), "%s: wanted '%s', got '%s'", #call, words,  \
            problem.message)

/* cmocka's own rounds to float, and lets NaN equal anything. */
#define assert_close(value, wanted, tolerance)                                                     \
    REQUIRE(fabs((value) - (wanted)) <= (tolerance), "%s is %.15g, not %.15g", #value,             \
            (double)(value), (double)(wanted))
#define assert_between(value, low, high)                                                           \
    REQUIRE((value) >= (low) && (value) <= (high), "%s is %.15g", #value, (double)(value))

/* Runs a shell command, whose exit status must be `status` and whose output, with its messages,
 * must contain `words`. $ROOT is the project. Returns the output, valid until the next call. */
const char *support_run(const char *file, int line, int status, const char *words,
                        const char *format, ...) PRINTF_LIKE(5, 6);
#define assert_run(status, words, ...) support_run(__FILE__, __LINE__, status, words, __VA_ARGS__)

/* A copy of a command's output, since the next command overwrites it. For free(). */
char *copy_of(const char *text);

/* Both commands succeed and print the same. */
#define assert_same_output(first, second)                                                          \
    assert_run(                                                                                    \
        0, "",                                                                                     \
        "(%s) > first.out && (%s) > second.out && test -s first.out && cmp first.out second.out",  \
        first, second)

/* A pipeline's last stage that prints the SHA-256 of its input, on Linux and macOS. */
#define SHA256 "{ sha256sum 2>/dev/null || shasum -a 256; }"

buffer read_file(const char *path);
void write_file(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);

/* The report of a command line without "chomp", run in this process. Valid until the next call. */
const report *report_of(const char *format, ...) PRINTF_LIKE(1, 2);

/* The chart of a command line for `plot`, laid out. Valid until the next report or chart. */
const chart *chart_of_latest(void);
#define chart_of(...) (report_of("plot " __VA_ARGS__), chart_of_latest())

/* Both are counted from 0. */
const trace *trace_at(const chart *c, size_t panel, size_t place);

/* The cell in the row with this key; see report_row_of. The empty key is the first row. */
cell cell_at(const report *r, const char *part, const char *key, const char *column_name);
#define NUMBER_AT(...) (cell_at(__VA_ARGS__).number)
#define TEXT_AT(...) (cell_at(__VA_ARGS__).text)

/* A row has these cells: assert_cells(r, "periods", "6/3", {"period", NUM(8)}, {"gap", BLANK}).
 * Numbers must be equal. assert_row takes the row by its place, from 0, and so tests the order. */
typedef struct {
    const char *column;
    cell value;
} named_cell;
void support_check_row(const char *file, int line, const report_table *t, size_t row,
                       const named_cell *wanted);
#define assert_row(r, part, row, ...)                                                              \
    support_check_row(__FILE__, __LINE__, report_find(r, part), row,                               \
                      (const named_cell[]){__VA_ARGS__, {0}})
#define assert_cells(r, part, key, ...)                                                            \
    assert_row(r, part, report_row_of(report_find(r, part), key), __VA_ARGS__)
#define assert_row_count(r, part, count) assert_int_equal(report_rows(report_find(r, part)), count)

/* A part has exactly these columns, in this order. */
void support_check_columns(const char *file, int line, const report_table *t,
                           const char *const *names);
#define assert_columns(r, part, ...)                                                               \
    support_check_columns(__FILE__, __LINE__, report_find(r, part),                                \
                          (const char *const[]){__VA_ARGS__, NULL})

/* One generator, seeded anew by each call. */
gsl_rng *seeded(unsigned long seed);

/* How many times a random test repeats: `count` times CHOMP_TEST_SCALE, if that is set. */
int repetitions(int count);

/* Appends x = first .. last with noise like the real medians': waves some hundreds of layers
 * long, under jitter of about the same size, with a standard deviation of 0.002 in all. */
void wavy_noise(gsl_rng *rng, uint32_t first, uint32_t last, series *points);

#endif
