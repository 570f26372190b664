#include "solver/sieve/perturbation.h"
#include "tests/support/support.h"

/* A plain solver that knows only the rules and the list of fiat positions. */
typedef struct {
    position_ranks ranks;
    bool *is_won;
} slow_solver;

/* Marks whatever a move in row `cut` takes to p. A lower row may have been longer only if that move
 * could have cut it. */
static void mark_won(const slow_solver *s, const position *p, uint32_t *from, uint32_t cut,
                     uint32_t row)
{
    if (row == p->rows || p->length[row] < p->length[cut]) {
        s->is_won[position_rank(&s->ranks, from)] = true;
        return;
    }
    const uint32_t most = row == 0 ? s->ranks.n : from[row - 1];
    for (from[row] = p->length[row] + (row == cut); from[row] <= most; from[row]++)
        mark_won(s, p, from, cut, row + 1);
    from[row] = p->length[row];
}

static bool is_fiat(const perturbation *changes, const position *p)
{
    for (size_t i = 0; i < changes->count && p->length[0] == changes->fiat[0].length[0]; i++)
        if (position_compare(p, &changes->fiat[i]) == 0) return true;
    return false;
}

static chunk_buffer solve_slowly(const sieve_options *board)
{
    perturbation changes;
    slow_solver s = {.is_won = calloc((size_t)rules_count_positions(board->rows, board->n) + 1, 1)};
    REQUIRE(s.is_won, "out of memory");
    assert_ok(perturbation_choose(&changes, board, &problem));
    assert_int_equal(changes.count, MOST_FIAT_POSITIONS);
    assert_ok(position_ranks_init(&s.ranks, board->rows, board->n, &problem));
    chunk_buffer all = {0};
    size_t rank = 1;
    for (uint32_t a = 1; a <= board->n; a++) {
        position p = {board->rows, {a}};
        do {
            const bool is_won = s.is_won[rank++];
            if (is_won && !is_fiat(&changes, &p)) continue;
            if (!is_won) assert_ok(chunk_buffer_push(&all, p.rows, p.length, &problem));
            position from = p;
            for (uint32_t cut = 0; cut < p.rows; cut++)
                mark_won(&s, &p, from.length, cut, cut);
        } while (rules_next_position(&p, 1));
    }
    position_ranks_clear(&s.ranks);
    free(s.is_won);
    return all;
}

static bool append_layer(void *all, uint32_t a, const chunk *layer, error *err)
{
    (void)a;
    return chunk_buffer_append(all, layer, err);
}

static bool sieve_gives(const chunk *wanted, const sieve_options *board)
{
    chunk_buffer found = {0};
    layer_visitor visitor = {append_layer, &found};
    const consumer to = consumer_of_whole_layers(&visitor);
    assert_ok(sieve_run(board, &to, &problem));
    bool same = found.view.count == wanted->count;
    for (uint32_t r = 0; same && r < board->rows; r++)
        same = !memcmp(found.view.length[r], wanted->length[r], wanted->count * sizeof(uint32_t));
    chunk_buffer_clear(&found);
    return same;
}

TEST(every_kernel_equals_a_slow_solver_with_the_same_fiat_positions)
{
    static const sieve_options boards[] = {{3, 300, .seed = 1},
                                           {3, 200, .seed = UINT32_MAX},
                                           {4, 140, .seed = 2},
                                           {5, 40, .seed = 3},
                                           {7, 15, .seed = 4}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        sieve_options board = boards[i];
        chunk_buffer wanted = solve_slowly(&board);
        for (size_t k = 0; kernel_at(board.rows, k); k++) {
            board.kernel = kernel_at(board.rows, k)->name;
            for (board.threads = 1; board.threads <= 3; board.threads += 2)
                REQUIRE(sieve_gives(&wanted.view, &board), "%s kernel, %u rows, %u threads",
                        board.kernel, board.rows, board.threads);
        }
        board.seed = 0;
        assert_false(sieve_gives(&wanted.view, &board));
        board.seed = 9;
        assert_false(sieve_gives(&wanted.view, &board));
        chunk_buffer_clear(&wanted);
    }
}

TEST(a_longer_run_starts_as_a_shorter_one)
{
    assert_same_output("chomp solve -n 130 --perturb 5",
                       "chomp solve -n 170 --perturb 5 > long.csv; head -n 131 long.csv");
}

TEST(a_perturbed_game_is_never_taken_for_chomp)
{
    assert_run(0, "a,perturbed_count,median_b,median_c,opening_b,opening_c,perturbed_by_seed\n",
               "chomp solve -k 3 -n 130 --perturb 7 | tee p.csv");
    static const char *const readers[] = {"layers", "verify", "limits", "openings", "claims"};
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        assert_run(2, "perturbed game (seed 7)", "chomp %s p.csv", readers[i]);
    assert_run(2, "needs the column 'count'", "cut -d, -f1-6 p.csv | chomp layers -");
    assert_run(2, "only the true game", "chomp solve -n 130 --perturb 1 -o t.chomp --resume");
    assert_run(2, "only the CSV summary", "chomp solve -n 130 --perturb 1 --format json");
    assert_run(2, "true one up to a = 127", "chomp solve -n 127 --perturb 1");
    assert_run(2, "three rows or more", "chomp solve -k 2 -n 200 --perturb 1");
}

RUN_TESTS(T(every_kernel_equals_a_slow_solver_with_the_same_fiat_positions),
          T(a_longer_run_starts_as_a_shorter_one), T(a_perturbed_game_is_never_taken_for_chomp))
