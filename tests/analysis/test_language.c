/* Look-ups and aggregates: against values found independently, and against a slow evaluator. */
#include "analysis/query/query.h"
#include "common/containers/buffer.h"
#include "tests/support/slow_language.h"
#include "tests/support/support.h"

#define VERDICT(r, column) NUMBER_AT(r, "verdicts", "", column)

typedef struct {
    truth_counts counts;
    buffer values; /* doubles, in the order of the cases */
} answers;

typedef struct {
    const expr *asked;
    answers all;
} recorder;

static bool record_cases(const void *context, void *state, const expr_block *cases, error *err)
{
    const recorder *r = context;
    answers *layer = state;
    double values[EXPR_BLOCK];
    return expr_evaluate_and_count(r->asked, cases, values, &layer->counts, err) &&
           buffer_append(&layer->values, values, cases->count * sizeof *values, err);
}

static bool record_layer(void *context, void *state, uint32_t a, error *err)
{
    (void)a;
    answers *all = &((recorder *)context)->all;
    const answers *layer = state;
    truth_counts_add(&all->counts, &layer->counts);
    return buffer_append(&all->values, layer->values.bytes, layer->values.size, err);
}

static void release_answers(void *state)
{
    buffer_clear(&((answers *)state)->values);
}

/* On a new source, which has no summary from an earlier question. */
static answers ask(sieve_options board, const case_scope *scope, const char *text)
{
    source data;
    recorder r = {0};
    assert_ok(source_open(&data, &(source_options){.solve = board}, &problem));
    const question_spec spec = {{&r, sizeof(answers), record_cases, record_layer, release_answers},
                                {{text, &r.asked}}};
    query *q = query_of(NULL, &data, scope, &spec, &problem);
    REQUIRE(q && query_run(q, &problem), "%s: %s", text, problem.message);
    query_close(q);
    source_close(&data);
    return r.all;
}

typedef struct {
    slow_term *term;
    char text[4 * EXPR_LONGEST];
} drawn;

static drawn draw(const slow_game *g, domain_id over, bool is_condition, gsl_rng *rng)
{
    drawn d = {0};
    FILE *out = fmemopen(d.text, sizeof d.text, "w");
    d.term = slow_term_draw(g, over, is_condition, rng, out);
    fclose(out);
    return d;
}

/* Adds the missing values of each kind to `seen`. */
static void compare(const slow_game *g, const case_scope *scope, slow_term *where, const drawn *d,
                    uint32_t threads, truth_counts *seen)
{
    answers got =
        ask((sieve_options){.rows = g->rows, .n = g->n, .threads = threads}, scope, d->text);
    const range layers = VALUE_OR(scope->range, ((range){1, g->n}));
    char label[2 * sizeof d->text + 128];
    snprintf(label, sizeof label, "'%s' -k %u -n %u --over %s --range %u:%u --where '%s'", d->text,
             g->rows, g->n, domain_kinds[scope->over]->name, layers.first, layers.last,
             where ? scope->where : "true");
    uint64_t missing[MISSING_KINDS] = {0};
    size_t used = 0;
    for (size_t i = 0; i < g->count[scope->over]; i++) {
        const slow_case *c = &g->cases[scope->over][i];
        missing_kind reason;
        if (!range_holds(layers, c->length[0])) continue;
        if (where && slow_term_value(where, c, &reason) != 1) continue;
        const double slow = slow_term_value(d->term, c, &reason);
        double fast;
        REQUIRE(used < got.values.size, "%s has too few cases", label);
        memcpy(&fast, got.values.bytes + used, sizeof fast);
        used += sizeof fast;
        missing[reason] += isnan(slow) != 0;
        REQUIRE(isnan(slow) ? isnan(fast) : fabs(fast - slow) <= 1e-11 * fabs(slow),
                "%s at (%u, %u, %u, ..): %.17g, not %.17g", label, c->length[0], c->length[1],
                c->length[2], fast, slow);
    }
    REQUIRE(used == got.values.size, "%s has too many cases", label);
    REQUIRE(memcmp(missing, got.counts.missing, sizeof missing) == 0,
            "%s lacks values for the wrong reasons", label);
    truth_counts_add(seen, &got.counts);
    release_answers(&got);
}

static void try_random_expressions(uint32_t rows, uint32_t n)
{
    slow_game g = slow_game_solve(rows, n);
    gsl_rng *rng = seeded(rows);
    truth_counts seen = {0};
    for (int trial = 0; trial < repetitions(180); trial++) {
        const domain_id over = (domain_id)(trial % (OVER_layers + 1));
        const drawn d = draw(&g, over, gsl_rng_uniform_int(rng, 2), rng);
        const drawn where = gsl_rng_uniform_int(rng, 4) ? (drawn){0} : draw(&g, over, true, rng);
        const uint32_t x = 1 + (uint32_t)gsl_rng_uniform_int(rng, n);
        const uint32_t y = 1 + (uint32_t)gsl_rng_uniform_int(rng, n);
        const case_scope scope = {
            over,
            where.term ? where.text : NULL,
            {.given = gsl_rng_uniform_int(rng, 2), .value = {MIN(x, y), MAX(x, y)}},
            {.given = true, .value = SLOW_THRESHOLD}};
        compare(&g, &scope, where.term, &d, trial % 2 ? 3 : 1, &seen);
        slow_term_free(d.term);
        slow_term_free(where.term);
    }
    assert_true(seen.holds > 0 && seen.fails > 0);
    for (missing_kind kind = 0; kind < MISSING_KINDS; kind++)
        assert_true(seen.missing[kind] > 0);
    slow_game_clear(&g);
}

TEST(random_expressions_on_three_rows)
{
    try_random_expressions(3, 25);
}

TEST(random_expressions_on_four_rows)
{
    try_random_expressions(4, 22);
}

TEST(random_expressions_on_five_rows)
{
    try_random_expressions(5, 12);
}

TEST(neighbours_of_positions)
{
    const report *r = report_of("check 'P(a+1, b+1, c, d)' -n 400");
    assert_int_equal(VERDICT(r, "cases"), 275945 + 1897393);
    assert_int_equal(VERDICT(r, "counterexamples"), 1897393);
    assert_int_equal(VERDICT(r, "beyond_data"), 18634);
    assert_run(1, "a,b,c,d\n2,2,1,0\n",
               "chomp check 'P(a+1, b+1, c, d)' -n 20 --format csv --part counterexamples");
    r = report_of("check 'not P(a+2, b+1, c, d)' -n 400");
    assert_int_equal(VERDICT(r, "cases"), 111417 + 2043395);
    assert_int_equal(VERDICT(r, "counterexamples"), 111417);
    assert_run(1, "a,b,c,d\n8,3,3,3\n",
               "chomp check 'not P(a+2, b+1, c, d)' -n 20 --format csv --part counterexamples");
    r = report_of("check 'not P(a-3, b-2, c-1, d)' -n 400");
    assert_int_equal(VERDICT(r, "counterexamples"), 86925);
    assert_int_equal(VERDICT(r, "not_a_position"), 62810);
}

TEST(names_of_layers)
{
    const report *r = report_of("stats d/a --by high --range 200:400 -n 400");
    assert_int_equal(NUMBER_AT(r, "stats", "0", "count"), 709934);
    assert_close(NUMBER_AT(r, "stats", "0", "mean"), 0.196406310615, 1e-12);
    assert_int_equal(NUMBER_AT(r, "stats", "1", "count"), 1213221);
    assert_close(NUMBER_AT(r, "stats", "1", "mean"), 0.286277817511, 1e-12);
    r = report_of("check 'not (low(a) and low(a+1))' --over layers --range 100:399 -n 400");
    assert_int_equal(VERDICT(r, "cases"), 300);
    assert_int_equal(VERDICT(r, "counterexamples"), 33);
}

TEST(aggregates_of_layers)
{
    const report *r = report_of(
        "check 'median(d) == if(a == 100, 19.5, 100) and max(d) == if(a == 100, 45, 362) and "
        "sum(d) == if(a == 100, 18015, 2172425) and count == if(a == 100, 898, 18634)' "
        "--over layers --where 'a == 100 or a == 400' -n 400");
    assert_int_equal(VERDICT(r, "cases"), 2);
    assert_int_equal(VERDICT(r, "counterexamples"), 0);
}

/* The aggregate's pass goes on past the range, to make the summary that the layers need. */
TEST(a_window_ignores_the_layers_past_its_reach)
{
    assert_run(0, "holds for all 3 cases",
               "chomp check 'all(P(a, b, c, d))' --over layers --range 3:5 -n 60");
}

TEST(every_kind_of_source_gives_the_same_answer)
{
    assert_run(
        0, "",
        "chomp solve -n 30 -o t.chomp && chomp solve -n 30 > summary.csv && "
        "chomp positions -n 30 > all.csv && chomp positions -n 30 --where 'c > 2' > some.csv");
#define ASK "chomp stats 'P(a+1, b+1, c, d) + count(2a) - sum(d)' --format csv "
    assert_same_output(ASK "-n 30", ASK "t.chomp");
    assert_same_output(ASK "-n 30", ASK "all.csv");
    assert_same_output(ASK "-n 30", ASK "- < all.csv");
    assert_run(2, "needs positions", ASK "summary.csv");
    assert_run(2, "needs whole layers", ASK "some.csv");
    assert_run(2, "cannot be answered from a subset", "chomp check 'P(a, b, c, d)' some.csv");
    assert_run(2, "cannot be answered from a subset",
               "chomp check 'P(a, 1)' --over layers some.csv");
    assert_same_output("chomp stats 'count(2a)' --over layers --format csv -n 30",
                       "chomp stats 'count(2a)' --over layers --format csv summary.csv");
}

TEST(boards_of_one_and_two_rows)
{
    assert_run(0, "holds for all 9", "chomp check 'P(a) iff a == 1' --over layers -k 1 -n 9");
    assert_run(0, "holds for all 8",
               "chomp check 'P(a+1, b+1) and sum(b) == a - 1' -k 2 -n 9 --range 1:8");
}

TEST(strict_counts_a_missing_value_against_a_statement)
{
    const report *r = report_of("check 'count(a + 2) > 0' --over layers -n 20 --strict");
    assert_int_equal(VERDICT(r, "counterexamples"), 2);
    assert_int_equal(VERDICT(r, "first_a"), 19);
    assert_run(0, "ONLY WHERE IT HAS A VALUE",
               "chomp check 'count(a + 2) > 0' --over layers -n 20");
}

TEST(extremes_have_witnesses)
{
    const report *r = report_of("stats b/a -k 2 -n 40");
    assert_string_equal(TEXT_AT(r, "stats", "", "min_at"), "(1, 0)");
    assert_string_equal(TEXT_AT(r, "stats", "", "max_at"), "(40, 39)");
    assert_string_equal(TEXT_AT(r, "stats", "", "max_exact"), "39/40");
}

TEST(mistakes_in_calls_are_explained)
{
    static const char *const mistakes[][2] = {{"sum(b, c) > 0", "too many arguments for sum"},
                                              {"low(a, b)", "too many arguments for low"},
                                              {"a > 0 where b > 0", "use --where"},
                                              {"all(b)", "needs a condition"},
                                              {"if(a > 1, b) > 0", "three arguments"},
                                              {"quantile(b, a) > 0", "a fixed fraction"},
                                              {"count(extends) > 0", "unknown name 'extends'"}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_run(2, mistakes[i][1], "chomp check '%s' --over triples -n 9", mistakes[i][0]);
    assert_run(0, "holds", "chomp check 'count(a - extends) > 0' --over triples -n 9");
    assert_run(2, "the largest n that fits", "chomp check 'P(2a, b, c, d)' -n 60000");
}

TEST(at_takes_any_expression_to_another_layer)
{
    const report *r = report_of(
        "check 'at(a + 1, median(d)) == median_d(a + 1)' --over layers -n 60 --range 30:60");
    assert_cells(r, "verdicts", "conjecture", {"verdict", STR("holds")}, {"cases", NUM(30)},
                 {"beyond_data", NUM(1)});
    r = report_of("list 'at(100, sum(d)), at(a/2, a/3)' -n 100 --range 1:1");
    assert_row(r, "list", 0, {"at(100, sum(d))", NUM(18015)}, {"at(a/2, a/3)", BLANK});
    assert_run(2, "there are none here", "chomp list 'at(1, 1)' --over columns --max-c 1");
}

TEST(check_counts_the_terms_that_an_aggregate_passes_over)
{
    const double zeros =
        NUMBER_AT(report_of("stats d --where 'd == 0' -n 20"), "stats", "", "count");
    assert_true(zeros > 0);
    const report *r =
        report_of("check 'count(1/d > 0) == count(d > 0)' --over layers -n 20 --strict");
    assert_cells(r, "verdicts", "conjecture", {"verdict", STR("holds")},
                 {"dropped_terms", NUM(zeros)});
    r = report_of("check 'at(a, sum(b where 1/d > 0)) >= 0' --over layers -n 20");
    assert_close(VERDICT(r, "dropped_terms"), zeros, 0);
    assert_run(0, "whose condition has no value", "chomp check 'count(1/d > 0) >= 0' -n 5");
}

TEST(a_branch_that_is_left_does_not_make_a_sum_inexact)
{
    assert_run(0, "holds for all",
               "chomp check 'sum(if(d > 0, c/d, 0)) == sum(c/d where d > 0)' --over layers -n 20");
}

RUN_TESTS(T(a_branch_that_is_left_does_not_make_a_sum_inexact),
          T(at_takes_any_expression_to_another_layer),
          T(check_counts_the_terms_that_an_aggregate_passes_over),
          T(random_expressions_on_three_rows), T(random_expressions_on_four_rows),
          T(random_expressions_on_five_rows), T(neighbours_of_positions), T(names_of_layers),
          T(aggregates_of_layers), T(a_window_ignores_the_layers_past_its_reach),
          T(every_kind_of_source_gives_the_same_answer), T(boards_of_one_and_two_rows),
          T(strict_counts_a_missing_value_against_a_statement), T(extremes_have_witnesses),
          T(mistakes_in_calls_are_explained))
