#include "common/text/numeral.h"

#include <string.h>

bool numeral_respell(const char *text, respelt *into)
{
    if (!signs_respell(text, into)) return false;
    char *power = strstr(into->text, "10^");
    if (!power) return true;
    char *mantissa_end = power;
    while (mantissa_end > into->text && strchr("* ", mantissa_end[-1]))
        mantissa_end--;
    const bool is_factor = memchr(mantissa_end, '*', (size_t)(power - mantissa_end)) != NULL;
    const bool stands_alone = power == into->text + (*into->text == '-');
    const char *exponent = power + strlen("10^");
    const bool bracketed = *exponent == '(' || *exponent == '{';
    const size_t length = strspn(exponent + bracketed, "+-0123456789");
    const char *after = exponent + bracketed + length;
    if (!(is_factor || stands_alone) || strlen(after) != bracketed ||
        (*after && !strchr(")}", *after)))
        return true;
    if (stands_alone) *mantissa_end++ = '1';
    *mantissa_end++ = 'e';
    memmove(mantissa_end, exponent + bracketed, length);
    mantissa_end[length] = '\0';
    return true;
}
