/* Every limit is a field of a vocabulary, so the language needs to know nothing of limits. Only
 * limit(E where C) is not a name. Each such call is put in double quotes, like the heading of a
 * table's column. That makes it a name, and one that the user knows again in an error message. */
#include "analysis/limits/limit_list.h"

#include "analysis/expr/needs.h"
#include "analysis/expr/scanner.h"
#include "analysis/query/domain.h"
#include "common/containers/buffer.h"
#include "common/system/memory.h"
#include "common/text/items.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A copy that lasts as long as the list. */
static char *keep(limit_list *list, const char *text, size_t length, error *err)
{
    if (!memory_reserve(&list->copies, &list->copy_capacity, list->copy_count + 1, sizeof(char *),
                        err))
        return NULL;
    char *copy = memory_array(length + 1, 1, err);
    if (copy) list->copies[list->copy_count++] = memcpy(copy, text, length);
    return copy;
}

static expr_variable *add_name(limit_list *list, const char *name, limit_term meaning)
{
    list->meanings[list->names.count] = meaning;
    return vocabulary_add(&list->names, NAME_FIELD, name, EXPR_NUMBER, INFINITY, NULL);
}

static void add_named_limits(limit_list *list, uint32_t rows)
{
    list->names.advice = "For the limit of a quantity of your own, write limit(E where C).";
    if (rows < 3) return;
    for (family which = 0; which < FAMILIES; which++)
        for (uint32_t row = 1; row < rows; row++)
            add_name(list, limit_name(which, row).text, (limit_term){TERM_RATIO, which, row});
    for (slope_kind kind = 0; kind < SLOPE_KINDS; kind++)
        for (slope_choice slope = {kind, 2}; slope.opening_row <= rows; slope.opening_row++)
            add_name(list, slope_name(slope).text, (limit_term){TERM_SLOPE, .slope = slope});
}

/* ---- limit(E where C) ---- */

/* Whether the word starts at `at`, which is within `text`. */
static bool word_is_at(const char *text, const char *at, const char *word)
{
    const size_t length = strlen(word);
    return (at == text || !is_word_character(at[-1]) || isdigit((uint8_t)at[-1])) &&
           strncasecmp(at, word, length) == 0 && !is_word_character(at[length]);
}

/* Cuts "E where C" in two. A `where` within brackets or quotes belongs to E. */
static limit_term split_at_where(char *text)
{
    size_t depth = 0;
    bool is_quoted = false;
    for (char *at = text; *at; at++) {
        is_quoted ^= *at == '"';
        if (is_quoted) continue;
        depth += strchr("([{", *at) != NULL;
        depth -= strchr(")]}", *at) != NULL;
        if (depth > 0 || !word_is_at(text, at, "where")) continue;
        *at = '\0';
        return (limit_term){TERM_OWN, .of = text_trim(text),
                            .where = text_trim(at + strlen("where"))};
    }
    return (limit_term){TERM_OWN, .of = text_trim(text)};
}

static bool is_same_own(const limit_term *x, const limit_term *y)
{
    if (x->kind != TERM_OWN || strcmp(x->of, y->of) != 0) return false;
    return x->where && y->where ? strcmp(x->where, y->where) == 0 : x->where == y->where;
}

/* The heading for the call that has these brackets, or NULL after a failure. Calls that mean the
 * same share the heading of the first. */
static const char *heading_of_call(limit_list *list, const char *call, const char *open,
                                   const char *close, error *err)
{
    char *inside = keep(list, open + 1, (size_t)(close - open - 1), err);
    if (!inside) return NULL;
    const limit_term own = split_at_where(inside);
    size_t earlier = 0;
    for (size_t i = 0; i < list->names.count; i++) {
        if (is_same_own(&list->meanings[i], &own)) return list->names.variables[i].heading;
        earlier += list->meanings[i].kind == TERM_OWN;
    }
    const char *heading = NULL;
    if (!*own.of || (own.where && !*own.where))
        (void)FAIL(err, "write limit(E), or limit(E where C)");
    else if (earlier == MOST_JOINT_LIMITS || list->names.count == EXPR_MOST_VARIABLES)
        (void)FAIL(err, "at most %zu limits of your own may be used together", earlier);
    else
        heading = keep(list, call, (size_t)(close + 1 - call), err);
    if (heading) add_name(list, "", own)->heading = heading;
    return heading;
}

/* Within the quotes, two quotes stand for one. */
static bool append_quoted(buffer *to, const char *text, error *err)
{
    bool ok = buffer_append(to, "\"", 1, err);
    for (const char *at = text; ok && *at; at++)
        ok = buffer_append(to, at, 1, err) && (*at != '"' || buffer_append(to, at, 1, err));
    return ok && buffer_append(to, "\"", 1, err);
}

static bool append_with_calls_quoted(limit_list *list, const char *text, buffer *to, error *err)
{
    for (const char *at = text; *at; at++) {
        const char *open = word_is_at(text, at, "limit") ? at + strlen("limit") : "";
        open += strspn(open, " ");
        if (*open != '(') {
            if (!buffer_append(to, at, 1, err)) return false;
            continue;
        }
        const char *close = open + 1 + item_length(open + 1);
        if (*close != ')' || is_word_character(close[1]))
            return FAIL(err, "write limit(E) or limit(E where C), and then an operator: '%.100s'",
                        at);
        const char *heading = heading_of_call(list, at, open, close, err);
        if (!heading || !append_quoted(to, heading, err)) return false;
        at = close;
    }
    return true;
}

/* A copy of the text in which each call is a name, or NULL after a failure. */
static const char *name_calls(limit_list *list, const char *text, error *err)
{
    buffer named = {0};
    const bool ok =
        append_with_calls_quoted(list, text, &named, err) && buffer_append(&named, "", 1, err);
    const char *copy = ok ? keep(list, (const char *)named.bytes, named.size, err) : NULL;
    buffer_clear(&named);
    return copy;
}

/* ---- The list ---- */

static bool find_terms(limit_list *list, limit_expression *e, error *err)
{
    for (size_t name = 0; name < list->names.count; name++) {
        if (!expr_uses(e->parsed, &list->names.variables[name])) continue;
        size_t term = 0;
        while (term < list->term_count && list->name_of_term[term] != name)
            term++;
        if (term == MOST_JOINT_LIMITS)
            return FAIL(err, "at most %d limits may be used together", MOST_JOINT_LIMITS);
        list->term_count = MAX(list->term_count, term + 1);
        list->name_of_term[term] = name;
        list->terms[term] = list->meanings[name];
        e->terms[e->term_count++] = term;
    }
    return e->term_count > 0 || FAIL(err, "'%.100s' has no limit in it", e->text);
}

static bool refuse_word(const char *word, uint32_t rows, error *err)
{
    if (rows < 3)
        return FAIL(
            err,
            "the named limits need Chomp data with three rows or more; write limit(E where C)");
    return FAIL(err,
                "no limit '%.40s'; choose from L1H to L%uH, L1L to L%uL, the slopes S2 to S%u and "
                "W2 to W%u, and limit(E where C)",
                word, rows - 1, rows - 1, rows, rows);
}

static bool add_item(limit_list *list, const char *text, uint32_t rows, const request *r,
                     const definition_list *definitions, error *err)
{
    if (list->count == MOST_ITEMS) return FAIL(err, "give at most %d limits", MOST_ITEMS);
    if (strlen(text) > EXPR_LONGEST)
        return FAIL(err, "an expression may have at most %d characters", EXPR_LONGEST);
    const char *named = name_calls(list, text, err);
    if (!named) return false;
    limit_expression *e = &list->items[list->count++];
    *e = (limit_expression){list, text, expr_parse_with(named, &list->names, definitions, err)};
    if (!e->parsed) {
        const char *end = text;
        while (is_word_character(*end))
            end++;
        const bool is_unknown = *text && !*end && !definition_named(definitions, text);
        return is_unknown && refuse_word(text, rows, err);
    }
    if (r) request_note_reading(r, text, e->parsed);
    if (expr_type_of(e->parsed) == EXPR_CONDITION)
        return FAIL(err,
                    "'%.100s' is a condition; take the difference of its sides, and see "
                    "whether the interval holds 0",
                    text);
    return find_terms(list, e, err);
}

static bool read_items(limit_list *list, const char *text, uint32_t rows, const request *r,
                       error *err)
{
    definition_list definitions = {0};
    if (r && r->definitions) definitions = *r->definitions;
    for (size_t i = 0; i < definitions.count; i++) {
        definitions.items[i].text = name_calls(list, definitions.items[i].text, err);
        if (!definitions.items[i].text) return false;
    }
    char *remaining = keep(list, text, strlen(text), err);
    if (!remaining) return false;
    while (remaining)
        if (!add_item(list, item_take(&remaining), rows, r, &definitions, err)) return false;
    return true;
}

limit_list *limit_list_read(const char *text, uint32_t rows, const request *r, error *err)
{
    limit_list *list = memory_array(1, sizeof *list, err);
    if (!list) return NULL;
    add_named_limits(list, rows);
    if (read_items(list, text, rows, r, err)) return list;
    limit_list_free(list);
    return NULL;
}

void limit_list_free(limit_list *list)
{
    if (!list) return;
    for (size_t i = 0; i < list->count; i++)
        expr_free(list->items[i].parsed);
    for (size_t i = 0; i < list->copy_count; i++)
        free(list->copies[i]);
    free(list->copies);
    free(list);
}

bool limit_is_lone(const limit_expression *e)
{
    return expr_lone_name(e->parsed) != NULL;
}

/* The language takes its numbers as decimals, and 17 digits give each double back. */
static bool evaluate_at(const void *context, const double *values, double *result, error *err)
{
    const limit_expression *e = context;
    short_text digits[MOST_JOINT_LIMITS];
    expr_number fields[EXPR_MOST_VARIABLES];
    for (size_t i = 0; i < e->term_count; i++) {
        expr_number *field = &fields[e->list->name_of_term[e->terms[i]]];
        digits[i] = text_format("%.17g", values[i]);
        if (!expr_number_read(digits[i].text, field)) *field = expr_number_missing();
    }
    const expr_number *record = fields;
    double results[EXPR_BLOCK];
    if (!expr_evaluate(e->parsed, &(expr_block){.count = 1, .records = &record}, results, err))
        return false;
    *result = results[0];
    return true;
}

joint_function limit_function(const limit_expression *e)
{
    return (joint_function){evaluate_at, e};
}
