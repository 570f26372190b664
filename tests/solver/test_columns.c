/* The prover of columns, against the sieve and against independent values. */
#include "solver/rules/rules.h"
#include "tests/support/support.h"

typedef struct {
    const shape *columns;
    uint32_t n;
    uint32_t *first_rows; /* [column][b]: the a of its P-position, or 0; from the sieve */
    size_t from_sieve;
    _Atomic size_t agreeing, differing;
} comparison;

static bool note_layer(void *context, uint32_t a, const chunk *layer, error *err)
{
    (void)err;
    comparison *c = context;
    for (size_t i = 0; i < layer->count; i++) {
        const position p = position_at(layer, i);
        position lower = {.rows = MOST_LOWER_ROWS};
        bool fits = true;
        for (uint32_t r = 0; r < c->columns->bound.rows; r++) {
            lower.length[r] = p.length[r + 2];
            fits = fits && lower.length[r] <= c->columns->bound.length[r];
        }
        if (fits) c->first_rows[shape_rank(c->columns, &lower, 0) * (c->n + 1) + p.length[1]] = a;
        c->from_sieve += fits;
    }
    return true;
}

static void compare_gaps(void *context, size_t index, uint64_t first_b, const uint16_t *gaps,
                         size_t count)
{
    comparison *c = context;
    for (uint64_t b = first_b; b < first_b + count && b <= c->n; b++) {
        const uint64_t a = b + gaps[b - first_b];
        c->differing += c->first_rows[index * (c->n + 1) + b] != (a <= c->n ? a : 0);
        c->agreeing += a <= c->n;
    }
}

static void compare_with_sieve(position bound, uint32_t n)
{
    const uint32_t rows = bound.rows + 2;
    static const char *const kernels[] = {"avx512", "avx2", "portable"};
    shape columns;
    assert_ok(shape_init(&columns, &bound, &problem));
    comparison c = {&columns, n, calloc(shape_ways(&columns, 0) * (n + 1), sizeof(uint32_t))};
    const consumer to = consumer_of_whole_layers(&(layer_visitor){note_layer, &c});
    assert_ok(c.first_rows && sieve_run(&(sieve_options){rows, n}, &to, &problem));
    for (size_t k = 0; k < COUNT_OF(kernels); k++) {
        if (!step_kernel_named(kernels[k], &problem)) continue;
        march m;
        march_cycle cycle;
        c.agreeing = 0;
        assert_ok(march_init(&m, &columns, &(march_options){3, kernels[k]}, &problem) &&
                  march_to_cycle(&m, n, &cycle, &problem) &&
                  march_again(&m, n, &(gap_watcher){&c, compare_gaps}, &problem));
        assert_int_equal(c.differing, 0);
        assert_int_equal(c.agreeing, c.from_sieve);
        march_clear(&m);
    }
    free(c.first_rows);
    shape_clear(&columns);
}

TEST(every_position_is_the_sieves)
{
    compare_with_sieve((position){1, {700}}, 1500);
    compare_with_sieve((position){2, {130, 130}}, 400);
    compare_with_sieve((position){2, {70, 9}}, 300);
    compare_with_sieve((position){3, {30, 30, 30}}, 140);
    compare_with_sieve((position){4, {9, 7, 7, 2}}, 70);
}

/* The digest is that of an independent prover's table. */
TEST(four_rows_have_the_independent_periods)
{
    assert_run(0, "6e2a65104756cfce5e5664757004d62f25a6f009f5b57275fc7f1e4c7ca83103",
               "chomp periods --max-c 60 --format csv | sed 1d | cut -d, -f1,2,4,5,8 | " SHA256);
    const report *r = report_of("periods --max-c 60");
    assert_row(r, "totals", 0, {"max_c", NUM(60)}, {"ends", NUM(1210)}, {"observed", NUM(0)},
               {"not_settled", NUM(0)}, {"longest", NUM(384)}, {"multiples_of_7", NUM(0)},
               {"proved", NUM(681)}, {"multiples_of_5", NUM(0)}, {"latest_start", NUM(6247)});
    r = report_of("periods --max-c 6");
    assert_cells(r, "columns", "6/3", {"status", STR("proved")}, {"period", NUM(8)},
                 {"start_b", NUM(10)}, {"repeats", BLANK}, {"gap", NUM(4)}, {"last_b", BLANK},
                 {"block", STR("4 7 4 4 6 4 5 6")});
    r = report_of("periods --max-c 6 --max-block 2");
    assert_cells(r, "columns", "6/3", {"status", STR("proved")}, {"period", NUM(8)},
                 {"start_b", NUM(10)}, {"repeats", BLANK}, {"gap", NUM(4)}, {"last_b", BLANK},
                 {"block", STR("4 7 ...")});
}

/* From A. E. Brouwer's page on Chomp. */
TEST(three_rows_have_the_published_periods)
{
    const report *r = report_of("periods -k 3 --max-c 2100");
    assert_int_equal(NUMBER_AT(r, "periods", "2", "first_c"), 120);
    assert_int_equal(NUMBER_AT(r, "periods", "4", "first_c"), 402);
    assert_int_equal(NUMBER_AT(r, "periods", "3", "first_c"), 2027);
}

/* Four rows with an empty fourth are the same game, and are proved by a march. */
TEST(three_rows_are_as_the_march_proves_them)
{
    assert_same_output(
        "chomp periods -k 3 --max-c 2800 --format csv | sed 1d",
        "chomp periods --max-c 2800 --max-d 0 --format csv | sed 1d | cut -d, -f1,3-");
    /* The last column on each side of the edge of a block. */
    for (int c = 62; c <= 65; c++)
        assert_same_output(
            text_format("chomp periods -k 3 --max-c %d --format csv | sed 1d", c).text,
            text_format("chomp periods --max-c %d --max-d 0 --format csv | sed 1d | cut -d, -f1,3-",
                        c)
                .text);
}

/* The shorter run was made by the march. */
TEST(the_saved_runs_of_three_rows_are_reproduced)
{
    assert_same_output("chomp periods -k 3 --max-c 10000 --max-block 0 --format csv",
                       "cat \"$ROOT/results/runs/columns-3x10000.csv\"");
    assert_same_output("chomp periods -k 3 --max-c 11100 --max-block 0 --format csv",
                       "head -n 11102 \"$ROOT/results/runs/columns-3x50000.csv\"");
}

/* As observed in GROUND_TRUTH/seed_check.md of github.com/dannguyen111/chomp, which leaves out the
 * column c = 0. */
TEST(the_saved_run_of_three_rows_agrees_with_the_census)
{
    static const struct {
        const char *period;
        int columns;
    } census[] = {{"1", 19787 + 1}, {"2", 675}, {"3", 29}, {"4", 212},
                  {"6", 1},         {"8", 3},   {"9", 4}};
    const report *r = report_of("periods results/runs/columns-3x50000.csv");
    assert_int_equal(report_rows(report_find(r, "periods")), COUNT_OF(census));
    for (size_t i = 0; i < COUNT_OF(census); i++)
        assert_int_equal(NUMBER_AT(r, "periods", census[i].period, "columns"), census[i].columns);
    assert_int_equal(NUMBER_AT(r, "columns", "11036", "period"), 6);
    assert_int_equal(NUMBER_AT(r, "columns", "18718", "period"), 8);
    assert_int_equal(NUMBER_AT(r, "columns", "28109", "period"), 8);
    assert_int_equal(NUMBER_AT(r, "columns", "46110", "period"), 8);
    assert_int_equal(NUMBER_AT(r, "columns", "25550", "start_b"), 36130);
    assert_int_equal(NUMBER_AT(r, "columns", "26475", "start_b"), 37447);
}

TEST(sets_that_overflow_are_widened)
{
    column_proof narrow, wide;
    assert_ok(proof_init(&narrow, (proof_extent){4, 900, 0}, &(march_options){.least_words = 1},
                         &problem));
    assert_ok(proof_init(&wide, (proof_extent){4, 900, 0}, &(march_options){.least_words = 40},
                         &problem));
    assert_between(narrow.words, WIDTH_UNIT + 1, wide.words - 1);
    for (size_t i = 0; i < wide.count; i++) {
        assert_int_equal(narrow.columns[i].period, wide.columns[i].period);
        assert_int_equal(narrow.columns[i].start_b, wide.columns[i].start_b);
        assert_int_equal(narrow.columns[i].last_b, wide.columns[i].last_b);
    }
    proof_clear(&narrow);
    proof_clear(&wide);
}

TEST(short_lower_rows_are_a_part_of_the_whole)
{
    assert_same_output("chomp periods --max-c 40 --max-d 5 --format csv | sed 1d",
                       "chomp periods --max-c 40 --format csv | grep '^[0-9]*,[0-5],'");
    const report *r = report_of("periods --max-c 505 --max-d 3 --max-block 0");
    const size_t last = report_rows(report_find(r, "columns")) - 1;
    assert_row(r, "columns", last, {"c", NUM(505)}, {"d", NUM(3)}, {"status", STR("proved")},
               {"period", NUM(5)}, {"start_b", NUM(717)});
}

TEST(three_rows_take_no_kernel_and_no_threads)
{
    assert_run(0, "--kernel has no effect", "chomp periods -k 3 --max-c 5 --kernel portable");
    assert_run(0, "--threads has no effect",
               "chomp list c --over columns -k 3 --max-c 5 --threads 2");
}

TEST(what_is_past_the_limits_is_refused)
{
    assert_run(2, "3 to 8 rows", "chomp periods -k 2 --max-c 5");
    assert_run(2, "3 to 8 rows", "chomp periods -k 9 --max-c 5");
    assert_run(2, "the limit is", "chomp periods --max-c 3000");
    assert_run(2, "third row of up to 65000", "chomp periods -k 3 --max-c 65001");
    assert_run(2, "third row of up to 20000", "chomp periods --max-c 20001 --max-d 0");
    assert_run(2, "give --max-c", "chomp periods");
    assert_run(2, "need a source", "chomp periods --max-c 5 --of b");
}

RUN_TESTS(T(short_lower_rows_are_a_part_of_the_whole), T(every_position_is_the_sieves),
          T(four_rows_have_the_independent_periods), T(three_rows_have_the_published_periods),
          T(three_rows_are_as_the_march_proves_them),
          T(the_saved_runs_of_three_rows_are_reproduced),
          T(the_saved_run_of_three_rows_agrees_with_the_census),
          T(three_rows_take_no_kernel_and_no_threads), T(sets_that_overflow_are_widened),
          T(what_is_past_the_limits_is_refused))
