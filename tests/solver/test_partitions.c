/* The solver of partitions and the search for remoteness, against a twin that tries every move. */
#include "solver/moves/remoteness.h"
#include "solver/partitions/partitions.h"
#include "tests/support/support.h"

enum { SLOW_SQUARES = 38, SLOW_COUNT = 150000 };

/* The rows end at a 0, so that strcmp gives the lexicographic order. */
typedef struct {
    char length[SLOW_SQUARES + 1];
    uint32_t measures[MEASURES];
} slow_partition;

/* By size, and then in lexicographic order. */
static slow_partition all[SLOW_COUNT];
static size_t first_of_size[SLOW_SQUARES + 2], listed;

static int by_rows(const void *length, const void *p)
{
    return strcmp(length, ((const slow_partition *)p)->length);
}

static const uint32_t *measures_of(const char *length)
{
    size_t squares = 0;
    for (const char *row = length; *row; row++)
        squares += (size_t)*row;
    const slow_partition *found =
        bsearch(length, all + first_of_size[squares],
                first_of_size[squares + 1] - first_of_size[squares], sizeof *all, by_rows);
    REQUIRE(found, "a partition of %zu is not listed", squares);
    return found->measures;
}

static void try_every_move(slow_partition *p)
{
    uint32_t wins = 0, soonest_win = UINT32_MAX, latest_loss = 0, grundy = 0;
    bool reached[SLOW_SQUARES + 1] = {false};
    for (size_t row = 0; p->length[row]; row++) {
        for (int left = row == 0; left < p->length[row]; left++) {
            slow_partition after = *p;
            for (size_t r = row; p->length[r]; r++)
                after.length[r] = (char)MIN(p->length[r], left);
            const uint32_t *child = measures_of(after.length);
            const uint32_t moves = child[MEASURE_REMOTENESS] + 1;
            reached[child[MEASURE_GRUNDY]] = true;
            wins += child[MEASURE_IS_P];
            if (child[MEASURE_IS_P]) soonest_win = MIN(soonest_win, moves);
            latest_loss = MAX(latest_loss, moves);
        }
    }
    while (reached[grundy])
        grundy++;
    p->measures[MEASURE_IS_P] = wins == 0;
    p->measures[MEASURE_WINNING_MOVES] = wins;
    p->measures[MEASURE_REMOTENESS] = wins ? soonest_win : latest_loss;
    p->measures[MEASURE_GRUNDY] = grundy;
}

static void list_from(slow_partition p, size_t row, int left)
{
    if (left == 0) {
        REQUIRE(listed < SLOW_COUNT, "too many partitions");
        try_every_move(&p);
        all[listed++] = p;
    }
    for (int length = 1; length <= left && (row == 0 || length <= p.length[row - 1]); length++) {
        p.length[row] = (char)length;
        list_from(p, row + 1, left - length);
    }
}

static void solve_slowly(void)
{
    if (listed > 0) return;
    for (int squares = 1; squares <= SLOW_SQUARES; squares++) {
        list_from((slow_partition){{0}}, 0, squares);
        first_of_size[squares + 1] = listed;
    }
}

TEST(ranks_are_in_lexicographic_order)
{
    solve_slowly();
    assert_int_equal(partitions_up_to(SLOW_SQUARES), listed);
    for (uint32_t squares = 1; squares <= SLOW_SQUARES; squares++) {
        partition p;
        partition_init(&p, squares);
        for (size_t i = first_of_size[squares]; i < first_of_size[squares + 1]; i += 1 + i % 5) {
            partition_seek(&p, i - first_of_size[squares]);
            assert_int_equal(p.rows, strlen(all[i].length));
            for (uint32_t r = 0; r < p.rows; r++)
                assert_int_equal(p.length[r], all[i].length[r]);
        }
    }
    assert_int_equal(partitions_counted()->ways[200][200], 3972999029388); /* MacMahon's */
}

static void compare_size(const partition_results *fast, partition_measure measure, uint32_t squares)
{
    partition_reader reader = partition_reader_of(fast, measure, squares);
    uint64_t number;
    for (size_t i = first_of_size[squares]; i < first_of_size[squares + 1]; i++) {
        const uint32_t value = all[i].measures[measure];
        if (measure == MEASURE_IS_P && !value) continue;
        assert_true(partition_read(&reader, &number));
        assert_int_equal(number, measure == MEASURE_IS_P ? i - first_of_size[squares] : value);
    }
    assert_false(partition_read(&reader, &number));
}

static partition_results solved(partition_options options)
{
    partition_results results;
    assert_ok(partitions_solve(&results, &options, &problem));
    return results;
}

TEST(every_measure_is_the_twins_for_each_n)
{
    solve_slowly();
    for (uint32_t n = 1; n <= SLOW_SQUARES; n++) {
        partition_results fast =
            solved((partition_options){n, {true, true, true, true}, 1 + n % 5});
        for (partition_measure measure = 0; measure < MEASURES; measure++)
            for (uint32_t squares = 1; squares <= n; squares++)
                compare_size(&fast, measure, squares);
        partition_results_clear(&fast);
    }
}

/* Past 64 squares a set of values takes two words. The four measures are found apart, and each says
 * which positions are P. The single row, which comes last, has the greatest Grundy value. */
TEST(the_measures_agree_beyond_the_twin)
{
    enum { N = 67 };
    partition_results fast = solved((partition_options){N, {true, true, true, true}, 3});
    partition_reader readers[MEASURES];
    for (partition_measure measure = 0; measure < MEASURES; measure++)
        readers[measure] = partition_reader_of(&fast, measure, N);
    uint64_t values[MEASURES];
    for (uint64_t rank = 0; rank < partitions_counted()->ways[N][N]; rank++) {
        for (partition_measure measure = MEASURE_IS_P + 1; measure < MEASURES; measure++)
            assert_true(partition_read(&readers[measure], &values[measure]));
        const bool is_p = values[MEASURE_GRUNDY] == 0;
        assert_int_equal(values[MEASURE_WINNING_MOVES] == 0, is_p);
        assert_int_equal(values[MEASURE_REMOTENESS] % 2 == 0, is_p);
        if (is_p) assert_true(partition_read(readers, values) && values[MEASURE_IS_P] == rank);
    }
    assert_false(partition_read(readers, values));
    assert_int_equal(values[MEASURE_GRUNDY], N - 1);
    partition_results_clear(&fast);
}

static void compare_shape(position bound, uint32_t first_a)
{
    remoteness_table fast;
    assert_ok(
        remoteness_table_init(&fast, &(remoteness_options){bound, first_a, true, true}, &problem));
    position p = {bound.rows, {first_a}};
    do {
        char length[SLOW_SQUARES + 1] = {0};
        for (uint32_t r = 0; r < p.rows; r++)
            length[r] = (char)p.length[r];
        assert_int_equal(remoteness_of(&fast, &p), measures_of(length)[MEASURE_REMOTENESS]);
        assert_int_equal(winning_moves_of(&fast, &p), measures_of(length)[MEASURE_WINNING_MOVES]);
    } while (shape_next(&fast.within, &p, 0));
    remoteness_table_clear(&fast);
}

TEST(remoteness_within_a_shape_is_the_twins)
{
    solve_slowly();
    for (uint32_t rows = 1; rows <= MAX_ROWS; rows++)
        compare_shape(position_of_board(rows, SLOW_SQUARES / rows), 1);
    compare_shape((position){5, {15, 9, 9, 4, 1}}, 7);
    compare_shape((position){4, {9, 3, 0, 0}}, 9);
}

RUN_TESTS(T(ranks_are_in_lexicographic_order), T(every_measure_is_the_twins_for_each_n),
          T(the_measures_agree_beyond_the_twin), T(remoteness_within_a_shape_is_the_twins))
