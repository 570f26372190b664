#include "analysis/expr/reading.h"

#include "common/containers/text_stream.h"
#include "common/text/items.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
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

typedef struct {
    const reading *of;
    bool writes_out_names;
    FILE *out;
} speller;

static void spell(const speller *s, size_t at, size_t end, bool is_operand);

static void spell_string(const speller *s, size_t start)
{
    spell(s, start, start + strlen(s->of->text + start), false);
}

/* Returns the end of the name. */
static size_t spell_definition(const speller *s, size_t at)
{
    const char *text = s->of->text;
    size_t end = at;
    while (isalnum((uint8_t)text[end]) || text[end] == '_')
        end++;
    const bool stands_alone = at == 0 && !text[end];
    if (!stands_alone) fputc('(', s->out);
    spell_string(s, s->of->definition_at[at]);
    if (!stands_alone) fputc(')', s->out);
    return end;
}

static void spell(const speller *s, size_t at, size_t end, bool is_operand)
{
    const reading *r = s->of;
    for (const size_t start = at; at < end;) {
        const size_t next = at + strspn(r->text + at, " ");
        const bool is_supplied = r->product[next] || r->operand_end[next];
        if (is_supplied) at = next;
        const bool is_new = !(is_operand && at == start);
        if (is_new && r->product[at]) fputc('*', s->out);
        if (is_new && r->operand_end[at]) {
            fputc('(', s->out);
            spell(s, at, r->operand_end[at], true);
            fputc(')', s->out);
            at = r->operand_end[at];
        } else if (s->writes_out_names && r->definition_at[at]) {
            at = spell_definition(s, at);
        } else {
            at += spell_sign(r->text + at, s->out);
        }
    }
}

static char *spelling_of(const reading *r, size_t start, bool writes_out_names, error *err)
{
    text_stream spelt;
    if (!text_stream_open(&spelt, err)) return NULL;
    spell_string(&(speller){r, writes_out_names, spelt.file}, start);
    return text_stream_close(&spelt, err);
}

static bool differ_beyond_spaces(const char *x, const char *y)
{
    for (;; x++, y++) {
        x += strspn(x, " ");
        y += strspn(y, " ");
        if (*x != *y || !*x) return *x != *y;
    }
}

bool reading_compare(reading *r, size_t start, const char *typed, error *err)
{
    char *spelt = spelling_of(r, start, false, err);
    if (!spelt) return false;
    r->differs = r->differs || differ_beyond_spaces(spelt, typed);
    free(spelt);
    return true;
}

char *reading_spell(const reading *r, error *err)
{
    return spelling_of(r, 0, true, err);
}
