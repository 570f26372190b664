#include "common/text/signs.h"

#include "common/error.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *sign, *spelling;
} spelling;

/* clang-format off */
static const spelling signs[] = {
    {"−", "-"}, {"–", "-"}, {"—", "-"}, {"‐", "-"}, {"‑", "-"}, {"＋", "+"},
    {"·", "*"}, {"⋅", "*"}, {"∙", "*"}, {"×", "*"}, {"∗", "*"}, {"÷", "/"}, {"∕", "/"}, {"⁄", "/"},
    {"≤", "<="}, {"⩽", "<="}, {"≦", "<="}, {"≥", ">="}, {"⩾", ">="}, {"≧", ">="}, {"≠", "!="},
    {"∧", "&&"}, {"∨", "||"}, {"¬", "!"}, {"π", "pi"}, {"∣", "|"},
    {"⇒", "=>"}, {"⟹", "=>"}, {"→", "=>"}, {"⇔", "<=>"}, {"⟺", "<=>"}, {"↔", "<=>"},
    {"⌊", "floor("}, {"⌋", ")"}, {"⌈", "ceil("}, {"⌉", ")"},
    {"₀", "0"}, {"₁", "1"}, {"₂", "2"}, {"₃", "3"}, {"₄", "4"},
    {"₅", "5"}, {"₆", "6"}, {"₇", "7"}, {"₈", "8"}, {"₉", "9"},
    {"\u00a0", " "}, {"\u2002", " "}, {"\u2003", " "}, {"\u2005", " "}, {"\u2009", " "},
    {"\u200a", " "}, {"\u202f", " "}, {"\u205f", " "}, {"\u200b", ""}, {"\u2061", ""},
    {"\\leq", "<="}, {"\\le", "<="}, {"\\geq", ">="}, {"\\ge", ">="}, {"\\neq", "!="}, {"\\ne", "!="},
    {"\\cdot", "*"}, {"\\times", "*"}, {"\\pi", "pi"}, {"\\sqrt", SIGN_ROOT},
    {"\\lfloor", "floor("}, {"\\rfloor", ")"}, {"\\lceil", "ceil("}, {"\\rceil", ")"},
    {0}};

static const spelling fractions[] = {
    {"½", "(1/2)"}, {"⅓", "(1/3)"}, {"⅔", "(2/3)"}, {"¼", "(1/4)"}, {"¾", "(3/4)"}, {"⅛", "(1/8)"},
    {0}};

static const spelling superscripts[] = {
    {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"}, {"⁶", "6"}, {"⁷", "7"},
    {"⁸", "8"}, {"⁹", "9"}, {"⁻", "-"}, {"⁺", "+"},
    {0}};
/* clang-format on */

static const spelling *spelling_at(const spelling *table, const char *text)
{
    for (const spelling *s = table; s->sign; s++) {
        const size_t length = strlen(s->sign);
        if (strncmp(text, s->sign, length) != 0) continue;
        if (*s->sign != '\\' || !isalpha((uint8_t)text[length])) return s;
    }
    return NULL;
}

typedef struct {
    respelt *into;
    size_t size; /* past the room, if there was too little */
} writer;

static void put(writer *w, const char *text, size_t origin)
{
    for (; *text; text++, w->size++) {
        if (w->size >= LONGEST_RESPELT) continue;
        w->into->text[w->size] = *text;
        w->into->origin[w->size] = (uint16_t)origin;
    }
}

/* Returns where the superscripts end. */
static size_t put_exponent(writer *w, const char *text, size_t at)
{
    put(w, "^(", at);
    for (const spelling *s = spelling_at(superscripts, text + at); s;
         s = spelling_at(superscripts, text + at)) {
        put(w, s->spelling, at);
        at += strlen(s->sign);
    }
    put(w, ")", at);
    return at;
}

bool signs_respell(const char *text, respelt *into)
{
    writer w = {into, 0};
    size_t at = 0;
    while (text[at] && at < UINT16_MAX - LONGEST_RESPELT) {
        const spelling *s = spelling_at(signs, text + at);
        /* 1½ is a sum and not a product, so it is left for the reader to refuse. */
        if (!s && !(at > 0 && isdigit((uint8_t)text[at - 1])))
            s = spelling_at(fractions, text + at);
        if (spelling_at(superscripts, text + at)) {
            at = put_exponent(&w, text, at);
            continue;
        }
        put(&w, s ? s->spelling : (char[]){text[at], '\0'}, at);
        at += s ? strlen(s->sign) : 1;
    }
    const size_t end = MIN(w.size, LONGEST_RESPELT);
    into->text[end] = '\0';
    into->origin[end] = (uint16_t)at;
    return !text[at] && w.size <= LONGEST_RESPELT;
}
