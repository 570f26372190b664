#include "analysis/source/text/lines.h"

#include <inttypes.h>
#include <string.h>

void lines_init(line_reader *lines, input *in)
{
    *lines = (line_reader){.in = in};
    const uint8_t *start = in->bytes;
    if (in->size >= 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0) lines->at = 3;
    if (in->size < 2) return;
    const bool little = start[0] == 0xff && start[1] == 0xfe;
    const bool big = start[0] == 0xfe && start[1] == 0xff;
    if (little || big) lines->at = 2;
    /* Without a mark, the zero half of the first ASCII character gives UTF-16 away. */
    if (little || (start[0] && !start[1])) lines->encoding = ENCODING_UTF16_LITTLE;
    if (big || (!start[0] && start[1])) lines->encoding = ENCODING_UTF16_BIG;
}

static uint32_t take_unit(line_reader *lines)
{
    const uint32_t first = lines->in->bytes[lines->at++];
    if (lines->encoding == ENCODING_UTF8) return first;
    if (lines->at == lines->in->size) return 0; /* half a character, which is no text */
    const uint32_t second = lines->in->bytes[lines->at++];
    return lines->encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

static void append_unit(line_reader *lines, uint32_t unit)
{
    char *end = lines->text + lines->length;
    if (unit < 0x80 || lines->encoding == ENCODING_UTF8) {
        *end++ = (char)unit;
    } else {
        if (unit >= 0x800) *end++ = (char)(0xe0 | unit >> 12);
        *end++ = (char)(unit >= 0x800 ? 0x80 | (unit >> 6 & 0x3f) : 0xc0 | unit >> 6);
        *end++ = (char)(0x80 | (unit & 0x3f));
    }
    lines->length = (size_t)(end - lines->text);
}

static bool read_line(line_reader *lines, error *err)
{
    input *in = lines->in;
    lines->length = 0;
    lines->number++;
    for (;;) {
        if (lines->at == in->size) {
            lines->at = 0;
            if (!input_advance(in, err)) return false;
            lines->ended = in->size == 0 && lines->length == 0;
            if (in->size == 0) return true;
        }
        const uint32_t unit = take_unit(lines);
        const bool completes_crlf = lines->after_return && unit == '\n';
        lines->after_return = unit == '\r';
        if (completes_crlf) continue;
        if (unit == '\n' || unit == '\r') return true;
        if (unit == 0)
            return FAIL(err, "%s, line %" PRIu64 ": this is not a text file", in->name,
                        lines->number);
        append_unit(lines, unit);
        if (lines->length > LONGEST_LINE)
            return FAIL(err, "%s, line %" PRIu64 ": a line may have at most %d bytes", in->name,
                        lines->number, LONGEST_LINE);
    }
}

/* A spreadsheet's error in the first column starts with # too, and must not pass unseen. */
static bool is_comment(const char *text)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};
    for (size_t i = 0; *text == '#' && i < COUNT_OF(errors); i++)
        if (strncmp(text, errors[i], strlen(errors[i])) == 0) return false;
    return *text == '#';
}

bool lines_next_any(line_reader *lines, error *err)
{
    if (!read_line(lines, err)) return false;
    lines->text[lines->length] = '\0';
    return true;
}

bool lines_next(line_reader *lines, error *err)
{
    for (;;) {
        if (!lines_next_any(lines, err)) return false;
        const char *first = lines->text;
        while (*first == ' ' || *first == '\t' || *first == '\x1a')
            first++;
        if (lines->ended || (*first && !is_comment(first))) return true;
    }
}
