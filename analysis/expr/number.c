/* Reading decimals. A short one is a whole number over a power of ten, both of which are doubles,
 * so one division rounds it correctly. Only a long one needs strtod, and keeps its digits. */
#include "analysis/expr/number.h"

#include "analysis/expr/decimal.h"
#include "common/invariant.h"

#include <math.h>
#include <stdlib.h>

/* Those below FRACTIONS_BELOW. */
enum { MOST_PLACES = 15 };
static const double powers_of_ten[MOST_PLACES + 1] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                      1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/* Its size is significand * 10^scale, unless it `is_cut`. */
typedef struct {
    bool is_negative;
    uint64_t significand;
    int64_t scale;
    bool is_cut;             /* a digit other than 0 did not fit in the significand */
    const char *first, *end; /* the digits before the exponent, with their point */
    size_t digits, places;   /* how many they are, and how many of them follow the point */
    int64_t exponent;        /* as written; one beyond NUMBER_MOST_EXPONENT is not read in full */
} decimal;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Each of these returns the text after what it has read. */

static inline const char *scan_digits(const char *text, bool after_point, decimal *d)
{
    for (; is_digit(*text); text++) {
        const bool fits = d->significand < UINT64_MAX / 10;
        if (fits) d->significand = 10 * d->significand + (uint64_t)(*text - '0');
        d->is_cut |= !fits && *text != '0';
        d->scale += (int)!fits - (int)after_point;
        d->digits++;
        d->places += after_point;
    }
    return text;
}

/* An e with no digits after it is not an exponent: 2e is a product. */
static inline const char *scan_exponent(const char *text, decimal *d)
{
    if (*text != 'e' && *text != 'E') return text;
    const char *next = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*next)) return text;
    for (; is_digit(*next); next++)
        if (d->exponent <= NUMBER_MOST_EXPONENT) d->exponent = 10 * d->exponent + (*next - '0');
    if (text[1] == '-') d->exponent = -d->exponent;
    d->scale += d->exponent;
    return next;
}

static inline const char *scan(const char *text, decimal *d)
{
    *d = (decimal){.is_negative = *text == '-', .first = text + (*text == '-' || *text == '+')};
    d->end = scan_digits(d->first, false, d);
    if (*d->end == '.') d->end = scan_digits(d->end + 1, true, d);
    return scan_exponent(d->end, d);
}

/* False if the numerator or the denominator would not be below FRACTIONS_BELOW. */
static bool as_small_fraction(const decimal *d, expr_number *n)
{
    uint64_t significand = d->significand;
    int64_t scale = significand == 0 ? 0 : d->scale;
    for (; scale < 0 && significand % 10 == 0; scale++)
        significand /= 10;
    if (d->is_cut || llabs(scale) > MOST_PLACES) return false;
    const double numerator = (double)significand * powers_of_ten[scale > 0 ? scale : 0];
    if (numerator >= FRACTIONS_BELOW) return false;
    const double denominator = powers_of_ten[scale < 0 ? -scale : 0];
    const double size = numerator / denominator;
    INVARIANT(rint(size * denominator) == numerator);
    *n = (expr_number){d->is_negative && size > 0 ? -size : size, denominator, NULL};
    return true;
}

bool expr_number_read(const char *text, expr_number *n)
{
    decimal d;
    const char *end = scan(text, &d);
    if (*end || d.digits == 0 || llabs(d.exponent) > NUMBER_MOST_EXPONENT) return false;
    if (!as_small_fraction(&d, n)) *n = (expr_number){strtod(text, NULL), 0, text};
    return true;
}

expr_number expr_number_whole(int64_t value)
{
    INVARIANT(fabs((double)value) < FRACTIONS_BELOW);
    return (expr_number){(double)value, 1, NULL};
}

expr_number expr_number_missing(void)
{
    return (expr_number){NAN, 1, NULL};
}

bool expr_number_is_whole(const expr_number *n)
{
    if (n->value != rint(n->value)) return false;
    if (n->denominator > 0) return true;
    mpq_t value;
    mpq_init(value);
    number_to_rational(n, value);
    const bool is_whole = mpz_cmp_ui(mpq_denref(value), 1) == 0;
    mpq_clear(value);
    return is_whole;
}

/* The digits from `first` to `end` as a whole number, without their point. Halving them keeps a
 * very long number from taking quadratic time. Returns how many digits there were. */
static unsigned long read_whole(const char *first, const char *end, mpz_t whole)
{
    enum { DIGITS_IN_A_WORD = 9 };
    if (end - first <= DIGITS_IN_A_WORD) {
        unsigned long word = 0, digits = 0;
        for (; first < end; first++) {
            if (!is_digit(*first)) continue;
            word = 10 * word + (unsigned long)(*first - '0');
            digits++;
        }
        mpz_set_ui(whole, word);
        return digits;
    }
    const char *middle = first + (end - first) / 2;
    mpz_t high, shift;
    mpz_inits(high, shift, NULL);
    const unsigned long high_digits = read_whole(first, middle, high);
    const unsigned long low_digits = read_whole(middle, end, whole);
    mpz_ui_pow_ui(shift, 10, low_digits);
    mpz_addmul(whole, high, shift);
    mpz_clears(high, shift, NULL);
    return high_digits + low_digits;
}

void decimal_to_rational(const char *text, mpq_t value)
{
    decimal d;
    scan(text, &d);
    INVARIANT(d.digits > 0 && llabs(d.exponent) <= NUMBER_MOST_EXPONENT);
    const int64_t scale = d.exponent - (int64_t)d.places;
    read_whole(d.first, d.end, mpq_numref(value));
    mpz_ui_pow_ui(mpq_denref(value), 10, (unsigned long)llabs(scale));
    if (scale > 0) {
        mpz_mul(mpq_numref(value), mpq_numref(value), mpq_denref(value));
        mpz_set_ui(mpq_denref(value), 1);
    }
    mpq_canonicalize(value);
    if (d.is_negative) mpq_neg(value, value);
}

void number_to_rational(const expr_number *n, mpq_t value)
{
    INVARIANT(!isnan(n->value) && (n->denominator > 0 || n->digits));
    if (n->denominator == 0) {
        decimal_to_rational(n->digits, value);
        return;
    }
    mpz_set_d(mpq_numref(value), rint(n->value * n->denominator));
    mpz_set_d(mpq_denref(value), n->denominator);
    if (n->denominator > 1) mpq_canonicalize(value);
}
