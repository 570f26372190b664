#include "analysis/expr/exact.h"
#include "tests/support/support.h"

static const expr_vocabulary names = {
    2, {{"a", "r1", EXPR_WHOLE, 3000}, {"b", "r2", EXPR_WHOLE, 3000, .index = 1}}};

static double value_of(const char *text, uint32_t a, uint32_t b)
{
    expr *e = expr_parse(text, &names, &problem);
    double value[EXPR_BLOCK];
    assert_ok(e && expr_evaluate(e, &(expr_block){1, {&a, &b}}, value, &problem));
    expr_free(e);
    return value[0];
}

TEST(truths_that_floating_point_would_miss)
{
    static const char *const truths[] = {"2.28*25 == 57",
                                         "2.28*a == 57",
                                         "1/4 == 0.25",
                                         "a/10 + 0.2 == 2.7",
                                         "a/49*49 == a",
                                         "b^5 + 1 > b^5",
                                         "(b^5 + 1) % 2 == 0",
                                         "b^200 - b^200 + 1 == 1",
                                         "floor(2.28*a) == 57",
                                         "ceil(a*0.28) == 7",
                                         "round(a*0.1) == 3",
                                         "round(-a*0.1) == -3",
                                         "sqrt(b)^2 == b",
                                         "sqrt(2*a) == 5*sqrt(2)",
                                         "cos(pi*a) == -1",
                                         "log(exp(a)) == a",
                                         "(a*5)^(1/3) == 5",
                                         "cbrt(-a*5) == -5",
                                         "sqrt(a/3 - a/3) == 0",
                                         "sqrt(2)*1e-100*a > 0",
                                         "a*1e-200*1e-200 > 0",
                                         "-a % 7 == 3",
                                         "a % -7 == 4",
                                         "mod(a*0.3, 2.5) == 0",
                                         "a mod 7.5 == 2.5",
                                         "gcd(a, 35, -10) == 5",
                                         "-a^2 == -625",
                                         "2^3^2 == 512",
                                         "a**-1 == 0.04",
                                         "1 < a <= 25 < b",
                                         "not 30 < a < 40",
                                         "min(a, b, 30) == max(1, r1)",
                                         "abs(a - b) == 2974",
                                         "(a > 1) + true == 2",
                                         "!false",
                                         "a > 1 or 1/(a - 25) > 0",
                                         "not (1/(a - 25) > 0 and a < 1)",
                                         "not defined(sqrt(-a))",
                                         "not defined(1/(a*0.28 - 7))",
                                         "1e2*a == 2500",
                                         "(-1)^b == -1",
                                         "sin(pi*b) == 0"};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        REQUIRE(value_of(truths[i], 25, 2999) == 1, "%s does not hold", truths[i]);
    static const char *const missing[] = {"a/0",  "a % 0",   "log(a - 25)",     "gcd(a/2, 3)",
                                          "0^-a", "a/0 > 1", "a/0 > 1 or a < 1"};
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        REQUIRE(isnan(value_of(missing[i], 25, 0)), "%s has a value", missing[i]);
}

TEST(formulas_as_a_paper_prints_them)
{
    static const char *const truths[] = {"b − a ≥ 1.3·a",
                                         "a² ≠ 2×b ∧ ¬(a ≤ 0)",
                                         "2a² == 1250",
                                         "-2a == -50",
                                         "5√a/5 == 5",
                                         "(32 − 5√23)/32 == (32 - 5*sqrt(23))/32",
                                         "a√4 == 50",
                                         "√2√8 == 4",
                                         "∛(5a) == 5",
                                         "2(a + 1)(a − 1) == 1248",
                                         "½a == 12.5",
                                         "3·10⁻⁴ == 3e-4",
                                         "⌊a/2⌋ + ⌈a÷2⌉ == a",
                                         "|a − b| == 2974",
                                         "2π == 2*pi",
                                         "r₁ == 25",
                                         "a²b == 625b",
                                         "2[a + 1] == 52",
                                         "a^{2} \\le 625",
                                         "NOT a < 1 AND True",
                                         "SQRT(a) == 5",
                                         "1e3 == 1000",
                                         "7mod 4 == 3",
                                         "a>5and b>5",
                                         "'-a < 0",
                                         "a\u00a0>\u20091"};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        REQUIRE(value_of(truths[i], 25, 2999) == 1, "%s does not hold", truths[i]);
}

TEST(mistakes_are_pointed_out)
{
    static const char *const mistakes[][2] = {
        {"a = b", "write == to compare (or <=, >=, !=)\n  a = b\n    ^"},
        {"a + sqr(b)", "did you mean 'sqrt'?\n  a + sqr(b)\n      ^"},
        {"2 a", "write * to multiply"},
        {"1/2a", "ambiguous"},
        {"a % 2(b)", "ambiguous"},
        {"1/2√3", "ambiguous"},
        {"2^3a", "ambiguous"},
        {"√2a", "ambiguous"},
        {"1½", "expected an operator"},
        {"a ≤ −x", "a ≤ −x\n       ^"},
        {"(a", "or )"},
        {"a +", "expected a number"},
        {"a & b", "write &&"},
        {"a && b", "needs a condition"},
        {"min(a)", "two arguments"},
        {"abs(a, b)", "too many"},
        {"9^9^9", "too large"},
        {"1e9999", "three digits"},
        {"abs a", "expected ("}};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_refused(expr_parse(mistakes[i][0], &names, &problem), mistakes[i][1]);
    char text[1200] = {0};
    memset(text, '(', 500);
    assert_refused(expr_parse(text, &names, &problem), "nested at most");
    memset(text, '1', sizeof text - 1);
    assert_refused(expr_parse(text, &names, &problem), "at most 1000 characters");
    assert_run(2, "too large", "chomp check 'sqrt(4^a + 1) > 2^a' --over layers -k 2 -n 300");
    assert_run(2, "too small", "chomp check 'cos(exp(-a)) < 1' --over layers -k 2 -n 300");
    assert_run(2, "too large", "chomp check 'a^(a^a) > 0' -n 20");
}

static void random_term(gsl_rng *rng, int depth, FILE *out)
{
    static const char *const leaves[] = {"a", "b", "a", "b", "3", "7", "0.1", "2.5", "1e15"};
    static const char *const forms[] = {"(@+@)",    "(@-@)",    "(@*@)",   "(@/@)",    "(@%@)",
                                        "(@^2)",    "floor(@)", "ceil(@)", "round(@)", "sqrt(@)",
                                        "min(@,@)", "(@<@)",    "(@==@)",  "gcd(@,@)"};
    const char *form = depth ? forms[gsl_rng_uniform_int(rng, COUNT_OF(forms))]
                             : leaves[gsl_rng_uniform_int(rng, COUNT_OF(leaves))];
    for (; *form; form++)
        *form == '@' ? random_term(rng, (int)gsl_rng_uniform_int(rng, (unsigned long)depth), out)
                     : (void)fputc(*form, out);
}

TEST(the_fast_evaluator_agrees_with_the_exact_one)
{
    gsl_rng *rng = seeded(1);
    uint32_t a[64], b[64];
    for (uint32_t i = 0; i < 64; i++)
        a[i] = i / 8 * 5, b[i] = i % 8 * 3;
    const expr_block cases = {64, {a, b}};
    double compared = 0; /* the rest are ties between long values, which are refused */
    for (int trial = 0; trial < repetitions(1500); trial++) {
        char text[EXPR_LONGEST] = "";
        FILE *out = fmemopen(text, sizeof text, "w");
        random_term(rng, 5, out);
        fclose(out);
        expr *e = expr_parse(text, &names, &problem);
        double fast[EXPR_BLOCK];
        const bool evaluated = e && expr_evaluate(e, &cases, fast, &problem);
        for (size_t i = 0; evaluated && i < cases.count; i++) {
            exact_result exact;
            if (!exact_evaluate(e, e->root, &cases, i, &exact, &problem)) continue;
            const ball slow = exact.value;
            compared++;
            REQUIRE(isnan(slow.mid) ? isnan(fast[i])
                                    : fabs(fast[i] - slow.mid) <= 1e-11 * fabs(slow.mid),
                    "%s at a = %u, b = %u: %.17g, not %.17g", text, a[i], b[i], fast[i], slow.mid);
        }
        expr_free(e);
    }
    assert_between(compared / 64 / repetitions(1500), 0.99, 1);
}

RUN_TESTS(T(formulas_as_a_paper_prints_them), T(truths_that_floating_point_would_miss),
          T(mistakes_are_pointed_out), T(the_fast_evaluator_agrees_with_the_exact_one))
