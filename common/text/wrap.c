#include "common/text/wrap.h"

#include <string.h>

void print_wrapped(FILE *out, const char *text, size_t indent, size_t width)
{
    size_t at = indent;
    while (*(text += strspn(text, " "))) {
        const size_t word = strcspn(text, " ");
        if (at > indent && at + 1 + word > width) {
            fprintf(out, "\n%*s", (int)indent, "");
            at = indent;
        }
        at += (size_t)fprintf(out, "%s%.*s", at > indent ? " " : "", (int)word, text);
        text += word;
    }
    fputc('\n', out);
}
