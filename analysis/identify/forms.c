/* Lists the closed forms that lie in an interval.
 *
 * The ranking counts forms, so each number must be listed exactly once. That holds because a
 * form is listed only in its canonical shape: a fraction in lowest terms; a radical with a
 * squarefree r > 1, a positive s, and no factor common to p, q and s; a polynomial that is
 * primitive and irreducible, with a positive leading coefficient. The root of a quadratic is
 * left out if it is among the radicals.
 *
 * The interval is short, so one integer of each form needs no loop over its whole range: once
 * the others are chosen, only a few values of it put the form within the interval. */
#include "analysis/identify/forms.h"

#include "analysis/identify/relation.h"
#include "common/gcd.h"
#include "common/invariant.h"

#include <ctype.h>
#include <gsl/gsl_poly.h>
#include <math.h>
#include <stdlib.h>

#include <flint/ulong_extras.h>

/* Above every listed form's discriminant, which spares those FLINT's table of primes. */
enum { TRIAL_DIVISION_UP_TO = 10000 };

/* So that a cubic or a named function counts for about as much as one more small integer. */
static const double symbol_size = 4;

typedef struct {
    const form_bounds *bounds;
    double low, high;
    const form_visitor *to;
} form_enumeration;

int64_t square_part(int64_t x)
{
    INVARIANT(x > 0);
    int64_t part = 1;
    if (x > TRIAL_DIVISION_UP_TO) {
        n_factor_t factors;
        n_factor_init(&factors);
        n_factor(&factors, (ulong)x, 1);
        for (int i = 0; i < factors.num; i++)
            part *= (int64_t)n_pow(factors.p[i], (ulong)factors.exp[i] / 2);
        return part;
    }
    for (int64_t f = 2; f * f <= x; f++)
        for (; x % (f * f) == 0; x /= f * f)
            part *= f;
    return part;
}

static void offer(const form_enumeration *s, form f)
{
    if (f.value >= s->low && f.value <= s->high) s->to->visit(s->to->context, &f);
}

/* With room for the rounding of x. */
static bool is_near_interval(const form_enumeration *s, double x)
{
    return x >= s->low - 1e-9 && x <= s->high + 1e-9;
}

static form rational(int64_t p, int64_t s)
{
    return (form){FORM_RATIONAL, {p, s}, (double)p / (double)s};
}

static form radical(form_kind kind, int64_t p, int64_t q, int64_t r, int64_t s)
{
    INVARIANT(q != 0 && r > 1 && s > 0 && square_part(r) == 1);
    const long double value =
        ((long double)p + (long double)q * sqrtl((long double)r)) / (long double)s;
    return (form){kind, {p, q, r, s}, (double)value};
}

void forms_each_rational(const form_bounds *bounds, double low, double high, const form_visitor *to)
{
    const form_enumeration s = {bounds, low, high, to};
    const double least_value = low > 0 ? low : high < 0 ? -high : 0;
    for (int64_t q = 1; q <= bounds->denominator; q++) {
        /* Sizes grow with q, so once this one is of no interest, no later one is. */
        const double least_size = (least_value * (double)q + 1) * (double)(q + 1);
        if (to->wants && !to->wants(to->context, least_size)) return;
        for (int64_t p = (int64_t)floor(low * (double)q); (double)p <= high * (double)q + 1; p++)
            if (greatest_common_divisor(p, q) == 1) offer(&s, rational(p, q));
    }
}

/* Each prime of q doubles the list: it adds every divisor so far times that prime, negated. */
denominator denominator_of(uint32_t q)
{
    denominator d = {1, {1}};
    for (uint32_t prime = 2; q > 1; prime++) {
        if (prime * prime > q) prime = q; /* what is left of q is prime */
        if (q % prime != 0) continue;
        while (q % prime == 0)
            q /= prime;
        INVARIANT(2 * d.count <= COUNT_OF(d.signed_divisors));
        for (size_t i = 0; i < d.count; i++)
            d.signed_divisors[d.count + i] = -d.signed_divisors[i] * (int32_t)prime;
        d.count *= 2;
    }
    return d;
}

/* By inclusion and exclusion over the primes of q. */
int64_t count_numerators(const denominator *q, int64_t first, int64_t last)
{
    double count = 0;
    for (size_t i = 0; first <= last && i < q->count; i++) {
        const double divisor = abs(q->signed_divisors[i]);
        const double multiples =
            floor((double)last / divisor) - floor((double)(first - 1) / divisor);
        count += q->signed_divisors[i] > 0 ? multiples : -multiples;
    }
    return (int64_t)count;
}

/* The radicals (p + q*sqrt(r))/s with this q and r. */
static void each_radical_with(const form_enumeration *s, int64_t q, int64_t r)
{
    const int64_t most = s->bounds->radical;
    const double root = (double)q * sqrt((double)r);
    for (int64_t below = 1; below <= most; below++) {
        const int64_t first = (int64_t)floor(s->low * (double)below - root);
        const int64_t last = (int64_t)ceil(s->high * (double)below - root);
        for (int64_t p = MAX(first, -most); p <= MIN(last, most); p++)
            if (is_near_interval(s, ((double)p + root) / (double)below) &&
                greatest_common_divisor(greatest_common_divisor(p, q), below) == 1)
                offer(s, radical(FORM_RADICAL, p, q, r, below));
    }
}

static void each_radical(const form_enumeration *s)
{
    const int64_t most_q = s->bounds->multiplier;
    for (int64_t r = 2; r <= s->bounds->radical; r++) {
        if (square_part(r) != 1) continue; /* sqrt(8) is listed as 2*sqrt(2) */
        for (int64_t q = -most_q; q <= most_q; q++)
            if (q != 0) each_radical_with(s, q, r);
    }
}

/* The roots of a*x^2 + b*x + c, unless they are rational or are listed as radicals. Most lie far
 * from the interval, and are dismissed before the costly reduction to lowest terms. */
static void offer_quadratic_roots(const form_enumeration *s, int64_t a, int64_t b, int64_t c)
{
    const int64_t discriminant = b * b - 4 * a * c;
    if (discriminant <= 0) return;
    const double middle = (double)-b / (double)(2 * a),
                 half = sqrt((double)discriminant) / (double)(2 * a);
    if (!is_near_interval(s, middle - half) && !is_near_interval(s, middle + half)) return;
    if (greatest_common_divisor(greatest_common_divisor(a, b), c) != 1) return;
    const int64_t outside = square_part(discriminant), r = discriminant / (outside * outside);
    const int64_t common = greatest_common_divisor(greatest_common_divisor(b, outside), 2 * a);
    const int64_t p = -b / common, q = outside / common, below = 2 * a / common;
    const bool listed =
        MAX(MAX(llabs(p), r), below) <= s->bounds->radical && q <= s->bounds->multiplier;
    if (r == 1 || listed) return;
    offer(s, radical(FORM_QUADRATIC, p, q, r, below));
    offer(s, radical(FORM_QUADRATIC, p, -q, r, below));
}

/* A cubic that factors has a rational root, and that is a multiple of 1/a. */
static void offer_cubic_roots(const form_enumeration *s, int64_t a, int64_t b, int64_t c, int64_t d)
{
    if (greatest_common_divisor(greatest_common_divisor(a, b), greatest_common_divisor(c, d)) != 1)
        return;
    const double k[] = {(double)a, (double)b, (double)c, (double)d};
    double roots[3];
    const int count =
        gsl_poly_solve_cubic(k[1] / k[0], k[2] / k[0], k[3] / k[0], roots, roots + 1, roots + 2);
    for (int i = 0; i < count; i++) {
        const int64_t p = llround(roots[i] * k[0]);
        if (p * p * p + b * p * p + c * a * p + d * a * a == 0) return;
    }
    for (int i = 0; i < count; i++) {
        /* One step of Newton's method recovers the digits that the closed formula loses. */
        const double x = roots[i], slope = (3 * k[0] * x + 2 * k[1]) * x + k[2];
        const double polished = x - (((k[0] * x + k[1]) * x + k[2]) * x + k[3]) / slope;
        offer(s, (form){FORM_CUBIC, {a, b, c, d}, polished});
    }
}

/* A root x makes d = -(a*x^3 + b*x^2 + c*x), which varies little over a short interval. */
static void each_cubic(const form_enumeration *s, int64_t a, int64_t b, int64_t c)
{
    const double most = s->bounds->coefficient, x = (s->low + s->high) / 2;
    const double far = fmax(fabs(s->low), fabs(s->high)), k[] = {(double)a, (double)b, (double)c};
    const double middle = -((k[0] * x + k[1]) * x + k[2]) * x;
    const double steepest = (3 * k[0] * far + 2 * fabs(k[1])) * far + fabs(k[2]);
    const double reach = steepest * (s->high - s->low) / 2 + 1e-6;
    const double first = fmax(ceil(middle - reach), -most), last = fmin(middle + reach, most);
    for (int64_t d = (int64_t)fmin(first, most + 1); (double)d <= last; d++)
        offer_cubic_roots(s, a, b, c, d);
}

static void each_root(const form_enumeration *s)
{
    const int64_t most = s->bounds->coefficient;
    for (int64_t a = 1; a <= most; a++) {
        for (int64_t b = -most; b <= most; b++) {
            for (int64_t c = -most; c <= most; c++) {
                offer_quadratic_roots(s, a, b, c);
                if (s->bounds->degree >= 3) each_cubic(s, a, b, c);
            }
        }
    }
}

void forms_each_irrational(const form_bounds *bounds, double low, double high,
                           const form_visitor *to)
{
    const form_enumeration s = {bounds, low, high, to};
    if (bounds->degree < 2) return;
    each_radical(&s);
    each_root(&s);
}

void form_precise(const form *f, mpfr_t value)
{
    const int64_t *t = f->terms;
    if (f->kind == FORM_RATIONAL) {
        mpfr_set_si(value, t[0], MPFR_RNDN);
        mpfr_div_si(value, value, t[1], MPFR_RNDN);
    } else if (f->kind == FORM_CUBIC) {
        const relation cubic = {
            4, {{NULL, 3, t[0]}, {NULL, 2, t[1]}, {NULL, 1, t[2]}, {NULL, 0, t[3]}}};
        mpfr_set_d(value, f->value, MPFR_RNDN);
        (void)relation_solve(&cubic, value); /* it is irreducible, so its roots are simple */
    } else {
        mpfr_sqrt_ui(value, (unsigned long)t[2], MPFR_RNDN);
        mpfr_mul_si(value, value, t[1], MPFR_RNDN);
        mpfr_add_si(value, value, t[0], MPFR_RNDN);
        mpfr_div_si(value, value, t[3], MPFR_RNDN);
    }
}

double form_miss(const form *f, const measurement *target)
{
    if (!target->beyond_doubles) return f->value - target->value;
    MPFR_DECL_INIT(value, PRECISE_BITS);
    form_precise(f, value);
    return measurement_miss(target, value);
}

double form_size(const form *f)
{
    double size = f->kind == FORM_CUBIC ? symbol_size : 1;
    for (size_t i = 0; i < COUNT_OF(f->terms); i++)
        size *= fabs((double)f->terms[i]) + 1;
    return size;
}

/* Reads a decimal, and gives about the size of its fraction: 0.25 counts as 25/100. */
static double size_of_decimal(const char **text)
{
    double digits = 0, scale = 1;
    bool after_point = false;
    for (; isdigit((uint8_t) * *text) || **text == '.'; ++*text) {
        if (after_point) scale *= 10;
        if (**text == '.')
            after_point = true;
        else
            digits = 10 * digits + (**text - '0');
    }
    return (digits + 1) * scale;
}

/* Each name or root sign counts as a symbol. Operators and brackets count for nothing. */
double form_size_of_text(const char *text)
{
    double size = 1;
    while (*text) {
        const bool is_root = (uint8_t)*text > 0x7f && text_starts_character(*text);
        if (isalpha((uint8_t)*text) || is_root) size *= symbol_size;
        while (isalpha((uint8_t)*text))
            text++;
        size *= size_of_decimal(&text);
        if (*text && !isalpha((uint8_t)*text)) text++;
    }
    return size;
}

const char *form_kind_name(form_kind kind)
{
    static const char *const names[FORM_KINDS] = {"rational", "radical", "quadratic", "cubic"};
    return names[kind];
}

form form_best_rational(double x, uint32_t max_denominator)
{
    form best = rational(llround(x), 1);
    for (int64_t q = 2; q <= max_denominator; q++) {
        const form next = rational(llround(x * (double)q), q);
        if (fabs(next.value - x) < fabs(best.value - x)) best = next;
    }
    return best;
}
