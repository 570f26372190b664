#include "common/text/text.h"

#include "common/text/numeral.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool text_to_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value, error *err)
{
    respelt plain;
    const bool fits = signs_respell(text, &plain);
    const char *digits = plain.text + (*plain.text == '-' || *plain.text == '+');
    if (!fits || !*digits || digits[strspn(digits, "0123456789")])
        return FAIL(err, "'%.40s' is not a whole number", text);
    errno = 0;
    *value = strtoull(digits, NULL, 10);
    if (*plain.text == '-' && *value != 0)
        return FAIL(err, "%.40s is negative; the least allowed is %" PRIu64, text, least);
    if (errno == ERANGE || *value > most)
        return FAIL(err, "%.40s is too large; the most allowed is %" PRIu64, text, most);
    if (*value < least)
        return FAIL(err, "%.40s is too small; the least allowed is %" PRIu64, text, least);
    return true;
}

static bool is_plain_number(const char *text)
{
    return !text[strspn(text, "0123456789+-.eE")];
}

bool text_to_real(const char *text, double *value, error *err)
{
    respelt plain;
    const char *number = text;
    if (!is_plain_number(text) && numeral_respell(text, &plain)) number = plain.text;
    char *end;
    *value = strtod(number, &end);
    if (end == number || *end || !is_plain_number(number))
        return FAIL(err, "'%.40s' is not a number", text);
    return isfinite(*value) || FAIL(err, "%.40s is too large", text);
}

double text_half_unit(const char *text)
{
    respelt plain;
    if (numeral_respell(text, &plain)) text = plain.text;
    return numeral_last_unit(text) / 2;
}

short_text text_format(const char *format, ...)
{
    short_text result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

short_text text_of_real(double value)
{
    for (int digits = 15;; digits++) {
        const short_text result = text_format("%.*g", digits, value);
        if (digits == 17 || strtod(result.text, NULL) == value) return result;
    }
}

short_text text_of_count(uint64_t count)
{
    if (count < 1000) return text_format("%" PRIu64, count);
    return text_format("%s,%03" PRIu64, text_of_count(count / 1000).text, count % 1000);
}

size_t text_decode_utf8(const char *text, uint32_t *code)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4) return 0;
    const size_t length = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    *code &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    const bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code >= least[length] && *code <= 0x10ffff && !surrogate ? length : 0;
}

bool text_is_one_term(const char *formula)
{
    return strpbrk(formula, " +-*/^%<>=!&|?") == NULL;
}

size_t text_length(const char *text)
{
    size_t length = 0;
    for (; *text; text++)
        length += text_starts_character(*text);
    return length;
}

enum { LONGEST_NAME = 32 };

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *x, size_t rows, const char *y, size_t columns)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i == 0 || j == 0) continue;
            const bool same = tolower((uint8_t)x[i - 1]) == tolower((uint8_t)y[j - 1]);
            const size_t gap = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            cost[i][j] = MIN(gap, cost[i - 1][j - 1] + !same);
            if (i > 1 && j > 1 && x[i - 1] == y[j - 2] && x[i - 2] == y[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(suggestion *best, const char *name)
{
    const size_t typed = strlen(best->word), length = strlen(name);
    if (typed > LONGEST_NAME || length > LONGEST_NAME) return;
    const size_t distance = edit_distance(best->word, typed, name, length);
    if (distance > MAX(typed, length) / 3 || (*best->hint.text && distance >= best->distance))
        return;
    best->hint = text_format("; did you mean '%s'?", name);
    best->distance = distance;
}

char *text_put_whole(char *to, uint64_t value)
{
    char *end = to + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10)
        end++;
    for (char *digit = end; digit > to; value /= 10)
        *--digit = (char)('0' + value % 10);
    return end;
}
