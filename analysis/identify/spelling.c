/* Lattice reduction finds a polynomial, but a reader wants to see its root. So where the root can
 * be written with square roots, this file solves for it: a quadratic by the usual formula, and a
 * quartic if a shift of x makes it even. Each formula has a choice of signs, which the root's
 * numerical value settles. */
#include "analysis/identify/spelling.h"

#include "analysis/stats/formula.h"
#include "common/gcd.h"
#include "common/invariant.h"

#include <stdio.h>
#include <stdlib.h>

/* Up to these heights, a discriminant fits in a long. */
enum { QUADRATIC_HEIGHT = 1000000000, QUARTIC_HEIGHT = 5000 };

/* Copies the formula's text, and clears the formula. */
static spelling finish(formula *f)
{
    spelling s;
    INVARIANT(f->length < sizeof s.text);
    snprintf(s.text, sizeof s.text, "%s", formula_text(f));
    formula_clear(f);
    return s;
}

/* Writes (p + q*root)/divisor in lowest terms, into an empty formula. */
static void write_radical(formula *f, long p, long q, const char *root, long divisor)
{
    const long common = greatest_common_divisor(greatest_common_divisor(p, q), divisor);
    const summand terms[] = {{p, ""}, {q, root}};
    formula_add_sum(f, terms, COUNT_OF(terms), common);
    mpz_t rest;
    mpz_init_set_si(rest, divisor / common);
    formula_divide_by_number(f, rest);
    mpz_clear(rest);
}

/* k[i] is the coefficient of x^i, and k[degree] is positive. */
static void write_root_of(formula *f, const long *k, uint32_t degree)
{
    static const char *const powers[] = {"", "x", "x^2", "x^3", "x^4", "x^5", "x^6", "x^7", "x^8"};
    _Static_assert(COUNT_OF(powers) == MOST_TERMS, "every power has a name");
    formula_append(f, "root of ");
    for (uint32_t power = degree + 1; power-- > 0;)
        formula_add_sum(f, &(summand){k[power], powers[power]}, 1, 1);
}

spelling spell_form(const form *f)
{
    const int64_t *t = f->terms;
    formula text = {0};
    if (f->kind == FORM_RATIONAL)
        formula_append(&text, t[1] == 1 ? "%ld" : "%ld/%ld", (long)t[0], (long)t[1]);
    else if (f->kind == FORM_CUBIC)
        write_root_of(&text, (long[]){t[3], t[2], t[1], t[0]}, 3);
    else
        write_radical(&text, t[0], t[1], text_format("sqrt(%ld)", (long)t[2]).text, t[3]);
    return finish(&text);
}

/* The relation is A + B*x = 0, where A and B are sums of constants, so x = -A/B. */
void spell_linear(spelling *s, const relation *r)
{
    summand terms[MOST_TERMS] = {0};
    size_t in_a = 0;
    long sign = 1; /* of B's last term, which is made positive */
    for (size_t i = 0; i < r->count; i++) {
        const relation_term *t = &r->terms[i];
        terms[i] = (summand){t->coefficient, t->factor ? t->factor->name.text : ""};
        in_a += t->power == 0;
        if (t->coefficient != 0) sign = t->coefficient < 0 ? -1 : 1;
    }
    const relation_term *last = &r->terms[r->count - 1];
    INVARIANT(last->power == 1);
    formula x = {0};
    if (last->factor) {
        formula divisor = {0};
        formula_add_sum(&x, terms, in_a, -sign);
        formula_add_sum(&divisor, terms + in_a, r->count - in_a, sign);
        formula_divide(&x, &divisor);
        formula_clear(&divisor);
    } else {
        formula_add_sum(&x, terms, in_a, -last->coefficient);
    }
    *s = finish(&x);
}

/* Sets y to scale*x + shift, and returns its sign. */
static long sign_of_line(mpfr_t y, const mpfr_t x, long scale, long shift)
{
    mpfr_mul_si(y, x, scale, MPFR_RNDN);
    mpfr_add_si(y, y, shift, MPFR_RNDN);
    return mpfr_signbit(y) ? -1 : 1;
}

/* The root of k[2]*x^2 + k[1]*x + k[0] has 2*k[2]*x + k[1] = +/- sqrt(discriminant). */
static void write_quadratic(formula *f, const long *k, const mpfr_t x)
{
    MPFR_DECL_INIT(y, PRECISE_BITS);
    const long discriminant = k[1] * k[1] - 4 * k[2] * k[0], outside = square_part(discriminant);
    write_radical(f, -k[1], sign_of_line(y, x, 2 * k[2], k[1]) * outside,
                  text_format("sqrt(%ld)", discriminant / (outside * outside)).text, 2 * k[2]);
}

/* With y = 4a*x + b, a quartic is y^4 - 2u*y^2 + q*y + r. If q = 0, y^2 = u +/- sqrt(u^2 - r). */
static bool write_nested(formula *f, const long *k, const mpfr_t x)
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
    formula radicand = {0}, root = {0};
    write_radical(&radicand, u / square, inner_sign * v / square,
                  text_format("sqrt(%ld)", (u * u - r) / (v * v)).text, 1);
    formula_append(&root, "sqrt(%s)", formula_text(&radicand));
    write_radical(f, -b, outer_sign * outside, formula_text(&root), 4 * a);
    formula_clear(&radicand);
    formula_clear(&root);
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
    if (degree == 1) {
        spell_linear(s, r);
        return "rational";
    }
    formula text = {0};
    const char *kind = degree == 3 ? "cubic" : "algebraic";
    if (degree == 2 && height <= QUADRATIC_HEIGHT) {
        write_quadratic(&text, k, x);
        kind = "quadratic";
    } else if (degree == 4 && height <= QUARTIC_HEIGHT && write_nested(&text, k, x)) {
        kind = "nested";
    } else {
        write_root_of(&text, k, degree);
    }
    *s = finish(&text);
    return kind;
}
