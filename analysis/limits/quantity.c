#include "analysis/limits/quantity.h"

#include "analysis/expr/aggregate.h"
#include "analysis/game/slope.h"
#include "analysis/limits/derived.h"
#include "analysis/query/groups.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

/* What one sequence stands for. It gives a quantity for each value of --by. */
typedef struct {
    const char *own;   /* the user's expression, or NULL for a median ratio */
    uint32_t row;      /* of that ratio */
    family which;      /* FAMILIES for the cases of both */
    const char *where; /* the user's condition, or NULL */
} definition;

enum { MOST_ASKED = FAMILIES * (MAX_ROWS + MOST_ITEMS) };

/* The quantities are first defined, and then all are evaluated in one pass. */
typedef struct {
    quantity_list *list;
    const quantity_choice *choice;
    source *data;
    const request *request; /* or NULL */
    real_range *windows;
    size_t window_count;
    size_t count;
    definition definitions[MOST_ASKED];
} collection;

static quantity *add_quantity(quantity_list *list, const char *name, const char *formula,
                              error *err)
{
    if (!memory_reserve(&list->items, &list->capacity, list->count + 1, sizeof *list->items, err))
        return NULL;
    quantity *q = &list->items[list->count++];
    *q = (quantity){0};
    snprintf(q->name, sizeof q->name, "%s", name);
    snprintf(q->formula, sizeof q->formula, "%s", formula);
    return q;
}

static void define(collection *c, definition meaning)
{
    INVARIANT(c->count < MOST_ASKED);
    if (!c->choice->name) meaning.where = c->choice->cases.scope.where;
    c->definitions[c->count++] = meaning;
}

/* Whether --family lets this quantity through. */
static bool is_chosen(const quantity_choice *choice, family which)
{
    return !choice->family.given || choice->family.value == which;
}

/* Each family's median ratios, such as L3H, or those of them that were chosen. */
static void define_ratios(collection *c)
{
    const uint32_t rows = c->data->rows;
    for (family which = 0; which < FAMILIES; which++)
        for (uint32_t row = c->choice->last_row_only ? rows - 1 : 1; row < rows; row++)
            if (is_chosen(c->choice, which)) define(c, (definition){NULL, row, which});
}

/* A user's --of: one quantity, or one for each family that is wanted. */
static void define_own(collection *c, const char *of, bool has_families)
{
    const quantity_choice *choice = c->choice;
    const bool is_split =
        choice->family.given || (choice->of_each_family && !choice->cases.scope.where);
    if (!has_families || !is_split) {
        define(c, (definition){of, .which = FAMILIES});
        return;
    }
    for (family which = 0; which < FAMILIES; which++)
        if (is_chosen(choice, which)) define(c, (definition){of, .which = which});
}

typedef struct {
    char text[4 * EXPR_LONGEST + 32];
} condition_text;

/* The user's condition, which may be NULL, together with the family's. */
static const char *condition_in(family which, const char *where, condition_text *both)
{
    if (which == FAMILIES) return where;
    const char *own = which == FAMILY_HIGH ? "high" : "low";
    if (!where) return own;
    snprintf(both->text, sizeof both->text, "%s and (%s)", own, where);
    return both->text;
}

static bool ask(collection *c, const definition *d, error *err)
{
    const short_text ratio = text_format("median_%s/r1", row_name_of(d->row, c->data->rows).text);
    condition_text both;
    const sequence_spec spec = {d->own ? d->own : ratio.text,
                                condition_in(d->which, d->where, &both), c->choice->by};
    return sequences_add(&c->list->from, &spec, err);
}

/* Adds a condition to the name, as in "count where high, a % 2 = 1". */
static void qualify(quantity *q, bool is_first, const char *condition)
{
    const size_t length = strlen(q->name);
    snprintf(q->name + length, sizeof q->name - length, "%s%.*s", is_first ? " where " : ", ",
             EXPR_LONGEST, condition);
}

/* Takes over the sequence's series. */
static bool add_groups(collection *c, const definition *d, sequence *s, error *err)
{
    const bool is_plain = d->own && d->which == FAMILIES;
    const char *where = is_plain ? d->where : NULL;
    const short_text limit = d->own ? (short_text){""} : limit_name(d->which, d->row);
    const short_text ratio = d->own ? (short_text){""} : ratio_name(d->row, c->data->rows);
    const char *name = is_plain ? d->own : d->own ? family_name(d->which) : limit.text;
    for (size_t i = 0; i < s->groups.count; i++) {
        sequence_group *group = sequence_group_at(s, i);
        quantity *q = add_quantity(c->list, name, d->own ? d->own : ratio.text, err);
        if (!q) return false;
        if (where) qualify(q, true, where);
        if (s->by)
            qualify(q, !where,
                    group_name_of(group->key, expr_type_of(s->by) == EXPR_CONDITION, c->choice->by)
                        .text);
        q->group = group->key;
        q->points = group->points;
        group->points = (series){0};
    }
    return true;
}

/* The user did not ask for the families to be taken apart, and so may expect a total of all layers.
 */
static void warn_of_split_running(const collection *c)
{
    const bool is_unasked = c->definitions[0].which != FAMILIES && !c->choice->family.given;
    if (c->request && is_unasked && expr_has_running_function(c->list->from.items[0]->of))
        say(c->request->messages, "warning",
            "each family is taken apart, so a running function follows only that family's layers; "
            "add --where true to follow them all");
}

/* Gives every definition its quantities. */
static bool evaluate(collection *c, error *err)
{
    sequence_set *from = &c->list->from;
    bool has_ratio = false;
    for (size_t i = 0; i < c->count; i++) {
        if (!ask(c, &c->definitions[i], err)) return false;
        has_ratio = has_ratio || !c->definitions[i].own;
    }
    warn_of_split_running(c);
    /* This comes after the expressions are compiled, so that a mistake in one is found before
     * any solving. Where the families cannot be told apart, families_init says why. */
    families f;
    if (has_ratio && !families_init(&f, c->data, c->choice->cases.scope.threshold, err))
        return false;
    if (!sequences_run(from, c->windows, c->window_count, err)) return false;
    c->list->axis = from->axis;
    c->list->is_by_layer = from->is_by_layer;
    for (size_t i = 0; i < c->count; i++)
        if (!add_groups(c, &c->definitions[i], from->items[i], err)) return false;
    return true;
}

/* So that a window beyond the layers is refused before any solving. */
static bool take_layer_axis(collection *c, error *err)
{
    c->list->axis = layer_axis(c->data->n);
    c->list->is_by_layer = true;
    for (size_t i = 0; i < c->window_count; i++)
        if (!axis_clip(&c->list->axis, &c->windows[i], err)) return false;
    return true;
}

/* The ratios and the slopes, which only the layers of a game have. */
static bool require_game(collection *c, error *err)
{
    const domain_kind *kind = c->list->from.over->kind;
    if (!domain_is_layered(kind))
        return source_require_layers(c->data, err)
                   ? FAIL(err, "over %s, give --of E --against X", kind->name)
                   : FAIL_IN(err, "without --of E --against X");
    return source_require_rows(c->data, 3, MAX_ROWS, err) && take_layer_axis(c, err);
}

/* A slope's points come straight from the openings, with no query. */
static bool collect_slope(collection *c, slope_choice which, quantity *q, error *err)
{
    snprintf(q->name, sizeof q->name, "%s", slope_name(which).text);
    snprintf(q->formula, sizeof q->formula, "%s", slope_name(which).text);
    q->is_slope = true;
    families f;
    return families_init(&f, c->data, c->choice->cases.scope.threshold, err) &&
           opening_series(&f, which, &q->points, err);
}

/* Evaluates the terms of --limit other than the slopes, as the items of the list. */
static bool evaluate_terms(collection *c, error *err)
{
    const limit_list *limits = c->list->limits;
    bool has_named = false;
    for (const limit_term *t = limits->terms; t < limits->terms + limits->term_count; t++) {
        has_named = has_named || t->kind != TERM_OWN;
        if (t->kind == TERM_OWN) define(c, (definition){t->of, .which = FAMILIES, t->where});
        if (t->kind == TERM_RATIO) define(c, (definition){NULL, t->row, t->which});
    }
    if (has_named && !require_game(c, err)) return false;
    if (has_named && c->choice->cases.against)
        return FAIL(err,
                    "--against: the axis of a named limit is a; write each as limit(E where C)");
    if (c->count > 0) return evaluate(c, err);
    const case_scope *scope = &c->choice->cases.scope;
    if (c->request) request_unused(c->request, &scope->threshold, "on a slope");
    if (c->request) request_unused(c->request, &scope->max_c, "on a slope");
    return true;
}

/* Moves the items to their places among the terms, and puts the slopes between them. */
static bool gather_terms(collection *c, error *err)
{
    quantity_list *list = c->list;
    const limit_list *limits = list->limits;
    list->terms = memory_array(limits->term_count, sizeof *list->terms, err);
    if (!list->terms) return false;
    for (size_t t = 0, item = 0; t < limits->term_count; t++)
        if (limits->terms[t].kind != TERM_SLOPE) list->terms[t] = list->items[item++];
    list->count = 0;
    for (size_t t = 0; t < limits->term_count; t++)
        if (limits->terms[t].kind == TERM_SLOPE &&
            !collect_slope(c, limits->terms[t].slope, &list->terms[t], err))
            return false;
    return true;
}

/* One quantity for each expression of --limit. A lone term stands for itself. */
static bool collect_limits(collection *c, error *err)
{
    quantity_list *list = c->list;
    list->limits = limit_list_read(c->choice->name, c->data->rows, c->request, err);
    if (!list->limits || !evaluate_terms(c, err) || !gather_terms(c, err)) return false;
    for (size_t i = 0; i < list->limits->count; i++) {
        const limit_expression *e = &list->limits->items[i];
        quantity *q = add_quantity(list, e->text, e->text, err);
        if (!q) return false;
        if (limit_is_lone(e)) *q = list->terms[e->terms[0]];
        q->expression = e;
        q->terms = list->terms;
        q->has_default_windows = c->window_count == 0;
    }
    return true;
}

static bool collect(collection *c, error *err)
{
    const quantity_choice *choice = c->choice;
    if (choice->of.count > 1 && !choice->takes_several) return FAIL(err, "--of: given twice");
    if (!sequences_open(&c->list->from, c->request, c->data, &choice->cases, err)) return false;
    if (choice->name) return collect_limits(c, err);
    if (choice->of.count == 0) {
        if (!require_game(c, err)) return false;
        define_ratios(c);
        return evaluate(c, err);
    }
    const domain_kind *kind = c->list->from.over->kind;
    const bool has_families = domain_is_layered(kind);
    if (!has_families && choice->family.given)
        return FAIL(err, "--family chooses layers; select %s with --where", kind->name);
    for (size_t i = 0; i < choice->of.count; i++)
        define_own(c, choice->of.items[i], has_families);
    return evaluate(c, err);
}

static void keep_to_limit(const request *r, quantity_choice *choice)
{
    request_unused(r, &choice->of, "with --limit");
    request_unused(r, &choice->by, "with --limit");
    request_unused(r, &choice->cases.scope.where, "with --limit; use --of, or limit(E where C)");
    choice->of.count = 0;
    choice->by = choice->cases.scope.where = NULL;
}

bool quantity_prepare(request *r, quantity_choice *choice, error *err)
{
    if (choice->name) keep_to_limit(r, choice);
    if (choice->of.count == 0 && !(choice->name && strcasestr(choice->name, "limit"))) {
        request_unused(r, &choice->cases.against, "without --of");
        choice->cases.against = NULL;
    }
    return scope_prepare(r, &choice->cases.scope, err);
}

void quantity_keep_to_layers(const request *r, quantity_choice *choice, const char *why)
{
    case_scope *scope = &choice->cases.scope;
    const void *const fields[] = {&choice->by, &choice->cases.against, &scope->over, &scope->max_c};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        request_unused(r, fields[i], why);
    choice->by = choice->cases.against = NULL;
    scope->over = OVER_layers;
}

/* Those whose points belong to the list. */
static quantity *owners(const quantity_list *list, size_t *count)
{
    *count = list->terms ? list->limits->term_count : list->count;
    return list->terms ? list->terms : list->items;
}

bool quantities_collect(quantity_list *list, const request *r, source *data,
                        const quantity_choice *choice, real_range *windows, size_t window_count,
                        error *err)
{
    if (!collect(&(collection){list, choice, data, r, windows, window_count}, err)) return false;
    for (size_t i = 0; i < list->count; i++)
        list->items[i].points.axis = list->axis;
    /* The estimators sum squares, so a value that would overflow there is refused here, once.
     */
    size_t count;
    const quantity *all = owners(list, &count);
    for (size_t q = 0; q < count; q++)
        for (size_t i = 0; i < all[q].points.count; i++)
            if (!value_is_squarable(all[q].points.y[i], err)) return false;
    return true;
}

void quantities_clear(quantity_list *list)
{
    size_t count;
    quantity *all = owners(list, &count);
    for (size_t i = 0; i < count; i++)
        series_clear(&all[i].points);
    free(list->terms);
    limit_list_free(list->limits);
    free(list->items);
    sequences_clear(&list->from);
    *list = (quantity_list){0};
}

real_range quantity_window(const quantity *q, const estimator *method, double end)
{
    if (quantity_is_derived(q)) return derived_window(q, method, end);
    const series_axis axis = axis_up_to(&q->points.axis, end);
    return q->is_slope ? estimator_slope_window(method, &axis) : estimator_window(method, &axis);
}

bool quantity_convergence(const quantity *q, double end, convergence *verdict, error *err)
{
    const quantity *term;
    if (quantity_is_derived(q)) return derived_find_divergence(q, end, &term, verdict, err);
    if (q->is_slope) return slope_convergence(&q->points, end, verdict, err);
    *verdict = convergence_test(&q->points, end);
    return true;
}

bool quantity_estimate(const quantity *q, const estimator *method, real_range window, estimate *e,
                       convergence *verdict, error *err)
{
    if (quantity_is_derived(q)) return derived_estimate(q, method, window, e, verdict, err);
    bool ok;
    if (q->is_slope) {
        line_fit line;
        ok = estimate_slope(method, &q->points, window, &line, err);
        *e = line.slope;
    } else {
        ok = estimate_limit(method, &q->points, window, e, err);
    }
    if (!ok || !quantity_convergence(q, window.last, verdict, err))
        return FAIL_IN(err, "%.100s", q->name);
    *e = estimate_under(method, *verdict, *e);
    return true;
}
