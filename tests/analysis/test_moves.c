#include "analysis/command/typed_position.h"
#include "solver/moves/thin_moves.h"
#include "tests/support/support.h"

TEST(solving_and_the_table_agree_on_random_positions)
{
    assert_run(0, "", "chomp solve -k 6 -n 26 -o t.chomp");
    table stored;
    assert_ok(table_open(&stored, "t.chomp", &problem));
    gsl_rng *rng = seeded(1);
    for (int trial = 0; trial < repetitions(150); trial++) {
        position p = {6, {1 + (uint32_t)gsl_rng_uniform_int(rng, trial % 2 ? 26 : 5)}};
        for (uint32_t r = 1; r < p.rows; r++)
            p.length[r] =
                p.length[r - 1] -
                (uint32_t)gsl_rng_uniform_int(rng, p.length[r - 1] / (1 + (uint32_t)trial % 3) + 1);
        winning_moves solved, looked_up;
        assert_ok(moves_by_solving(&p, &(solving_options){.threads = 1}, &solved, &problem));
        assert_ok(moves_by_table(&p, &stored, &looked_up, &problem));
        assert_int_equal(solved.count, looked_up.count);
        assert_memory_equal(solved.moves, looked_up.moves, solved.count * sizeof(long_square));
    }
    table_close(&stored);
}

TEST(the_command)
{
    const report *r = report_of("moves 3 3 3");
    assert_columns(r, "moves", "row", "column", "a", "b", "c", "remoteness");
    assert_row(r, "moves", 0, {"row", NUM(2)}, {"column", NUM(2)}, {"a", NUM(3)}, {"b", NUM(1)},
               {"c", NUM(1)});
    assert_run(0, "1  P..\n    2  .*.\n", "chomp moves 3 3 3");
    assert_run(0, "A P-position", "chomp moves 2 2 2 1");
    r = report_of("moves 100000 1 1 1");
    assert_row(r, "moves", 0, {"row", NUM(1)}, {"column", NUM(5)}, {"a", NUM(4)}, {"b", NUM(1)},
               {"c", NUM(1)}, {"d", NUM(1)});
    assert_cells(r, "lengths", "1", {"length", NUM(100000)});
    assert_cells(r, "lengths", "4", {"length", NUM(1)});
    assert_run(2, "row 2 is longer than row 1", "chomp moves 3 4");
    assert_run(2, "poisoned square", "chomp moves 0 0");
    assert_run(2, "negative", "chomp moves 3 -1");
    assert_run(2, "not enough for (27, 1); leave out --table", "chomp moves 27 1 --table t.chomp");
}

TEST(a_position_as_it_is_pasted)
{
    static const char *const forms[] = {"5,5,3",     "'(5, 5, 3)'",  "'[5,5,3]'",     "'{5,5,3}'",
                                        "[5, 5, 3]", "' (5,5,3,) '", "5\302\2405 , 3"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const report *r = report_of("moves %s", forms[i]);
        assert_row(r, "outcome", 0, {"position", STR("(5, 5, 3)")}, {"outcome", STR("P")},
                   {"winning_moves", NUM(0)});
    }
    static const char *const faults[][2] = {{"'(5,5,3]'", "must end with )"},
                                            {"'('", "must end with )"},
                                            {"'()'", "from 1 to 32"},
                                            {"5,,3", "row 2: '' is not"},
                                            {"5 '' 3", "empty argument"},
                                            {"1,000", "thousands"},
                                            {"$(seq -s, 33 -1 1)", "from 1 to 32"},
                                            {"1000000000001,1", "too large"},
                                            {"1000001,1 --table t.chomp", "too large"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_run(2, faults[i][1], "chomp moves %s", faults[i][0]);

    request r = {.operand_count = 1, .operands = {"(9007199254740993, 2)"}};
    long_position p;
    assert_ok(request_take_position(&r, UINT64_MAX, &p, &problem));
    assert_int_equal(p.rows, 2);
    assert_int_equal(p.length[0], UINT64_C(9007199254740993));
}

typedef struct {
    uint32_t rows, most_c, least_b, most_b;
    int trials;
} thin_kind;

/* With a - b mostly as small as a gap, but sometimes wider than a window. */
static long_position random_thin(gsl_rng *rng, const thin_kind *kind)
{
    long_position p = {kind->rows};
    p.length[1] = kind->least_b + gsl_rng_uniform_int(rng, kind->most_b - kind->least_b + 1);
    for (uint32_t r = 2; r < p.rows; r++)
        p.length[r] = gsl_rng_uniform_int(rng, MIN(p.length[r - 1], kind->most_c) + 1);
    const uint64_t widest = gsl_rng_uniform_int(rng, 8) ? 2 * p.length[2] + 3 : 700;
    p.length[0] = p.length[1] + gsl_rng_uniform_int(rng, widest);
    p.length[0] = MAX(p.length[0], 1);
    return p;
}

TEST(the_columns_and_the_sieve_agree_on_random_positions)
{
    /* From b = 640 on, short columns are lowered by whole cycles. */
    static const thin_kind kinds[] = {
        {2, 0, 0, 2000, 20}, {3, 20, 0, 20, 100}, {3, 150, 0, 2500, 30}, {3, 9, 600, 900, 60},
        {4, 12, 0, 12, 150}, {4, 90, 0, 150, 30}, {4, 7, 640, 720, 3},   {5, 12, 0, 30, 100},
        {6, 8, 0, 16, 100},  {8, 6, 0, 8, 40}};
    const solving_options how = {.threads = 2};
    gsl_rng *rng = seeded(2);
    for (size_t k = 0; k < COUNT_OF(kinds); k++)
        for (int trial = 0; trial < repetitions(kinds[k].trials); trial++) {
            const long_position p = random_thin(rng, &kinds[k]);
            const position narrow = position_of_long(&p);
            winning_moves solved, marched;
            assert_ok(moves_by_solving(&narrow, &how, &solved, &problem));
            assert_ok(moves_by_columns(&p, &how, &marched, &problem));
            REQUIRE(solved.count == marched.count &&
                        memcmp(solved.moves, marched.moves, solved.count * sizeof(long_square)) ==
                            0,
                    "they differ on %s", position_to_text(&narrow).text);
        }
}

TEST(thin_positions_repeat_up_to_the_longest_rows)
{
    assert_run(0, "A P-position", "chomp moves 490 483 6 3");
    const report *r = report_of("moves 500 495 9 4");
    assert_row_count(r, "moves", 1);
    assert_row(r, "moves", 0, {"row", NUM(1)}, {"column", NUM(13)}, {"a", NUM(12)}, {"b", NUM(12)},
               {"c", NUM(9)}, {"d", NUM(4)});
    r = report_of("moves 488 485 6 5");
    assert_row_count(r, "moves", 2);
    assert_row(r, "moves", 0, {"row", NUM(2)}, {"column", NUM(483)}, {"a", NUM(488)},
               {"b", NUM(482)}, {"c", NUM(6)}, {"d", NUM(5)});
    assert_row(r, "moves", 1, {"row", NUM(4)}, {"column", NUM(5)}, {"a", NUM(488)}, {"b", NUM(485)},
               {"c", NUM(6)}, {"d", NUM(4)});
    /* The same three, longer by a multiple of every period. */
    r = report_of("moves 921600000490 921600000483 6 3");
    assert_row(r, "outcome", 0, {"position", STR("(921600000490, 921600000483, 6, 3)")},
               {"outcome", STR("P")}, {"winning_moves", NUM(0)});
    r = report_of("moves 921600000500 921600000495 9 4");
    assert_row_count(r, "moves", 1);
    assert_row(r, "moves", 0, {"row", NUM(1)}, {"column", NUM(13)}, {"a", NUM(12)}, {"b", NUM(12)},
               {"c", NUM(9)}, {"d", NUM(4)});
    r = report_of("moves 921600000488 921600000485 6 5");
    assert_row_count(r, "moves", 2);
    assert_row(r, "moves", 0, {"row", NUM(2)}, {"column", NUM(921600000483)},
               {"a", NUM(921600000488)}, {"b", NUM(921600000482)}, {"c", NUM(6)}, {"d", NUM(5)});
    assert_row(r, "moves", 1, {"row", NUM(4)}, {"column", NUM(5)}, {"a", NUM(921600000488)},
               {"b", NUM(921600000485)}, {"c", NUM(6)}, {"d", NUM(4)});
    r = report_of("moves 1000000000000 921600000483 6 3");
    assert_row(r, "moves", 0, {"row", NUM(1)}, {"column", NUM(921600000491)},
               {"a", NUM(921600000490)}, {"b", NUM(921600000483)}, {"c", NUM(6)}, {"d", NUM(3)});
    r = report_of("moves 1000000000000");
    assert_row(r, "moves", 0, {"row", NUM(1)}, {"column", NUM(2)}, {"a", NUM(1)});
    /* Long rows are written in full, and never with an exponent. */
    assert_run(0, ",921600000490,", "chomp moves 1000000000000 921600000483 6 3 --format csv");
    assert_run(0, "1000000000000", "chomp moves 1000000000000 1000000000000 --format json");
}

TEST(a_position_out_of_reach_is_refused)
{
    assert_run(2, "more than 8 rows", "chomp moves 2000000 1 1 1 1 1 1 1 1");
    assert_run(2, "third row is longer", "chomp moves 2000000 30000 30000");
    assert_run(2, "columns, and the limit", "chomp moves 2000000 5000 5000 5000");
    assert_run(2, "hours", "chomp moves 1000000000 1000000000 1000 1000");
}

RUN_TESTS(T(the_columns_and_the_sieve_agree_on_random_positions),
          T(thin_positions_repeat_up_to_the_longest_rows), T(a_position_out_of_reach_is_refused),
          T(a_position_as_it_is_pasted), T(solving_and_the_table_agree_on_random_positions),
          T(the_command))
