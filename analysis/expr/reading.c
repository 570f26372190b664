#include "analysis/expr/reading.h"

#include "common/text/items.h"
#include "common/text/text_stream.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

void reading_add_brackets(reading *r, const char *text, size_t start, size_t end)
{
    while (end > start && isspace((uint8_t)text[end - 1]))
        end--;
    const bool has_brackets =
        strchr("([{", text[start]) && start + item_length(text + start + 1) + 2 == end;
    if (!has_brackets) r->operand_end[start] = (uint16_t)end;
}

void reading_warn(reading *r, const char *format, ...)
{
    if (*r->warning) return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(r->warning, sizeof r->warning, format, arguments);
    va_end(arguments);
}

/* Returns how many bytes of the text it has spelt. */
static size_t spell_sign(const char *text, FILE *out)
{
    static const char *const plain[][2] = {{SIGN_ROOT, "sqrt"}, {SIGN_CUBE_ROOT, "cbrt"},
                                           {"[", "("},          {"{", "("},
                                           {"]", ")"},          {"}", ")"}};
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (strncmp(text, plain[i][0], strlen(plain[i][0])) != 0) continue;
        fputs(plain[i][1], out);
        return strlen(plain[i][0]);
    }
    fputc(*text, out);
    return 1;
}

static void spell(const reading *r, const char *text, size_t at, size_t end, bool is_operand,
                  FILE *out)
{
    for (const size_t start = at; at < end;) {
        const size_t next = at + strspn(text + at, " ");
        const bool is_supplied = r->product[next] || r->operand_end[next];
        if (is_supplied) at = next;
        const bool is_new = !(is_operand && at == start);
        if (is_new && r->product[at]) fputc('*', out);
        if (is_new && r->operand_end[at]) {
            fputc('(', out);
            spell(r, text, at, r->operand_end[at], true, out);
            fputc(')', out);
            at = r->operand_end[at];
        } else {
            at += spell_sign(text + at, out);
        }
    }
}

char *reading_spell(const reading *r, const char *text, error *err)
{
    text_stream spelt;
    if (!text_stream_open(&spelt, err)) return NULL;
    spell(r, text, 0, strlen(text), false, spelt.file);
    return text_stream_close(&spelt, err);
}
