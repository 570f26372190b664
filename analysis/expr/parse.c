/* The grammar, by recursive descent. From the loosest binding to the tightest:
 *   iff; implies, which groups rightwards; or; and; not; comparisons, which chain; + -;
 *   * / % and products with no sign; unary minus and roots; ^, which groups rightwards. */
#include "analysis/expr/calls.h"
#include "common/system/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *text;
    const char *op; /* the spelling in the operation's row */
    bool swapped;   /* for > and >= */
} symbol;

static const symbol *accept_any(parser *p, const symbol *symbols)
{
    for (; symbols->text; symbols++)
        if (accept(p, symbols->text)) return symbols;
    return NULL;
}

static rule parse_iff, parse_sum, parse_signed, parse_not;

static const node *parse_number(parser *p)
{
    enum { EXPONENT_DIGITS = 3 };
    static const char digits[] = "0123456789";
    const char *start = rest(p), *end = start + strspn(start, digits);
    if (*end == '.') end += 1 + strspn(end + 1, digits);
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        const size_t length = strspn(exponent, digits);
        if (length > EXPONENT_DIGITS)
            return reject(p, p->at, "an exponent may have at most three digits");
        if (length > 0) end = exponent + length;
    }
    const size_t at = p->at;
    p->at += (size_t)(end - start);
    p->factor_end = p->at;
    return add(p, (node){.kind = NODE_LITERAL, .at = at});
}

static const node *parse_atom(parser *p)
{
    const char *text = rest(p);
    if (isdigit((uint8_t)text[*text == '.'])) return parse_number(p);
    if (is_word_character(*text)) return parse_word(p);
    const size_t at = p->at;
    if (accept(p, "|")) {
        const node *inner = nested(p, parse_sum);
        return inner && close_bracket(p, "|") ? unary(p, "abs", at, inner) : NULL;
    }
    static const char *const brackets[][2] = {{"(", ")"}, {"[", "]"}, {"{", "}"}};
    for (size_t i = 0; i < COUNT_OF(brackets); i++) {
        if (!accept(p, brackets[i][0])) continue;
        const node *inner = nested(p, parse_iff);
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
    if (accept(p, "-")) return unary(p, "-", at, nested(p, parse_signed));
    if (accept(p, SIGN_ROOT)) return unary(p, "sqrt", at, parse_operand(p));
    if (accept(p, SIGN_CUBE_ROOT)) return unary(p, "cbrt", at, parse_operand(p));
    const node *base = parse_atom(p);
    if (!base || !(accept(p, "^") || accept(p, "**"))) return base;
    at = p->at - 1;
    return binary(p, "^", at, base, parse_operand(p));
}

/* A chain of operators of one precedence, which associate to the left. */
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
    static const char *const words[] = {"mod", "and", "or", "implies", "iff", "where"};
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
    static const symbol symbols[] = {{"*", "*"}, {"/", "/"}, {"%", "mod"}, {"mod", "mod"}, {0}};
    const node *n = parse_signed(p);
    for (const symbol *latest = &symbols[0]; n;) {
        const bool has_no_sign = at_unsigned_product(p);
        const size_t at = p->at;
        if (has_no_sign && latest != &symbols[0])
            return reject(p, at, "this is ambiguous, as 1/2a is: write (1/2)*a or 1/(2*a)");
        if (has_no_sign && at == p->operand_end && !is_root(rest(p)))
            return reject(p, at, "this is ambiguous, as 2^3a and √2a are: add brackets, or a *");
        const symbol *s = has_no_sign ? &symbols[0] : accept_any(p, symbols);
        if (!s) break;
        latest = s;
        n = binary(p, s->op, at, n, parse_signed(p));
    }
    return n;
}

static const node *parse_sum(parser *p)
{
    static const symbol symbols[] = {{"+", "+"}, {"-", "-"}, {0}};
    return parse_leftwards(p, symbols, parse_product);
}

/* x < y <= z is x < y and y <= z, where both links share the node y. */
static const node *parse_comparison(parser *p)
{
    static const symbol symbols[] = {{"<=", "<="}, {">=", "<=", true}, {"<", "<"}, {">", "<", true},
                                     {"==", "=="}, {"!=", "!="},       {0}};
    const node *left = parse_sum(p), *chain = NULL;
    while (left) {
        const bool at_arrow = starts_with(rest(p), "<=>") || starts_with(rest(p), "==>");
        const symbol *s = at_arrow ? NULL : accept_any(p, symbols);
        if (!s) break;
        const size_t at = p->at - strlen(s->text);
        const node *right = parse_sum(p);
        const node *link =
            binary(p, s->op, at, s->swapped ? right : left, s->swapped ? left : right);
        chain = chain ? binary(p, "and", at, chain, link) : link;
        left = chain ? right : NULL;
    }
    return chain ? chain : left;
}

static const node *parse_not(parser *p)
{
    if (!accept(p, "not") && !accept(p, "!")) return parse_comparison(p);
    const size_t at = p->at - 1;
    return unary(p, "not", at, nested(p, parse_not));
}

static const node *parse_and(parser *p)
{
    static const symbol symbols[] = {{"&&", "and"}, {"and", "and"}, {0}};
    return parse_leftwards(p, symbols, parse_not);
}

static const node *parse_or(parser *p)
{
    static const symbol symbols[] = {{"||", "or"}, {"or", "or"}, {0}};
    return parse_leftwards(p, symbols, parse_and);
}

/* x implies y is (not x) or y. */
static const node *parse_implies(parser *p)
{
    const node *n = parse_or(p);
    if (!n || !(accept(p, "implies") || accept(p, "=>") || accept(p, "==>"))) return n;
    const size_t at = p->at - 1;
    const node *denial = unary(p, "not", at, n);
    return denial ? binary(p, "or", at, denial, nested(p, parse_implies)) : NULL;
}

static const node *parse_iff(parser *p)
{
    const node *n = parse_implies(p);
    if (!n || !(accept(p, "iff") || accept(p, "<=>"))) return n;
    const size_t at = p->at - 1;
    if (!as_condition(p, at, n)) return NULL;
    n = binary(p, "==", at, n, as_condition(p, at, parse_implies(p)));
    if (n && (accept(p, "iff") || accept(p, "<=>")))
        return reject(p, p->at - 1, "a chain of iff is ambiguous; join its links with and");
    return n;
}

static expr *parse(const char *text, const expr_vocabulary *names, const double *x, error *err)
{
    text += *text == '\''; /* which guards a formula in our CSV */
    respelt plain;
    if (text_length(text) > EXPR_LONGEST || !signs_respell(text, &plain)) {
        (void)FAIL(err, "an expression may have at most %d characters", EXPR_LONGEST);
        return NULL;
    }
    parser p = {memory_array(1, sizeof(expr), err),
                names,
                parse_iff,
                text,
                plain.origin,
                .x = x,
                .err = err};
    if (!p.e) return NULL;
    snprintf(p.e->text, sizeof p.e->text, "%s", plain.text);
    p.e->root = parse_iff(&p);
    if (p.e->root && *rest(&p)) p.e->root = reject_leftover(&p, "the end");
    if (p.e->root) return p.e;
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
