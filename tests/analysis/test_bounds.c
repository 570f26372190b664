#include "analysis/query/cases.h"
#include "analysis/stats/hull.h"
#include "tests/support/support.h"

#include <stdio.h>

static const char *text_in(const report_table *t, size_t row, const char *name)
{
    return report_cell(t, row, name).text;
}

TEST(the_hull_of_an_independent_program)
{
    static const int vertices[][2] = {{0, 1},   {1, 3},     {3, 6},    {6, 10},
                                      {47, 64}, {137, 179}, {163, 212}};
    const report *r = report_of("bounds 'a - b' --against c -n 400");
    const report_table *t = report_find(r, "bounds");
    size_t found = 0;
    for (size_t row = 0; row < report_rows(t); row++)
        for (size_t i = 0; i + 1 < COUNT_OF(vertices); i++)
            found +=
                !strcmp(text_in(t, row, "side"), "upper") &&
                !strcmp(text_in(t, row, "first_x"), text_format("%d", vertices[i][0]).text) &&
                !strcmp(text_in(t, row, "first_y"), text_format("%d", vertices[i][1]).text) &&
                !strcmp(text_in(t, row, "second_x"), text_format("%d", vertices[i + 1][0]).text) &&
                !strcmp(text_in(t, row, "second_y"), text_format("%d", vertices[i + 1][1]).text);
    assert_int_equal(found, COUNT_OF(vertices) - 1);
    assert_string_equal(TEXT_AT(r, "bounds", "upper/23/18", "inequality"),
                        "a - b <= (23*c + 71)/18");
}

/* The point (x/u, y/v), with parts small enough for products of six. */
typedef struct {
    int64_t x, u, y, v;
    case_key key;
} plain_point;

static __int128 run_of(const plain_point *p, const plain_point *q)
{
    return (__int128)q->x * p->u - (__int128)p->x * q->u;
}

static __int128 rise_of(const plain_point *p, const plain_point *q)
{
    return (__int128)q->y * p->v - (__int128)p->y * q->v;
}

/* From the definition: no point is outside, none extends it, and no earlier one equals an end. */
static bool is_facet(const plain_point *all, size_t count, const plain_point *p,
                     const plain_point *q, hull_side side)
{
    if (run_of(p, q) <= 0) return false;
    for (const plain_point *r = all; r < all + count; r++) {
        const __int128 area =
            run_of(p, q) * rise_of(p, r) * q->v * r->u - rise_of(p, q) * run_of(p, r) * q->u * r->v;
        if (side == HULL_UPPER ? area > 0 : area < 0) return false;
        if (area == 0 && (run_of(p, r) < (r < p) || run_of(r, q) < (r < q))) return false;
    }
    return true;
}

static size_t count_facets(const plain_point *all, size_t count, hull_side side)
{
    size_t facets = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            facets += is_facet(all, count, all + i, all + j, side);
    return facets;
}

static int64_t draw(gsl_rng *rng, unsigned long most)
{
    return 1 + (int64_t)gsl_rng_uniform_int(rng, most);
}

static fraction fraction_of(int64_t top, int64_t bottom)
{
    return (fraction){(double)top / (double)bottom, (double)top, (double)bottom};
}

TEST(random_points_against_the_definition)
{
    gsl_rng *rng = seeded(1);
    for (int round = 0; round < repetitions(300); round++) {
        plain_point all[40];
        hull h = {0};
        /* So far from the origin, doubles decide nothing. */
        const int64_t shift = round % 3 ? 0 : INT64_C(1) << 47;
        for (uint32_t i = 0; i < COUNT_OF(all); i++) {
            plain_point *p = &all[i];
            p->u = draw(rng, round % 2 ? 3 : 1);
            p->v = draw(rng, round % 2 ? 3 : 1);
            p->x = draw(rng, 9) - 5 + shift * p->u;
            p->y = draw(rng, 9) - 5 - shift * p->v;
        }
        for (uint32_t step = 0; step < COUNT_OF(all); step++) {
            const uint32_t i = step * 7 % COUNT_OF(all);
            const hull_point p = {
                fraction_of(all[i].x, all[i].u), fraction_of(all[i].y, all[i].v), {i}};
            assert_ok(hull_add(&h, &p, &problem));
        }
        for (hull_side side = 0; side < HULL_SIDES; side++) {
            const hull_chain *c = &h.sides[side];
            assert_int_equal(c->count - 1, count_facets(all, COUNT_OF(all), side));
            for (const hull_point *v = c->vertices; v + 1 < c->vertices + c->count; v++)
                assert_true(
                    is_facet(all, COUNT_OF(all), all + v[0].label[0], all + v[1].label[0], side));
        }
        hull_clear(&h);
    }
}

static const plain_point *point_named(const plain_point *all, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++)
        if (!strcmp(case_key_text(&all[i].key).text, name)) return &all[i];
    support_fail(__FILE__, __LINE__, "no case is %s", name);
}

TEST(random_expressions_against_the_definition)
{
    gsl_rng *rng = seeded(2);
    for (int round = 0; round < repetitions(40); round++) {
        const int p = (int)draw(rng, 9), q = (int)draw(rng, 9), m = (int)draw(rng, 30) + 9;
        const int u = (int)draw(rng, 3), v = (int)draw(rng, 3);
        const int scale = round % 2 ? 1 : 1024; /* which makes values of x share a slot */
        plain_point all[119];
        size_t count = 0;
        for (int a = 1; a <= 7; a++)
            for (int b = 0; b <= a; b++)
                for (int c = 0; c <= b; c++)
                    all[count++] = (plain_point){(int64_t)scale * (a - p * b + c),
                                                 1 + b % u,
                                                 (q * a + b * c) % m - b,
                                                 1 + c % v,
                                                 {3, {(uint32_t)a, (uint32_t)b, (uint32_t)c}}};
        const report_table *t =
            report_find(report_of("bounds '((%d*a + b*c) %% %d - b)/(1 + c %% %d)' --against "
                                  "'%d*(a - %d*b + c)/(1 + b %% %d)' --over triples -n 7",
                                  q, m, v, scale, p, u),
                        "bounds");
        assert_int_equal(report_rows(t), count_facets(all, count, HULL_UPPER) +
                                             count_facets(all, count, HULL_LOWER));
        for (size_t row = 0; row < report_rows(t); row++)
            assert_true(
                is_facet(all, count, point_named(all, count, text_in(t, row, "first_case")),
                         point_named(all, count, text_in(t, row, "second_case")),
                         strcmp(text_in(t, row, "side"), "upper") ? HULL_LOWER : HULL_UPPER));
    }
}

enum { MOST_ROWS = 64 };

typedef struct {
    size_t count;
    char inequalities[MOST_ROWS][200];
    double since[MOST_ROWS];
} findings;

static findings findings_of(const char *question, int n)
{
    const report_table *t = report_find(report_of("bounds %s -n %d", question, n), "bounds");
    findings f = {report_rows(t)};
    assert_true(f.count >= 2 && f.count <= MOST_ROWS);
    for (size_t i = 0; i < f.count; i++) {
        snprintf(f.inequalities[i], sizeof f.inequalities[i], "%s", text_in(t, i, "inequality"));
        f.since[i] = report_number(t, i, "since_n");
    }
    return f;
}

TEST(since_n_is_when_a_smaller_run_first_finds_it)
{
    static const char *const questions[] = {"'a - b' --against c", "d/a --against b/a"};
    for (size_t k = 0; k < COUNT_OF(questions); k++) {
        const findings last = findings_of(questions[k], 40);
        for (int n = 2; n < 40; n++) {
            const findings early = findings_of(questions[k], n);
            for (size_t i = 0; i < last.count; i++) {
                bool is_there = false;
                for (size_t j = 0; j < early.count; j++)
                    is_there |= !strcmp(last.inequalities[i], early.inequalities[j]);
                assert_int_equal(is_there, n >= last.since[i]);
            }
        }
    }
}

TEST(each_inequality_holds_and_is_tight)
{
    static const char *const questions[][2] = {
        {"'a - b' --against 'c - d'", "positions"},
        {"d/b --against c/a --where 'd > 1 or b == 3' --range 9:25", "positions"},
        {"b --against 'a/d' --range 1:20", "positions"},
        {"'d > 2 or c == 1' --against '0 - b'", "positions"},
        {"count --against 'a^2' --over layers --where 'a > 3'", "layers"},
    };
    for (size_t k = 0; k < COUNT_OF(questions); k++) {
        findings f = findings_of(questions[k][0], 30);
        for (size_t i = 0; i < f.count; i++) {
            char *text = f.inequalities[i];
            assert_false(report_of("check '%s' --over %s -n 30", text, questions[k][1])->refuted);
            *strrchr(text, '=') = ' ';
            assert_true(report_of("check '%s' --over %s -n 30", text, questions[k][1])->refuted);
        }
    }
}

TEST(edges_are_marked_and_come_last)
{
    const report *r = report_of("bounds 'a^2' --against a --over layers --range 11:50 -n 60");
    const report_table *t = report_find(r, "bounds");
    /* The chords from 11, 12, 48 and 49, and the one across. */
    assert_int_equal(report_rows(t), 40);
    for (size_t row = 0; row < 40; row++)
        assert_int_equal(report_number(t, row, "edge"), row >= 35);
    assert_string_equal(text_in(t, 0, "inequality"), "11 <= a <= 50 implies a^2 >= 27*a - 182");
}

TEST(what_has_no_exact_hull_is_refused)
{
    assert_run(2, "floor(1000*(sqrt(a)))", "chomp bounds 'sqrt(a)' --against c -n 9");
    assert_run(2, "below 2^50", "chomp bounds a --against 'a^30' -n 9");
    assert_run(2, "only one value, 1/2", "chomp bounds a --against 1/2 -n 9");
    assert_run(2, "needs an expression and --against", "chomp bounds a -n 9");
    assert_run(2, "selected and defined", "chomp bounds a/0 --against c -n 9");
    assert_run(2, "5000 vertices",
               "chomp bounds '(a^3 + b*a + c)^2' --against 'a^3 + b*a + c' --over triples -n 40");
    assert_run(0, "has no value: 7.", "chomp bounds a/d --against c -n 4");
}

RUN_TESTS(T(the_hull_of_an_independent_program), T(random_points_against_the_definition),
          T(random_expressions_against_the_definition),
          T(since_n_is_when_a_smaller_run_first_finds_it), T(each_inequality_holds_and_is_tight),
          T(edges_are_marked_and_come_last), T(what_has_no_exact_hull_is_refused))
