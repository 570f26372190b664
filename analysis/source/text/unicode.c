#include "analysis/source/text/unicode.h"

#include "common/text/text.h"

size_t unicode_encode(uint32_t code, char *to)
{
    static const uint8_t lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        to[i] = (char)(0x80 | (code & 0x3f));
        code >>= 6;
    }
    to[0] = (char)(lead[length] | code);
    return length;
}

static bool is_utf8(const char *text)
{
    while (*text) {
        uint32_t code;
        const size_t length = text_decode_utf8(text, &code);
        if (length == 0) return false;
        text += length;
    }
    return true;
}

/* It agrees with Unicode but for these 32 bytes. iconv would fail on the five that are unused. */
static uint32_t from_windows_1252(uint8_t byte)
{
    static const uint16_t from_0x80[] = {
        0x20ac, 0xfffd, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xfffd, 0x017d, 0xfffd, 0xfffd, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
        0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0xfffd, 0x017e, 0x0178};
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

/* Unicode's category Zs. */
static bool is_space(uint32_t code)
{
    return code == 0xa0 || code == 0x1680 || (code >= 0x2000 && code <= 0x200a) || code == 0x202f ||
           code == 0x205f || code == 0x3000;
}

/* The last is the byte-order mark, which joining two files leaves in the middle. */
static bool has_no_width(uint32_t code)
{
    return code == 0x200b || code == 0x2060 || code == 0xfeff;
}

size_t unicode_tidy(const char *from, char *to)
{
    const bool valid = is_utf8(from);
    size_t length = 0;
    while (*from) {
        uint32_t code = from_windows_1252((uint8_t)*from);
        from += valid ? text_decode_utf8(from, &code) : 1;
        if (!has_no_width(code)) length += unicode_encode(is_space(code) ? ' ' : code, to + length);
    }
    to[length] = '\0';
    return length;
}
