#include "analysis/expr/expr.h"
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

TEST(functions_have_their_published_values)
{
    assert_close(value_of("tan(1)", 0, 0), 1.5574077246549022, 1e-15);
    assert_close(value_of("tan(a)", 1, 0), 1.5574077246549022, 1e-15);
    assert_close(value_of("tan(a)", 11, 0), -225.95084645419514, 1e-12);
    assert_close(value_of("tan(a/b)", 355, 226), -7497258.185325587, 1e-5);
    assert_close(value_of("atan(a)", 2, 0), 1.1071487177940904, 1e-15);
    assert_close(value_of("frac(sqrt(a))", 2, 0), 0.41421356237309505, 1e-15);
}

TEST(functions_are_right_at_poles_ties_and_edges)
{
    static const char *const truths[] = {
        "tan(pi*a/4) == 1",
        "tan(pi*a) == 0",
        "4*atan(a/25) == pi",
        "tan(atan(a)) == a",
        "tan(pi/2 - a*1e-20) > 1e18",
        "tan(pi/2 + a*1e-20) < -1e18",
        "atan(a^9) < pi/2",
        "frac(a*0.28) == 0",
        "frac(-a/10) == 0.5",
        "frac(-a*1e-30) < 1",
        "frac(sqrt(b)^2) == 0",
        "frac(b^9 + 1/3) == 1/3",
        "frac(a) == 0",
        "sign(sqrt(b)^2 - b) == 0",
        "sign(a*0.28 - 7) == 0",
        "sign(-a*1e-200*1e-200) == -1",
        "sign(b^9 + 1 - b^9) == 1",
        "lcm(a, 10, -4) == 100",
        "lcm(a, 0) == 0",
        "lcm(a - 25, 0) == 0",
        "lcm(a*0.28, 2) == 14",
        "lcm(b^4, b^4 + 1) == b^8 + b^4",
        "isprime(b)",
        "isprime(a*0.28)",
        "isprime(sqrt(b)^2)",
        "not isprime(a - 24)",
        "not isprime(-b)",
        "not isprime(-b^99)",
        "isprime(2^61 - 26 + a)",
        "isprime(2^64 - 84 + a)",
        "not isprime(149491*747451*34233211)" /* a strong pseudoprime to the bases up to 31 */};
    for (size_t i = 0; i < COUNT_OF(truths); i++)
        REQUIRE(value_of(truths[i], 25, 2999) == 1, "%s does not hold", truths[i]);
    static const char *const missing[] = {
        "tan(pi/2)",     "tan(pi*a/2)",          "tan(-pi*a/2)", "lcm(a/2, 3)", "isprime(a/2)",
        "isprime(-a/2)", "isprime(sqrt(a + 1))", "sign(a/0)",    "frac(a/0)",   "atan(a/0)"};
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        REQUIRE(isnan(value_of(missing[i], 25, 0)), "%s has a value", missing[i]);
    assert_refused(expr_parse("isprime(2^64)", &names, &problem), "proved only below 2^64");
    assert_refused(expr_parse("tan(pi/2 + 1e-200)", &names, &problem), "too large or too small");
}

TEST(isprime_agrees_with_a_sieve)
{
    enum { LAST = 200000 };
    static const expr_vocabulary wide = {1, {{"a", "", EXPR_WHOLE, LAST}}};
    static bool composite[LAST + 1] = {true, true};
    expr *e = expr_parse("isprime(a)", &wide, &problem);
    for (uint32_t a = 0; a <= LAST; a++) {
        for (uint32_t multiple = 2 * a; !composite[a] && multiple <= LAST; multiple += a)
            composite[multiple] = true;
        double value;
        assert_ok(e && expr_evaluate(e, &(expr_block){1, {&a}}, &value, &problem));
        REQUIRE(value == !composite[a], "isprime(%u) is %g", a, value);
    }
    expr_free(e);
}

/* The exact value of an expression in the field x, or "none". */
static short_text with_field(const char *text, const char *field)
{
    static const expr_vocabulary fields = {1, {{"x", "", EXPR_NUMBER, INFINITY, NAME_FIELD}}};
    expr_number number = expr_number_missing();
    REQUIRE(!field || expr_number_read(field, &number), "%s was not read", field);
    const expr_number *record = &number;
    expr *e = expr_parse(text, &fields, &problem);
    char *exact = NULL;
    assert_ok(e && expr_exact_text(e, &(expr_block){1, .records = &record}, 0, &exact, &problem));
    const short_text result = text_format("%s", exact ? exact : "none");
    free(exact);
    expr_free(e);
    return result;
}

TEST(decimals_are_read_exactly)
{
    static const struct {
        const char *text, *exact;
        double denominator;
    } decimals[] = {
        {"-2", "-2", 1},
        {"+2.50", "5/2", 10},
        {".1", "1/10", 10},
        {"7.", "7", 1},
        {"-0.0", "0", 1},
        {"0e999", "0", 1},
        {"12E3", "12000", 1},
        {"1200e-2", "12", 1},
        {"1e-15", "1/1000000000000000", 1e15},
        {"1e-16", "1/10000000000000000", 0},
        {"1125899906842623", "1125899906842623", 1},
        {"1125899906842624", "1125899906842624", 0},
        {"0001.5000000000000000000000000", "3/2", 10},
        {"18446744073709551616", "18446744073709551616", 0},
        {"0.30000000000000004", "7500000000000001/25000000000000000", 0},
        {"1.000000000000000000000001", "1000000000000000000000001/1000000000000000000000000", 0},
        {"-123456789012345678901234567890", "-123456789012345678901234567890", 0}};
    expr_number n;
    for (size_t i = 0; i < COUNT_OF(decimals); i++) {
        assert_string_equal(with_field("x", decimals[i].text).text, decimals[i].exact);
        assert_true(expr_number_read(decimals[i].text, &n));
        assert_close(n.value, strtod(decimals[i].text, NULL), 0);
        assert_close(n.denominator, decimals[i].denominator, 0);
        assert_true(expr_number_is_whole(&n) == !strchr(decimals[i].exact, '/'));
    }
    assert_string_equal(with_field("x * 10^300", "1e-300").text, "1");
    assert_string_equal(with_field("x / 10^400", "-3e400").text, "-3");
    assert_string_equal(with_field("x + 1", NULL).text, "none");
    static const char *const others[] = {
        "",   "-",   ".",    "e5",  "1e",  "1e+", "1.2.3",   " 1",
        "1 ", "--1", "0x10", "inf", "nan", "1,5", "1e10000", "1e99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        REQUIRE(!expr_number_read(others[i], &n), "'%s' was read", others[i]);
}

/* The remainder is small and whole, but in floating point it is not exact. */
TEST(a_look_up_gets_the_exact_remainder_of_a_large_number)
{
    assert_run(0, "holds for all",
               "chomp check 'P((b + 2001)^5 %% 400 + 2, (b + 1)^5 %% 400 + 1)' -k 2 -n 410");
}

RUN_TESTS(T(formulas_as_a_paper_prints_them), T(truths_that_floating_point_would_miss),
          T(mistakes_are_pointed_out), T(functions_have_their_published_values),
          T(functions_are_right_at_poles_ties_and_edges), T(isprime_agrees_with_a_sieve),
          T(decimals_are_read_exactly), T(a_look_up_gets_the_exact_remainder_of_a_large_number))
