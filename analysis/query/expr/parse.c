/* Recursive descent. From the loosest binding to the tightest:
 *   or; and; not; comparisons, which chain; + -; * / %; unary minus; ^, which groups rightwards. */
#include "analysis/query/expr/fold.h"
#include "common/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    expr *e;
    const expr_vocabulary *names;
    size_t at;
    uint32_t nesting;
    error *err;
} parser;

typedef struct {
    const char *text;
    operation op;
    bool swapped; /* for > and >= */
} symbol;

static const symbol functions[] = {
    {"abs", OP_ABS},   {"floor", OP_FLOOR}, {"ceil", OP_CEIL},       {"round", OP_ROUND},
    {"sqrt", OP_SQRT}, {"cbrt", OP_CBRT},   {"log", OP_LOG},         {"exp", OP_EXP},
    {"cos", OP_COS},   {"sin", OP_SIN},     {"defined", OP_DEFINED}, {"min", OP_MIN},
    {"max", OP_MAX},   {"gcd", OP_GCD},     {"mod", OP_MODULO}};

/* Adds the text around `at`, and a caret, to the error. */
static const node *point_at(const parser *p, size_t at)
{
    enum { CONTEXT = 60 };
    const size_t from = at > CONTEXT ? at - CONTEXT : 0;
    char excerpt[2 * CONTEXT + 1];
    snprintf(excerpt, sizeof excerpt, "%s", p->e->text + from);
    for (char *c = excerpt; *c; c++)
        if ((uint8_t)*c < ' ') *c = ' ';
    const error cause = *p->err;
    (void)FAIL(p->err, "%s\n  %s\n  %*s", cause.message, excerpt, (int)(at - from + 1), "^");
    return NULL;
}

/* Fails with a message and a caret under `at`. Returns NULL. */
PRINTF_LIKE(3, 4) static const node *reject(const parser *p, size_t at, const char *format, ...)
{
    char message[sizeof p->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    (void)FAIL(p->err, "%s", message);
    return point_at(p, at);
}

static bool is_word_character(char c)
{
    return isalnum((uint8_t)c) || c == '_';
}

static const char *rest(parser *p)
{
    while (isspace((uint8_t)p->e->text[p->at]))
        p->at++;
    return p->e->text + p->at;
}

static bool accept(parser *p, const char *token)
{
    const char *text = rest(p);
    const size_t length = strlen(token);
    if (strncmp(text, token, length) != 0) return false;
    if (is_word_character(*token) && is_word_character(text[length])) return false;
    p->at += length;
    return true;
}

static const symbol *accept_any(parser *p, const symbol *symbols)
{
    for (; symbols->text; symbols++)
        if (accept(p, symbols->text)) return symbols;
    return NULL;
}

static const node *add(parser *p, node n)
{
    if (p->e->count == MOST_NODES) return reject(p, n.at, "the expression is too long");
    const bool logical = n.op == OP_AND || n.op == OP_OR || n.op == OP_NOT;
    if (logical && (n.x->type != EXPR_CONDITION || (n.y && n.y->type != EXPR_CONDITION)))
        return reject(p, n.at, "this needs a condition and has a number; compare it, as in x != 0");
    node *added = &p->e->nodes[p->e->count++];
    *added = n;
    return node_complete(p->e, added, p->err) ? added : point_at(p, n.at);
}

static const node *unary(parser *p, operation op, size_t at, const node *x)
{
    return x ? add(p, (node){.op = op, .x = x, .at = at}) : NULL;
}

static const node *binary(parser *p, operation op, size_t at, const node *x, const node *y)
{
    return x && y ? add(p, (node){.op = op, .x = x, .y = y, .at = at}) : NULL;
}

typedef const node *rule(parser *p);
static rule parse_or, parse_signed, parse_not;

static const node *nested(parser *p, rule *inner)
{
    if (++p->nesting > EXPR_DEEPEST)
        return reject(p, p->at, "operations may be nested at most %d deep", EXPR_DEEPEST);
    const node *n = inner(p);
    p->nesting--;
    return n;
}

/* Explains what stands where an operator, or `wanted`, should. */
static const node *reject_leftover(parser *p, const char *wanted)
{
    const char next = *rest(p);
    if (next == '=') return reject(p, p->at, "write == to compare (or <=, >=, !=)");
    if (next == '&' || next == '|') return reject(p, p->at, "write && for and, and || for or");
    if (is_word_character(next) || next == '(')
        return reject(p, p->at, "an operator is missing; write * to multiply");
    return reject(p, p->at, "expected an operator or %s", wanted);
}

static const node *parse_call(parser *p, const symbol *function, size_t at)
{
    if (!accept(p, "(")) return reject(p, p->at, "expected ( after %s", function->text);
    const node *n = nested(p, parse_or);
    const bool takes_more = function->op >= OP_ADD;
    size_t count = 1;
    for (; n && accept(p, ","); count++) {
        if (!takes_more || (function->op == OP_MODULO && count == 2))
            return reject(p, p->at - 1, "too many arguments for %s", function->text);
        n = binary(p, function->op, at, n, nested(p, parse_or));
    }
    if (!n) return NULL;
    if (!accept(p, ")")) return reject_leftover(p, ")");
    if (takes_more && count == 1) return reject(p, at, "%s needs two arguments", function->text);
    return takes_more ? n : unary(p, function->op, at, n);
}

static void reject_name(const parser *p, size_t at, const suggestion *similar)
{
    enum { LISTED = 12 };
    char known[LISTED * sizeof p->names->variables[0].name + 64] = "Only numbers can be used here";
    for (size_t i = 0, used = 0; p->names && i < MIN(p->names->count, LISTED + 1); i++)
        used +=
            (size_t)snprintf(known + used, sizeof known - used, "%s%s", i ? ", " : "The names are ",
                             i < LISTED ? p->names->variables[i].name : "..");
    reject(p, at, "unknown name '%s'%s", similar->word, similar->hint.text);
    const error cause = *p->err;
    (void)FAIL(p->err, "%s\n%s. %s", cause.message, known,
               p->names && p->names->advice ? p->names->advice : "");
}

static const node *parse_name(parser *p)
{
    const size_t at = p->at;
    while (is_word_character(p->e->text[p->at]))
        p->at++;
    const short_text word = text_format("%.*s", (int)(p->at - at), p->e->text + at);
    suggestion similar = {.word = word.text};
    for (size_t i = 0; p->names && i < p->names->count; i++) {
        const expr_variable *v = &p->names->variables[i];
        if (strcmp(word.text, v->name) == 0 || strcmp(word.text, v->alias) == 0)
            return add(p, (node){OP_VARIABLE, v->type, .at = at, .variable = i, .bound = v->bound});
        suggestion_offer(&similar, v->name);
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcmp(word.text, functions[i].text) == 0) return parse_call(p, &functions[i], at);
        suggestion_offer(&similar, functions[i].text);
    }
    if (strcmp(word.text, "pi") == 0) return add(p, (node){.op = OP_PI, .at = at});
    if (strcmp(word.text, "true") == 0 || strcmp(word.text, "false") == 0)
        return add(p, (node){OP_LITERAL, EXPR_CONDITION, .at = at});
    reject_name(p, at, &similar);
    return NULL;
}

static const node *parse_number(parser *p)
{
    static const char digits[] = "0123456789";
    const char *start = rest(p), *end = start + strspn(start, digits);
    if (*end == '.') end += 1 + strspn(end + 1, digits);
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        const size_t length = strspn(exponent, digits);
        if (length > 3) return reject(p, p->at, "an exponent may have at most three digits");
        if (length > 0) end = exponent + length;
    }
    const size_t at = p->at;
    p->at += (size_t)(end - start);
    return add(p, (node){.op = OP_LITERAL, .at = at});
}

static const node *parse_atom(parser *p)
{
    const char *text = rest(p);
    if (isdigit((uint8_t)text[*text == '.'])) return parse_number(p);
    if (is_word_character(*text)) return parse_name(p);
    if (!accept(p, "(")) return reject(p, p->at, "expected a number, a name or (");
    const node *inner = nested(p, parse_or);
    return !inner || accept(p, ")") ? inner : reject_leftover(p, ")");
}

static const node *parse_signed(parser *p)
{
    if (accept(p, "+")) return nested(p, parse_signed);
    size_t at = p->at;
    if (accept(p, "-")) return unary(p, OP_NEGATE, at, nested(p, parse_signed));
    const node *base = parse_atom(p);
    if (!base || !(accept(p, "^") || accept(p, "**"))) return base;
    at = p->at - 1;
    return binary(p, OP_POWER, at, base, nested(p, parse_signed));
}

static const node *parse_leftwards(parser *p, const symbol *symbols, rule *operand)
{
    const node *n = operand(p);
    while (n) {
        const symbol *s = accept_any(p, symbols);
        if (!s) break;
        const size_t at = p->at - strlen(s->text);
        n = binary(p, s->op, at, n, operand(p));
    }
    return n;
}

static const node *parse_product(parser *p)
{
    static const symbol symbols[] = {
        {"*", OP_MULTIPLY}, {"/", OP_DIVIDE}, {"%", OP_MODULO}, {"mod", OP_MODULO}, {0}};
    return parse_leftwards(p, symbols, parse_signed);
}

static const node *parse_sum(parser *p)
{
    static const symbol symbols[] = {{"+", OP_ADD}, {"-", OP_SUBTRACT}, {0}};
    return parse_leftwards(p, symbols, parse_product);
}

static const node *parse_comparison(parser *p)
{
    static const symbol symbols[] = {{"<=", OP_AT_MOST},
                                     {">=", OP_AT_MOST, true},
                                     {"<", OP_LESS},
                                     {">", OP_LESS, true},
                                     {"==", OP_EQUAL},
                                     {"!=", OP_UNEQUAL},
                                     {0}};
    const node *left = parse_sum(p), *chain = NULL;
    while (left) {
        const symbol *s = accept_any(p, symbols);
        if (!s) break;
        const size_t at = p->at - strlen(s->text);
        const node *right = parse_sum(p);
        const node *link =
            binary(p, s->op, at, s->swapped ? right : left, s->swapped ? left : right);
        chain = chain ? binary(p, OP_AND, at, chain, link) : link;
        left = chain ? right : NULL;
    }
    return chain ? chain : left;
}

static const node *parse_not(parser *p)
{
    if (!accept(p, "not") && !accept(p, "!")) return parse_comparison(p);
    const size_t at = p->at - 1;
    return unary(p, OP_NOT, at, nested(p, parse_not));
}

static const node *parse_and(parser *p)
{
    static const symbol symbols[] = {{"&&", OP_AND}, {"and", OP_AND}, {0}};
    return parse_leftwards(p, symbols, parse_not);
}

static const node *parse_or(parser *p)
{
    static const symbol symbols[] = {{"||", OP_OR}, {"or", OP_OR}, {0}};
    return parse_leftwards(p, symbols, parse_and);
}

expr *expr_parse(const char *text, const expr_vocabulary *names, error *err)
{
    if (strlen(text) > EXPR_LONGEST) {
        (void)FAIL(err, "an expression may have at most %d characters", EXPR_LONGEST);
        return NULL;
    }
    parser p = {.e = memory_array(1, sizeof(expr), err), .names = names, .err = err};
    if (!p.e) return NULL;
    snprintf(p.e->text, sizeof p.e->text, "%s", text);
    p.e->root = parse_or(&p);
    if (p.e->root && *rest(&p)) p.e->root = reject_leftover(&p, "the end");
    if (p.e->root) return p.e;
    expr_free(p.e);
    return NULL;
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

void expr_free(expr *e)
{
    free(e);
}

bool expr_constant(const char *text, double *value, error *err)
{
    expr *e = expr_parse(text, NULL, err);
    if (!e) return false;
    *value = e->root->value.mid;
    expr_free(e);
    return true;
}
