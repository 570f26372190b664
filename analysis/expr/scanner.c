#include "analysis/expr/scanner.h"

#include "analysis/expr/fold.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Adds the text around `at`, and a caret, to the error. */
static const node *point_at(const parser *p, size_t at)
{
    enum { CONTEXT = 60, LONGEST_CHARACTER = 4 };
    const char *fault = p->typed + p->origin[at < X_AT ? at : 0], *from = fault;
    int before = 0;
    for (; from > p->typed && before < CONTEXT; before += text_starts_character(*from))
        from--;
    char excerpt[2 * CONTEXT * LONGEST_CHARACTER + 1];
    size_t size = 0;
    for (int shown = 0; from[size] && size + 1 < sizeof excerpt; size++) {
        shown += text_starts_character(from[size]);
        if (shown > 2 * CONTEXT) break;
        excerpt[size] = (char)((uint8_t)from[size] < ' ' ? ' ' : from[size]);
    }
    excerpt[size] = '\0';
    const error cause = *p->err;
    (void)FAIL(p->err, "%s\n  %s\n  %*s", cause.message, excerpt, before + 1, "^");
    return NULL;
}

const node *reject(const parser *p, size_t at, const char *format, ...)
{
    char message[sizeof p->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)FAIL(p->err, "%s", message);
    return point_at(p, at);
}

bool is_word_character(char c)
{
    return isalnum((uint8_t)c) || c == '_';
}

const char *rest(parser *p)
{
    while (isspace((uint8_t)p->e->text[p->at]))
        p->at++;
    return p->e->text + p->at;
}

bool accept(parser *p, const char *token)
{
    const char *text = rest(p);
    const size_t length = strlen(token);
    if (strncasecmp(text, token, length) != 0) return false;
    if (is_word_character(*token) && is_word_character(text[length])) return false;
    p->at += length;
    return true;
}

const node *reject_leftover(parser *p, const char *wanted)
{
    const char next = *rest(p);
    if (next == '=') return reject(p, p->at, "write == to compare (or <=, >=, !=)");
    if (next == '&' || next == '|') return reject(p, p->at, "write && for and, and || for or");
    const size_t at = p->at;
    if (accept(p, "mod"))
        return reject(p, at, "a modulus must end its congruence, as in a ≡ 1 (mod 3)");
    if (accept(p, "where"))
        return reject(p, at,
                      "where can only end an aggregate, as in sum(b where c > 0); to choose cases, "
                      "use --where");
    if (accept(p, "as"))
        return reject(
            p, at,
            "as names a column of the output, and can only end an item of list, stats or "
            "regress --against. A name of several words goes in double quotes. Elsewhere, "
            "use --let 'NAME = EXPR'");
    if (is_word_character(next) || next == '(')
        return reject(p, p->at, "an operator is missing; write * to multiply");
    return reject(p, p->at, "expected an operator or %s", wanted);
}

const node *reject_unknown_tex(const parser *p, size_t at)
{
    const char *command = p->e->text + at;
    size_t length = 1;
    while (isalpha((uint8_t)command[length]))
        length++;
    if (length == 1 && isgraph((uint8_t)command[1])) length++;
    return reject(p, at, "chomp does not understand the TeX %.*s here", (int)MIN(length, 40),
                  command);
}

size_t end_before(const parser *p, size_t at)
{
    while (at > 0 && isspace((uint8_t)p->e->text[at - 1]))
        at--;
    return at;
}

bool close_bracket(parser *p, const char *bracket)
{
    if (!accept(p, bracket)) {
        reject_leftover(p, bracket);
        return false;
    }
    p->factor_end = p->at;
    return true;
}

const node *nested(parser *p, rule *inner)
{
    if (++p->nesting > EXPR_DEEPEST)
        return reject(p, p->at, "operations may be nested at most %d deep", EXPR_DEEPEST);
    const bool in_congruence = p->in_congruence;
    const size_t remainder_at = p->remainder_at;
    p->in_congruence = false;
    const node *n = inner(p);
    p->in_congruence = in_congruence;
    p->remainder_at = remainder_at;
    p->nesting--;
    return n;
}

const node *as_condition(const parser *p, size_t at, const node *n)
{
    if (!n || n->type == EXPR_CONDITION) return n;
    return reject(p, at, "this needs a condition and has a number; compare it, as in x != 0");
}

const node *add(parser *p, node n)
{
    if (p->e->count == MOST_NODES) return reject(p, n.at, "the expression is too long");
    for (size_t i = 0; n.kind == NODE_OPERATION && i < node_operand_count(&n); i++)
        if (operation_needs_condition(n.op, i) && !as_condition(p, n.at, node_operand(&n, i)))
            return NULL;
    node *added = &p->e->nodes[p->e->count++];
    *added = n;
    return node_complete(p->e, added, p->err) ? added : point_at(p, n.at);
}

const node *unary(parser *p, const char *op, size_t at, const node *x)
{
    if (!x) return NULL;
    return add(p, (node){NODE_OPERATION, .op = operation_spelt(op, 1), .x = x, .at = at});
}

const node *binary(parser *p, const char *op, size_t at, const node *x, const node *y)
{
    if (!x || !y) return NULL;
    return add(p, (node){NODE_OPERATION, .op = operation_spelt(op, 2), .x = x, .y = y, .at = at});
}

/* Each argument is a node of its own, so there is room for them. */
const node *add_with_arguments(parser *p, node n, const node *const *arguments, size_t count)
{
    const node **kept = p->e->arguments + p->e->argument_count;
    for (size_t i = 0; i < count; i++)
        kept[i] = arguments[i];
    p->e->argument_count += count;
    n.arguments = kept;
    n.argument_count = count;
    return add(p, n);
}
