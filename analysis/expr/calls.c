/* Words: names, calls of functions, look-ups and aggregates. One word can be several of these, as
 * min and count are, and then its arguments decide. */
#include "analysis/expr/calls.h"

#include "analysis/expr/exact.h"
#include "analysis/expr/lookup.h"
#include "analysis/expr/substitution.h"
#include "common/system/memory.h"
#include "common/text/items.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Each takes room on the stack, and `count` may read its argument twice. */
enum { DEEPEST_CALLS = 6 };

/* All that a word can mean. Each is NULL if the word does not mean that. */
typedef struct {
    const expr_variable *variable;
    const operation *function;
    const aggregate_facts *aggregate;
} meanings;

/* The functions and then the aggregates. False after the last. */
static bool callable_at(size_t i, spelling *found)
{
    for (size_t row = 0; operation_at(row); row++) {
        *found = operation_at(row)->spelling;
        if (found->is_function && i-- == 0) return true;
    }
    const aggregate_facts *a = aggregate_facts_at(i);
    if (a) *found = (spelling){a->name, true, a->usage, a->help};
    return a != NULL;
}

bool expr_function_help(size_t i, const char **usage, const char **help)
{
    spelling callable;
    if (!callable_at(i, &callable)) return false;
    *usage = callable.usage;
    *help = callable.help;
    return true;
}

/* Reads the arguments, and the bracket after them. Returns how many, or 0 after a failure. */
static size_t parse_arguments(parser *p, const char *name, const node **arguments, size_t most)
{
    size_t count = 0;
    do {
        if (count == most) {
            reject(p, p->at - 1, "too many arguments for %s", name);
            return 0;
        }
        arguments[count] = nested(p, p->whole);
        if (!arguments[count++]) return 0;
    } while (accept(p, ","));
    return close_bracket(p, p->closer) ? count : 0;
}

static const node *parse_function(parser *p, const operation *f, size_t at)
{
    const node *arguments[EXPR_DEEPEST];
    const char *name = f->spelling.name;
    const size_t least = f->arity.operands;
    const size_t most = f->arity.is_variadic ? COUNT_OF(arguments) : least;
    const size_t count = parse_arguments(p, name, arguments, most);
    if (count == 0) return NULL;
    if (count < least)
        return reject(p, at, "%s needs %s arguments", name, least == 2 ? "two" : "three");
    if (least == 1) return unary(p, name, at, arguments[0]);
    if (least > 2)
        return add_with_arguments(p, (node){NODE_OPERATION, .op = f, .at = at}, arguments, count);
    const node *n = arguments[0];
    for (size_t i = 1; i < count; i++)
        n = binary(p, name, at, n, arguments[i]);
    return n;
}

/* An aggregate's parts are expressions of their own, over the cases that it ranges over. */
static expr *parse_part(parser *p, const expr_vocabulary *names, rule *part)
{
    parser inner = *p;
    inner.names = names;
    inner.e = memory_array(1, sizeof(expr), p->err);
    if (!inner.e) return NULL;
    memcpy(inner.e->text, p->e->text, sizeof inner.e->text);
    inner.e->root = nested(&inner, part);
    p->at = inner.at;
    if (inner.e->root) return inner.e;
    expr_free(inner.e);
    return NULL;
}

static expr *parse_within(parser *p, const expr_vocabulary *names)
{
    return parse_part(p, names, p->whole);
}

static bool parse_where(parser *p, expr_aggregate *a)
{
    const size_t at = p->at;
    if (a->where || !accept(p, "where")) return true;
    a->where = parse_within(p, p->names->within);
    return a->where && as_condition(p, at, a->where->root);
}

static bool parse_share(parser *p, expr_aggregate *a, size_t at)
{
    if (!accept(p, ",")) {
        reject(p, at, "%s needs two arguments", a->facts->name);
        return false;
    }
    const node *share = nested(p, p->whole);
    bool is_rational = false;
    if (!share) return false;
    if (share->constant && !exact_rational(p->e, share, NULL, 0, a->share, &is_rational, p->err))
        return false;
    if (is_rational && mpq_sgn(a->share) >= 0 && mpq_cmp_ui(a->share, 1, 1) <= 0) return true;
    reject(p, share->at, "a quantile needs a fixed fraction from 0 to 1");
    return false;
}

static bool parse_rank(parser *p, expr_aggregate *a, size_t at)
{
    if (accept(p, ","))
        a->rank = parse_within(p, p->names->within);
    else
        reject(p, at, "%s needs two arguments: %s", a->facts->name, a->facts->usage);
    return a->rank != NULL;
}

static bool has_ordinal(const expr_vocabulary *names)
{
    return names && names->ordinal.bound > 0;
}

/* The running function that a user may take this aggregate for; or NULL. */
static const char *running_counterpart(aggregate_kind kind)
{
    if (kind == AGGREGATE_SUM || kind == AGGREGATE_COUNT) return "cumsum";
    return kind == AGGREGATE_MIN ? "cummin" : kind == AGGREGATE_MAX ? "cummax" : NULL;
}

/* Over layers, sum(low) adds up one and the same value for each position of the layer. The term's
 * text runs from `start` to the closing bracket, which is next. */
static void warn_of_steady_term(parser *p, const expr_aggregate *a, size_t start)
{
    const char *running = running_counterpart(a->facts->kind);
    const node *term = a->of->root;
    const bool is_over_layers = has_ordinal(p->names) && p->names->of_layers;
    if (!running || !is_over_layers || a->where || !term->steady || term->constant) return;
    const int length = (int)MIN(end_before(p, p->at) - start, 100);
    const char *text = p->e->text + start;
    reading_warn(p->reading,
                 "%s(%.*s) ranges over the positions of one layer, in all of which its term is the "
                 "same. Write %s(%.*s) to run over the layers up to this one",
                 a->facts->name, length, text, running, length, text);
}

/* `of` has been read, and is the aggregate's from here on. */
static expr_aggregate *add_aggregate(parser *p, const aggregate_facts *f, expr *of,
                                     const node *place)
{
    expr_aggregate *a = of ? memory_array(1, sizeof *a, p->err) : NULL;
    if (!a) {
        expr_free(of);
        return NULL;
    }
    *a = (expr_aggregate){.of = of, .next = p->e->aggregates, .facts = f, .place = place};
    p->e->aggregates = a;
    mpq_init(a->share);
    mpq_set_ui(a->share, 1, 2);
    return a;
}

static const node *close_aggregate(parser *p, const expr_aggregate *a, size_t at)
{
    if (!a) return NULL;
    if (*rest(p) == ',') return reject(p, p->at, "too many arguments for %s", a->facts->name);
    if (!close_bracket(p, p->closer)) return NULL;
    return add(p, (node){NODE_AGGREGATE, .x = a->place, .at = at, .aggregate = a});
}

/* Reads what follows the term `of`, whose text began at `start`. */
static const node *finish_total(parser *p, const aggregate_facts *f, size_t at, expr *of,
                                size_t start)
{
    expr_aggregate *a = add_aggregate(p, f, of, NULL);
    if (!a || (f->operand == EXPR_CONDITION && !as_condition(p, at, of->root))) return NULL;
    /* The `where` may stand before a second argument or after it. */
    if (!parse_where(p, a)) return NULL;
    if (f->form == FORM_WITH_SHARE && !(parse_share(p, a, at) && parse_where(p, a))) return NULL;
    if (f->form == FORM_WITH_RANK && !(parse_rank(p, a, at) && parse_where(p, a))) return NULL;
    warn_of_steady_term(p, a, start);
    return close_aggregate(p, a, at);
}

/* Reads no text. */
static const node *ordinal_of_case(parser *p)
{
    return add(p, (node){NODE_VARIABLE, .at = p->at, .variable = &p->names->ordinal});
}

static const node *refuse_running(parser *p, const aggregate_facts *f, size_t at)
{
    if (!p->names || !p->names->of_layers)
        return reject(p, at,
                      p->names && p->names->spell_key
                          ? "%s runs over layers, columns or records; pipe `chomp list` into this "
                            "command with --over records"
                          : "%s needs cases to run over, and there are none here",
                      f->name);
    reject(p, at, "%s runs over layers, columns or records, and not within a layer", f->name);
    const error cause = *p->err;
    (void)FAIL(p->err,
               "%s\nUse it with --over layers, and outside any aggregate; or write at(a, %s) for "
               "its value in the case's layer. To run over positions, pipe `chomp list` into this "
               "command with --over records.",
               cause.message, f->usage);
    return NULL;
}

static const node *parse_running(parser *p, const aggregate_facts *f, size_t at)
{
    if (!has_ordinal(p->names)) return refuse_running(p, f, at);
    const bool is_counter = f->form == FORM_COUNTER;
    const node *place = ordinal_of_case(p);
    if (!place) return NULL;
    expr *of = parse_part(p, p->names, is_counter ? ordinal_of_case : p->whole);
    const expr_aggregate *a = add_aggregate(p, f, of, place);
    if (!a) return NULL;
    if (is_counter) return add(p, (node){NODE_AGGREGATE, .x = place, .at = at, .aggregate = a});
    const size_t end = (size_t)(rest(p) - p->e->text);
    if (accept(p, "where"))
        return reject(p, end, "%s takes no `where`: use --where, or if(C, X, Y)", f->name);
    return close_aggregate(p, a, at);
}

static const node *parse_look_up(parser *p, const expr_variable *v, size_t at)
{
    const node *arguments[LOOKUP_MOST_ARGUMENTS];
    const size_t most = v->kind == NAME_OF_LAYER ? 1 : COUNT_OF(arguments);
    const size_t count = parse_arguments(p, v->name, arguments, most);
    if (count == 0) return NULL;
    return add_with_arguments(p, (node){NODE_LOOK_UP, .at = at, .variable = v}, arguments, count);
}

static const node *look_up_own_case(parser *p, const expr_variable *v, size_t at)
{
    const expr_vocabulary *names = p->names;
    const node *rows[LOOKUP_MOST_ARGUMENTS];
    if (!names->cases_are_positions)
        return reject(p, at,
                      "%s is of the case itself, which here is not a position; try --over all%s",
                      v->name, strcmp(v->name, "grundy") == 0 ? ", or G(...)" : "");
    for (size_t r = 0; r < names->key_count; r++) {
        const expr_variable *row = &names->variables[r];
        rows[r] = add(p, (node){NODE_VARIABLE, .at = at, .variable = row});
        if (!rows[r]) return NULL;
    }
    return add_with_arguments(p, (node){NODE_LOOK_UP, .at = at, .variable = v}, rows,
                              names->key_count);
}

/* The place of at(A, X) is a look-up of the name a in the layer A. That has A for its value, or the
 * right reason to have none. */
static const node *parse_in_layer(parser *p, const aggregate_facts *f, size_t at)
{
    static const expr_variable layer = {"a", .type = EXPR_WHOLE, .bound = INT32_MAX,
                                        .kind = NAME_OF_LAYER};
    if (!p->names || !p->names->of_layers)
        return reject(p, at, "%s looks in a layer, and there are none here", f->name);
    const node *wanted = nested(p, p->whole);
    if (!wanted) return NULL;
    if (!accept(p, ",")) return reject(p, at, "%s needs two arguments: %s", f->name, f->usage);
    const node *place =
        add_with_arguments(p, (node){NODE_LOOK_UP, .at = at, .variable = &layer}, &wanted, 1);
    if (!place) return NULL;
    return close_aggregate(p, add_aggregate(p, f, parse_within(p, p->names->of_layers), place), at);
}

/* count(C) is an aggregate, and count(a - 1) is another layer's count. */
static const node *parse_aggregate_or_look_up(parser *p, meanings word, size_t at)
{
    const aggregate_facts *f = word.aggregate;
    const expr_variable *v = word.variable;
    if (!f) return parse_look_up(p, v, at);
    if (f->form == FORM_IN_LAYER) return parse_in_layer(p, f, at);
    if (f->form == FORM_RUNNING) return parse_running(p, f, at);
    if (!p->names || !p->names->within)
        return reject(p, at, "%s needs cases to range over, and there are none here%s", f->name,
                      word.function ? "; give it two arguments" : "");
    const size_t start = p->at;
    expr *of = parse_within(p, p->names->within);
    if (!v || (of && of->root->type == EXPR_CONDITION)) return finish_total(p, f, at, of, start);
    /* A look-up may use names that the terms lack. If neither reading works, the first explains. */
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
    return text[item_length(text)] == ',';
}

/* The opening bracket has been read. */
static const node *parse_bracketed_call(parser *p, meanings word, size_t at)
{
    if (word.function && (!word.aggregate || has_second_argument(rest(p))))
        return parse_function(p, word.function, at);
    if (++p->calls > DEEPEST_CALLS)
        return reject(p, at, "look-ups and aggregates may be nested at most %d deep",
                      DEEPEST_CALLS);
    const node *n = parse_aggregate_or_look_up(p, word, at);
    p->calls--;
    return n;
}

/* TeX's \ln a covers as much as a root sign does. Nothing shows where \sin 2a ends, so a product
 * with no sign may not follow. Nor may a division, unless it is as plain as \ln a / \ln 2. */
static const node *parse_bare_call(parser *p, const operation *f, size_t at)
{
    const size_t start = (size_t)(rest(p) - p->e->text);
    const node *x = nested(p, p->operand);
    p->argument_end = end_before(p, p->at);
    if (!x) return NULL;
    parser ahead = *p;
    const bool ends_in_brace = p->e->text[p->argument_end - 1] == '}';
    if (!ends_in_brace && accept(&ahead, "/") && !accept(&ahead, f->spelling.name))
        return reject(p, p->at,
                      "this is ambiguous, as \\sin \\pi/3 is: put the argument in brackets");
    reading_add_brackets(p->reading, p->e->text, start, p->at);
    return unary(p, f->spelling.name, at, x);
}

static bool at_arguments(parser *p)
{
    return *rest(p) == '(' || *rest(p) == '[';
}

/* The word is followed by arguments, in round brackets or in Mathematica's square ones. */
static const node *parse_call(parser *p, meanings word, size_t at)
{
    const char *name = word.function    ? word.function->spelling.name
                       : word.aggregate ? word.aggregate->name
                                        : word.variable->name;
    if (!at_arguments(p)) {
        if (p->is_typeset && word.function && word.function->arity.operands == 1)
            return parse_bare_call(p, word.function, at);
        return reject(p, p->at, "expected ( after %s", name);
    }
    const char *outer = p->closer;
    p->closer = p->e->text[p->at++] == '(' ? ")" : "]";
    const node *n = parse_bracketed_call(p, word, at);
    p->closer = outer;
    return n;
}

static const node *reject_word(const parser *p, size_t at, const char *word)
{
    enum { LISTED = 16, LONGEST_SHOWN = 24, OTHER_BYTES = 64 };
    suggestion similar = {.word = word};
    char known[LISTED * (LONGEST_SHOWN + sizeof ", \"\"") + OTHER_BYTES] =
        "Only numbers can be used here";
    if (p->x) snprintf(known, sizeof known, "The only name here is x");
    for (size_t v = 0, listed = 0, used = 0; p->names && v < p->names->count; v++) {
        const expr_variable *variable = &p->names->variables[v];
        if (variable->is_unlisted) continue;
        const size_t i = listed++;
        const char *name = expr_variable_title(variable);
        const char *quote = *variable->name || i == LISTED ? "" : "\"";
        suggestion_offer(&similar, name);
        if (i > LISTED) continue;
        used += (size_t)snprintf(known + used, sizeof known - used, "%s%s%.*s%s",
                                 i ? ", " : "The names are ", quote, LONGEST_SHOWN,
                                 i < LISTED ? name : "..", quote);
    }
    for (size_t i = 0; p->definitions && i < p->definitions->count; i++)
        suggestion_offer(&similar, p->definitions->items[i].name);
    spelling callable;
    for (size_t i = 0; callable_at(i, &callable); i++)
        suggestion_offer(&similar, callable.name);
    reject(p, at, "unknown name '%s'%s", word, similar.hint.text);
    const error cause = *p->err;
    (void)FAIL(p->err, "%s\n%s. %s", cause.message, known,
               p->names && p->names->advice ? p->names->advice : "");
    return NULL;
}

/* A single letter keeps its case, as it does in mathematics. */
bool word_is_spelt(const char *word, const char *name)
{
    return word[0] && word[1] ? strcasecmp(word, name) == 0 : strcmp(word, name) == 0;
}

/* A table may have two names that differ only in case, so the same spelling comes first. */
static const expr_variable *variable_named(const expr_vocabulary *names, const char *word)
{
    for (size_t i = 0; names && i < names->count; i++)
        if (strcmp(word, expr_variable_title(&names->variables[i])) == 0)
            return &names->variables[i];
    for (size_t i = 0; names && i < names->count; i++)
        if (word_is_spelt(word, names->variables[i].name) ||
            word_is_spelt(word, names->variables[i].alias))
            return &names->variables[i];
    return NULL;
}

static meanings meanings_of(const expr_vocabulary *names, const char *word)
{
    meanings found = {.variable = variable_named(names, word)};
    for (size_t i = 0; operation_at(i); i++) {
        const spelling *s = &operation_at(i)->spelling;
        if (s->is_function && word_is_spelt(word, s->name)) found.function = operation_at(i);
    }
    for (size_t i = 0; aggregate_facts_at(i); i++)
        if (word_is_spelt(word, aggregate_facts_at(i)->name))
            found.aggregate = aggregate_facts_at(i);
    return found;
}

bool word_is_reserved(const char *word)
{
    static const char *const keywords[] = {"and",   "or", "not", "implies", "iff",
                                           "where", "as", "pi",  "true",    "false"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (word_is_spelt(word, keywords[i])) return true;
    spelling callable;
    for (size_t i = 0; callable_at(i, &callable); i++)
        if (word_is_spelt(word, callable.name)) return true;
    return false;
}

static const node *value_of_x(parser *p, size_t at)
{
    snprintf(p->e->text + X_AT, X_BYTES, "%.15g", fabs(*p->x));
    const node *size = add(p, (node){NODE_LITERAL, .at = X_AT});
    return *p->x < 0 ? unary(p, "-", at, size) : size;
}

static const node *use_variable(parser *p, const expr_variable *v, size_t at)
{
    if (v->fault) return reject(p, at, "'%.60s' %s", expr_variable_title(v), v->fault);
    return add(p, (node){NODE_VARIABLE, .at = at, .variable = v});
}

/* Within the quotes, two quotes stand for one, as they do in CSV. */
const node *parse_quoted_name(parser *p)
{
    const size_t at = p->at;
    const char *text = p->e->text;
    char name[sizeof p->e->text];
    size_t length = 0;
    for (p->at++; text[p->at] != '"' || text[p->at + 1] == '"'; p->at++) {
        if (!text[p->at]) return reject(p, at, "this quote is not closed");
        p->at += text[p->at] == '"';
        name[length++] = text[p->at];
    }
    p->at++;
    name[length] = '\0';
    const expr_variable *v = length > 0 ? variable_named(p->names, name) : NULL;
    if (v && v->kind != NAME_OF_POSITION) return use_variable(p, v, at);
    return reject_word(p, at, text_format("%s", name).text);
}

const node *parse_word(parser *p)
{
    const size_t at = p->at;
    while (is_word_character(p->e->text[p->at]))
        p->at++;
    const short_text word = text_format("%.*s", (int)(p->at - at), p->e->text + at);
    const meanings meant = meanings_of(p->names, word.text);
    const expr_variable *v = meant.variable;
    if (p->is_typeset) p->factor_end = p->at;
    if (p->x && word_is_spelt(word.text, "x")) return value_of_x(p, at);
    const expr_definition *defined = definition_named(p->definitions, word.text);
    /* Commands write expressions too, and a hidden name would change what those mean. */
    if (defined && v && !v->yields)
        return reject(p, at, "'%s' is a name here already, so let cannot define it; choose another",
                      word.text);
    if (defined) return parse_definition(p, defined, at);
    if (meant.aggregate && meant.aggregate->form == FORM_COUNTER)
        return v ? use_variable(p, v, at) : parse_running(p, meant.aggregate, at);
    /* A table may call its columns max and mean, and max(mean) is then still a call. */
    if (v && v->kind == NAME_FIELD && (meant.function || meant.aggregate) && at_arguments(p))
        return parse_call(p, (meanings){NULL, meant.function, meant.aggregate}, at);
    if (v && (v->kind == NAME_COLUMN || v->kind == NAME_FIELD ||
              (v->kind == NAME_OF_LAYER && !at_arguments(p))))
        return use_variable(p, v, at);
    if (v && v->of_own_case) return look_up_own_case(p, v, at);
    if (v || meant.function || meant.aggregate) return parse_call(p, meant, at);
    if (word_is_spelt(word.text, "pi")) return add(p, (node){NODE_PI, .at = at});
    if (word_is_spelt(word.text, "true") || word_is_spelt(word.text, "false"))
        return add(p, (node){NODE_LITERAL, EXPR_CONDITION, .at = at});
    return reject_word(p, at, word.text);
}
