/* The grammar, by recursive descent. From the loosest binding to the tightest:
 *   iff; implies, which groups rightwards; or; and; not;
 *   comparisons, which chain, and congruences; + -;
 *   * / % and products with no sign; unary minus and roots; ^, which groups rightwards. */
#include "analysis/expr/grammar.h"

#include "analysis/expr/calls.h"
#include "common/text/items.h"

#include <ctype.h>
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
    if (*text == '"') return parse_quoted_name(p);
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
    if (n && !strchr(")]}", p->e->text[end_before(p, p->at) - 1])) p->operand_end = p->factor_end;
    return n;
}

static const node *parse_root(parser *p, const char *op, size_t at)
{
    const size_t start = (size_t)(rest(p) - p->e->text);
    const node *x = parse_operand(p);
    if (x) reading_add_brackets(p->reading, p->e->text, start, p->at);
    return unary(p, op, at, x);
}

static const node *parse_signed(parser *p)
{
    if (accept(p, "+")) return nested(p, parse_signed);
    size_t at = p->at;
    if (accept(p, "-")) return unary(p, "-", at, nested(p, parse_signed));
    if (accept(p, SIGN_ROOT)) return parse_root(p, "sqrt", at);
    if (accept(p, SIGN_CUBE_ROOT)) return parse_root(p, "cbrt", at);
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

/* Whether "(mod M)" is next, and not a call such as (mod(X, M)). */
static bool at_modulus(const parser *p)
{
    parser ahead = *p;
    if (!accept(&ahead, "(") || !accept(&ahead, "mod")) return false;
    const char *next = rest(&ahead);
    return !(*next && strchr("([", *next) && next[1 + item_length(next + 1)] == ',');
}

/* As in 2a, 5√23, a√2 and (a + 1)(b + 1): with no space between, unless the text is typeset. */
static bool at_unsigned_product(parser *p)
{
    const char *next = rest(p);
    const size_t end = p->is_typeset ? end_before(p, p->at) : p->at;
    if (is_root(next)) return p->is_typeset || !isspace((uint8_t)next[-1]);
    if (end != p->factor_end || !*next || at_modulus(p)) return false;
    return strchr("([{\"", *next) || (isalpha((uint8_t)*next) && !at_infix_word(p));
}

/* A factor of a product, by where its text and its nodes start. */
typedef struct {
    size_t at, first_node;
} factor_start;

/* median_d(a + 1) is a look-up, so median(d)(a + 1) looks like one too. */
static void warn_of_product(parser *p, factor_start left)
{
    const char *bracket = rest(p), *factor = p->e->text + left.at;
    bool is_of_layer = false;
    for (const node *n = p->e->nodes + left.first_node; n < p->e->nodes + p->e->count; n++)
        is_of_layer =
            is_of_layer || n->aggregate || (n->variable && n->variable->kind == NAME_OF_LAYER);
    if ((*bracket != '(' && *bracket != '[') || !is_of_layer || !p->names->of_layers) return;
    const int factor_length = (int)(end_before(p, p->at) - left.at);
    const int length = (int)item_length(bracket + 1);
    reading_warn(p->reading,
                 "the bracket after %.*s multiplies it. Write %.*s*(%.*s) for that product, or "
                 "at(%.*s, %.*s) for the value in another layer",
                 factor_length, factor, factor_length, factor, length, bracket + 1, length,
                 bracket + 1, factor_length, factor);
}

/* Refuses a product with no sign where people disagree on what it means. */
static bool supply_product(parser *p, factor_start left, bool follows_division)
{
    const size_t at = p->at;
    if (follows_division) {
        reject(p, at, "this is ambiguous, as 1/2a is: write (1/2)*a or 1/(2*a)");
        return false;
    }
    if (end_before(p, at) == p->argument_end) {
        reject(p, at, "this is ambiguous, as \\sin 2a is: put the argument in brackets");
        return false;
    }
    if (at == p->operand_end && !is_root(rest(p))) {
        reject(p, at, "this is ambiguous, as 2^3a and √2a are: add brackets, or a *");
        return false;
    }
    p->reading->product[at] = true;
    warn_of_product(p, left);
    return true;
}

static const node *parse_factor(parser *p, factor_start *start)
{
    *start = (factor_start){(size_t)(rest(p) - p->e->text), p->e->count};
    return parse_signed(p);
}

static const node *parse_product(parser *p)
{
    enum { TIMES, OVER, PER_CENT, MOD };
    static const symbol symbols[] = {[TIMES] = {"*", "*"},
                                     [OVER] = {"/", "/"},
                                     [PER_CENT] = {"%", "mod"},
                                     [MOD] = {"mod", "mod"},
                                     {0}};
    factor_start left;
    const node *n = parse_factor(p, &left);
    for (const symbol *latest = &symbols[TIMES]; n;) {
        const bool has_no_sign = at_unsigned_product(p);
        const size_t at = p->at;
        if (has_no_sign && !supply_product(p, left, latest != &symbols[TIMES])) return NULL;
        latest = has_no_sign ? &symbols[TIMES] : accept_any(p, symbols);
        if (!latest || (latest == &symbols[MOD] && p->in_congruence)) {
            p->at = at;
            break;
        }
        if (latest == &symbols[MOD]) p->remainder_at = at;
        n = binary(p, latest->op, at, n, parse_factor(p, &left));
    }
    return n;
}

static const node *parse_sum(parser *p)
{
    static const symbol symbols[] = {{"+", "+"}, {"-", "-"}, {0}};
    return parse_leftwards(p, symbols, parse_product);
}

/* x ≡ y (mod m) is (x - y) % m == 0. */
static const node *congruent(parser *p, const char *op, size_t at, const node *x, const node *y,
                             const node *modulus)
{
    const node *remainder = binary(p, "mod", at, binary(p, "-", at, x, y), modulus);
    return remainder ? binary(p, op, at, remainder, add(p, (node){NODE_LITERAL, .at = ZERO_AT}))
                     : NULL;
}

static const node *parse_modulus(parser *p)
{
    const bool has_bracket = at_modulus(p) && accept(p, "(");
    if (!accept(p, "mod"))
        return reject(p, p->at, "a congruence needs a modulus, as in a ≡ 1 (mod 3)");
    const node *modulus = nested(p, parse_sum);
    return modulus && (!has_bracket || close_bracket(p, ")")) ? modulus : NULL;
}

static const symbol congruences[] = {{SIGN_CONGRUENT, "=="}, {SIGN_INCONGRUENT, "!="}, {0}};

/* Its sign has been read. In x ≡ y ≡ z (mod m), the one modulus serves both links. */
static const node *parse_congruence(parser *p, const symbol *s, const node *left,
                                    const node **modulus)
{
    const size_t at = p->at - strlen(s->text);
    p->in_congruence = true;
    const node *right = parse_sum(p);
    p->in_congruence = false;
    if (!right) return NULL;
    const symbol *next = accept_any(p, congruences);
    if (!next) {
        *modulus = parse_modulus(p);
        return congruent(p, s->op, at, left, right, *modulus);
    }
    const node *later = parse_congruence(p, next, right, modulus);
    return later ? binary(p, "and", at, congruent(p, s->op, at, left, right, *modulus), later)
                 : NULL;
}

/* The text from `start` on has been read as a comparison with a remainder. */
static void warn_of_remainder(parser *p, size_t start)
{
    const char *text = p->e->text;
    const size_t word_end = p->remainder_at + strlen("mod");
    const char *modulus = text + word_end + strspn(text + word_end, " ");
    const int before = (int)(end_before(p, p->remainder_at) - start);
    const int after = (int)(text + end_before(p, p->at) - modulus);
    reading_warn(p->reading,
                 "mod takes a remainder on the right side only. Write %.*s (mod %.*s) for a "
                 "congruence, or %.*s %% %.*s for that remainder",
                 before, text + start, after, modulus, before, text + start, after, modulus);
}

/* One link of a chain, whose sign has been read. x == y (mod m) is a congruence. */
static const node *parse_link(parser *p, const symbol *s, size_t start, const node **side)
{
    const size_t at = p->at - strlen(s->text), left_remainder_at = p->remainder_at;
    const bool is_equation = strcmp(s->op, "==") == 0 || strcmp(s->op, "!=") == 0;
    const node *left = *side, *right = *side = parse_sum(p);
    if (!right) return NULL;
    if (is_equation && at_modulus(p)) return congruent(p, s->op, at, left, right, parse_modulus(p));
    /* In 0 == a mod 2, the remainder is surely what is meant. */
    if (is_equation && p->remainder_at > at && left_remainder_at <= start &&
        (!left->constant || right->constant))
        warn_of_remainder(p, start);
    return binary(p, s->op, at, s->swapped ? right : left, s->swapped ? left : right);
}

/* x < y <= z is x < y and y <= z, where both links share the node y. */
static const node *parse_comparison(parser *p)
{
    static const symbol symbols[] = {{"<=", "<="}, {">=", "<=", true}, {"<", "<"}, {">", "<", true},
                                     {"==", "=="}, {"!=", "!="},       {0}};
    const size_t start = (size_t)(rest(p) - p->e->text);
    const node *side = parse_sum(p), *chain = NULL, *modulus = NULL;
    if (!side) return NULL;
    const symbol *s = accept_any(p, congruences);
    if (s) return parse_congruence(p, s, side, &modulus);
    for (;;) {
        const bool at_arrow = starts_with(rest(p), "<=>") || starts_with(rest(p), "==>");
        s = at_arrow ? NULL : accept_any(p, symbols);
        if (!s) return chain ? chain : side;
        const size_t at = p->at - strlen(s->text);
        const node *link = parse_link(p, s, start, &side);
        chain = chain ? binary(p, "and", at, chain, link) : link;
        if (!chain) return NULL;
    }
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

const node *parse_whole_text(parser *p)
{
    p->whole = parse_iff;
    p->operand = parse_signed;
    const node *root = parse_iff(p);
    return root && *rest(p) ? reject_leftover(p, "the end") : root;
}
