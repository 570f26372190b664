/* Grundy values, against their definition and against independent values. */
#include "tests/support/support.h"

typedef struct {
    position_ranks ranks;
    uint32_t *values;
    _Atomic size_t seen, wrong;
} oracle;

/* Straight from the definition: the least value that no move reaches. */
static void oracle_init(oracle *o, uint32_t rows, uint32_t n)
{
    *o = (oracle){.values = calloc((size_t)rules_count_positions(rows, n), sizeof(uint32_t))};
    assert_ok(o->values && position_ranks_init(&o->ranks, rows, n, &problem));
    for (uint32_t a = 1; a <= n; a++) {
        position p = {rows, {a}};
        do {
            bool reached[2048] = {0};
            for (square move = {0}; rules_next_move(&p, &move);)
                reached[o->values[position_rank(&o->ranks, rules_play(&p, move).length)]] = true;
            uint32_t *value = &o->values[position_rank(&o->ranks, p.length)];
            while (reached[*value])
                ++*value;
        } while (rules_next_position(&p, 1));
    }
}

static void oracle_clear(oracle *o)
{
    free(o->values);
    position_ranks_clear(&o->ranks);
}

static void compare_run(void *context, const position *first, const uint32_t *values,
                        uint32_t count)
{
    oracle *o = context;
    o->seen += count;
    o->wrong += memcmp(values, o->values + position_rank(&o->ranks, first->length),
                       count * sizeof *values) != 0;
}

static position random_position(gsl_rng *rng, uint32_t rows, uint32_t n)
{
    position p = {rows, {1 + (uint32_t)gsl_rng_uniform_int(rng, n)}};
    for (uint32_t r = 1; r < rows; r++)
        p.length[r] =
            p.length[r - 1] - (uint32_t)gsl_rng_uniform_int(rng, (p.length[r - 1] + 1) / 2 + 1);
    return p;
}

static const uint32_t sides[] = {0, 700, 360, 50, 24, 15, 11}; /* by the number of rows */

TEST(every_value_is_the_oracles)
{
    static const char *const kernels[] = {"avx512", "avx2", "portable"};
    gsl_rng *rng = seeded(16);
    for (uint32_t rows = 1; rows < COUNT_OF(sides); rows++) {
        oracle o;
        oracle_init(&o, rows, sides[rows]);
        for (int trial = 0; trial < repetitions(12); trial++) {
            const position bound = trial < 3 ? position_of_board(rows, sides[rows])
                                             : random_position(rng, rows, sides[rows]);
            const grundy_options how = {bound, 1 + (uint32_t)trial % 4, kernels[trial % 3]};
            if (!step_kernel_named(how.kernel, &problem)) continue;
            o.seen = 0;
            assert_ok(grundy_run(&how, &(grundy_watcher){&o, compare_run}, &problem));
            assert_int_equal(o.wrong, 0);
            assert_int_equal(o.seen + 1, shape_count(&bound, 0));
        }
        oracle_clear(&o);
    }
}

TEST(the_commands_agree_with_the_oracle)
{
    gsl_rng *rng = seeded(17);
    for (uint32_t rows = 1; rows < COUNT_OF(sides); rows++) {
        oracle o;
        oracle_init(&o, rows, 9);
        for (int trial = 0; trial < repetitions(20); trial++) {
            const position p = random_position(rng, rows, 9);
            const uint32_t plus = (uint32_t)gsl_rng_uniform_int(rng, 12);
            assert_int_equal(NUMBER_AT(report_of("grundy '%s'", position_to_text(&p).text),
                                       "position", "", "grundy"),
                             o.values[position_rank(&o.ranks, p.length)]);
            const report_table *moves = report_find(
                report_of("moves '%s' --plus %u", position_to_text(&p).text, plus), "moves");
            size_t found = 0;
            for (square move = {0}; rules_next_move(&p, &move);) {
                if (o.values[position_rank(&o.ranks, rules_play(&p, move).length)] != plus)
                    continue;
                assert_close(report_number(moves, found, "row"), move.row, 0);
                assert_close(report_number(moves, found, "column"), move.column, 0);
                found++;
            }
            assert_int_equal(report_rows(moves), found);
        }
        oracle_clear(&o);
    }
}

#define VALUES " --format bfile | cut -d' ' -f2 | tr '\\n' ' '"

TEST(boards_have_the_independent_values)
{
    assert_run(0, "2 4 5 9 11 12 13 16 19 21 24 26 ", "chomp grundy -k 3 -n 12" VALUES);
    assert_run(0, "3 5 9 6 13 16 19 12 26 28 30 33 35 39 34 43 46 49 52 55 ",
               "chomp grundy -n 20" VALUES);
    const report *r = report_of("grundy -k 20 -n 4");
    assert_columns(r, "boards", "rows", "columns", "grundy");
    assert_row(r, "boards", 0, {"rows", NUM(20)}, {"columns", NUM(1)}, {"grundy", NUM(19)});
    assert_row(r, "boards", 1, {"rows", NUM(20)}, {"columns", NUM(2)}, {"grundy", NUM(29)});
    assert_row(r, "boards", 2, {"rows", NUM(20)}, {"columns", NUM(3)});
    assert_row(r, "boards", 3, {"rows", NUM(20)}, {"columns", NUM(4)}, {"grundy", NUM(55)});
    r = report_of("grundy -k 99 -n 2");
    assert_row(r, "boards", 0, {"rows", NUM(99)}, {"columns", NUM(1)}, {"grundy", NUM(98)});
    static const uint32_t squares[] = {0, 2, 5, 6, 6, 13, 20, 13, 20, 19, 23};
    for (uint32_t n = 1; n <= COUNT_OF(squares); n++)
        assert_close(report_number(report_of("grundy -k %u -n %u", n, n)->tables, n - 1, "grundy"),
                     squares[n - 1], 0);
}

TEST(the_value_0_agrees_with_the_sieve)
{
    for (uint32_t rows = 1; rows < COUNT_OF(sides); rows++) {
        const uint32_t n = sides[rows] + 9;
        const report *r = report_of("check 'is_p iff grundy == 0' --over all -k %u -n %u", rows, n);
        assert_false(r->refuted);
        assert_row(r, "verdicts", 0, {"verdict", STR("holds")}, {"over", STR("all")},
                   {"cases", NUM(rules_count_positions(rows, n) - 1)}, {"undefined", NUM(0)});
    }
    assert_same_output("chomp list a,b,c,d --over all --where is_p -n 70", "chomp positions -n 70");
}

TEST(expressions_look_values_up)
{
    assert_run(0, "holds for all 20,300 cases",
               "chomp check 'grundy == if((a-b) %% 2 == 0, a - b + floor((3*b + 1)/2), min(a - b + "
               "floor(b/2), (3*(a-b) - 1)/2)) - 1' -k 2 -n 200 --over all");
    assert_same_output("chomp list 'G(a, a, a)' --over layers -k 3 -n 60 --format bfile",
                       "chomp grundy -k 3 -n 60 --format bfile");
    assert_same_output("chomp list 'G(a - 2, b, c)' --over all -k 3 -n 30 --range 22:22 --where 'b "
                       "<= 20' | sed 1d",
                       "chomp list grundy --over all -k 3 -n 20 --range 20:20 | sed 1d");
    const report *r =
        report_of("check 'G(a + 1, b, c) != grundy' --over all -k 3 -n 31 --range 1:30");
    assert_false(r->refuted);
    assert_row(r, "verdicts", 0, {"verdict", STR("holds")}, {"over", STR("all")},
               {"cases", NUM(5455)}, {"undefined", NUM(0)}, {"counterexamples", NUM(0)});
    r = report_of("check 'grundy == 0' -n 30");
    assert_false(r->refuted);
    assert_row(r, "verdicts", 0, {"verdict", STR("holds")}, {"over", STR("positions")});
    assert_run(2, "--over all", "chomp check 'grundy == 0' --over layers -n 30");
}

TEST(only_what_uses_values_pays_for_them)
{
    assert_run(2, "GB of memory", "chomp grundy -n 5000");
    assert_run(2, "largest n that fits", "chomp grundy -k 30 -n 30");
    assert_run(2, "up to 65535 squares", "chomp stats grundy --over all -k 1 -n 70000");
    assert_run(0, "", "chomp stats is_p --over all -k 1 -n 70000");
}

/* A long first row leaves the low pieces of every set unsearched. */
TEST(a_long_first_row_has_the_oracles_values)
{
    oracle o;
    oracle_init(&o, 2, 700);
    for (uint32_t b = 1; b < 200; b += 33) {
        const grundy_options how = {{2, {700, b}}, 2, "portable"};
        assert_ok(grundy_run(&how, &(grundy_watcher){&o, compare_run}, &problem));
        assert_int_equal(o.wrong, 0);
    }
    oracle_clear(&o);
    assert_row(report_of("grundy 1000000 1"), "position", 0, {"grundy", NUM(999998)});
}

TEST(a_vector_kernel_serves_any_number_of_rows)
{
    static const char *const kernels[] = {"avx512", "avx2", "portable"};
    for (size_t i = 0; i < COUNT_OF(kernels); i++) {
        if (!step_kernel_named(kernels[i], &problem)) continue;
        const short_text chosen =
            text_format("chomp list grundy --over all -k 3 -n 20 --kernel %s", kernels[i]);
        assert_same_output(chosen.text, "chomp list grundy --over all -k 3 -n 20");
    }
    assert_run(2, "no kernel 'none' for 3 rows in the sieve",
               "chomp list grundy --over all -k 3 -n 20 --kernel none");
}

RUN_TESTS(T(a_long_first_row_has_the_oracles_values), T(a_vector_kernel_serves_any_number_of_rows),
          T(every_value_is_the_oracles), T(the_commands_agree_with_the_oracle),
          T(boards_have_the_independent_values), T(the_value_0_agrees_with_the_sieve),
          T(expressions_look_values_up), T(only_what_uses_values_pays_for_them))
