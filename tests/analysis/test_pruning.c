/* The planner leaves out layers, and that changes nothing but the time. */
#include "solver/table/reader.h"
#include "tests/support/support.h"

enum { N = 26 };

static const char *pick(gsl_rng *rng, const char *const *texts, size_t count)
{
    return texts[gsl_rng_uniform_int(rng, count)];
}

#define PICK(rng, texts) pick(rng, texts, COUNT_OF(texts))

/* Each is followed by a number. Some lack a value in places, and some tie. */
static const char *const comparisons[] = {
    "a ==",
    "a <",
    "a >=",
    "a !=",
    "0.1*a*10 <=",
    "7 * (a % 4) >",
    "60/(a - 9) <",
    "a + median_d >",
    "count/3 <",
    "opening_b >",
    "median_c(a + 2) * 2 <",
    "median_b(2*a) >",
    "3 * max(d) >",
    "count(c/d > 2) <",
    "at(a - 1, sum(d where c == d)) >",
};
static const char *const conditions[] = {
    "high",
    "low",
    "opening_row == 2",
    "defined(opening_c)",
    "defined(count(a + 3))",
    "P(a + 1, a, 0, 0)",
    "P(a - 2, 2, 1, 0)",
    "G(a, 1, 0, 0) > 9",
    "true",
};
static const char *const of_cases[] = {"c == b", "b/c > 2", "P(a + 1, b + 1, c, 0)",
                                       "b > median(b)"};

static void draw_condition(gsl_rng *rng, bool has_rows, int depth, FILE *out)
{
    const unsigned long kind = gsl_rng_uniform_int(rng, depth > 0 ? 10 : 5);
    if (kind < 3) {
        const size_t among = kind == 0 ? COUNT_OF(comparisons) : 7; /* mostly on a alone */
        fprintf(out, "%s %lu", pick(rng, comparisons, among), gsl_rng_uniform_int(rng, N + 2));
    } else if (kind < 5) {
        fputs(kind == 4 && has_rows ? PICK(rng, of_cases) : PICK(rng, conditions), out);
    } else {
        fputs(kind == 5 ? "not (" : "(", out);
        draw_condition(rng, has_rows, depth - 1, out);
        fputs(kind % 3 ? ") and (" : ") or (", out);
        draw_condition(rng, has_rows, depth - 1, out);
        fputs(")", out);
    }
}

/* The last of each fails in one layer alone, where a value is enormous. */
static const char *const of_positions[] = {
    "list 'a, b, c, b/c'",
    "check 'b/c < 9'",
    "check 'P(a - 1, b, c, 0)'",
    "stats 'b/a' --by high",
    "check 'b < max(b) - count(1/d > 0)'",
    "list 'b, sum(d), median_d(a + 1)'",
    "list 'if(a == 13, 9^(9^(b + 9)), b)'",
};
static const char *const of_layers[] = {
    "list 'a, max(d), sum(b where c == d), mean(d/a)'",
    "check 'count(c/d > 1) > sum(d where b/c > 2)'",
    "list 'index, cumsum(max(c)), next(sum(d)), prev(count)'",
    "list 'a, at(a + 1, max(d)), high'",
    "list 'a, P(a + 1, a, 0, 0), argmax(b, d)'",
    "list 'a, max(if(a == 13, 9^(9^(b + 9)), b))'",
};

/* The planner does not look inside `if`, and an aggregate is steady but unknown before a pass. So
 * this has the value of its condition in every case, missing or not, and rules out no layer. */
#define UNPRUNED "if(%s, count(b >= 0) > 0, false)"

TEST(pruned_and_unpruned_answers_are_equal)
{
    static const char *const sources[] = {"t.chomp", "t.chomp", "-n 26", "v1.chomp"};
    static const char *const domains[] = {"positions", "layers",  "positions",
                                          "layers",    "triples", "all"};
    assert_run(0, "",
               "chomp solve -n %d -o t.chomp && cp \"$ROOT/tests/fixtures/v1-4x24.chomp\" v1.chomp",
               N);
    gsl_rng *rng = seeded(1);
    int answered = 0, refused = 0, with_missing = 0;
    for (int trial = 0; trial < repetitions(150); trial++) {
        const char *over = PICK(rng, domains);
        const bool has_rows = strcmp(over, "layers") != 0;
        char where[EXPR_LONGEST], question[256];
        FILE *out = fmemopen(where, sizeof where, "w");
        draw_condition(rng, has_rows, 2, out);
        fclose(out);
        const unsigned long first = 1 + gsl_rng_uniform_int(rng, N / 2);
        const short_text layers =
            text_format("--range %lu:%lu", first, first + gsl_rng_uniform_int(rng, N));
        const char *command_line = has_rows ? PICK(rng, of_positions) : PICK(rng, of_layers);
        snprintf(question, sizeof question, "chomp %s %s --over %s %s --format csv", command_line,
                 PICK(rng, sources), over, trial % 3 ? "" : layers.text);
        char *pruned =
            copy_of(assert_run(0, "", "%s --where '%s' 2>&1; echo status $?", question, where));
        const char *whole =
            assert_run(0, "", "%s --where '" UNPRUNED "' 2>&1; echo status $?", question, where);
        REQUIRE(strcmp(pruned, whole) == 0, "%s --where '%s':\n%.600s\nand not\n%.600s", question,
                where, pruned, whole);
        refused += strstr(pruned, "status 2") != NULL;
        answered += strstr(pruned, "status 2") == NULL;
        with_missing += strstr(pruned, "'where' has no value") != NULL;
        free(pruned);
    }
    REQUIRE(answered > 2 * refused && refused > 0 && with_missing > 0,
            "%d answered, %d refused, and %d with missing values", answered, refused, with_missing);
}

static void assert_same_answer(const char *question, const char *source_words, const char *like)
{
    char *wanted = copy_of(assert_run(0, "", "chomp %s %s --format csv", question, like));
    assert_string_equal(assert_run(0, "", "chomp %s %s --format csv", question, source_words),
                        wanted);
    free(wanted);
}

/* A damaged layer shows whether it was read. */
TEST(a_layer_that_is_ruled_out_is_not_read)
{
    assert_run(0, "", "chomp solve -n 40 -o whole.chomp");
    assert_run(0, "\n20,false\n", "chomp list 'a, high' --over layers whole.chomp --format csv");
    table t;
    assert_ok(table_open(&t, "whole.chomp", &problem));
    buffer content = read_file("whole.chomp");
    content.bytes[t.offsets[20] - 1] ^= 1;
    write_file("hurt.chomp", content.bytes, content.size);
    buffer_clear(&content);
    table_close(&t);
    static const char *const sparing[] = {
        "stats d --where 'a == 30'",
        "stats d --range 21:30",
        "stats d --where 'a % 2 == 1 and c > d'",
        "stats d --where 'not (a == 20 or d == 0)'",
        "stats d --where 'a < 9 or a > 30'",
        "stats d --where high --range 10:30",
        "stats d --where 'count != count(20)'",
        "stats b --over triples --where high",
        "list 'max(d)' --over layers --where high",
        "list b --where 'a == 25 and P(a - 1, b, c, d)'",
        "list b --where 'a == 25 and d == max(d)'",
    };
    for (size_t i = 0; i < COUNT_OF(sparing); i++)
        assert_same_answer(sparing[i], "hurt.chomp", "-n 40");
    assert_run(2, "layer 20", "chomp stats d --where low hurt.chomp");
    assert_run(2, "layer 20", "chomp stats d --where 'a == 30 or d == 0' hurt.chomp");
    assert_run(2, "layer 20", "chomp list b --where 'a == 21 and P(a - 1, b, c, d)' hurt.chomp");
}

/* No machine has the memory for this board. */
TEST(a_solve_stops_at_the_last_layer_that_is_needed)
{
    static const char *const questions[] = {
        "list d --where 'a <= 30'",
        "list d --where 'high and not a > 30'",
        "list 'a, count(a + 5)' --over layers --range 1:30",
        "list 'a, max(d), cumsum(count)' --over layers --where 'a == 7 or a == 30'",
        "list 'P(a + 1, b, c, d), grundy' --where 'a == 12'",
    };
    for (size_t i = 0; i < COUNT_OF(questions); i++)
        assert_same_answer(questions[i], "-n 200000", "-n 40");
    assert_run(2, "memory", "chomp list d --where 'a <= 30 or d == 0' -n 200000");
}

RUN_TESTS(T(pruned_and_unpruned_answers_are_equal), T(a_layer_that_is_ruled_out_is_not_read),
          T(a_solve_stops_at_the_last_layer_that_is_needed))
