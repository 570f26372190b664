#include "solver/chomp.h"
#include "tests/support/slow_game.h"
#include "tests/support/support.h"

#define assert_done(status) assert_int_equal(status, CHOMP_OK)

/* The call must be given `&why`. */
#define assert_fails(call, words)                                                                  \
    REQUIRE((call) == CHOMP_FAILED && strstr(why.message, words), "%s: wanted '%s', got '%s'",     \
            #call, words, why.message)

/* The lengths of a position, and then their number. */
#define ROWS(...) (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__}))

static bool sum_d_to_layer_4(const chomp_layer *layer, void *sum)
{
    for (size_t i = 0; i < layer->count; i++)
        *(uint32_t *)sum += layer->length[layer->rows - 1][i] * layer->a;
    return layer->a < 4;
}

TEST(solve_calls_back_until_told_to_stop)
{
    uint32_t sum = 0;
    chomp_error why;
    assert_int_equal(chomp_solve(4, 3, 0, sum_d_to_layer_4, &sum, NULL), CHOMP_OK);
    assert_int_equal(sum, 2 + 3);
    assert_int_equal(chomp_solve(4, 99, 3, sum_d_to_layer_4, &sum, &why), CHOMP_STOPPED);
    assert_int_equal(sum, 5 + 2 + 3 + 4);
    assert_int_equal(chomp_solve(33, 3, 0, sum_d_to_layer_4, &sum, &why), CHOMP_FAILED);
    assert_non_null(strstr(why.message, "from 1 to 32"));
}

TEST(a_table_is_iterated_and_looked_up)
{
    chomp_error why;
    assert_null(chomp_table_open("t.chomp", &why));
    assert_non_null(strstr(why.message, "cannot open"));
    assert_run(0, "", "chomp solve -n 200 -o t.chomp");
    chomp_table *t = chomp_table_open("t.chomp", &why);
    assert_int_equal(chomp_table_n(t), 200);
    uint32_t sum = 0;
    assert_int_equal(chomp_table_iterate(t, sum_d_to_layer_4, &sum, &why), CHOMP_STOPPED);
    assert_int_equal(sum, 9);
    for (uint32_t b = 190; b <= 200; b++) { /* these lie in the layer's last blocks */
        bool is_p;
        assert_int_equal(chomp_table_look_up(t, (uint32_t[]){200, b, 0, 0}, &is_p, &why), CHOMP_OK);
        assert_int_equal(is_p, b == 199);
    }
    bool is_p;
    assert_int_equal(chomp_table_look_up(t, (uint32_t[]){201, 0, 0, 0}, &is_p, &why), CHOMP_FAILED);
    assert_int_equal(chomp_table_look_up(t, (uint32_t[]){3, 1, 2, 0}, &is_p, &why), CHOMP_FAILED);
    chomp_table_close(t);
}

static chomp_table *solved_table(uint32_t rows, uint32_t n)
{
    assert_run(0, "", "chomp solve -k %u -n %u -o solved.chomp --force", rows, n);
    chomp_table *t = chomp_table_open("solved.chomp", NULL);
    assert_non_null(t);
    return t;
}

static slow_case slow_case_of(const position *p)
{
    slow_case c;
    memcpy(c.length, p->length, sizeof c.length);
    return c;
}

/* `t` holds the game's board. */
static void check_moves(const slow_game *g, chomp_table *t, const position *p,
                        const uint64_t *lengths)
{
    chomp_move wanted[SLOW_MOST_ROWS], solved[SLOW_MOST_ROWS], looked_up[SLOW_MOST_ROWS];
    size_t count = 0, solved_count, looked_up_count;
    for (square move = {0}; rules_next_move(p, &move);) {
        const position after = rules_play(p, move);
        const slow_case c = slow_case_of(&after);
        if (slow_is_p(g, &c)) wanted[count++] = (chomp_move){move.row, move.column};
    }
    assert_done(chomp_winning_moves(lengths, p->rows, 1, solved, &solved_count, NULL));
    assert_done(chomp_table_winning_moves(t, lengths, p->rows, looked_up, &looked_up_count, NULL));
    REQUIRE(solved_count == count && memcmp(solved, wanted, count * sizeof *wanted) == 0,
            "wrong moves from %s", position_to_text(p).text);
    REQUIRE(looked_up_count == count && memcmp(looked_up, wanted, count * sizeof *wanted) == 0,
            "wrong moves from %s in the table", position_to_text(p).text);
    bool is_p;
    const slow_case c = slow_case_of(p);
    assert_done(chomp_is_p_position(lengths, p->rows, 1, &is_p, NULL));
    assert_int_equal(is_p, slow_is_p(g, &c));
}

/* By the definition, from the values of the earlier positions. The board has under 64 squares. */
static uint32_t least_unreached(const position *p, const position_ranks *ranks,
                                const uint32_t *values)
{
    uint64_t reached = 0;
    for (square move = {0}; rules_next_move(p, &move);) {
        const position after = rules_play(p, move);
        reached |= UINT64_C(1) << values[position_rank(ranks, after.length)];
    }
    return (uint32_t)__builtin_ctzll(~reached);
}

static void check_each_position(uint32_t rows, uint32_t n)
{
    slow_game g = slow_game_solve(rows, n);
    chomp_table *t = solved_table(rows, n);
    position_ranks ranks;
    assert_ok(position_ranks_init(&ranks, rows, n, &problem));
    uint32_t *values = calloc((size_t)rules_count_positions(rows, n), sizeof *values);
    REQUIRE(values, "out of memory");
    for (uint32_t a = 1; a <= n; a++) {
        position p = {rows, {a}};
        do {
            uint64_t lengths[SLOW_MOST_ROWS];
            for (uint32_t r = 0; r < rows; r++)
                lengths[r] = p.length[r];
            check_moves(&g, t, &p, lengths);
            uint32_t *value = &values[position_rank(&ranks, p.length)];
            assert_done(chomp_grundy_value(lengths, rows, 1, value, NULL));
            assert_int_equal(*value, least_unreached(&p, &ranks, values));
        } while (rules_next_position(&p, 1));
    }
    free(values);
    position_ranks_clear(&ranks);
    chomp_table_close(t);
    slow_game_clear(&g);
}

TEST(each_small_position_agrees_with_the_slow_game)
{
    check_each_position(3, 12);
    check_each_position(5, 6); /* many of these are solved as their transposes */
}

TEST(a_thin_position_may_be_very_long)
{
    /* With two rows, the P-positions are (a, a - 1). */
    const uint64_t a = UINT64_C(1000000000000);
    chomp_move moves[2];
    size_t count;
    assert_done(chomp_winning_moves(ROWS(a, a), 0, moves, &count, NULL));
    assert_true(count == 1 && moves[0].row == 2 && moves[0].column == a);
    bool is_p;
    assert_done(chomp_is_p_position(ROWS(a, a - 1), 0, &is_p, NULL));
    assert_true(is_p);
}

static bool compare_with_copy(const chomp_layer *layer, void *t)
{
    size_t count;
    if (chomp_table_layer_count(t, layer->a, &count, NULL) != CHOMP_OK || count != layer->count)
        return false;
    uint32_t *copy = count ? malloc(count * layer->rows * sizeof *copy) : NULL;
    bool same =
        (copy || count == 0) && chomp_table_read_layer(t, layer->a, copy, count, NULL) == CHOMP_OK;
    for (size_t i = 0; same && i < count; i++)
        for (uint32_t r = 0; r < layer->rows; r++)
            same = same && copy[i * layer->rows + r] == layer->length[r][i];
    free(copy);
    return same;
}

TEST(copied_layers_are_those_that_were_solved)
{
    /* One row has empty layers, and the last layers of five rows have several blocks. */
    static const uint32_t boards[][2] = {{1, 3}, {3, 40}, {5, 50}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        chomp_table *t = solved_table(boards[i][0], boards[i][1]);
        assert_done(chomp_solve(boards[i][0], boards[i][1], 2, compare_with_copy, t, NULL));
        chomp_table_close(t);
    }
}

TEST(a_bad_position_is_refused)
{
    chomp_error why;
    bool is_p;
    chomp_move moves[MAX_ROWS];
    size_t count = 7;
    uint32_t value;
    const uint64_t one = 1, most = MAX_LENGTH;
    assert_fails(chomp_is_p_position(&one, 0, 0, &is_p, &why), "from 1 to 32");
    assert_fails(chomp_is_p_position(&one, 33, 0, &is_p, &why), "from 1 to 32");
    assert_fails(chomp_is_p_position(ROWS(0, 0), 0, &is_p, &why), "poisoned square");
    assert_fails(chomp_is_p_position(ROWS(UINT64_MAX), 0, &is_p, &why), "the limit is");
    assert_fails(chomp_is_p_position(ROWS(most, most, most, most), 0, &is_p, &why), "memory");
    assert_fails(chomp_winning_moves(ROWS(3, 1, 2), 0, moves, &count, &why), "row 3 is longer");
    assert_fails(chomp_winning_moves(ROWS(most + 1, most, most), 0, moves, &count, &why),
                 "must be thin");
    assert_int_equal(count, 7);
    assert_fails(chomp_grundy_value(ROWS(most + 1), 0, &value, &why), "the limit is 1000000");
    assert_fails(chomp_grundy_value(ROWS(3, (UINT64_C(1) << 32) + 1), 0, &value, &why),
                 "row 2 is longer");
    assert_fails(chomp_grundy_value(ROWS(most, most, most), 0, &value, &why), "memory");

    chomp_table *t = solved_table(3, 9);
    uint32_t lengths[3];
    assert_fails(chomp_table_winning_moves(t, ROWS(10), moves, &count, &why), "not enough");
    assert_fails(chomp_table_winning_moves(t, ROWS(2, 1, 1, 1), moves, &count, &why), "not enough");
    assert_fails(chomp_table_layer_count(t, 0, &count, &why), "layers 1 to 9");
    assert_fails(chomp_table_read_layer(t, 10, lengths, 1, &why), "layers 1 to 9");
    assert_fails(chomp_table_read_layer(t, 2, lengths, 1, &why), "has 2 positions");
    chomp_table_close(t);
}

TEST(null_is_refused)
{
    chomp_error why;
    bool is_p;
    chomp_move move;
    size_t count;
    uint32_t value, lengths[3] = {1};
    assert_fails(chomp_solve(3, 3, 0, NULL, NULL, &why), "`callback` is NULL");
    assert_fails(chomp_is_p_position(NULL, 1, 0, &is_p, &why), "`lengths`");
    assert_fails(chomp_is_p_position(ROWS(2), 0, NULL, &why), "`is_p_position`");
    assert_fails(chomp_winning_moves(ROWS(2), 0, NULL, &count, &why), "`moves`");
    assert_fails(chomp_winning_moves(ROWS(2), 0, &move, NULL, &why), "`count`");
    assert_fails(chomp_grundy_value(NULL, 1, 0, &value, &why), "`lengths`");
    assert_fails(chomp_grundy_value(ROWS(2), 0, NULL, &why), "`value`");

    assert_null(chomp_table_open(NULL, &why));
    assert_non_null(strstr(why.message, "`path`"));
    assert_int_equal(chomp_table_rows(NULL) + chomp_table_n(NULL), 0);
    assert_fails(chomp_table_iterate(NULL, compare_with_copy, NULL, &why), "`t`");
    assert_fails(chomp_table_look_up(NULL, lengths, &is_p, &why), "`t`");
    assert_fails(chomp_table_winning_moves(NULL, ROWS(2), &move, &count, &why), "`t`");
    assert_fails(chomp_table_layer_count(NULL, 1, &count, &why), "`t`");
    assert_fails(chomp_table_read_layer(NULL, 1, lengths, 1, &why), "`t`");
    chomp_table_close(NULL);

    chomp_table *t = solved_table(3, 9);
    assert_fails(chomp_table_iterate(t, NULL, NULL, &why), "`callback`");
    assert_fails(chomp_table_look_up(t, NULL, &is_p, &why), "`lengths`");
    assert_fails(chomp_table_look_up(t, lengths, NULL, &why), "`is_p_position`");
    assert_fails(chomp_table_winning_moves(t, ROWS(2), NULL, &count, &why), "`moves`");
    assert_fails(chomp_table_winning_moves(t, ROWS(2), &move, NULL, &why), "`count`");
    assert_fails(chomp_table_layer_count(t, 1, NULL, &why), "`count`");
    assert_fails(chomp_table_read_layer(t, 1, NULL, 1, &why), "`lengths`");
    chomp_table_close(t);
}

/* Stops at the first failure. */
static chomp_status read_all(const char *path, chomp_error *why)
{
    chomp_table *t = chomp_table_open(path, why);
    chomp_status status = t ? CHOMP_OK : CHOMP_FAILED;
    uint32_t lengths[3 * 16];
    for (uint32_t a = 1; status == CHOMP_OK && a <= chomp_table_n(t); a++)
        status = chomp_table_read_layer(t, a, lengths, COUNT_OF(lengths) / 3, why);
    chomp_table_close(t);
    return status;
}

TEST(damage_to_any_byte_is_reported)
{
    chomp_error why;
    chomp_table_close(solved_table(3, 4));
    assert_done(read_all("solved.chomp", &why));
    uint8_t bytes[1024];
    FILE *file = fopen("solved.chomp", "rb");
    REQUIRE(file, "cannot open the table");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_between(size, 100, sizeof bytes - 1);
    for (size_t i = 0; i < size; i++) {
        bytes[i] ^= 0x10;
        write_file("damaged.chomp", bytes, size);
        bytes[i] ^= 0x10;
        assert_fails(read_all("damaged.chomp", &why), "damaged.chomp");
    }
    write_file("damaged.chomp", bytes, size / 2);
    assert_fails(read_all("damaged.chomp", &why), "truncated");
}

TEST(the_version_is_that_of_the_program)
{
    assert_run(0, text_format("chomp %s\n", chomp_version()).text, "chomp --version");
}

RUN_TESTS(T(solve_calls_back_until_told_to_stop), T(a_table_is_iterated_and_looked_up),
          T(each_small_position_agrees_with_the_slow_game), T(a_thin_position_may_be_very_long),
          T(copied_layers_are_those_that_were_solved), T(a_bad_position_is_refused),
          T(null_is_refused), T(damage_to_any_byte_is_reported),
          T(the_version_is_that_of_the_program))
