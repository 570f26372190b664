#include "analysis/command/typed_position.h"
#include "analysis/game/winning_moves.h"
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
        assert_ok(moves_by_solving(&p, &(source_options){.solve.threads = 1}, &solved, &problem));
        assert_ok(moves_by_table(&p, &stored, &looked_up, &problem));
        assert_int_equal(solved.count, looked_up.count);
        assert_memory_equal(solved.moves, looked_up.moves, solved.count * sizeof(square));
    }
    table_close(&stored);
}

TEST(the_command)
{
    assert_run(0, "row,column,a,b,c\n2,2,3,1,1\n", "chomp moves 3 3 3 --format csv");
    assert_run(0, "1  P..\n    2  .*.\n", "chomp moves 3 3 3");
    assert_run(0, "A P-position", "chomp moves 2 2 2 1");
    assert_run(0, "1,5,4,1,1,1", "chomp moves 100000 1 1 1 --format csv");
    assert_run(2, "row 2 is longer than row 1", "chomp moves 3 4");
    assert_run(2, "poisoned square", "chomp moves 0 0");
    assert_run(2, "negative", "chomp moves 3 -1");
    assert_run(2, "not enough", "chomp moves 27 1 --table t.chomp");
}

TEST(a_position_as_it_is_pasted)
{
    static const char *const forms[] = {"5,5,3",     "'(5, 5, 3)'",  "'[5,5,3]'",     "'{5,5,3}'",
                                        "[5, 5, 3]", "' (5,5,3,) '", "5\302\2405 , 3"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_run(0, "\"(5, 5, 3)\",P,0", "chomp moves %s --part outcome --format csv", forms[i]);
    static const char *const faults[][2] = {{"'(5,5,3]'", "must end with )"},
                                            {"'('", "must end with )"},
                                            {"'()'", "from 1 to 32"},
                                            {"5,,3", "row 2: '' is not"},
                                            {"5 '' 3", "empty argument"},
                                            {"1,000", "thousands"},
                                            {"$(seq -s, 33 -1 1)", "from 1 to 32"},
                                            {"1000001,1", "too large"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_run(2, faults[i][1], "chomp moves %s", faults[i][0]);

    request r = {.operand_count = 1, .operands = {"(9007199254740993, 2)"}};
    typed_position p;
    assert_ok(request_take_position(&r, UINT64_MAX, &p, &problem));
    assert_int_equal(p.rows, 2);
    assert_int_equal(p.length[0], UINT64_C(9007199254740993));
}

RUN_TESTS(T(a_position_as_it_is_pasted), T(solving_and_the_table_agree_on_random_positions),
          T(the_command))
