/* The user's choices about a figure, and the axes that follow from them. */
#include "tests/support/support.h"

#include <stdio.h>

#define DOTS "scatter --of b --against a -k 2 -n 20"

static const char *labels_of(tick_request wanted)
{
    static char text[1024];
    tick_list ticks;
    ticks_choose(&ticks, &wanted);
    FILE *out = fmemopen(text, sizeof text, "w");
    for (size_t i = 0; i < ticks.count; i++)
        fprintf(out, "%s%s", i ? " " : "", ticks.items[i].label);
    fclose(out);
    return text;
}

TEST(ticks_have_the_digits_that_their_range_needs)
{
    assert_string_equal(labels_of((tick_request){0.2499, 0.2503, .length = 1, .room = 0.3}),
                        "0.2499 0.2500 0.2501 0.2502 0.2503");
    assert_string_equal(labels_of((tick_request){-1, 1, .length = 1, .room = 0.3}),
                        "−1.0 −0.5 0.0 0.5 1.0");
    assert_string_equal(labels_of((tick_request){0, 2, .is_whole = true, .length = 9, .room = 0.3}),
                        "0 1 2");
    assert_string_equal(labels_of((tick_request){0, 4e7, .length = 1, .room = 0.5}),
                        "0 2×10⁷ 4×10⁷");
    assert_string_equal(labels_of((tick_request){1, 1000, true, .length = 1, .room = 0.3}),
                        "1 10 100 1000");
    assert_string_equal(labels_of((tick_request){1e-9, 1e9, true, .length = 1, .room = 0.4}),
                        "10⁻⁶ 1 10⁶");
}

TEST(no_axis_repeats_a_label)
{
    gsl_rng *rng = seeded(1);
    for (int round = 0; round < repetitions(2000); round++) {
        const double low = pow(10, 80 * gsl_rng_uniform(rng) - 40);
        const double high = low * (1 + pow(10, 20 * gsl_rng_uniform(rng) - 11));
        tick_list ticks;
        ticks_choose(&ticks,
                     &(tick_request){low, high, round % 2, false, 0.3 + round % 9, 0.25, 0.08});
        assert_between(ticks.count, 2, MOST_TICKS);
        for (size_t i = 1; i < ticks.count; i++)
            assert_string_not_equal(ticks.items[i].label, ticks.items[i - 1].label);
    }
}

TEST(a_line_is_the_value_of_its_text)
{
    const chart *c =
        chart_of(DOTS " --xrange -4:4 --line '2x^2 - 1' --line 'sqrt(x)' --line 'pi*10'");
    const trace *parabola = trace_at(c, 0, 1), *root = trace_at(c, 0, 2);
    assert_string_equal(parabola->style.title, "2x^2 − 1");
    for (const chart_point *p = parabola->points; p < parabola->points + parabola->count; p++)
        assert_close(p->y, 2 * p->x * p->x - 1, 1e-12);
    assert_true(isnan(root->points->y));
    assert_close(root->points[root->count - 1].y, 2, 1e-12);
    assert_close(trace_at(c, 0, 3)->points->y, 10 * M_PI, 1e-12);
    assert_between(c->panels->y.high.value, 10 * M_PI, 35);
    c = chart_of(DOTS " --line 'x = 7/2' --line y=x");
    assert_true(trace_at(c, 0, 1)->style.mark == MARK_UPRIGHT &&
                trace_at(c, 0, 1)->points->x == 3.5);
    assert_close(trace_at(c, 0, 2)->points->y, c->panels->x.low.value, 1e-12);
}

TEST(an_axis_is_shared_only_by_panels_of_one_quantity)
{
    const chart *c = chart_of("grundy -k 2 -n 20 --xrange 5: --yrange :99 --xlabel X");
    assert_true(c->panels[1].x.low.value == 5 && c->panels[1].y.high.value < 9);
    assert_string_equal(c->panels[1].x.label, "X");
    assert_between(c->panels->y.low.value, 1, 7); /* it is fitted to what lies within x */
}

TEST(a_size_has_its_unit)
{
    assert_close(chart_of(DOTS " --size 127x90mm")->width, 5, 1e-12);
    assert_run(0, "size 800,600",
               "chomp plot " DOTS " --size 800x600 -o f.png && od -An -tu1 -j16 -N8 f.png | "
               "awk '{ print \"size \" $3*256+$4 \",\" $7*256+$8 }'");
    assert_run(0, "size 4in,3in", "chomp plot " DOTS " --size 4x3 -o f.gp && cat f.gp");
}

TEST(labels_stay_text_and_on_the_page)
{
    const char *svg =
        assert_run(0, "",
                   "chomp plot " DOTS " -o f.svg --title \"'\\`touch ran\\`' <b>\" "
                   "--xlabel 'a_1^2 {x} @y &#x0; 5%% \\' && test ! -e ran && cat f.svg");
    assert_non_null(strstr(svg, "'`touch ran`' &lt;b>"));
    assert_non_null(strstr(svg, "a_1^2 {x} @y &amp;\u2060#x0; 5% \\"));
    const double short_numbers = chart_of(DOTS)->panels->place.left;
    assert_true(chart_of("scatter --of '1 + b/1e7' --against a -k 2 -n 20")->panels->place.left >
                short_numbers + 0.4);
}

TEST(a_choice_with_no_meaning_or_no_effect_gets_a_warning)
{
    assert_run(0, "--line has no effect on the figure board",
               "chomp plot board 2 1 --line 1 -o f.gp");
    assert_run(0, "--log x has no effect", "chomp plot values -k 3 -n 5 --log x -o f.gp");
    assert_run(0, "not positive: 1\n", "chomp plot " DOTS " --log y -o f.svg");
    assert_run(0, "--line x+99 lies outside", "chomp plot " DOTS " --line x+99 -o f.gp");
    assert_run(0, "is a count", "chomp plot histogram --of d/a -n 9 --line 1/4 -o f.gp");
    assert_run(1, "", "chomp plot board --help | grep -e --line -e --columns");
}

/* The board is vast, so these must come before the work. */
TEST(bad_choices_are_refused_at_once)
{
    static const char *const cases[][2] = {{"--xrange 3", "expected LO:HI"},
                                           {"--yrange 3:3", "less than HI"},
                                           {"--xrange 0:5 --log x", "above 0"},
                                           {"--xrange 1/0:", "no value"},
                                           {"--size 5", "expected WxH"},
                                           {"--size 5x3ft", "unit must be"},
                                           {"--size 50x3", "1 to 30 inches"},
                                           {"--size 9000x300", "8000 pixels"},
                                           {"--line a", "only name here is x"},
                                           {"--line 'sqrt(-1)'", "no value"},
                                           {"--log z", "x|y|xy"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_run(2, cases[i][1], "chomp plot bands -n 60000 -o f.gp %s", cases[i][0]);
    assert_run(2, "larger --size", "chomp plot ratios -n 100 --size 1x1 -o f.gp");
    assert_run(2, "no point", "chomp plot bands -n 100 --xrange 200: -o f.gp");
}

RUN_TESTS(T(ticks_have_the_digits_that_their_range_needs), T(no_axis_repeats_a_label),
          T(a_line_is_the_value_of_its_text), T(an_axis_is_shared_only_by_panels_of_one_quantity),
          T(a_size_has_its_unit), T(labels_stay_text_and_on_the_page),
          T(a_choice_with_no_meaning_or_no_effect_gets_a_warning),
          T(bad_choices_are_refused_at_once))
