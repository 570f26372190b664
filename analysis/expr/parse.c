/* From a user's text to an expression: the text is respelt in plain signs, the grammar reads that,
 * and what either of them supplied is kept for the user to see. */
#include "analysis/expr/grammar.h"
#include "common/system/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool keep_reading(const parser *p)
{
    expr *e = p->e;
    if (*p->reading->warning) {
        e->warning = strdup(p->reading->warning);
        if (!e->warning) return FAIL_MEMORY(p->err);
    }
    if (!reading_compare(p->reading, 0, p->typed, p->err)) return false;
    e->was_read_otherwise = p->reading->differs;
    e->has_definitions = p->reading->text_size > strlen(e->text) + 1;
    e->reading = reading_spell(p->reading, p->err);
    return e->reading != NULL;
}

static expr *parse(const char *text, const expr_vocabulary *names,
                   const definition_list *definitions, const double *x, error *err)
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
                .definitions = definitions,
                .typed = text,
                .origin = plain.origin,
                .x = x,
                .err = err,
                .reading = &supplied,
                .is_typeset = plain.is_typeset};
    if (!p.e) return NULL;
    snprintf(p.e->text, sizeof p.e->text, "%s", plain.text);
    p.e->text[ZERO_AT] = '0';
    supplied.text = p.e->text;
    supplied.text_size = strlen(plain.text) + 1;
    p.e->root =
        plain.has_unknown_tex ? reject_unknown_tex(&p, plain.unknown_tex_at) : parse_whole_text(&p);
    if (p.e->root && keep_reading(&p)) return p.e;
    expr_free(p.e);
    return NULL;
}

expr *expr_parse(const char *text, const expr_vocabulary *names, error *err)
{
    return parse(text, names, NULL, NULL, err);
}

expr *expr_parse_with(const char *text, const expr_vocabulary *names,
                      const definition_list *definitions, error *err)
{
    return parse(text, names, definitions, NULL, err);
}

expr *expr_parse_condition(const char *text, const expr_vocabulary *names,
                           const definition_list *definitions, error *err)
{
    expr *e = expr_parse_with(text, names, definitions, err);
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
    return expr_constant_with(text, NULL, value, err);
}

bool expr_constant_with(const char *text, const definition_list *definitions, double *value,
                        error *err)
{
    return take_value(parse(text, NULL, definitions, NULL, err), value);
}

bool expr_value_at(const char *text, const definition_list *definitions, double x, double *value,
                   error *err)
{
    return take_value(parse(text, NULL, definitions, &x, err), value);
}
