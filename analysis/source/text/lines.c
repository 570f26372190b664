/* A line is gathered one code unit at a time: a byte, or two bytes of UTF-16, which is turned
 * into UTF-8 on the way. Runs of plain ASCII are copied without that test for each byte, and
 * only a line that has something else is passed through unicode_tidy.
 *
 * A line longer than LONGEST_LINE is given in parts, since a list in brackets may fill one line
 * of many megabytes. A part does not end inside a character. */
#include "analysis/source/text/lines.h"

#include "common/invariant.h"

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
    if (lines->encoding == ENCODING_BYTES) return first;
    if (lines->at == lines->in->size) return 0; /* half a character, which is no text */
    const uint32_t second = lines->in->bytes[lines->at++];
    return lines->encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
}

bool lines_locate(const line_reader *lines, error *err)
{
    return FAIL_IN(err, "%s, line %" PRIu64, lines->in->name, lines->number);
}

/* Takes the printable ASCII that comes next, which is nearly all of a large file. */
static void append_plain_run(line_reader *lines)
{
    if (lines->encoding != ENCODING_BYTES || lines->length >= LONGEST_LINE) return;
    const uint8_t *from = lines->in->bytes + lines->at;
    char *to = lines->text + lines->length;
    const size_t most = MIN(lines->in->size - lines->at, LONGEST_LINE - lines->length);
    size_t count = 0;
    for (; count < most && from[count] >= ' ' && from[count] < 0x80; count++)
        to[count] = (char)from[count];
    lines->at += count;
    lines->length += count;
}

static bool is_high_surrogate(uint32_t unit)
{
    return unit >= 0xd800 && unit < 0xdc00;
}

static bool is_low_surrogate(uint32_t unit)
{
    return unit >= 0xdc00 && unit < 0xe000;
}

/* Half of a surrogate pair is written as a replacement character, and the first half is taken back
 * when the second follows it. */
static void append_unit(line_reader *lines, uint32_t unit, uint32_t previous)
{
    enum { REPLACEMENT_BYTES = 3 };
    if (lines->encoding == ENCODING_BYTES) {
        lines->text[lines->length++] = (char)unit;
        return;
    }
    uint32_t code = unit;
    if (is_high_surrogate(previous) && is_low_surrogate(unit)) {
        lines->length -= REPLACEMENT_BYTES;
        code = 0x10000 + ((previous & 0x3ff) << 10 | (unit & 0x3ff));
    } else if (is_high_surrogate(unit) || is_low_surrogate(unit)) {
        code = REPLACEMENT_CHARACTER;
    }
    lines->length += unicode_encode(code, lines->text + lines->length);
}

static bool read_part(line_reader *lines, bool *is_ascii, error *err)
{
    enum { LONGEST_CHARACTER = 4 };
    input *in = lines->in;
    uint32_t previous = 0;
    while (!lines->goes_on) {
        if (lines->at == in->size) {
            lines->at = 0;
            if (!input_advance(in, err)) return false;
            lines->unfinished = in->size == 0 && lines->length > 0;
            lines->ended = in->size == 0 && lines->length == 0;
            if (in->size == 0) return true;
        }
        const uint32_t unit = take_unit(lines);
        /* A CR has ended the line already, so an LF just after it is passed over. */
        const bool completes_crlf = lines->after_return && unit == '\n';
        lines->after_return = unit == '\r';
        if (completes_crlf) continue;
        if (unit == '\n' || unit == '\r') return true;
        if (unit == 0) return FAIL_AT_LINE(lines, err, "this is not a text file");
        if (unit >= 0x80) *is_ascii = false;
        append_unit(lines, unit, previous);
        previous = unit;
        /* A byte above 0x7f may be in the middle of a character, so the part runs on a little. */
        const size_t limit = unit < 0x80 ? LONGEST_LINE : LONGEST_PART - LONGEST_CHARACTER;
        lines->goes_on = lines->length > limit;
        append_plain_run(lines);
    }
    return true;
}

bool lines_next_part(line_reader *lines, error *err)
{
    if (!lines->goes_on) lines->number++;
    lines->goes_on = false;
    lines->length = 0;
    bool is_ascii = true;
    if (!read_part(lines, &is_ascii, err)) return false;
    INVARIANT(lines->length <= LONGEST_PART);
    lines->text[lines->length] = '\0';
    if (is_ascii) return true;
    char as_saved[LONGEST_PART + 1];
    memcpy(as_saved, lines->text, lines->length + 1);
    lines->length = unicode_tidy(as_saved, lines->text);
    return true;
}

bool lines_require_whole(const line_reader *lines, error *err)
{
    return !lines->goes_on ||
           FAIL_AT_LINE(lines, err, "a line may have at most %d bytes", LONGEST_LINE);
}

bool lines_next_any(line_reader *lines, error *err)
{
    return lines_next_part(lines, err) && lines_require_whole(lines, err);
}

/* DOS ends a file with the last of these. */
const char *lines_content(const line_reader *lines)
{
    const char *first = lines->text;
    while (*first == ' ' || *first == '\t' || *first == '\x1a')
        first++;
    return first;
}

bool line_is_fence(const char *content)
{
    return *content == '`' && strncmp(content, "```", 3) == 0;
}

/* A spreadsheet's error in the first column starts with # too, and must not pass unseen. */
bool line_is_comment(const char *content)
{
    static const char *const errors[] = {"#DIV/0!", "#N/A",  "#NAME?", "#NULL!",
                                         "#NUM!",   "#REF!", "#VALUE!"};
    for (size_t i = 0; *content == '#' && i < COUNT_OF(errors); i++)
        if (strncmp(content, errors[i], strlen(errors[i])) == 0) return false;
    return *content == '#' || line_is_fence(content);
}

bool lines_next(line_reader *lines, error *err)
{
    for (;;) {
        if (!lines_next_any(lines, err)) return false;
        const char *content = lines_content(lines);
        if (lines->ended || (*content && !line_is_comment(content))) return true;
    }
}
