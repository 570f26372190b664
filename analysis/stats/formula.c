#include "analysis/stats/formula.h"

#include "common/invariant.h"

#include <ctype.h>
#include <stdint.h>

const char *formula_text(const formula *f)
{
    return f->text ? f->text : "";
}

void formula_clear(formula *f)
{
    void (*release)(void *, size_t);
    mp_get_memory_functions(NULL, NULL, &release);
    if (f->text) release(f->text, f->length + 1);
    *f = (formula){0};
}

void formula_append(formula *f, const char *format, ...)
{
    formula piece = {0};
    va_list arguments;
    va_start(arguments, format);
    piece.length = (size_t)gmp_vasprintf(&piece.text, format, arguments);
    va_end(arguments);

    formula before = *f;
    f->length = (size_t)gmp_asprintf(&f->text, "%s%s", formula_text(&before), piece.text);
    formula_clear(&before);
    formula_clear(&piece);
}

void formula_add_term(formula *f, const mpq_t coefficient, const char *symbol)
{
    const bool is_negative = mpq_sgn(coefficient) < 0;
    if (f->terms > 0)
        formula_append(f, is_negative ? " - " : " + ");
    else if (is_negative)
        formula_append(f, "-");
    f->terms++;

    mpz_t size;
    mpz_init(size);
    mpz_abs(size, mpq_numref(coefficient));
    const bool has_factor = *symbol && mpz_cmp_ui(size, 1) != 0;
    const bool has_divisor = mpz_cmp_ui(mpq_denref(coefficient), 1) != 0;
    if (has_factor)
        formula_append(f, "%Zd*%s", size, symbol);
    else if (*symbol)
        formula_append(f, "%s", symbol);
    else
        formula_append(f, "%Zd", size);
    if (has_divisor) formula_append(f, "/%Zd", mpq_denref(coefficient));
    f->is_product = f->is_product || has_factor || has_divisor;
    mpz_clear(size);
}

static void add_summand(formula *f, summand term, long divisor)
{
    mpq_t coefficient;
    mpq_init(coefficient);
    mpz_set_si(mpq_numref(coefficient), term.coefficient);
    mpz_set_si(mpq_denref(coefficient), divisor);
    mpq_canonicalize(coefficient);
    formula_add_term(f, coefficient, term.symbol);
    mpq_clear(coefficient);
}

static bool is_positive(summand term, long divisor)
{
    return divisor > 0 ? term.coefficient > 0 : term.coefficient < 0;
}

void formula_add_sum(formula *f, const summand *summands, size_t count, long divisor)
{
    INVARIANT(divisor != 0);
    size_t lead = 0;
    while (lead < count && !is_positive(summands[lead], divisor))
        lead++;
    if (lead < count) add_summand(f, summands[lead], divisor);
    for (size_t i = 0; i < count; i++)
        if (i != lead && summands[i].coefficient != 0) add_summand(f, summands[i], divisor);
}

void formula_divide(formula *f, const formula *divisor)
{
    INVARIANT(f->terms > 0 && divisor->terms > 0);
    formula quotient = {.terms = 1, .is_product = true};
    formula_append(&quotient, f->terms > 1 ? "(%s)" : "%s", formula_text(f));
    formula_append(&quotient, divisor->terms > 1 || divisor->is_product ? "/(%s)" : "/%s",
                   formula_text(divisor));
    formula_clear(f);
    *f = quotient;
}

void formula_divide_by_number(formula *f, const mpz_t divisor)
{
    INVARIANT(mpz_sgn(divisor) > 0);
    if (mpz_cmp_ui(divisor, 1) == 0) return;
    formula number = {.terms = 1};
    formula_append(&number, "%Zd", divisor);
    formula_divide(f, &number);
    formula_clear(&number);
}

static bool is_name(const char *text)
{
    const char *end = text;
    while (isalnum((uint8_t)*end) || *end == '_')
        end++;
    return *end == '\0' && isalpha((uint8_t)*text);
}

void formula_append_line(formula *f, const mpq_t slope, const char *x, const mpq_t intercept)
{
    formula symbol = {0}, line = {0};
    formula_append(&symbol, is_name(x) ? "%s" : "(%s)", x);
    mpq_t common, whole; /* the common denominator, and a coefficient times that */
    mpq_inits(common, whole, NULL);
    mpz_lcm(mpq_numref(common), mpq_denref(slope), mpq_denref(intercept));
    mpq_mul(whole, slope, common);
    formula_add_term(&line, whole, formula_text(&symbol));
    mpq_mul(whole, intercept, common);
    if (mpq_sgn(whole) != 0) formula_add_term(&line, whole, "");
    formula_divide_by_number(&line, mpq_numref(common));
    formula_append(f, "%s", formula_text(&line));
    mpq_clears(common, whole, NULL);
    formula_clear(&symbol);
    formula_clear(&line);
}
