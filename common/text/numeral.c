/* A pasted number is a mantissa, perhaps a mark of precision, and perhaps a power of ten, in that
 * order. Each step rewrites the text in place, and only if it understands its part in full, so
 * whatever is left over makes the caller refuse the number. */
#include "common/text/numeral.h"

#include "common/error.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static void erase(char *at, size_t length)
{
    memmove(at, at + length, strlen(at + length) + 1);
}

/* The length of the first of `words`, which end with NULL, that the text starts with; or 0. */
static size_t prefix_length(const char *text, const char *const *words)
{
    for (; *words; words++)
        if (strncmp(text, *words, strlen(*words)) == 0) return strlen(*words);
    return 0;
}

/* A point that starts an ellipsis is no part of the mantissa. */
static char *end_of_mantissa(char *text)
{
    char *end = text + (*text == '-' || *text == '+');
    end += strspn(end, DIGITS);
    if (*end == '.' && end[1] != '.') end += 1 + strspn(end + 1, DIGITS);
    return end;
}

/* Where the exponent starts, past "e", "*^" or "* 10^"; NULL if the text is none of these. */
static char *start_of_exponent(char *text)
{
    text += strspn(text, " ");
    if (*text == 'e' || *text == 'E') return text + 1;
    if (*text != '*') return NULL;
    if (text[1] == '^') return text + 2;
    text += strspn(text, "* ");
    return strncmp(text, "10^", 3) == 0 ? text + 3 : NULL;
}

static void respell_power(char *text)
{
    char *end = end_of_mantissa(text);
    const bool stands_alone = strncmp(text + (*text == '-'), "10^", 3) == 0;
    const char *exponent = stands_alone ? end + 1 : start_of_exponent(end);
    if (!exponent) return;
    const char *closer = *exponent == '(' ? ")" : *exponent == '{' ? "}" : "";
    exponent += strlen(closer);
    const size_t length = strspn(exponent, "+-" DIGITS);
    if (strcmp(exponent + length, closer) != 0) return;
    if (stands_alone) end--; /* which leaves the 1 of 10 */
    *end++ = 'e';
    memmove(end, exponent, length);
    end[length] = '\0';
}

bool numeral_respell(const char *text, respelt *into)
{
    if (!signs_respell(text, into)) return false;
    respell_power(into->text);
    return true;
}

size_t numeral_significant_digits(const char *plain)
{
    size_t count = 0;
    for (const char *c = plain; *c && tolower((uint8_t)*c) != 'e'; c++)
        count += isdigit((uint8_t)*c) && (count > 0 || *c != '0');
    return count;
}

static double power_of_ten(const char *plain)
{
    const char *exponent = strpbrk(plain, "eE");
    return exponent ? strtod(exponent + 1, NULL) : 0;
}

double numeral_last_unit(const char *plain)
{
    const char *point = strchr(plain, '.');
    const double decimals = point ? (double)strspn(point + 1, DIGITS) : 0;
    return pow(10, power_of_ten(plain) - decimals);
}

typedef struct {
    enum {
        MARK_NONE,
        MARK_UNITS,     /* of the last digit: a paper's (3), and Sage's ? or ?3 */
        MARK_PRECISION, /* Mathematica's `20, in significant digits */
        MARK_ACCURACY,  /* its ``20, in digits after the point */
    } kind;
    double amount;
} precision_mark;

/* Removes the plain decimal at `at` and returns it, or `absent` if there is none. */
static double take_amount(char *at, double absent)
{
    if (!isdigit((uint8_t)*at)) return absent;
    char *end = end_of_mantissa(at);
    const char after = *end;
    *end = '\0';
    const double amount = strtod(at, NULL);
    *end = after;
    erase(at, (size_t)(end - at));
    return amount;
}

static precision_mark take_mark(char *at)
{
    static const char *const ellipses[] = {"...", "…", "\\ldots", "\\dots", "\\cdots", NULL};
    const size_t digits = *at ? strspn(at + 1, DIGITS) : 0;
    if (*at == '`') {
        const bool is_accuracy = at[1] == '`' && isdigit((uint8_t)at[2]);
        erase(at, 1 + is_accuracy);
        /* With no amount, the number is a double. */
        return (precision_mark){is_accuracy ? MARK_ACCURACY : MARK_PRECISION,
                                take_amount(at, DBL_DIG)};
    }
    const bool in_brackets =
        *at == '(' && digits > 0 && at[1 + digits] == ')' && !isdigit((uint8_t)at[2 + digits]);
    if (in_brackets) erase(at + 1 + digits, 1);
    if (in_brackets || *at == '?') {
        if (at[1 + digits] == '.') return (precision_mark){MARK_UNITS, NAN};
        erase(at, 1);
        return (precision_mark){MARK_UNITS, take_amount(at, 1)};
    }
    const size_t spaces = strspn(at, " "), ellipsis = prefix_length(at + spaces, ellipses);
    if (ellipsis > 0) erase(at, spaces + ellipsis);
    return (precision_mark){MARK_NONE, NAN};
}

static double uncertainty_of(precision_mark mark, const char *plain)
{
    const double unit = numeral_last_unit(plain);
    if (mark.kind == MARK_NONE || mark.kind == MARK_UNITS) return mark.amount * unit;
    const double scale = mark.kind == MARK_PRECISION ? fabs(strtod(plain, NULL)) : 1;
    const double stated = scale * pow(10, -mark.amount);
    /* Digits that stop about where the precision does were rounded there. If they stop well before
     * it, as in 1.5`20, the rest are zeros. */
    return unit <= 10 * stated ? fmax(stated, unit / 2) : stated;
}

/* Removes a final "± 0.003" and returns its amount, or NaN. */
static double take_plus_minus(char *text)
{
    static const char *const signs[] = {"±", "+/-", "\\pm", NULL};
    char *sign = text;
    while (*sign && !prefix_length(sign, signs))
        sign++;
    const char *after = sign + prefix_length(sign, signs);
    respelt amount;
    if (!numeral_respell(after + strspn(after, " "), &amount)) return NAN;
    if (!isdigit((uint8_t)*amount.text) || amount.text[strspn(amount.text, DIGITS ".e+-")])
        return NAN;
    char *end;
    const double value = strtod(amount.text, &end);
    if (*end) return NAN;
    while (sign > text && sign[-1] == ' ')
        sign--;
    *sign = '\0';
    return value;
}

/* Papers set long decimals in groups, as in 1.732 050 807. */
static void join_groups(char *text)
{
    for (char *end = end_of_mantissa(text);
         *end == ' ' && isdigit((uint8_t)end[1]) && memchr(text, '.', (size_t)(end - text)) &&
         end[1 + strspn(end + 1, DIGITS)] != '^';
         end = end_of_mantissa(text))
        erase(end, 1);
}

bool numeral_respell_marked(const char *text, respelt *into, double *uncertainty)
{
    *uncertainty = NAN;
    if (!signs_respell(text, into)) return false;
    *uncertainty = take_plus_minus(into->text);
    join_groups(into->text);
    char *end = end_of_mantissa(into->text);
    const size_t length = (size_t)(end - into->text);
    const precision_mark mark = take_mark(end);
    /* Digits after a mark, as in 1.7(3)2, must not join the mantissa. */
    if (end_of_mantissa(into->text) != into->text + length) return false;
    respell_power(into->text);
    if (isnan(*uncertainty)) *uncertainty = uncertainty_of(mark, into->text);
    return true;
}
