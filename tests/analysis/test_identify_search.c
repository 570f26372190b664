/* Values of many digits, and the forms that integer relations find for them. */
#include "analysis/expr/precise.h"
#include "analysis/identify/ranking.h"
#include "tests/support/support.h"

typedef struct {
    char text[2 * MOST_VALUE_DIGITS];
} decimal;

static decimal digits_of(const char *expression, int digits)
{
    MPFR_DECL_INIT(value, PRECISE_BITS);
    decimal result;
    assert_ok(precise_constant(expression, value, NULL, &problem));
    mpfr_snprintf(result.text, sizeof result.text, "%#.*Rg", digits, value);
    return result;
}

static const char *match_of(const char *value, const char *options)
{
    const report *r = report_of("identify %s %s", value, options);
    return NUMBER_AT(r, "target", "", "fitting") > 0 && NUMBER_AT(r, "forms", "", "stands_out") != 0
               ? TEXT_AT(r, "target", "", "match")
               : "";
}

TEST(every_digit_counts)
{
    assert_string_equal(match_of("0.5857864376269049999999999999", ""), "");
    assert_string_equal(match_of("0.5857864376269049511983112758", ""), "2 - sqrt(2)");
    assert_string_equal(match_of("0.5857864376269049511983112757", ""), "2 - sqrt(2)"); /* cut */
    assert_string_equal(match_of("0.5857864376269049511983112759", ""), "");
    assert_string_equal(match_of("0.58578643762690495119", "--error 1e-25"), "");
    assert_string_equal(match_of("1.3247179572447460259609088545", ""), "root of x^3 - x - 1");
    const report *r = report_of("identify 3.14159265358979323846264338328 --candidate pi "
                                "--candidate pi+1e-25");
    assert_close(NUMBER_AT(r, "forms", "pi", "error"), -4.97116e-31, 1e-36);
    assert_close(NUMBER_AT(r, "forms", "pi", "fits"), 1, 0);
    assert_close(NUMBER_AT(r, "forms", "pi+1e-25", "fits"), 0, 0);
}

/* Each form is its own input, so this also shows that what is printed reads back. */
TEST(forms_are_found_from_their_digits)
{
    static const struct {
        const char *form, *options;
        int digits;
    } cases[] = {{"-9072/12245", "", 14},
                 {"123456789012/987654321097", "", 30},
                 {"(1234 - 57*sqrt(101))/991", "", 30},
                 {"sqrt(2) + sqrt(3)", "", 14},
                 {"7*sqrt(3)/8 - sqrt(15)/4", "", 20},
                 {"1/3 + sqrt(2) - sqrt(29)", "", MOST_VALUE_DIGITS},
                 {"sqrt(2 + sqrt(3))", "", 14},
                 {"-sqrt(10 - 2*sqrt(5))/4", "", 20},
                 {"(1 + sqrt(5 + 4*sqrt(2)))/2", "", 20},
                 {"pi/4", "--with 'pi,log(2)'", 20},
                 {"log(2)", "--with 'pi,log(2)'", 20},
                 {"1 - log(2)", "--with 'pi,log(2)'", 20},
                 {"pi/4", "--with pi", 7},
                 {"pi/4 - log(2)/2", "--with pi --with 'log(2)'", 20},
                 {"pi/(3*log(2))", "--with 'pi,log(2)'", 20},
                 {"(pi - 1)/(2 + pi)", "--with pi,2*pi", 20},
                 {"6/(pi^2)", "--with 'pi^2,max(1,exp(1))'", 20},
                 {"2 - sqrt(2)", "--with 'sqrt(2)'", 20}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            match_of(digits_of(cases[i].form, cases[i].digits).text, cases[i].options),
            cases[i].form);
}

TEST(minimal_polynomials_are_found_within_the_bounds_given)
{
    const decimal octic = digits_of("sqrt(2 + sqrt(2 + sqrt(2)))", 30);
    assert_string_equal(match_of(octic.text, ""), "root of x^8 - 8*x^6 + 20*x^4 - 16*x^2 + 2");
    assert_string_equal(match_of(octic.text, "--max-degree 7"), "");
    assert_string_equal(match_of(digits_of("2*cos(2*pi/11)", 20).text, ""),
                        "root of x^5 + x^4 - 4*x^3 - 3*x^2 + 3*x + 1");
    assert_string_equal(match_of(digits_of("-9072/12245", 20).text, "--max-denominator 99"), "");
}

TEST(a_candidate_that_is_found_appears_once)
{
    const report *r = report_of("identify 3.1462643699419723423 --candidate 'sqrt(5+sqrt(24))'");
    assert_int_equal(report_rows(r->tables), 1);
    assert_close(NUMBER_AT(r, "forms", "sqrt(2) + sqrt(3)", "given"), 1, 0);
}

TEST(few_digits_get_no_exotic_form)
{
    const report *r = report_of("identify 0.785 --with 'pi,log(2)' --show 100");
    for (size_t row = 0; row < report_rows(r->tables); row++) {
        const char *kind = report_cell(r->tables, row, "kind").text;
        REQUIRE(strstr("rational radical quadratic cubic", kind), "a form is %s", kind);
    }
}

TEST(the_verdict_quotes_what_decides_it)
{
    /* 0, 1/2, 1/3 and 1/4 are as simple as 1/4, and each would fit over a width of 0.04. */
    const report *r = report_of("identify 0.2515 --error 0.01 --max-degree 1");
    assert_close(NUMBER_AT(r, "forms", "1/4", "chance"), 0.012, 1e-12);
    assert_close(NUMBER_AT(r, "forms", "1/4", "luck"), 0.16, 1e-12);
    assert_run(0, "1/4 fits, but its luck of 0.16 is not below 0.02",
               "chomp identify 0.2515 --error 0.01 --max-degree 1");
}

TEST(bad_values_and_constants_are_refused)
{
    assert_run(2, "at most 100 significant", "chomp identify %s", digits_of("pi", 101).text);
    assert_run(2, "too small", "chomp identify 1e-400");
    assert_run(2, "is rational", "chomp identify 0.123 --with pi,3/2");
    assert_run(2, "--with", "chomp identify 0.123 --with pi,");
    assert_run(2, "--with", "chomp identify 0.123 --with 'log(2'");
    assert_run(2, "closes nothing", "chomp identify 0.123 --with 'pi),log(2)'");
    assert_run(2, "no value", "chomp identify 0.123 --with 'log(-1)'");
    assert_run(2, "at most 6", "chomp identify 0.123 --with pi,pi,pi,pi,pi,pi,pi");
}

static int random_matches(const form_census *census, int digits, int trials)
{
    gsl_rng *rng = seeded((unsigned long)digits);
    int matches = 0;
    for (int trial = 0; trial < trials; trial++) {
        decimal value = {"0."};
        for (int i = 0; i < digits; i++)
            value.text[2 + i] = (char)('0' + gsl_rng_uniform_int(rng, 10));
        measurement target;
        ranking r;
        assert_ok(measurement_read(&target, value.text, (optional_real){0}, &problem));
        assert_ok(ranking_init(&r, census, target, 1, &(text_list){0}, &problem));
        matches += r.count > 0 && r.forms[0].stands_out;
    }
    return matches;
}

TEST(no_more_random_values_stand_out_than_the_rate_allows)
{
    static const int digits[] = {4, 8, 20};
    const int trials = repetitions(100);
    const double expected = STANDS_OUT_BELOW * trials;
    form_census census;
    form_census_init(&census, (form_bounds){2000, 50, 10, 10, MOST_DEGREE}, 0.5);
    census.reach.past_bounds = true;
    for (int with = 0; with < 2; with++) {
        assert_ok(constant_list_read(&census.reach.constants,
                                     &(text_list){(size_t)with, {"pi,log(2)"}}, &problem));
        for (size_t i = 0; i < COUNT_OF(digits); i++) {
            const int matches = random_matches(&census, digits[i], trials);
            /* From 1000 trials on, the rate itself is the bound; fewer scatter too widely. */
            assert_between(matches, 0, expected + (trials < 1000 ? 2 * sqrt(expected) : 0));
        }
    }
}

RUN_TESTS(T(every_digit_counts), T(forms_are_found_from_their_digits),
          T(minimal_polynomials_are_found_within_the_bounds_given),
          T(a_candidate_that_is_found_appears_once), T(few_digits_get_no_exotic_form),
          T(the_verdict_quotes_what_decides_it), T(bad_values_and_constants_are_refused),
          T(no_more_random_values_stand_out_than_the_rate_allows))
