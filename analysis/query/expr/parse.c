/* Recursive descent. From the loosest binding to the tightest:
 *   or; and; not; comparisons, which chain; + -; * / % and products with no sign;
 *   unary minus and roots; ^, which groups rightwards. */
#include "analysis/query/expr/fold.h"
#include "common/memory.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    expr *e;
    const expr_vocabulary *names;
    const char *typed;      /* the text as it was given */
    const uint16_t *origin; /* where each byte of e->text stands in that */
    size_t at;
    /* Where the latest number or bracket, and the latest exponent or radicand, ended. A product
     * with no sign depends on these. */
    size_t factor_end, operand_end;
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
    enum { CONTEXT = 60, LONGEST_CHARACTER = 4 };
    const char *fault = p->typed + p->origin[at], *from = fault;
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
    if (strncasecmp(text, token, length) != 0) return false;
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
static rule parse_or, parse_sum, parse_signed, parse_not;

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

static bool close_bracket(parser *p, const char *bracket)
{
    if (!accept(p, bracket)) return reject_leftover(p, bracket) != NULL;
    p->factor_end = p->at;
    return true;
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
    if (!close_bracket(p, ")")) return NULL;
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

/* A single letter keeps its case, as it does in mathematics. */
static bool is_spelt(const char *word, const char *name)
{
    return word[0] && word[1] ? strcasecmp(word, name) == 0 : strcmp(word, name) == 0;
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
        if (is_spelt(word.text, v->name) || is_spelt(word.text, v->alias))
            return add(p, (node){OP_VARIABLE, v->type, .at = at, .variable = i, .bound = v->bound});
        suggestion_offer(&similar, v->name);
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (strcasecmp(word.text, functions[i].text) == 0) return parse_call(p, &functions[i], at);
        suggestion_offer(&similar, functions[i].text);
    }
    if (strcasecmp(word.text, "pi") == 0) return add(p, (node){.op = OP_PI, .at = at});
    if (strcasecmp(word.text, "true") == 0 || strcasecmp(word.text, "false") == 0)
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
    p->factor_end = p->at;
    return add(p, (node){.op = OP_LITERAL, .at = at});
}

static const node *parse_atom(parser *p)
{
    const char *text = rest(p);
    if (isdigit((uint8_t)text[*text == '.'])) return parse_number(p);
    if (is_word_character(*text)) return parse_name(p);
    const size_t at = p->at;
    if (accept(p, "|")) {
        const node *inner = nested(p, parse_sum);
        return inner && close_bracket(p, "|") ? unary(p, OP_ABS, at, inner) : NULL;
    }
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"{", "}"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        if (!accept(p, brackets[i][0])) continue;
        const node *inner = nested(p, parse_or);
        return inner && close_bracket(p, brackets[i][1]) ? inner : NULL;
    }
    return reject(p, at, "expected a number, a name or (");
}

/* An exponent, or what a root sign covers. */
static const node *parse_operand(parser *p)
{
    const node *n = nested(p, parse_signed);
    if (n && !strchr(")]}", p->e->text[p->at - 1])) p->operand_end = p->factor_end;
    return n;
}

static const node *parse_signed(parser *p)
{
    if (accept(p, "+")) return nested(p, parse_signed);
    size_t at = p->at;
    if (accept(p, "-")) return unary(p, OP_NEGATE, at, nested(p, parse_signed));
    if (accept(p, SIGN_ROOT)) return unary(p, OP_SQRT, at, parse_operand(p));
    if (accept(p, SIGN_CUBE_ROOT)) return unary(p, OP_CBRT, at, parse_operand(p));
    const node *base = parse_atom(p);
    if (!base || !(accept(p, "^") || accept(p, "**"))) return base;
    at = p->at - 1;
    return binary(p, OP_POWER, at, base, parse_operand(p));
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

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool is_root(const char *text)
{
    return starts_with(text, SIGN_ROOT) || starts_with(text, SIGN_CUBE_ROOT);
}

static bool at_infix_word(const parser *p)
{
    static const char *const words[] = {"mod", "and", "or"};
    parser ahead = *p;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (accept(&ahead, words[i])) return true;
    return false;
}

/* As in 2a, 5√23, a√2 and (a + 1)(b + 1): with no space between. */
static bool at_unsigned_product(parser *p)
{
    const char *next = rest(p);
    if (is_root(next)) return !isspace((uint8_t)next[-1]);
    if (p->at != p->factor_end || !*next) return false;
    return strchr("([{", *next) || (isalpha((uint8_t)*next) && !at_infix_word(p));
}

static const node *parse_product(parser *p)
{
    static const symbol symbols[] = {
        {"*", OP_MULTIPLY}, {"/", OP_DIVIDE}, {"%", OP_MODULO}, {"mod", OP_MODULO}, {0}};
    const node *n = parse_signed(p);
    for (operation latest = OP_MULTIPLY; n;) {
        const bool has_no_sign = at_unsigned_product(p);
        const size_t at = p->at;
        if (has_no_sign && latest != OP_MULTIPLY)
            return reject(p, at, "this is ambiguous, as 1/2a is: write (1/2)*a or 1/(2*a)");
        if (has_no_sign && at == p->operand_end && !is_root(rest(p)))
            return reject(p, at, "this is ambiguous, as 2^3a and √2a are: add brackets, or a *");
        const symbol *s = has_no_sign ? &symbols[0] : accept_any(p, symbols);
        if (!s) break;
        latest = s->op;
        n = binary(p, latest, at, n, parse_signed(p));
    }
    return n;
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
    text += *text == '\''; /* which guards a formula in our CSV */
    respelt plain;
    if (text_length(text) > EXPR_LONGEST || !signs_respell(text, &plain)) {
        (void)FAIL(err, "an expression may have at most %d characters", EXPR_LONGEST);
        return NULL;
    }
    parser p = {memory_array(1, sizeof(expr), err), names, text, plain.origin, .err = err};
    if (!p.e) return NULL;
    snprintf(p.e->text, sizeof p.e->text, "%s", plain.text);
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
