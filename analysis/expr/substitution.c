/* Nodes refer to their text by position. So each use of a definition gets a respelt copy of it,
 * after the terminator of the expression's own text. The room there is fixed, which also stops
 * definitions that double at every step. */
#include "analysis/expr/substitution.h"

#include <string.h>

/* Returns where the copy starts, or 0 if there is no room. */
static size_t place_text(const parser *p, const char *text, size_t name_at)
{
    reading *r = p->reading;
    const size_t size = strlen(text) + 1;
    if (!r->definition_at[name_at]) {
        if (r->text_size + size > LONGEST_RESPELT) return 0;
        r->definition_at[name_at] = (uint16_t)r->text_size;
        r->text_size += size;
    }
    const size_t start = r->definition_at[name_at];
    memcpy(r->text + start, text, size);
    memcpy(p->e->text + start, text, size); /* which is another, within an aggregate */
    return start;
}

/* The error quotes the innermost definition, so only that one is named. */
static const node *blame(const parser *p, const expr_definition *d)
{
    static const char prefix[] = "in the definition of";
    if (strncmp(p->err->message, prefix, strlen(prefix)) != 0)
        error_prefix(p->err, "%s %s", prefix, d->name);
    return NULL;
}

static const node *parse_placed(const parser *p, const expr_definition *d, const respelt *plain,
                                size_t start)
{
    uint16_t origin[LONGEST_RESPELT + 1] = {0};
    memcpy(origin + start, plain->origin, (strlen(plain->text) + 1) * sizeof *origin);
    parser inner = *p;
    inner.typed = d->text;
    inner.origin = origin;
    inner.at = start;
    inner.is_typeset = plain->is_typeset;
    inner.within = d;
    if (plain->has_unknown_tex) return reject_unknown_tex(&inner, start + plain->unknown_tex_at);
    const node *n = nested(&inner, p->whole);
    if (n && *rest(&inner)) return reject_leftover(&inner, "the end");
    return n && reading_compare(p->reading, start, d->text, p->err) ? n : NULL;
}

const node *parse_definition(parser *p, const expr_definition *d, size_t at)
{
    if (d == p->within) return reject(p, at, "a name cannot be defined by itself");
    if (p->within && d > p->within)
        return reject(p, at, "'%s' is defined later, and must come first", d->name);
    const definition_list *all = p->definitions;
    if (all->used) *all->used |= (definition_set)1 << (d - all->items);
    respelt plain;
    const size_t start = signs_respell(d->text, &plain) ? place_text(p, plain.text, at) : 0;
    if (!start)
        return reject(p, at, "with its names written out, the expression passes %d characters",
                      LONGEST_RESPELT);
    const node *n = parse_placed(p, d, &plain, start);
    return n ? n : blame(p, d);
}
