/* Cases on a grid: `shape`, against counts made in whole numbers. */
#include "tests/support/support.h"

#define SCALED "shape 'b/a, c/a, d/a' --bins 20 --within 0:1 "

/* The value was found independently, with NumPy. */
TEST(a_low_layer_is_a_high_one_cut_off)
{
    const report *r =
        report_of(SCALED "-n 375 --range 360:375 --where 'opening_row == 2' --versus "
                         "'opening_row != 2 and d <= 0.4378*a' --versus 'opening_row != 2'");
    assert_row_count(r, "distances", 3);
    assert_close(NUMBER_AT(r, "distances", "", "distance"), 0.0316, 0.00005);
    assert_row(r, "distances", 2, {"where", STR("opening_row != 2 and d <= 0.4378*a")},
               {"versus", STR("opening_row != 2")}, {"outside", NUM(0)});
}

TEST(the_long_run_starts_as_a_fresh_one_does)
{
    static const struct {
        const char *column, *first, *second;
    } pairs[] = {
        {"low_high", "now and opening_row == 2", "now and opening_row != 2"},
        {"low_cut", "now and opening_row == 2", "now and opening_row != 2 and d <= 0.4378*a"},
        {"rows_3_4", "now and opening_row == 3", "now and opening_row == 4"},
        {"high_half", "now and opening_row != 2", "360 <= a <= 375 and opening_row != 2"}};
    assert_run(0, "", "chomp solve -n 750 -o long.chomp --no-checkpoint > /dev/null");
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        const char *name = pairs[i].column;
        const report *r = report_of("list 'last_a, %s' results/runs/shapes-4x10000.csv", name);
        const double saved = NUMBER_AT(r, "list", "750", name);
        r = report_of(SCALED
                      "long.chomp --range %d:750 --let 'now = a >= 735' --where '%s' --versus '%s'",
                      i + 1 < COUNT_OF(pairs) ? 735 : 360, pairs[i].first, pairs[i].second);
        assert_close(NUMBER_AT(r, "distances", "", "distance"), saved, 5e-7);
    }
}

enum { N = 60, BINS = 20, CELLS_IN_ALL = BINS * BINS * BINS };

typedef struct {
    double counts[CELLS_IN_ALL], total;
} plain_counts;

static double plain_distance(const plain_counts *x, const plain_counts *y)
{
    double sum = 0;
    for (size_t i = 0; i < CELLS_IN_ALL; i++)
        sum += fabs(x->counts[i] / x->total - y->counts[i] / y->total);
    return sum / 2;
}

static void plain_add(plain_counts *to, size_t place)
{
    to->counts[place]++;
    to->total++;
}

/* The even layers, each half of them, and the positions with d > 2. */
static plain_counts even, halves[2], long_d;

static void count_plainly(void)
{
    const report *all = report_of("list 'a, b, c, d' -n %d --format json", N);
    const report_table *t = &all->tables[0];
    for (size_t row = 0; row < report_rows(t); row++) {
        const size_t a = (size_t)report_number(t, row, "a");
        size_t place = 0;
        for (const char *const *name = (const char *const[]){"b", "c", "d", NULL}; *name; name++)
            place = place * BINS + MIN((size_t)report_number(t, row, *name) * BINS / a, BINS - 1);
        if (a % 2 == 0) plain_add(&even, place);
        if (a % 2 == 0) plain_add(&halves[a / 2 % 2], place);
        if (report_number(t, row, "d") > 2) plain_add(&long_d, place);
    }
}

/* The second spelling rounds several times on the way, and must still land on the edges. */
TEST(every_cell_is_that_of_whole_number_arithmetic)
{
    static const char *const spellings[] = {"b/a, c/a, d/a", "1 - (a-b)/a, c*0.1/a*10, d*(1/a)"};
    count_plainly();
    for (size_t k = 0; k < COUNT_OF(spellings); k++) {
        const report *r =
            report_of("shape '%s' --within 0:1 -n %d --where 'a %% 2 == 0' --versus 'd > 2'",
                      spellings[k], N);
        for (size_t i = 0; i < CELLS_IN_ALL; i++)
            assert_row(r, "cells", i, {"count", NUM(even.counts[i])},
                       {"share", NUM(even.counts[i] / even.total)},
                       {"versus_count", NUM(long_d.counts[i])},
                       {"z_low", NUM((double)(i % BINS) / BINS)});
        assert_close(NUMBER_AT(r, "distances", "", "distance"), plain_distance(&even, &long_d),
                     1e-12);
        assert_close(NUMBER_AT(r, "selections", "", "noise"),
                     plain_distance(&halves[0], &halves[1]), 1e-12);
    }
}

TEST(cases_without_a_cell_are_reported)
{
    write_text("t.csv", "u,v\n0.1,1\n0.3,1\n0.3,2\n0.7,1\n0.71,1\n0.09,1\n,1\n9,\n");
    const report *r = report_of("shape 'u as p, v as q' t.csv --bins 3 --within 0.1:0.7,0:3");
    assert_row(r, "selections", 0, {"cases", NUM(4)}, {"outside", NUM(2)}, {"undefined", NUM(2)},
               {"steps", NUM(8)}, {"noise", NUM(1)});
    assert_row(r, "cells", 4, {"p_low", NUM(0.3)}, {"q_low", NUM(1)}, {"count", NUM(1)});
    assert_row(r, "cells", 7, {"p_high", NUM(0.7)}, {"share", NUM(0.25)});
}

TEST(the_range_can_come_from_the_data)
{
    const report *r =
        report_of("shape a --over layers -n 40 --bins 4 --where 'a <= 10' --versus 'a > 5'");
    assert_row(r, "grid", 0, {"low", NUM(0.5)}, {"high", NUM(40.5)}, {"bins", NUM(4)});
    assert_close(NUMBER_AT(r, "distances", "", "distance"), 30.0 / 35, 1e-15);
}

TEST(the_cells_are_a_table_of_records)
{
    assert_run(0, "", "chomp " SCALED "-n 40 --versus 'd > 0' --part cells -o cells.csv");
    assert_run(0, "", "chomp check 'sum(count) > sum(versus_count) and x_low < x_high' cells.csv");
    assert_same_output("chomp " SCALED "-n 150 --versus high --threads 1 --format json",
                       "chomp " SCALED "-n 150 --versus high --threads 5 --format json");
}

TEST(bad_grids_are_refused)
{
    assert_run(2, "at most 3", "chomp shape 'a, b, c, d' -n 9");
    assert_run(2, "1,030,301 cells", "chomp shape 'a, b, c' --bins 101 -n 9");
    assert_run(2, "too narrow", "chomp shape a --within 1:1 -n 9");
    assert_run(2, "one for each", "chomp shape a --within 0:1,0:2 -n 9");
    assert_run(2, "--versus", "chomp shape a --versus 'b +' -n 9");
    assert_run(2, "--versus 'b < 0': no case", "chomp shape a --versus 'b < 0' -n 9");
    assert_run(2, "within the grid", "chomp shape a --within 20:30 -n 9");
}

RUN_TESTS(T(a_low_layer_is_a_high_one_cut_off), T(the_long_run_starts_as_a_fresh_one_does),
          T(every_cell_is_that_of_whole_number_arithmetic), T(cases_without_a_cell_are_reported),
          T(the_range_can_come_from_the_data), T(the_cells_are_a_table_of_records),
          T(bad_grids_are_refused))
