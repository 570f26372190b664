/* Strict conversions between text and numbers, and other small things done to text. */
#ifndef COMMON_TEXT_TEXT_H
#define COMMON_TEXT_TEXT_H

#include "common/error.h"

#include <stddef.h>
#include <stdint.h>

/* The whole of `text` as a number in [least, most]. The error says which of these it is not. */
bool text_to_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value, error *err);

/* The whole of `text` as a finite decimal number, typed or pasted: -5e-4, −5×10⁻⁴ or -5*^-4. */
bool text_to_real(const char *text, double *value, error *err);

/* Half a unit of a decimal's last digit: 0.005 for "0.25", and 5e-5 for "2.2e-3". */
double text_half_unit(const char *text);

/* Returned by value, so that several can be the arguments of one call. */
typedef struct {
    char text[96];
} short_text;

short_text text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* The shortest decimal that reads back as `value`. */
short_text text_of_real(double value);

/* 1234567 as "1,234,567". */
short_text text_of_count(uint64_t count);

/* Writes its digits, with no terminator, and returns their end. For millions, where printf is slow.
 */
char *text_put_whole(char *to, uint64_t value);

/* The length of the valid UTF-8 sequence at `text`, and its code point; 0 if there is none. */
size_t text_decode_utf8(const char *text, uint32_t *code);

static inline bool text_starts_character(char byte)
{
    return ((uint8_t)byte & 0xc0) != 0x80;
}

/* In characters, which is also about how wide it is. */
size_t text_length(const char *text);

/* Whether a formula can be an operand of *, / or ^ without brackets. */
bool text_is_one_term(const char *formula);

/* Finds the name that a mistyped word was most likely meant to be. Zero all but `word`. */
typedef struct {
    const char *word;
    short_text hint; /* "; did you mean 'name'?", or empty if nothing offered was close */
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *best, const char *name);

#endif
