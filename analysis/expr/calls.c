/* The functions of the language. A new one is an entry here, and its operation in the evaluators.
 */
#include "analysis/expr/calls.h"

#include "analysis/expr/exact.h"
#include "analysis/expr/lookup.h"
#include "common/system/memory.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Each takes room on the stack, and `count` may read its argument twice. */
enum { DEEPEST_CALLS = 6 };

typedef struct {
    const char *name, *usage, *help;
    operation op; /* OP_AGGREGATE if it is only that */
    aggregate_kind aggregate;
} function;

static const function functions[] = {
    {"abs", "abs(X)", "also |X|", OP_ABS},
    {"floor", "floor(X)", "the greatest whole number up to X", OP_FLOOR},
    {"ceil", "ceil(X)", "the least whole number from X up", OP_CEIL},
    {"round", "round(X)", "the nearest whole number, with halves taken away from zero", OP_ROUND},
    {"sqrt", "sqrt(X)", "the square root", OP_SQRT},
    {"cbrt", "cbrt(X)", "the cube root", OP_CBRT},
    {"log", "log(X)", "the natural logarithm", OP_LOG},
    {"exp", "exp(X)", "e to the power X", OP_EXP},
    {"cos", "cos(X)", "the cosine; pi is a name too", OP_COS},
    {"sin", "sin(X)", "the sine", OP_SIN},
    {"gcd", "gcd(X, Y, ...)", "the greatest common divisor of whole numbers", OP_GCD},
    {"mod", "mod(X, M)", "X % M, which is never negative", OP_MODULO},
    {"defined", "defined(X)", "whether X has a value", OP_DEFINED},
    {"if", "if(C, X, Y)", "X if C holds and otherwise Y; only that one is evaluated", OP_IF},
    {"min", "min(X, ...)", "the least; of one argument, over the layer's positions", OP_MIN,
     AGGREGATE_MIN},
    {"max", "max(X, ...)", "the greatest, likewise", OP_MAX, AGGREGATE_MAX},
    {"sum", "sum(X)", "over the layer's positions. Each aggregate may end in `where C`",
     OP_AGGREGATE, AGGREGATE_SUM},
    {"mean", "mean(X)", "over the layer's positions", OP_AGGREGATE, AGGREGATE_MEAN},
    {"median", "median(X)", "the same as quantile(X, 1/2)", OP_AGGREGATE, AGGREGATE_MEDIAN},
    {"quantile", "quantile(X, Q)", "for Q from 0 to 1, interpolated as R and NumPy do",
     OP_AGGREGATE, AGGREGATE_QUANTILE},
    {"count", "count(C)", "how many of the layer's positions have the condition C", OP_AGGREGATE,
     AGGREGATE_COUNT},
    {"all", "all(C)", "whether all of them do", OP_AGGREGATE, AGGREGATE_ALL},
    {"any", "any(C)", "whether any does", OP_AGGREGATE, AGGREGATE_ANY},
};

bool expr_function_help(size_t i, const char **usage, const char **help)
{
    if (i >= COUNT_OF(functions)) return false;
    *usage = functions[i].usage;
    *help = functions[i].help;
    return true;
}

/* Reads the arguments, and the bracket after them. Returns how many, or 0 after a failure. */
static size_t parse_arguments(parser *p, const char *name, const node **arguments, size_t most)
{
    size_t count = 0;
    do {
        if (count == most) return reject(p, p->at - 1, "too many arguments for %s", name) != NULL;
        arguments[count] = nested(p, p->whole);
        if (!arguments[count++]) return 0;
    } while (accept(p, ","));
    return close_bracket(p, ")") ? count : 0;
}

static const node *parse_function(parser *p, const function *f, size_t at)
{
    const node *arguments[EXPR_DEEPEST];
    const size_t least = f->op == OP_IF ? 3 : f->op >= OP_ADD ? 2 : 1;
    const size_t most = least == 2 && f->op != OP_MODULO ? COUNT_OF(arguments) : least;
    const size_t count = parse_arguments(p, f->name, arguments, most);
    if (count == 0) return NULL;
    if (count < least)
        return reject(p, at, "%s needs %s arguments", f->name, least == 2 ? "two" : "three");
    if (f->op == OP_IF)
        return as_condition(p, at, arguments[0])
                   ? add_with_arguments(p, (node){.op = OP_IF, .at = at}, arguments, count)
                   : NULL;
    const node *n = arguments[0];
    for (size_t i = 1; i < count; i++)
        n = binary(p, f->op, at, n, arguments[i]);
    return count == 1 ? unary(p, f->op, at, n) : n;
}

/* An aggregate's parts are expressions of their own, over positions. */
static expr *parse_within(parser *p)
{
    parser inner = *p;
    inner.names = p->names->within;
    inner.e = memory_array(1, sizeof(expr), p->err);
    if (!inner.e) return NULL;
    memcpy(inner.e->text, p->e->text, sizeof inner.e->text);
    inner.e->root = nested(&inner, p->whole);
    p->at = inner.at;
    if (inner.e->root) return inner.e;
    expr_free(inner.e);
    return NULL;
}

static bool parse_where(parser *p, expr_aggregate *a)
{
    const size_t at = p->at;
    if (a->where || !accept(p, "where")) return true;
    a->where = parse_within(p);
    return a->where && as_condition(p, at, a->where->root);
}

static bool parse_share(parser *p, expr_aggregate *a, size_t at)
{
    if (!accept(p, ",")) return reject(p, at, "quantile needs two arguments") != NULL;
    const node *share = nested(p, p->whole);
    bool is_rational = false;
    if (!share) return false;
    if (share->constant && !exact_rational(p->e, share, NULL, 0, a->share, &is_rational, p->err))
        return false;
    return (is_rational && mpq_sgn(a->share) >= 0 && mpq_cmp_ui(a->share, 1, 1) <= 0) ||
           reject(p, share->at, "a quantile needs a fixed fraction from 0 to 1");
}

/* `of` has been read, and is the aggregate's from here on. */
static const node *finish_aggregate(parser *p, const function *f, size_t at, expr *of)
{
    expr_aggregate *a = of ? memory_array(1, sizeof *a, p->err) : NULL;
    if (!a) {
        expr_free(of);
        return NULL;
    }
    *a = (expr_aggregate){.kind = f->aggregate, .of = of, .next = p->e->aggregates};
    p->e->aggregates = a;
    mpq_init(a->share);
    mpq_set_ui(a->share, 1, 2);
    const bool ok = (a->kind < AGGREGATE_COUNT || as_condition(p, at, of->root)) &&
                    parse_where(p, a) && (a->kind != AGGREGATE_QUANTILE || parse_share(p, a, at)) &&
                    parse_where(p, a);
    if (ok && *rest(p) == ',') return reject(p, p->at, "too many arguments for %s", f->name);
    return ok && close_bracket(p, ")")
               ? add(p, (node){.op = OP_AGGREGATE, .at = at, .aggregate = a})
               : NULL;
}

static const node *parse_look_up(parser *p, const expr_variable *v, size_t at)
{
    const node *arguments[LOOKUP_MOST_ARGUMENTS];
    const size_t most = v->kind == NAME_OF_LAYER ? 1 : COUNT_OF(arguments);
    const size_t count = parse_arguments(p, v->name, arguments, most);
    if (count == 0) return NULL;
    return add_with_arguments(
        p, (node){OP_LOOK_UP, v->type, .at = at, .variable = v, .bound = v->bound}, arguments,
        count);
}

static const node *look_up_own_case(parser *p, const expr_variable *v, size_t at)
{
    const expr_vocabulary *names = p->names;
    const node *rows[LOOKUP_MOST_ARGUMENTS];
    if (!names->cases_are_positions)
        return reject(
            p, at,
            "%s is of the case itself, which here is not a position; try --over all, or G(...)",
            v->name);
    for (size_t r = 0; r < names->key_count; r++) {
        const expr_variable *row = &names->variables[r];
        rows[r] =
            add(p, (node){OP_VARIABLE, row->type, .at = at, .variable = row, .bound = row->bound});
        if (!rows[r]) return NULL;
    }
    return add_with_arguments(
        p, (node){OP_LOOK_UP, v->type, .at = at, .variable = v, .bound = v->bound}, rows,
        names->key_count);
}

/* count(C) is an aggregate, and count(a - 1) is another layer's count. */
static const node *parse_aggregate_or_look_up(parser *p, const function *f, const expr_variable *v,
                                              size_t at)
{
    if (!f) return parse_look_up(p, v, at);
    if (!p->names || !p->names->within)
        return reject(p, at, "%s is taken over a layer's positions, and there are none here%s",
                      f->name, f->op == OP_AGGREGATE ? "" : "; give it two arguments");
    const size_t start = p->at;
    expr *of = parse_within(p);
    if (!v || (of && of->root->type == EXPR_CONDITION)) return finish_aggregate(p, f, at, of);
    /* A look-up may use names that positions lack. If neither reading works, the first explains. */
    const bool was_read = of != NULL;
    const error first = *p->err;
    expr_free(of);
    p->at = start;
    const node *n = parse_look_up(p, v, at);
    if (n && (was_read || n->arguments[0]->type != EXPR_CONDITION)) return n;
    if (!was_read) *p->err = first;
    return NULL;
}

/* Whether the call that the text is inside has a comma of its own. */
static bool has_second_argument(const char *text)
{
    for (int depth = 0; *text && depth >= 0; text++) {
        depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
        if (*text == ',' && depth == 0) return true;
    }
    return false;
}

/* The word is a function, or a name that can be looked up, or both. */
static const node *parse_call(parser *p, const function *f, const expr_variable *v, size_t at)
{
    if (!accept(p, "(")) return reject(p, p->at, "expected ( after %s", f ? f->name : v->name);
    if (f && f->op != OP_AGGREGATE && (!f->aggregate || has_second_argument(rest(p))))
        return parse_function(p, f, at);
    if (++p->calls > DEEPEST_CALLS)
        return reject(p, at, "look-ups and aggregates may be nested at most %d deep",
                      DEEPEST_CALLS);
    const node *n = parse_aggregate_or_look_up(p, f, v, at);
    p->calls--;
    return n;
}

static const node *reject_word(const parser *p, size_t at, const char *word)
{
    enum { LISTED = 16 };
    suggestion similar = {.word = word};
    char known[LISTED * sizeof p->names->variables[0].name + 64] = "Only numbers can be used here";
    if (p->x) snprintf(known, sizeof known, "The only name here is x");
    for (size_t i = 0, used = 0; p->names && i < p->names->count; i++) {
        const char *name = p->names->variables[i].name;
        suggestion_offer(&similar, name);
        if (i > LISTED) continue;
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s",
                                 i ? ", " : "The names are ", i < LISTED ? name : "..");
    }
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        suggestion_offer(&similar, functions[i].name);
    reject(p, at, "unknown name '%s'%s", word, similar.hint.text);
    const error cause = *p->err;
    (void)FAIL(p->err, "%s\n%s. %s", cause.message, known,
               p->names && p->names->advice ? p->names->advice : "");
    return NULL;
}

/* A single letter keeps its case, as it does in mathematics. */
static bool is_spelt(const char *word, const char *name)
{
    return word[0] && word[1] ? strcasecmp(word, name) == 0 : strcmp(word, name) == 0;
}

static const expr_variable *variable_named(const expr_vocabulary *names, const char *word)
{
    for (size_t i = 0; names && i < names->count; i++)
        if (is_spelt(word, names->variables[i].name) || is_spelt(word, names->variables[i].alias))
            return &names->variables[i];
    return NULL;
}

static const function *function_named(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (is_spelt(word, functions[i].name)) return &functions[i];
    return NULL;
}

static const node *value_of_x(parser *p, size_t at)
{
    snprintf(p->e->text + X_AT, X_BYTES, "%.15g", fabs(*p->x));
    const node *size = add(p, (node){.op = OP_LITERAL, .at = X_AT});
    return *p->x < 0 ? unary(p, OP_NEGATE, at, size) : size;
}

const node *parse_word(parser *p)
{
    const size_t at = p->at;
    while (is_word_character(p->e->text[p->at]))
        p->at++;
    const short_text word = text_format("%.*s", (int)(p->at - at), p->e->text + at);
    const expr_variable *v = variable_named(p->names, word.text);
    const function *f = function_named(word.text);
    if (v && (v->kind == NAME_COLUMN || v->kind == NAME_FIELD ||
              (v->kind == NAME_OF_LAYER && *rest(p) != '(')))
        return add(p, (node){OP_VARIABLE, v->type, .at = at, .variable = v, .bound = v->bound});
    if (v && v->of_own_case) return look_up_own_case(p, v, at);
    if (v || f) return parse_call(p, f, v, at);
    if (p->x && is_spelt(word.text, "x")) return value_of_x(p, at);
    if (is_spelt(word.text, "pi")) return add(p, (node){.op = OP_PI, .at = at});
    if (is_spelt(word.text, "true") || is_spelt(word.text, "false"))
        return add(p, (node){OP_LITERAL, EXPR_CONDITION, .at = at});
    return reject_word(p, at, word.text);
}
