#include "common/text/wrap.h"

#include <string.h>

size_t wrap_first_line(const char *text, size_t width)
{
    size_t end = strcspn(text, " ");
    for (;;) {
        const size_t start = end + strspn(text + end, " ");
        const size_t next = start + strcspn(text + start, " ");
        if (next == start || next > width) return end;
        end = next;
    }
}

size_t print_wrapped(FILE *out, const char *text, size_t indent, size_t width)
{
    size_t lines = 0;
    text += strspn(text, " ");
    do {
        const size_t length = wrap_first_line(text, width > indent ? width - indent : 0);
        if (out) fprintf(out, "%*s%.*s\n", lines > 0 ? (int)indent : 0, "", (int)length, text);
        lines++;
        text += length + strspn(text + length, " ");
    } while (*text);
    return lines;
}
