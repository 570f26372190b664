/* `plot map`, against what `stats` says of the same cases. */
#include "tests/support/support.h"

/* NaN if the map has no cell there. */
static double value_near(const trace *t, double x, double y)
{
    for (const chart_point *p = t->points; p < t->points + t->count; p++)
        if (fabs(p->x - x) < t->style.width / 2 && fabs(p->y - y) < t->style.height / 2)
            return p->value;
    return NAN;
}

static double total_of(const trace *t)
{
    double total = 0;
    for (const chart_point *p = t->points; p < t->points + t->count; p++)
        total += p->value;
    return total;
}

TEST(a_cell_has_the_count_and_the_mean_of_its_cases)
{
    const report *r =
        report_of("stats d/a -n 80 --where '0.7 <= b/a < 0.75 and 0.35 <= c/a < 0.4'");
    const double count = NUMBER_AT(r, "stats", "", "count"),
                 mean = NUMBER_AT(r, "stats", "", "mean");
    const double all = NUMBER_AT(report_of("stats a -n 80"), "stats", "", "count");
    const trace *t = trace_at(chart_of("map --against 'b/a, c/a' --bins 20 -n 80"), 0, 0);
    assert_close(value_near(t, 0.72, 0.37), count, 0);
    assert_close(total_of(t), all, 0);
    assert_true(isnan(value_near(t, 0.52, 0.92)));
    t = trace_at(chart_of("map --against 'b/a, c/a' --of d/a --bins 20 -n 80"), 0, 0);
    assert_close(value_near(t, 0.72, 0.37), mean, 1e-14);
}

TEST(panels_share_their_scales)
{
    const double odd = NUMBER_AT(report_of("stats a --by 'd %% 2' -n 40"), "stats", "1", "count");
    const chart *c = chart_of("map --against 'c, d' --by 'd %% 2' --log colour -n 40");
    assert_string_equal(c->panels[1].title, "d % 2 = 1");
    assert_close(total_of(trace_at(c, 1, 0)), odd, 0);
    assert_close(c->panels[1].y.low.value, -0.5, 0); /* as the even panel needs */
    assert_true(c->colours.is_log);
    c = chart_of("map --against 'c/a, d/a' --by high --normalise --xrange 0:1 --yrange 0:1 -n 60");
    const box *b = &c->panels[1].place;
    assert_close(total_of(trace_at(c, 1, 0)), 1, 1e-12);
    assert_close(b->right - b->left, b->top - b->bottom, 1e-9);
    assert_between(b->bottom, 0, 0.6);
}

TEST(the_frame_sets_the_grid)
{
    write_text("points.csv", "u,v\n1,0.5\n2,0.5\n3,0.5\n9,0.5\n2,\n");
    const chart *c = chart_of("map --against 'u, v' points.csv --xrange 1:4 --yrange 0:1 --bins 2");
    assert_string_equal(c->remark, "3 cases; 1 more beyond the axes; 1 more with no value");
    assert_close(value_near(trace_at(c, 0, 0), 1, 0.75), 2, 0);
    assert_close(value_near(trace_at(c, 0, 0), 4, 0.75), 1, 0);
}

TEST(cases_beyond_the_axes_make_no_panel)
{
    const chart *c = chart_of("map --against 'a, b' --by a --xrange :3 -k 2 -n 20");
    assert_int_equal(c->count, 3);
    assert_string_equal(c->remark, "3 cases; 17 more beyond the axes");
    const report *r = report_of("stats a --by 'a %% 3' --where '0.2 <= d/a <= 0.4' -n 40");
    const double inside = NUMBER_AT(r, "stats", "2", "count");
    c = chart_of("map --against 'c/a, d/a' --by 'a %% 3' --yrange 0.2:0.4 -n 40");
    assert_close(total_of(trace_at(c, 2, 0)), inside, 0);
}

/* The numbers on this bar get shorter in the last round of the layout, and the panels wider. */
TEST(the_colour_bar_stands_clear_of_the_last_panel)
{
    assert_run(0, "",
               "chomp plot map --against 'c/a, d/a' --by 'a %% 3' --of '0.000002*250000^(d/a)' "
               "--xrange 0.29:0.71 --yrange 0:0.63 --log colour --bins 20 -n 20 -o f.gp");
    assert_run(0, "",
               "awk '/^set colorbox/ { bar = $5 + 0 } /set rmargin/ { panel = $NF } "
               "END { exit !(panel > 0 && bar - panel > 0.02) }' f.gp");
}

TEST(a_fine_map_is_small_and_does_not_depend_on_threads)
{
#define FINE "chomp plot map --against 'b/a, c/a' --of 'sqrt(d)' --bins 500 --line x/2 -n 200 "
    assert_run(0, "", FINE "-o f.pdf && test $(wc -c < f.pdf) -lt 400000");
    assert_same_output(FINE "--threads 1 -o f.gp && cat f.gp",
                       FINE "--threads 5 -o f.gp && cat f.gp");
}

TEST(bad_maps_are_refused)
{
    assert_run(2, "two expressions", "chomp plot map --against b -n 20 -o f.gp");
    assert_run(2, "more than 12 values", "chomp plot map --against b,c --by a -n 20 -o f.gp");
    assert_run(2, "within the axes",
               "chomp plot map --against b,c --xrange 50:60 --yrange 0:9 -n 20 -o f.gp");
    assert_run(2, "beyond 1e150", "chomp plot map --against b,c --of '10^200' -n 20 -o f.gp");
    assert_run(0, "no colour bar", "chomp plot histogram --of d --log colour -n 20 -o f.gp");
}

RUN_TESTS(T(a_cell_has_the_count_and_the_mean_of_its_cases), T(panels_share_their_scales),
          T(the_frame_sets_the_grid), T(cases_beyond_the_axes_make_no_panel),
          T(the_colour_bar_stands_clear_of_the_last_panel),
          T(a_fine_map_is_small_and_does_not_depend_on_threads), T(bad_maps_are_refused))
