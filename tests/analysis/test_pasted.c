/* Formulas as TeX and Mathematica write them, and what chomp says of how it read them. */
#include "analysis/expr/expr.h"
#include "tests/support/support.h"

static const expr_vocabulary names = {1, {{"a", "r1", EXPR_WHOLE, 3000}}};

typedef struct {
    const char *typed, *reading;
    double value; /* at a = 13 */
} pasted;

static void expect(const pasted *p)
{
    const uint32_t a = 13;
    double value[EXPR_BLOCK];
    expr *e = expr_parse(p->typed, &names, &problem);
    REQUIRE(e && expr_evaluate(e, &(expr_block){1, {&a}}, value, &problem), "%s", problem.message);
    REQUIRE(fabs(*value - p->value) < 1e-12, "%s is %.17g", p->typed, *value);
    const char *reading = expr_reading(e) ? expr_reading(e) : "";
    REQUIRE(strcmp(reading, p->reading) == 0, "%s was read as '%s'", p->typed, reading);
    expr_free(e);
}

TEST(tex_and_mathematica_are_read_and_the_reading_is_kept)
{
    static const pasted formulas[] = {
        {"\\sqrt[3]{8}", "cbrt(8)", 2},
        {"sqrt[3]{8}", "cbrt(8)", 2},
        {"√[3]{8}", "cbrt(8)", 2},
        {"\\(a + 1\\)", "(a + 1)", 14},
        {"\\ln 8 / \\ln 2", "log(8) / log(2)", 3},
        {"\\sqrt[2]{a + 3}", "sqrt(a + 3)", 4},
        {"\\sqrt[4]{a + 3}", "((a + 3)^(1/4))", 2},
        {"\\frac{a - 1}{a - 9}", "((a - 1)/(a - 9))", 3},
        {"\\tfrac12 a", "(1/2)*a", 6.5},
        {"26/\\frac{a}{2}", "26/(a/2)", 4},
        {"\\frac{\\frac{a}{2}}{2}", "(((a/2))/2)", 3.25},
        {"a^2\\,a", "a^2*a", 2197},
        {"a \\bmod \\left(5\\right)", "a mod (5)", 3},
        {"\\left\\lceil\\frac a2\\right\\rceil", "ceil((a/2))", 7},
        {"\\left|1 - \\left|a\\right|\\right|", "abs(1 - abs(a))", 12},
        {"\\operatorname{lcm}(a, 2)", "lcm(a, 2)", 26},
        {"\\min\\{a, 4\\}", "min(a, 4)", 4},
        {"\\ln 1 + 2", "log(1) + 2", 2},
        {"$2\\pi\\cos{0} / \\pi$", "2*pi*cos(0) / pi", 2},
        {"3 Sqrt[a - 4]", "3*Sqrt(a - 4)", 9},
        {"Ceiling[a/2] + Mod[a, 4]", "ceil(a/2) + Mod(a, 4)", 8},
        {"1.5*^-1", "1.5e-1", 0.15},
        {"2a - 5√4", "2*a - 5*sqrt(4)", 16},
        {"2*a - 1", "", 25},
    };
    for (size_t i = 0; i < COUNT_OF(formulas); i++)
        expect(&formulas[i]);
}

TEST(congruences)
{
    static const pasted formulas[] = {
        {"a \\equiv 1 \\pmod{4}", "a ≡ 1 (mod 4)", 1},
        {"a \\not\\equiv 1 \\pmod 4", "a ≢ 1 (mod 4)", 0},
        {"a \\equiv 5 \\bmod 4", "a ≡ 5 mod 4", 1},
        {"a ≡ 2 (mod 4)", "", 0},
        {"a ≡ -1(mod 7) and a > 0", "", 1},
        {"a ≡ 3 ≡ 8 (mod 2 + 3)", "", 1},
        {"a ≡ 3 ≡ 9 (mod 5)", "", 0},
        {"a ≡ (a mod 6) (mod 3)", "", 1},
        {"a == 4 (mod 3)", "", 1},
        {"a != 4 (mod 3)", "", 0},
        {"a == 4 mod 3", "", 0},
        {"a == 13(mod(a, 3))", "a == 13*(mod(a, 3))", 1},
    };
    for (size_t i = 0; i < COUNT_OF(formulas); i++)
        expect(&formulas[i]);
}

TEST(what_is_not_understood_is_refused_by_name)
{
    static const char *const mistakes[][2] = {
        {"1 + \\binom{a}{2}", "the TeX \\binom"},
        {"{a \\over 2}", "the TeX \\over"},
        {"\\frac{a}", "the TeX \\frac"},
        {"\\sqrt[3", "the TeX \\sqrt"},
        {"2\\frac{1}{2}", "the TeX \\frac"},
        {"\\frac{\\alpha}{2}", "the TeX \\alpha"},
        {"\\sin 2a", "ambiguous"},
        {"\\sin \\pi/3", "ambiguous"},
        {"\\sin\\frac{\\pi}{2} a", "ambiguous"},
        {"\\log_2 a", "unknown name 'log_2'"},
        {"10\\,000", "operator is missing"},
        {"Log[2, a]", "too many"},
        {"Sqrt[a)", "or ]"},
        {"a ≡ 1", "needs a modulus"},
        {"a < 1 (mod 3)", "operator is missing"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_refused(expr_parse(mistakes[i][0], &names, &problem), mistakes[i][1]);
}

TEST(the_user_sees_the_reading)
{
    assert_run(0, "d ≤ 2a was read as d <= 2*a.", "chomp check 'd ≤ 2a' -n 5 2>/dev/null");
    assert_run(0, "2a was read as 2*a.", "chomp list 2a -n 1 2>&1 >/dev/null");
    assert_run(0, "was read as cbrt(8).", "chomp identify 2.0000 --candidate '\\sqrt[3]{8}'");
    assert_run(0, "for 1.7320508075 +/-", "chomp identify '1.7320508075 \\cdots'");
    assert_run(1, "", "chomp check 'd <= 2*a' -n 5 2>&1 | grep 'was read'");
}

TEST(a_space_of_tex_parts_no_list)
{
    assert_run(0, "1,2\n", "chomp list 'a, 2\\,a' -n 1 --format csv");
    write_text("spaced.txt", "even: a \\equiv 0 \\; (\\bmod 2); over layers; where a == 4\n");
    assert_run(0, "even,holds,layers,1,", "chomp check --file spaced.txt -n 5 --format csv");
}

TEST(two_released_readings_draw_a_warning)
{
    assert_run(0, "at(a+1, median(d))",
               "chomp check 'median(d)(a+1) >= median(d)' --over layers -n 9");
    assert_run(0, "at(a+1, median(d))", "chomp list 'median(d)[a+1]' --over layers -n 9");
    assert_run(1, "Write a == 4 (mod 3) for a congruence", "chomp check 'a == 4 mod 3' -n 9");
    static const char *const plain[] = {"(a + 1)(a + 2) > 0", "a mod 3 == b mod 3 or true",
                                        "0 == a mod 1", "a == (a mod 99)", "a == a % 99"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        assert_run(1, "", "chomp check '%s' -n 9 2>&1 | grep warning", plain[i]);
}

RUN_TESTS(T(tex_and_mathematica_are_read_and_the_reading_is_kept), T(congruences),
          T(what_is_not_understood_is_refused_by_name), T(the_user_sees_the_reading),
          T(a_space_of_tex_parts_no_list), T(two_released_readings_draw_a_warning))
