/* From a user's text to an expression: the text is respelt in plain signs, the grammar reads that,
 * and what either of them supplied is kept for the user to see. */
#include "analysis/expr/grammar.h"
#include "common/system/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whatever TeX is left after respelling was not understood. It is refused before anything else, so
 * that no message blames what stands around it. */
static const node *refuse_unknown_tex(const parser *p, size_t at)
{
    const char *command = p->e->text + at;
    size_t length = 1;
    while (isalpha((uint8_t)command[length]))
        length++;
    if (length == 1 && isgraph((uint8_t)command[1])) length++;
    return reject(p, at, "chomp does not understand the TeX %.*s here", (int)MIN(length, 40),
                  command);
}

static bool differ_beyond_spaces(const char *x, const char *y)
{
    for (;; x++, y++) {
        x += strspn(x, " ");
        y += strspn(y, " ");
        if (*x != *y || !*x) return *x != *y;
    }
}

static bool keep_reading(const parser *p)
{
    expr *e = p->e;
    if (*p->reading->warning) {
        e->warning = strdup(p->reading->warning);
        if (!e->warning) return FAIL_MEMORY(p->err);
    }
    char *spelt = reading_spell(p->reading, e->text, p->err);
    if (!spelt) return false;
    if (differ_beyond_spaces(spelt, p->typed))
        e->reading = spelt;
    else
        free(spelt);
    return true;
}

static expr *parse(const char *text, const expr_vocabulary *names, const double *x, error *err)
{
    text += *text == '\''; /* which guards a formula in our CSV */
    respelt plain;
    if (text_length(text) > EXPR_LONGEST || !signs_respell(text, &plain)) {
        (void)FAIL(err, "an expression may have at most %d characters", EXPR_LONGEST);
        return NULL;
    }
    reading supplied = {0};
    parser p = {.e = memory_array(1, sizeof(expr), err),
                .names = names,
                .typed = text,
                .origin = plain.origin,
                .x = x,
                .err = err,
                .reading = &supplied,
                .is_typeset = plain.is_typeset};
    if (!p.e) return NULL;
    snprintf(p.e->text, sizeof p.e->text, "%s", plain.text);
    p.e->text[ZERO_AT] = '0';
    p.e->root =
        plain.has_unknown_tex ? refuse_unknown_tex(&p, plain.unknown_tex_at) : parse_whole_text(&p);
    if (p.e->root && keep_reading(&p)) return p.e;
    expr_free(p.e);
    return NULL;
}

expr *expr_parse(const char *text, const expr_vocabulary *names, error *err)
{
    return parse(text, names, NULL, err);
}

expr *expr_parse_condition(const char *text, const expr_vocabulary *names, error *err)
{
    expr *e = expr_parse(text, names, err);
    if (!e || e->root->type == EXPR_CONDITION) return e;
    expr_free(e);
    (void)FAIL(err, "'%.200s' is a number, and a condition is needed: compare it with something",
               text);
    return NULL;
}

/* Constants are folded as they are parsed. Frees `e`, which may be NULL. */
static bool take_value(expr *e, double *value)
{
    if (!e) return false;
    *value = e->root->value.mid;
    expr_free(e);
    return true;
}

bool expr_constant(const char *text, double *value, error *err)
{
    return take_value(parse(text, NULL, NULL, err), value);
}

bool expr_value_at(const char *text, double x, double *value, error *err)
{
    return take_value(parse(text, NULL, &x, err), value);
}
