#include "analysis/identify/spelling.h"

#include "analysis/identify/forms.h"
#include "common/gcd.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Up to these heights, a discriminant fits in a long. */
enum { QUADRATIC_HEIGHT = 1000000000, QUARTIC_HEIGHT = 5000 };

static void append(spelling *s, const char *format, ...) PRINTF_LIKE(2, 3);

static void append(spelling *s, const char *format, ...)
{
    const size_t used = strlen(s->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(s->text + used, sizeof s->text - used, format, arguments);
    va_end(arguments);
}

typedef struct {
    long coefficient;
    const char *symbol; /* empty for 1 */
} summand;

static void append_summand(spelling *s, summand t, long divisor, bool is_first)
{
    const long common = greatest_common_divisor(t.coefficient, divisor);
    const long above = labs(t.coefficient) / common, below = labs(divisor) / common;
    const bool negative = (t.coefficient < 0) != (divisor < 0);
    append(s, "%s", is_first ? (negative ? "-" : "") : negative ? " - " : " + ");
    if (above != 1 || !*t.symbol) append(s, "%ld%s", above, *t.symbol ? "*" : "");
    append(s, "%s", t.symbol);
    if (below != 1) append(s, "/%ld", below);
}

/* Each summand over the divisor, in order but for a positive one in front. */
static void append_sum(spelling *s, const summand *terms, size_t count, long divisor)
{
    size_t lead = count;
    for (size_t i = count; i-- > 0;)
        if (terms[i].coefficient != 0 && (terms[i].coefficient < 0) == (divisor < 0)) lead = i;
    bool is_first = lead == count;
    if (!is_first) append_summand(s, terms[lead], divisor, true);
    for (size_t i = 0; i < count; i++) {
        if (i == lead || terms[i].coefficient == 0) continue;
        append_summand(s, terms[i], divisor, is_first);
        is_first = false;
    }
}

static void append_factor(spelling *s, const summand *terms, size_t count, long sign,
                          bool is_divisor)
{
    size_t present = 0;
    bool is_product = false;
    for (size_t i = 0; i < count; i++) {
        present += terms[i].coefficient != 0;
        is_product = is_product || (*terms[i].symbol && labs(terms[i].coefficient) > 1);
    }
    const bool bracketed = present > 1 || (is_divisor && is_product);
    append(s, "%s", bracketed ? "(" : "");
    append_sum(s, terms, count, sign);
    append(s, "%s", bracketed ? ")" : "");
}

void spell_linear(spelling *s, const relation *r)
{
    summand terms[MOST_TERMS] = {0};
    size_t above = 0;
    long sign = 1;
    for (size_t i = 0; i < r->count; i++) {
        const relation_term *t = &r->terms[i];
        terms[i] = (summand){t->coefficient, t->factor ? t->factor->name.text : ""};
        above += t->power == 0;
        if (t->coefficient != 0) sign = t->coefficient < 0 ? -1 : 1;
    }
    *s->text = '\0';
    if (!r->terms[r->count - 1].factor) {
        append_sum(s, terms, above, -r->terms[r->count - 1].coefficient);
        return;
    }
    append_factor(s, terms, above, -sign, false);
    append(s, "/");
    append_factor(s, terms + above, r->count - above, sign, true);
}

/* (p + q*root)/divisor, in lowest terms. */
static void append_radical(spelling *s, long p, long q, const char *root, long divisor)
{
    const long common = greatest_common_divisor(greatest_common_divisor(p, q), divisor);
    const summand terms[] = {{p / common, ""}, {q / common, root}};
    if (divisor == common) {
        append_sum(s, terms, COUNT_OF(terms), 1);
        return;
    }
    append_factor(s, terms, COUNT_OF(terms), 1, false);
    append(s, "/%ld", divisor / common);
}

/* Sets y to scale*x + shift, and returns its sign. */
static long sign_of_line(mpfr_t y, const mpfr_t x, long scale, long shift)
{
    mpfr_mul_si(y, x, scale, MPFR_RNDN);
    mpfr_add_si(y, y, shift, MPFR_RNDN);
    return mpfr_signbit(y) ? -1 : 1;
}

static void append_quadratic(spelling *s, const long *k, const mpfr_t x)
{
    MPFR_DECL_INIT(y, PRECISE_BITS);
    const long discriminant = k[1] * k[1] - 4 * k[2] * k[0], outside = square_part(discriminant);
    append_radical(s, -k[1], sign_of_line(y, x, 2 * k[2], k[1]) * outside,
                   text_format("sqrt(%ld)", discriminant / (outside * outside)).text, 2 * k[2]);
}

/* With y = 4a*x + b, a quartic is y^4 - 2u*y^2 + q*y + r. If q = 0, y^2 = u +/- sqrt(u^2 - r). */
static bool append_nested(spelling *s, const long *k, const mpfr_t x)
{
    const long a = k[4], b = k[3], c = k[2], d = k[1], e = k[0];
    if (b * b * b - 4 * a * b * c + 8 * a * a * d != 0) return false;
    const long u = 3 * b * b - 8 * a * c;
    const long r =
        256 * a * a * a * e - 64 * a * a * b * d + 16 * a * b * b * c - 3 * b * b * b * b;
    const long v = square_part(u * u - r), outside = square_part(greatest_common_divisor(u, v));
    MPFR_DECL_INIT(y, PRECISE_BITS);
    const long outer_sign = sign_of_line(y, x, 4 * a, b);
    mpfr_sqr(y, y, MPFR_RNDN);
    const long inner_sign = sign_of_line(y, y, 1, -u), square = outside * outside;
    spelling root = {"sqrt("};
    append_radical(&root, u / square, inner_sign * v / square,
                   text_format("sqrt(%ld)", (u * u - r) / (v * v)).text, 1);
    append(&root, ")");
    append_radical(s, -b, outer_sign * outside, root.text, 4 * a);
    return true;
}

const char *spell_algebraic(spelling *s, const relation *r, const mpfr_t x)
{
    const relation_term *leading = &r->terms[r->count - 1];
    const uint32_t degree = leading->power;
    long k[MOST_TERMS] = {0}, height = 0;
    for (const relation_term *t = r->terms; t <= leading; t++) {
        k[t->power] = leading->coefficient < 0 ? -t->coefficient : t->coefficient;
        height = MAX(height, labs(t->coefficient));
    }
    *s->text = '\0';
    if (degree == 1) {
        spell_linear(s, r);
        return "rational";
    }
    if (degree == 2 && height <= QUADRATIC_HEIGHT) {
        append_quadratic(s, k, x);
        return "quadratic";
    }
    if (degree == 4 && height <= QUARTIC_HEIGHT && append_nested(s, k, x)) return "nested";
    append(s, "root of ");
    for (uint32_t power = degree + 1; power-- > 0;) {
        const short_text symbol = power > 1 ? text_format("x^%u", power) : (short_text){"x"};
        if (k[power] != 0)
            append_summand(s, (summand){k[power], power ? symbol.text : ""}, 1, power == degree);
    }
    return degree == 3 ? "cubic" : "algebraic";
}
