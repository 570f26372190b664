/* One walk over the text, which looks each place up in the tables below. The arguments of a TeX
 * macro are respelt by the same walk, one level deeper. */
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
    {0}};

static const spelling tex_commands[] = {
    {"\\leq", "<="}, {"\\le", "<="}, {"\\leqslant", "<="}, {"\\lt", "<"}, {"\\neq", "!="}, {"\\ne", "!="},
    {"\\geq", ">="}, {"\\ge", ">="}, {"\\geqslant", ">="}, {"\\gt", ">"},
    {"\\equiv", SIGN_CONGRUENT}, {"\\not\\equiv", SIGN_INCONGRUENT}, {"\\bmod", "mod"}, {"\\mod", "mod"},
    {"\\cdot", "*"}, {"\\times", "*"}, {"\\div", "/"}, {"\\pi", "pi"},
    {"\\land", "and"}, {"\\wedge", "and"}, {"\\lor", "or"}, {"\\vee", "or"}, {"\\neg", "not"}, {"\\lnot", "not"},
    {"\\implies", "=>"}, {"\\Rightarrow", "=>"}, {"\\Longrightarrow", "=>"},
    {"\\iff", "<=>"}, {"\\Leftrightarrow", "<=>"}, {"\\Longleftrightarrow", "<=>"},
    {"\\lfloor", "floor("}, {"\\rfloor", ")"}, {"\\lceil", "ceil("}, {"\\rceil", ")"},
    {"\\lvert", "abs("}, {"\\rvert", ")"}, {"\\left|", "abs("}, {"\\right|", ")"},
    {"\\{", "("}, {"\\}", ")"}, {"\\(", "("}, {"\\)", ")"}, {"\\[", "("}, {"\\]", ")"}, {"\\_", "_"},
    {"\\ln", "log"}, {"\\log", "log"}, {"\\exp", "exp"}, {"\\sin", "sin"}, {"\\cos", "cos"},
    {"\\tan", "tan"}, {"\\arctan", "atan"}, {"\\min", "min"}, {"\\max", "max"}, {"\\gcd", "gcd"},
    {"\\left", ""}, {"\\right", ""}, {"\\bigl", ""}, {"\\bigr", ""}, {"\\Bigl", ""}, {"\\Bigr", ""},
    {"\\big", ""}, {"\\Big", ""}, {"\\displaystyle", ""}, {"$", ""},
    {"\\,", " "}, {"\\;", " "}, {"\\:", " "}, {"\\ ", " "}, {"\\!", ""}, {"\\quad", " "}, {"\\qquad", " "},
    {0}};

/* In these spellings @1 stands for the first argument, and #1 for the same as one factor. */
static const spelling tex_macros[] = {
    {"\\frac", "{#1/#2}"}, {"\\dfrac", "{#1/#2}"}, {"\\tfrac", "{#1/#2}"}, {"\\pmod", "(mod @1)"},
    {"\\operatorname", "@1"}, {"\\mathrm", "@1"}, {"\\mathit", "@1"}, {"\\text", "@1"},
    {0}};

/* What other systems call our functions. Each must be followed by its bracket. */
static const spelling function_names[] = {
    {"ln", "log"}, {"Ceiling", "ceil"}, {"ArcTan", "atan"}, {"arctan", "atan"}, {"CubeRoot", "cbrt"},
    {"PrimeQ", "isprime"}, {"is_prime", "isprime"}, {"sgn", "sign"},
    {0}};

static const spelling fractions[] = {
    {"½", "(1/2)"}, {"⅓", "(1/3)"}, {"⅔", "(2/3)"}, {"¼", "(1/4)"}, {"¾", "(3/4)"}, {"⅛", "(1/8)"},
    {0}};

static const spelling superscripts[] = {
    {"⁰", "0"}, {"¹", "1"}, {"²", "2"}, {"³", "3"}, {"⁴", "4"}, {"⁵", "5"}, {"⁶", "6"}, {"⁷", "7"},
    {"⁸", "8"}, {"⁹", "9"}, {"⁻", "-"}, {"⁺", "+"},
    {0}};
/* clang-format on */

static bool is_word_character(char c)
{
    return isalnum((uint8_t)c) || c == '_';
}

/* The first in the table that is at the start of the text, and does not end within a word. */
static const spelling *spelling_at(const spelling *table, const char *text)
{
    for (const spelling *s = table; s->sign; s++) {
        const size_t length = strlen(s->sign);
        if (strncmp(text, s->sign, length) != 0) continue;
        if (!isalpha((uint8_t)s->sign[length - 1]) || !isalpha((uint8_t)text[length])) return s;
    }
    return NULL;
}

typedef struct {
    const char *text;
    respelt *into;
    size_t size;     /* past the room, if there was too little */
    bool after_word; /* of TeX, which the next word must not run into */
} respeller;

/* A part of the text: from `first` up to `end`. */
typedef struct {
    size_t first, end;
} text_part;

static char last_put(const respeller *r)
{
    return r->size > 0 && r->size <= LONGEST_RESPELT ? r->into->text[r->size - 1] : ' ';
}

static void put_byte(respeller *r, char byte, size_t origin)
{
    if (r->size < LONGEST_RESPELT) {
        r->into->text[r->size] = byte;
        r->into->origin[r->size] = (uint16_t)origin;
    }
    r->size++;
}

static void put(respeller *r, const char *text, size_t origin)
{
    if (!*text) return;
    if (r->after_word && is_word_character(last_put(r)) && isalnum((uint8_t)*text))
        put_byte(r, ' ', origin);
    r->after_word = false;
    for (; *text; text++)
        put_byte(r, *text, origin);
}

static void respell_part(respeller *r, text_part part);

/* Each of the next few functions respells one kind of thing at `at`, and returns where it ends. It
 * returns `at` if no such thing is there. */

/* A name in double quotes, which may be a word processor's, keeps its own signs. */
static size_t copy_quoted_name(respeller *r, size_t at)
{
    static const spelling quotes[] = {{"\"", "\""}, {"“", "\""}, {"”", "\""}, {0}};
    const spelling *quote = spelling_at(quotes, r->text + at);
    if (!quote) return at;
    put_byte(r, '"', at);
    at += strlen(quote->sign);
    for (; r->text[at] && !spelling_at(quotes, r->text + at); at++)
        put_byte(r, r->text[at], at);
    if (!r->text[at]) return at;
    put_byte(r, '"', at);
    return at + strlen(spelling_at(quotes, r->text + at)->sign);
}

static size_t respell_exponent(respeller *r, size_t at)
{
    if (!spelling_at(superscripts, r->text + at)) return at;
    put(r, "^(", at);
    for (const spelling *s = spelling_at(superscripts, r->text + at); s;
         s = spelling_at(superscripts, r->text + at)) {
        put(r, s->spelling, at);
        at += strlen(s->sign);
    }
    put(r, ")", at);
    return at;
}

static bool follows_digit(const respeller *r, size_t at)
{
    while (at > 0 && r->text[at - 1] == ' ')
        at--;
    return at > 0 && isdigit((uint8_t)r->text[at - 1]);
}

static size_t respell_sign(respeller *r, size_t at)
{
    static const spelling power_of_ten[] = {{"*^", "e"}, {0}}; /* Mathematica's */
    const bool touches_digit = at > 0 && isdigit((uint8_t)r->text[at - 1]);
    const spelling *s = spelling_at(signs, r->text + at);
    /* 1½ is a sum and not a product, so it is left for the reader to refuse. */
    if (!s) s = spelling_at(touches_digit ? power_of_ten : fractions, r->text + at);
    if (!s) return at;
    put(r, s->spelling, at);
    return at + strlen(s->sign);
}

static size_t respell_function_name(respeller *r, size_t at)
{
    const char *word = r->text + at;
    if (!isalpha((uint8_t)*word) || (at > 0 && (isalpha((uint8_t)word[-1]) || word[-1] == '_')))
        return at;
    size_t length = 0;
    while (is_word_character(word[length]))
        length++;
    if (word[length] == '[' && isupper((uint8_t)*word)) r->into->is_typeset = true;
    const spelling *s = spelling_at(function_names, word);
    if (!s || strlen(s->sign) != length || (word[length] != '(' && word[length] != '[')) return at;
    put(r, s->spelling, at);
    return at + length;
}

static size_t respell_tex_command(respeller *r, size_t at)
{
    const spelling *s = spelling_at(tex_commands, r->text + at);
    if (!s) return at;
    r->after_word = r->after_word || isalpha((uint8_t)*s->spelling);
    put(r, s->spelling, at);
    r->after_word = r->after_word || isalpha((uint8_t)*s->spelling);
    r->into->is_typeset = true;
    return at + strlen(s->sign);
}

/* Finds the argument of a macro: a group in braces, a command, or one character. */
static bool take_argument(const char *text, size_t *at, text_part *argument)
{
    const size_t first = *at + strspn(text + *at, " ");
    size_t end = first + 1;
    if (text[first] == '{') {
        for (int depth = 1; depth > 0; end++) {
            if (!text[end]) return false;
            if (text[end - 1] != '\\') depth += (text[end] == '{') - (text[end] == '}');
        }
        *argument = (text_part){first + 1, end - 1};
    } else {
        if (strncmp(text + first, "\\pi", strlen("\\pi")) == 0)
            end = first + strlen("\\pi");
        else if (!isalnum((uint8_t)text[first]))
            return false;
        *argument = (text_part){first, end};
    }
    *at = end;
    return true;
}

static bool has_only(const respeller *r, text_part part, const char *characters)
{
    return part.first + strspn(r->text + part.first, characters) >= part.end;
}

#define DIGITS "0123456789"

static void put_factor(respeller *r, text_part factor)
{
    const bool is_bare =
        has_only(r, factor, DIGITS) || has_only(r, factor, "abcdefghijklmnopqrstuvwxyz");
    if (!is_bare) put(r, "(", factor.first);
    respell_part(r, factor);
    if (!is_bare) put(r, ")", factor.end);
}

static void expand(respeller *r, const char *pattern, const text_part *arguments, size_t origin)
{
    r->into->is_typeset = true;
    r->after_word = true;
    for (; *pattern; pattern++) {
        if (*pattern == '#')
            put_factor(r, arguments[*++pattern - '1']);
        else if (*pattern == '@')
            respell_part(r, arguments[*++pattern - '1']);
        else
            put(r, (char[]){*pattern, '\0'}, origin);
    }
    r->after_word = true;
}

static size_t respell_tex_macro(respeller *r, size_t at)
{
    const spelling *s = spelling_at(tex_macros, r->text + at);
    if (!s) return at;
    text_part arguments[2] = {0};
    const bool is_fraction = strchr(s->spelling, '2') != NULL;
    size_t end = at + strlen(s->sign);
    if (!take_argument(r->text, &end, &arguments[0]) ||
        (is_fraction && !take_argument(r->text, &end, &arguments[1])))
        return at;
    /* 2\frac{1}{2} may be two and a half, or one. */
    if (is_fraction && follows_digit(r, at) && has_only(r, arguments[0], DIGITS) &&
        has_only(r, arguments[1], DIGITS))
        return at;
    expand(r, s->spelling, arguments, at);
    return end;
}

/* Whether "[index]{" is next. */
static bool at_index_and_brace(const char *text)
{
    const char *closer = *text == '[' ? strchr(text, ']') : NULL;
    return closer && closer[1] == '{';
}

/* \sqrt, with or without an index in square brackets. A shell takes the backslash from an unquoted
 * \sqrt[3]{8}, and what is left must not become Mathematica's Sqrt[3] times 8. */
static size_t respell_tex_root(respeller *r, size_t at)
{
    static const spelling roots[] = {{"\\sqrt"}, {"sqrt"}, {SIGN_ROOT}, {0}};
    const spelling *root = spelling_at(roots, r->text + at);
    if (!root) return at;
    size_t end = at + strlen(root->sign);
    if (*root->sign != '\\' && !at_index_and_brace(r->text + end)) return at;
    const size_t bracket = end + strspn(r->text + end, " ");
    if (r->text[bracket] != '[') {
        expand(r, SIGN_ROOT, NULL, at);
        return end;
    }
    text_part arguments[2] = {{bracket + 1, bracket + strcspn(r->text + bracket, "]")}};
    end = arguments[0].end + 1;
    if (!r->text[arguments[0].end] || !take_argument(r->text, &end, &arguments[1])) return at;
    const char *index = r->text + bracket;
    expand(r,
           strncmp(index, "[2]", 3) == 0   ? SIGN_ROOT "{@2}"
           : strncmp(index, "[3]", 3) == 0 ? SIGN_CUBE_ROOT "{@2}"
                                           : "{#2^(1/#1)}",
           arguments, at);
    return end;
}

static size_t copy_byte(respeller *r, size_t at)
{
    if (r->text[at] == '\\' && !r->into->has_unknown_tex) {
        r->into->has_unknown_tex = true;
        r->into->unknown_tex_at = r->size;
    }
    put(r, (char[]){r->text[at], '\0'}, at);
    return at + 1;
}

static void respell_part(respeller *r, text_part part)
{
    static size_t (*const ways[])(respeller *, size_t) = {
        copy_quoted_name,    respell_exponent,  respell_sign,     respell_function_name,
        respell_tex_command, respell_tex_macro, respell_tex_root, copy_byte};
    for (size_t at = part.first; at < part.end && r->size <= LONGEST_RESPELT;) {
        const size_t start = at;
        for (size_t i = 0; at == start; i++)
            at = ways[i](r, at);
    }
}

bool signs_respell(const char *text, respelt *into)
{
    /* The bound keeps each origin within 16 bits, and the recursion shallow. */
    const size_t length = strnlen(text, 4 * LONGEST_RESPELT);
    respeller r = {text, into};
    into->is_typeset = false;
    into->has_unknown_tex = false;
    respell_part(&r, (text_part){0, length});
    const size_t end = MIN(r.size, LONGEST_RESPELT);
    into->text[end] = '\0';
    into->origin[end] = (uint16_t)length;
    return !text[length] && r.size <= LONGEST_RESPELT;
}
