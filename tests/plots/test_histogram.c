#include "analysis/stats/bins.h"
#include "tests/support/support.h"

/* Each bin is compared with an exact count of the cases between its edges. */
TEST(every_case_is_counted_once_even_on_an_edge)
{
    const report_table *t =
        report_of("plot histogram --of d/a --by 'c > 9' --bins 9 -n 40")->tables;
    double bins_seen[18][4] = {{0}};
    assert_int_equal(t->cell_count, sizeof bins_seen / sizeof(double));
    for (size_t i = 0; i < t->cell_count; i++)
        bins_seen[i / 4][i % 4] = t->cells[i].number;
    for (size_t i = 0; i < COUNT_OF(bins_seen); i++) {
        const double *bin = bins_seen[i];
        const report *r = report_of("stats a -n 40 --by '(c > 9) == %g and %g <= d/a %s %g'",
                                    bin[0], bin[1], i % 9 == 8 ? "<=" : "<", bin[2]);
        assert_close(bin[3], report_rows(r->tables) == 2 ? NUMBER_AT(r, "stats", "1", "count") : 0,
                     0);
    }
}

/* Two rows have one position for each a, so these are flat, and any ripple would be the bins'. */
TEST(bins_do_not_alias_a_lattice)
{
    static const char *const lattices[] = {"a", "3*a + 1", "-a/2"};
    for (size_t i = 0; i < COUNT_OF(lattices); i++) {
        for (int wanted = 1; wanted <= 150; wanted += 7) {
            const report_table *t =
                report_of("plot histogram --of '%s' -k 2 -n 101 --bins %d", lattices[i], wanted)
                    ->tables;
            assert_between((int)report_rows(t), 1, wanted);
            double total = report_number(t, report_rows(t) - 1, "count");
            for (size_t row = 0; row + 1 < report_rows(t); row++) {
                assert_close(report_number(t, row, "count"), ceil(101.0 / wanted), 0);
                total += report_number(t, row, "count");
            }
            assert_close(total, 101, 0);
        }
    }
}

TEST(the_bins_cover_any_values)
{
    gsl_rng *rng = seeded(1);
    for (int round = 0; round < repetitions(2000); round++) {
        const double size = pow(10, 60 * gsl_rng_uniform(rng) - 30) * (round % 2 ? 1 : -1);
        const double other = size * (1 + pow(10, 20 * gsl_rng_uniform(rng) - 18) * (round % 3 - 1));
        const size_t wanted = gsl_rng_uniform_int(rng, round % 5 ? 30 : MOST_BINS + 1);
        value_survey values = {0};
        survey_add(&values, size);
        survey_add(&values, other);
        bins b;
        bins_choose(&b, &values, wanted);
        assert_between(b.count, 1, wanted ? wanted : 100);
        assert_true(b.edges[0] <= values.least && values.most <= b.edges[b.count]);
        int32_t cells[2] = {0};
        bins_refine_cells(&b, (double[]){values.least, values.most}, 2, cells);
        assert_int_equal(cells[0], 0);
        assert_int_equal(cells[1], b.count - 1);
        for (size_t i = 0; i < b.count; i++)
            assert_true(b.edges[i] < b.edges[i + 1]);
    }
}

TEST(the_figure_says_what_it_leaves_out)
{
    const chart *c = chart_of("histogram --of 'a + 0/(a - 3)' -k 2 -n 20 --xrange 1:10");
    assert_string_equal(c->remark,
                        "9 cases, in bins of 1; 10 more beyond the axis; 1 more with no value");
    assert_close(trace_at(c, 0, 0)->points[1].high, 1, 0);
    assert_close(trace_at(c, 0, 0)->points[2].high, 0, 0);
    c = chart_of(
        "histogram --of a -k 2 -n 20 --xrange 1:10 --bins 4"); /* the last bin ends at 12 */
    assert_string_equal(c->remark, "10 cases, in bins of 3; 10 more beyond the axis");
    assert_same_output("chomp positions -n 50 | chomp plot histogram --of d - -o f.gp && cat f.gp",
                       "chomp plot histogram --of d -n 50 --threads 3 -o f.gp && cat f.gp");
    assert_run(2, "within the range given for d",
               "chomp plot histogram --of d -n 9 --xrange 50: -o f.gp");
}

/* Two rows have one position for each a. The groups are a = 1 to 4 and a = 5 to 20. */
TEST(shares_are_of_each_group_within_the_axis)
{
    const chart *c = chart_of("histogram --of a --by 'a > 4' -k 2 -n 20 --bins 10 --normalise");
    assert_string_equal(c->panels->y.label, "share of the group's positions");
    assert_close(trace_at(c, 0, 0)->points[1].y, 2.0 / 4, 0);
    assert_close(trace_at(c, 0, 1)->points[1].y, 0, 0);
    assert_close(trace_at(c, 0, 1)->points[5].y, 2.0 / 16, 0);
    c = chart_of("histogram --of a -k 2 -n 20 --xrange 1:8 --normalize");
    assert_string_equal(c->panels->y.label, "share of positions");
    assert_close(trace_at(c, 0, 0)->points->high, 1.0 / 8, 0);
}

RUN_TESTS(T(every_case_is_counted_once_even_on_an_edge), T(bins_do_not_alias_a_lattice),
          T(the_bins_cover_any_values), T(the_figure_says_what_it_leaves_out),
          T(shares_are_of_each_group_within_the_axis))
