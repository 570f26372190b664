#include "plots/gnuplot/glyphs.h"

#include "common/system/memory.h"
#include "plots/gnuplot/gnuplot.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BEYOND_ASCII = 0x80, CODE_POINTS = 0x110000 };

static bool is_ascii(const buffer *text)
{
    for (size_t i = 0; i < text->size; i++)
        if (text->bytes[i] >= FIRST_BEYOND_ASCII) return false;
    return true;
}

/* `ranges` is like "20-7e a0 a2-17f". */
static void mark_ranges(char *ranges, bool has_glyph[CODE_POINTS])
{
    for (char *end;; ranges = end) {
        const unsigned long first = strtoul(ranges, &end, 16);
        if (end == ranges) return;
        const unsigned long last = *end == '-' ? strtoul(end + 1, &end, 16) : first;
        for (unsigned long code = first; code <= last && code < CODE_POINTS; code++)
            has_glyph[code] = true;
    }
}

static bool mark_installed(bool has_glyph[CODE_POINTS], error *err)
{
    buffer fonts = {0};
    const bool ok = gnuplot_list_fonts(&fonts, err) && buffer_append(&fonts, "", 1, err);
    for (char *rest = ok ? (char *)fonts.bytes : NULL; rest;) {
        char *ranges = strsep(&rest, "\n");
        const char *format = strsep(&ranges, ":");
        /* Pango passes over the older formats. */
        if (ranges && (strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0))
            mark_ranges(ranges, has_glyph);
    }
    buffer_clear(&fonts);
    return ok;
}

static void replace(buffer *script, const bool has_glyph[CODE_POINTS], short_text *warning)
{
    char *const text = (char *)script->bytes;
    size_t kept = 0;
    for (size_t at = 0; at < script->size;) {
        uint32_t code = 0;
        const size_t decoded = text_decode_utf8(text + at, &code), bytes = MAX(decoded, 1);
        if (bytes == 1 || has_glyph[code]) {
            memmove(text + kept, text + at, bytes);
            kept += bytes;
        } else {
            if (!*warning->text)
                *warning = text_format("no installed font has %.*s (U+%04" PRIX32
                                       "), so PDF and PNG show ? for it; install one, or use SVG",
                                       (int)bytes, text + at, code);
            text[kept++] = '?';
        }
        at += bytes;
    }
    script->size = kept;
    text[kept] = '\0';
}

void glyphs_replace_missing(buffer *script, short_text *warning)
{
    if (is_ascii(script)) return;
    error why;
    bool *has_glyph = memory_array(CODE_POINTS, sizeof *has_glyph, &why);
    if (has_glyph && mark_installed(has_glyph, &why))
        replace(script, has_glyph, warning);
    else
        *warning =
            text_format("look at the figure, as its fonts were not checked: %.80s", why.message);
    free(has_glyph);
}
