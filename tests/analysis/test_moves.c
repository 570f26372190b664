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

RUN_TESTS(T(solving_and_the_table_agree_on_random_positions), T(the_command))
