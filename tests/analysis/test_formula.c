#include "analysis/stats/formula.h"
#include "tests/support/support.h"

static void assert_reads(formula *f, const char *expected)
{
    assert_string_equal(formula_text(f), expected);
    formula_clear(f);
}

TEST(a_sum_leads_with_a_positive_term_in_lowest_terms)
{
    const summand terms[] = {{-2, ""}, {0, "e"}, {4, "pi"}, {-6, "log(2)"}};
    formula f = {0};
    formula_add_sum(&f, terms, COUNT_OF(terms), 4);
    assert_reads(&f, "pi - 1/2 - 3*log(2)/2");
    formula_add_sum(&f, terms, COUNT_OF(terms), -2);
    assert_reads(&f, "1 - 2*pi + 3*log(2)");
    formula_add_sum(&f, terms, 2, 1);
    assert_reads(&f, "-2");
}

TEST(a_quotient_has_only_the_brackets_it_needs)
{
    const summand terms[] = {{3, "pi"}, {1, "e"}};
    formula f = {0}, product = {0}, name = {0};
    formula_add_sum(&product, terms, 1, 1);
    formula_add_sum(&name, terms + 1, 1, 1);
    formula_add_sum(&f, terms, 2, 1);
    formula_divide(&f, &product);
    assert_reads(&f, "(3*pi + e)/(3*pi)");
    formula_divide(&product, &name);
    assert_reads(&product, "3*pi/e");
    formula_clear(&name);
}

TEST(a_line_has_a_common_denominator)
{
    static const struct {
        const char *slope, *x, *intercept, *line;
    } cases[] = {
        {"1", "c", "0", "c"},
        {"-1", "a - b", "2", "-(a - b) + 2"},
        {"5/2", "c", "-1/3", "(15*c - 2)/6"},
        {"3/4", "r_2", "0", "3*r_2/4"},
        {"0", "a%2", "1/2", "(0*(a%2) + 1)/2"},
        {"1/100000000000000000000", "c", "1", "(c + 100000000000000000000)/100000000000000000000"}};
    mpq_t slope, intercept;
    mpq_inits(slope, intercept, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        formula f = {0};
        mpq_set_str(slope, cases[i].slope, 10);
        mpq_set_str(intercept, cases[i].intercept, 10);
        formula_append_line(&f, slope, cases[i].x, intercept);
        assert_reads(&f, cases[i].line);
    }
    mpq_clears(slope, intercept, NULL);
}

TEST(long_text_is_kept_whole)
{
    formula f = {0};
    formula_append(&f, "%100000s", "y <= ");
    formula_append(&f, "%d", 7);
    assert_int_equal(f.length, 100001);
    assert_string_equal(formula_text(&f) + 99995, "y <= 7");
    formula_clear(&f);
}

RUN_TESTS(T(a_sum_leads_with_a_positive_term_in_lowest_terms),
          T(a_quotient_has_only_the_brackets_it_needs), T(a_line_has_a_common_denominator),
          T(long_text_is_kept_whole))
