/* The user's colours for the series, and dots on a continuous scale. */
#include "plots/chart.h"
#include "tests/support/support.h"

#define DOTS "scatter --of b --against a -k 2 -n 20"

enum { RED = 0xff0000, BLUE = 0x0000ff, UNCHANGED = 0x1000000 };

static uint32_t colour_at(const chart *c, size_t panel, size_t place)
{
    return VALUE_OR(trace_at(c, panel, place)->style.rgb, UNCHANGED);
}

TEST(high_is_red_in_the_panel_and_in_the_legend)
{
    const char *script =
        assert_run(0, "", "chomp plot bands -n 100 --colours red,blue -o f.gp && cat f.gp");
    assert_non_null(strstr(script, "'#ff0000' notitle, \\\n  $panel1_series2"));
    assert_non_null(strstr(script, "'#ff0000' title 'HIGH'"));
    assert_non_null(strstr(script, "'#0000ff' title 'LOW'"));
    assert_non_null(strstr(script, "'#777777' title 'threshold"));
}

TEST(a_series_has_one_colour_in_all_panels_and_guides_keep_theirs)
{
    const chart *c = chart_of("fit -n 200 --colors 'Red, #0000Ff'");
    assert_int_equal(colour_at(c, 0, 0), RED);
    assert_int_equal(colour_at(c, 0, 1), UNCHANGED); /* the power law */
    assert_int_equal(colour_at(c, 1, 1), RED);
    assert_int_equal(colour_at(c, 2, 0), BLUE);
    assert_int_equal(colour_at(c, 3, 1), BLUE);

    c = chart_of(DOTS " --by 'a %% 5' --colours black,red,red,blue --line 1 --line 2");
    static const uint32_t expected[] = {0, RED, RED, BLUE, UNCHANGED, UNCHANGED, UNCHANGED};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(colour_at(c, 0, i), expected[i]);
}

TEST(colours_that_are_not_used_get_a_warning)
{
    assert_run(0, "--colours has no effect", "chomp plot values -k 3 -n 5 --colours red -o f.gp");
    assert_run(0, "--colours has no effect",
               "chomp plot " DOTS " --colour a --colours red -o f.gp");
    assert_run(0, "has only 1 series", "chomp plot " DOTS " --colours red,blue -o f.gp");
}

/* The board is vast, so these must come before the work. */
TEST(anything_but_a_colour_is_refused_at_once)
{
    static const char *const lists[] = {"",     "red,",     "red,,blue", "red blue", "reddish",
                                        "#f00", "#ff00000", "#ff00gg",   "ff0000",   "(red,blue)"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        assert_run(2, "--colours", "chomp plot bands -n 60000 -o f.gp --colours '%s'", lists[i]);
    assert_run(2, "at most 12", "chomp plot bands -n 60000 -o f.gp --colours %s",
               "red,red,red,red,red,red,red,red,red,red,red,red,red");
}

TEST(each_dot_has_the_value_of_its_case)
{
    const chart *c = chart_of(DOTS " --colour 'a^2 + 0/(a - 3)' --xrange :10");
    const trace *plain = trace_at(c, 0, 0), *shaded = trace_at(c, 0, 1);
    assert_string_equal(plain->style.title, "a^2 + 0/(a - 3) has no value");
    assert_true(plain->count == 1 && plain->points->x == 3);
    assert_int_equal(shaded->count, 9);
    for (const chart_point *p = shaded->points; p < shaded->points + shaded->count; p++)
        assert_close(p->value, p->x * p->x, 0);
    assert_true(c->colours.low.value == 1 && c->colours.high.value == 100);
    assert_null(chart_of(DOTS " --colour '1/(a - a)'")->colours.label);
}

TEST(shaded_dots_have_a_labelled_bar_and_do_not_depend_on_threads)
{
    assert_run(0, ">a + 99<", "chomp plot " DOTS " --color 'a + 99' -o f.svg && cat f.svg");
    assert_same_output(
        "chomp plot scatter --of c --against b --colour d -n 90 --threads 1 -o f.gp && cksum f.gp",
        "chomp plot scatter --of c --against b --colour d -n 90 --threads 3 -o f.gp && cksum f.gp");
    assert_run(2, "not both", "chomp plot " DOTS " --colour a --by 'a > 3' -o f.gp");
    assert_run(2, "not both", "chomp plot " DOTS " --colour a --of a -o f.gp");
}

RUN_TESTS(T(high_is_red_in_the_panel_and_in_the_legend),
          T(a_series_has_one_colour_in_all_panels_and_guides_keep_theirs),
          T(colours_that_are_not_used_get_a_warning), T(anything_but_a_colour_is_refused_at_once),
          T(each_dot_has_the_value_of_its_case),
          T(shaded_dots_have_a_labelled_bar_and_do_not_depend_on_threads))
