/* What each figure draws. The points are compared with published values, or with what another
 * command says of the same data. */
#include "plots/figures/figure.h"
#include "tests/support/support.h"

#include <stdio.h>

/* "x / y: mark 'title', ...; " for each panel. */
static const char *outline_of(const chart *c)
{
    static const char *const marks[] = {"dots", "rings",     "crosses", "line", "level", "upright",
                                        "band", "intervals", "boxes",   "map",  "words"};
    static char text[2048];
    FILE *out = fmemopen(text, sizeof text, "w");
    for (const pane *p = c->panels; p < c->panels + c->count; p++) {
        fprintf(out, "%s / %s:", p->x.label, p->y.label);
        for (const trace *t = p->traces; t; t = t->next)
            if (t->count > 0)
                fprintf(out, t->style.title ? " %s '%s'" : " %s", marks[t->style.mark],
                        t->style.title);
        fputs("; ", out);
    }
    fclose(out);
    return text;
}

static const struct {
    const char *line, *outline;
} outlines[] = {
    {"scatter --of d --against c --by high -n 30", "c / d: dots 'low' dots 'high'; "},
    {"histogram --of d -n 30", "d / positions: boxes; "},
    {"map --against 'b, c' --by high -n 30", "b / c: map; b / c: map; "},
    {"bounds 'a - b' --against c -n 30 --show 1",
     "c / a - b: dots line 'the hull of all cases' dots line 'a − b ≥ 0'; "},
    {"regress d --against c -n 30", "c / d: dots line 'least squares'; c / residual: dots level "
                                    "level 'largest residual, ±10.6'; "},
    {"board 3 3", "column / row: boxes crosses 'poison' line dots 'take row 2, column 3'; "},
    {"bands -n 100", "length of the first row, a / median of d/a in the layer: dots 'HIGH' dots "
                     "'LOW' level 'threshold 0.21'; "},
    {"ratios -k 3 -n 100", "a / median of b/a: dots; a / median of b/a: dots; a / median of c/a: "
                           "dots; a / median of c/a: dots; "},
    {"link -k 3 -n 400",
     "length of the first row, a / median of c/a: dots 'row 2: a ≈ 1.707 × length' dots 'row 3: a "
     "≈ 1.415 × length'; length of the first row, a / length left by the opening: dots dots; "},
    {"layers -n 30", "b / c: map; b / c: map; "},
    {"fit -n 200",
     "a / HIGH: median of d/a: dots line 'power law'; exponent α / limit L: band "
     "'95% confidence region for L and α' line; a / LOW: median of d/a: dots line 'power law'; "
     "exponent α / limit L: band '95% confidence region for L and α' line; "},
    {"predict -n 120 --scan 2:9 --mod 5",
     "modulus m / accuracy: band 'shuffled labels, ±2 s.d.' dots 'on its own layers' rings 'the "
     "chosen modulus' dots 'on held-out layers' line 'base rate'; "},
    {"lags -n 40", "lag / autocorrelation: upright 'lag 112' line level; "},
    {"autocorr -n 40", "lag / autocorrelation: upright 'lag 112' line; lag / of differences: band "
                       "'noise: 95% for all lags at once' upright 'lag 112' line; "},
    {"chisq -n 20", "modulus m / χ²: line 'as many contiguous bins' dots 'residues mod m' rings "
                    "'the chosen moduli'; "},
    {"cone -n 200", "c / range of a − b: line 'slope 11/8' line 'slope 1.271' dots crosses 'cut "
                    "off by n'; c mod 112 / residual: dots; "},
    {"slices -n 30", "a / a − b: map; a / a − b: map; a / a − b: map; "},
    {"candidates --limit L3H -n 200 --candidate 1/4 --max-denominator 2 --max-coefficient 1",
     "n / estimate of L3H: band '95% window interval' line 'estimate' level '1/4'; "},
    {"openings -k 3 -n 4", "columns / rows: boxes 'one opening' words; "},
    {"replicas --means results/runs/replicas-4x5000.csv",
     "a / L3H: window mean: rings 'replicas' dots 'true game, L3H'; a / s.d. of replicas: "
     "intervals; a / L3L: window mean: rings 'replicas' dots 'true game, L3L'; a / s.d. of "
     "replicas: intervals; "},
    {"grundy -k 3 -n 9", "n / Grundy value of 3 × n: dots; n / value / n: dots; "},
    {"values -k 3 -n 9", "b / c: map; "},
    {"periods --max-c 8", "c / d: boxes 'ends' map; "},
    {"starts --max-c 8", "c / b at which the proved period starts: dots 'period 1' dots 'a longer "
                         "period' line 'b = c'; "},

};

TEST(each_figure_has_its_panels_labels_and_series)
{
    size_t i = 0;
    for (const figure *const *f = figures; *f; f++, i++) {
        REQUIRE(i < COUNT_OF(outlines) &&
                    strncmp(outlines[i].line, (*f)->name, strlen((*f)->name)) == 0,
                "the figure %s needs an outline in this test", (*f)->name);
        assert_string_equal(outline_of(chart_of("%s", outlines[i].line)), outlines[i].outline);
    }
}

/* Every figure is given all the options at once. */
TEST(each_figure_takes_the_frame_that_its_form_has)
{
    for (size_t i = 0; figures[i]; i++) {
        const figure_form form = figures[i]->form;
        const chart *c =
            chart_of("%s --title T --xlabel X --ylabel Y --xrange 1/8:500 --yrange 1e-9:900 "
                     "--log y --size 7x6 --line x/2",
                     outlines[i].line);
        const pane *p = c->panels;
        assert_string_equal(c->title, "T");
        assert_string_equal(p->x.label, "X");
        assert_true(c->width == 7 && c->height == 6);
        assert_int_equal(strcmp(p->y.label, "Y") == 0, form != FORM_STACK);
        assert_int_equal(p->x.low.value == 0.125 && p->x.high.value == 500, form != FORM_DRAWING);
        const bool has_one_y = form == FORM_GRAPH || form == FORM_MAP;
        assert_int_equal(p->y.high.value == 900, has_one_y);
        assert_int_equal(strstr(outline_of(c), "line 'x/2'") != NULL, has_one_y);
        assert_int_equal(p->y.is_log, form == FORM_GRAPH || form == FORM_STACK);
    }
}

TEST(each_figure_takes_a_colour_or_warns)
{
    for (size_t i = 0; figures[i]; i++) {
        const char *said = assert_run(
            0, "", "chomp plot %s --colours '#123456' -o f.gp && sed -n '/#123456/p' f.gp",
            outlines[i].line);
        const bool acts = strstr(said, "'#123456'"),
                   warns = strstr(said, "--colours has no effect");
        REQUIRE(acts != warns && (acts || figures[i]->form == FORM_MAP), "%s", outlines[i].line);
    }
}

static const chart_point *point_at(const trace *t, double x)
{
    for (const chart_point *point = t->points; point < t->points + t->count; point++)
        if (point->x == x) return point;
    support_fail(__FILE__, __LINE__, "no point at x = %g", x);
}

/* NaN if the map has no such cell. */
static double value_at(const trace *t, double x, double y)
{
    for (const chart_point *point = t->points; point < t->points + t->count; point++)
        if (point->x == x && point->y == y) return point->value;
    return NAN;
}

/* The layer a = 55 is LOW, has the medians (41, 24, 8), and is won by cutting row 2 to 24. */
TEST(the_families_are_drawn_layer_by_layer)
{
    const chart *c = chart_of("bands -n 100 --range 50:100");
    assert_int_equal(trace_at(c, 0, 0)->count + trace_at(c, 0, 1)->count, 51);
    assert_close(point_at(trace_at(c, 0, 1), 55)->y, 8.0 / 55, 1e-15);
    assert_close(trace_at(c, 0, 2)->points->y, 0.21, 0);
    c = chart_of("ratios -n 100 --range 50:100");
    static const double medians[] = {41, 24, 8};
    for (size_t row = 0; row < COUNT_OF(medians); row++)
        assert_close(point_at(trace_at(c, 2 * row + 1, 0), 55)->y, medians[row] / 55, 1e-15);
    c = chart_of("link -n 100 --range 50:100");
    assert_close(point_at(trace_at(c, 0, 0), 55)->y, 8.0 / 55, 1e-15);
    assert_close(point_at(trace_at(c, 1, 0), 55)->y, 24, 0);
}

TEST(the_maps_have_every_position_and_no_other)
{
    const double count = NUMBER_AT(report_of("layers -n 55"), "layers", "55", "count");
    const chart *c = chart_of("layers -n 55 --range 55:55");
    assert_string_equal(c->panels[1].title, "LOW, a = 55");
    assert_close((double)trace_at(c, 1, 0)->count, count, 0);
    assert_close(value_at(trace_at(c, 1, 0), 24, 24), 24, 0);
    assert_between(c->panels[1].x.low.value, 20, 24);

    const double in_slice =
        NUMBER_AT(report_of("stats a --where 'c == 2' -n 20"), "stats", "", "count");
    c = chart_of("slices -n 20");
    assert_close((double)trace_at(c, 0, 0)->count, in_slice, 0);
    assert_close(value_at(trace_at(c, 0, 0), 2, 0), 1,
                 0); /* (2, 2, 2, 1), of the paper's Table 1 */
    assert_close(value_at(trace_at(c, 0, 0), 4, 2), 0, 0); /* (4, 2, 2, 0) */

    c = chart_of("values -k 3 -n 4");
    assert_int_equal(trace_at(c, 0, 0)->count, 15);
    assert_close(value_at(trace_at(c, 0, 0), 0, 0), 3, 0); /* one row is a heap */
    assert_close(value_at(trace_at(c, 0, 0), 2, 2), 0, 0);
}

TEST(the_controls_draw_the_numbers_of_their_tests)
{
    const double accuracy =
        NUMBER_AT(report_of("predict -n 120 --scan 2:9 --mod 5"), "moduli", "5", "accuracy");
    const chart *c = chart_of("predict -n 120 --scan 2:9 --mod 5");
    assert_close(point_at(trace_at(c, 0, 1), 5)->y, accuracy, 0);
    assert_close(point_at(trace_at(c, 0, 2), 5)->y, accuracy, 0);

    c = chart_of("chisq -n 100 --scan 56:56");
    assert_close(point_at(trace_at(c, 0, 1), 56)->y, 6996, 0.5); /* these two are the paper's */
    assert_close(point_at(trace_at(c, 0, 2), 112)->y, 12433, 1);

    const double width = NUMBER_AT(report_of("cone -n 200"), "slices", "20", "width");
    c = chart_of("cone -n 200");
    assert_close(point_at(trace_at(c, 0, 0), 40)->y, 55, 0);
    assert_close(point_at(trace_at(c, 0, 2), 20)->y, width, 0);
}

/* The three correlations were computed independently, with NumPy. */
TEST(figure_2_has_lag_112_within_the_noise_at_two_sizes)
{
    const chart *c = chart_of("autocorr -n 500");
    assert_int_equal(c->count, 3);
    assert_close(point_at(trace_at(c, 0, 1), 112)->y, 0.213251, 1e-6);
    static const double differences[] = {0.00198, -0.00114};
    for (size_t panel = 1; panel <= 2; panel++) {
        const chart_point *band = trace_at(c, panel, 0)->points;
        const double r = point_at(trace_at(c, panel, 2), 112)->y;
        assert_close(r, differences[panel - 1], 1e-5);
        assert_between(r, band->low, band->high);
    }
    assert_non_null(strstr(c->panels[2].title, "n = 200"));
    const report *r = report_of("autocorr -n 500");
    assert_close(NUMBER_AT(r, "noise", "500", "rank"), 1, 0);
    assert_close(NUMBER_AT(r, "noise", "500", "of_lags"), 331, 0);
    assert_between(NUMBER_AT(r, "noise", "500", "z"), 3, 3.1);
}

TEST(openings_on_two_tracks_get_no_slope)
{
    const chart *c = chart_of("link results/runs/5x700.csv --range 76:700");
    assert_non_null(strstr(trace_at(c, 0, 2)->style.title, "row 4: a ≈ 1.399"));
    assert_string_equal(trace_at(c, 0, 3)->style.title, "row 5: no single line");
}

TEST(a_real_period_stands_out_of_the_noise)
{
    const chart *c =
        chart_of("autocorr -k 2 -n 900 --over layers --of 'a %% 50 == 0' --lag 50 --max-lag 90");
    assert_true(point_at(trace_at(c, 1, 2), 50)->y > trace_at(c, 1, 0)->points->high);
}

TEST(estimates_are_drawn_with_their_intervals)
{
    const report *r = report_of("fit -n 200");
    const double fitted = NUMBER_AT(r, "points", "L3H/199", "fitted"),
                 limit = NUMBER_AT(r, "profile", "L3L", "L");
    const chart *c = chart_of("fit -n 200");
    assert_close(point_at(trace_at(c, 0, 1), 199)->y, fitted, 0);
    assert_close(trace_at(c, 3, 1)->points->y, limit, 0);

    c = chart_of(
        "candidates --limit L3H -n 200 --candidate 1/4 --max-denominator 2 --max-coefficient 1");
    const chart_point *band = point_at(trace_at(c, 0, 0), 200);
    assert_between(point_at(trace_at(c, 0, 1), 200)->y, band->low, band->high);
    assert_close(trace_at(c, 0, 2)->points->y, 0.25, 0);

    const char *const means = "replicas --means results/runs/replicas-4x5000.csv";
    const double spread = NUMBER_AT(report_of("%s", means), "replicas", "L3H", "sd");
    c = chart_of("%s", means);
    assert_int_equal(trace_at(c, 0, 0)->count, 16 * trace_at(c, 0, 1)->count);
    assert_close(trace_at(c, 1, 0)->points->y, spread, 0);
}

TEST(boards_and_columns_are_drawn_where_they_are)
{
    const chart *c = chart_of("openings -k 8 -n 10"); /* the least board with two */
    assert_int_equal(trace_at(c, 0, 0)->count, 78);
    assert_int_equal(trace_at(c, 0, 1)->count, 1);
    assert_close(point_at(trace_at(c, 0, 1), 10)->y, 8, 0);
    const trace *words = trace_at(c, 0, 2);
    assert_string_equal(words->points[words->count - 2].words, "4,9");
    assert_string_equal(words->points[words->count - 1].words, "5,6");

    c = chart_of("grundy -k 1 -n 9");
    assert_close(point_at(trace_at(c, 0, 0), 8)->y, 7, 0);
    assert_close(point_at(trace_at(c, 1, 0), 8)->y, 7.0 / 8, 0);

    const report *r = report_of("periods --max-c 12");
    const double ends = NUMBER_AT(r, "totals", "", "ends"),
                 longest = NUMBER_AT(r, "totals", "", "longest");
    const double latest = NUMBER_AT(r, "totals", "", "latest_start");
    c = chart_of("periods --max-c 12");
    assert_close((double)trace_at(c, 0, 0)->count, ends, 0);
    assert_close((double)trace_at(c, 0, 2)->count, 13 * 14 / 2.0 - ends, 0);
    const tick *top = &c->colours.ticks.items[c->colours.ticks.count - 1];
    assert_string_equal(top->label, text_of_real(longest).text);
    assert_close(point_at(trace_at(c, 0, 2), 0)->value, 1, 0);
    assert_close(c->colours.high.value, top->at + 0.5, 0);
    const trace *longer = trace_at(chart_of("starts --max-c 12"), 0, 1);
    double highest = 0;
    for (size_t i = 0; i < longer->count; i++)
        highest = fmax(highest, longer->points[i].y);
    assert_close(highest, latest, 0);
}

TEST(a_board_shows_its_poison_and_each_winning_move)
{
    const chart *c = chart_of("board 4 4 4 0");
    assert_int_equal(trace_at(c, 0, 0)->count, 12);
    assert_close(point_at(trace_at(c, 0, 1), 1)->y, 1, 0);
    assert_close(point_at(trace_at(c, 0, 3), 3)->y, 2, 0); /* which leaves (4, 2, 2) */
    c = chart_of("board 4 2 2");
    assert_non_null(strstr(c->remark, "P-position"));
    assert_null(trace_at(c, 0, 1)->next);
    c = chart_of("board 1000000000000 5");
    assert_close(point_at(trace_at(c, 0, 5), 7)->y, 1, 0);
}

TEST(a_scatter_has_an_ink_for_each_group_however_rare)
{
    const chart *c = chart_of("scatter --of b --against a --by 'a %% 3' -k 2 -n 9");
    assert_string_equal(trace_at(c, 0, 2)->style.title, "a % 3 = 2");
    assert_int_equal(trace_at(c, 0, 2)->count, 3);
    assert_close(point_at(trace_at(c, 0, 2), 8)->y, 7, 0);
    assert_int_not_equal(trace_at(c, 0, 1)->style.ink, trace_at(c, 0, 2)->style.ink);
    c = chart_of("scatter --of d --against c --by 'if(a > 2, 0, 1/(a - 1))' -n 150");
    assert_non_null(strstr(c->remark, "cases, at random"));
    assert_non_null(strstr(trace_at(c, 0, 2)->style.title, "has no value"));
    assert_int_equal(trace_at(c, 0, 2)->count, 1);
    assert_null(chart_of("scatter --of d --against c --xrange 3:5 -n 150")->remark);
    assert_run(2, "more than 12 values",
               "chomp plot scatter --of d --against c --by a -n 20 -o f.gp");
}

TEST(the_bounds_that_are_drawn_hold_and_are_tight)
{
    const chart *c = chart_of("bounds 'a - b' --against c -n 60 --where 'c > 0' --show 2");
    const trace *cases = trace_at(c, 0, 0);
    for (const trace *line = trace_at(c, 0, 3); line; line = line->next) {
        const chart_point *p = line->points;
        const double slope = (p[1].y - p[0].y) / (p[1].x - p[0].x);
        const double side = strstr(line->style.title, "≤") ? 1 : -1;
        double least_slack = INFINITY;
        for (const chart_point *q = cases->points; q < cases->points + cases->count; q++)
            least_slack = fmin(least_slack, side * (p->y + slope * (q->x - p->x) - q->y));
        assert_close(least_slack, 0, 1e-9);
        assert_null(strstr(line->style.title, "implies"));
    }
    assert_null(trace_at(c, 0, 4)->next);
}

RUN_TESTS(T(each_figure_has_its_panels_labels_and_series),
          T(each_figure_takes_the_frame_that_its_form_has), T(each_figure_takes_a_colour_or_warns),
          T(the_families_are_drawn_layer_by_layer), T(the_maps_have_every_position_and_no_other),
          T(the_controls_draw_the_numbers_of_their_tests),
          T(figure_2_has_lag_112_within_the_noise_at_two_sizes),
          T(openings_on_two_tracks_get_no_slope), T(a_real_period_stands_out_of_the_noise),
          T(estimates_are_drawn_with_their_intervals),
          T(boards_and_columns_are_drawn_where_they_are),
          T(a_board_shows_its_poison_and_each_winning_move),
          T(a_scatter_has_an_ink_for_each_group_however_rare),
          T(the_bounds_that_are_drawn_hold_and_are_tight))
