#include "analysis/limits/quantity.h"

#include "analysis/expr/aggregate.h"
#include "analysis/game/slope.h"
#include "analysis/query/groups.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* What one sequence stands for. It gives a quantity for each value of --by. */
typedef struct {
    const char *own; /* the user's expression, or NULL for a median ratio */
    uint32_t row;    /* of that ratio */
    family which;    /* FAMILIES for the cases of both */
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
    c->definitions[c->count++] = meaning;
}

/* Whether --family and --limit let this quantity through. */
static bool is_chosen(const quantity_choice *choice, family which, const char *name)
{
    if (choice->family.given && choice->family.value != which) return false;
    return !choice->name || strcasecmp(choice->name, name) == 0;
}

/* Each family's median ratios, such as L3H, or those of them that were chosen. */
static void define_ratios(collection *c)
{
    const uint32_t rows = c->data->rows;
    for (family which = 0; which < FAMILIES; which++)
        for (uint32_t row = c->choice->last_row_only ? rows - 1 : 1; row < rows; row++)
            if (is_chosen(c->choice, which, limit_name(which, row).text))
                define(c, (definition){NULL, row, which});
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
        if (is_chosen(choice, which, "")) define(c, (definition){of, .which = which});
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
                                condition_in(d->which, c->choice->cases.scope.where, &both),
                                c->choice->by};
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
    const char *where = is_plain ? c->choice->cases.scope.where : NULL;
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
    for (size_t i = 0; i < c->count; i++)
        if (!ask(c, &c->definitions[i], err)) return false;
    warn_of_split_running(c);
    /* This comes after the expressions are compiled, so that a mistake in one is found before any
     * solving. Where the families cannot be told apart, families_init says why. */
    families f;
    if (c->choice->of.count == 0 &&
        !families_init(&f, c->data, c->choice->cases.scope.threshold, err))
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

/* A slope's points come straight from the openings, with no query. */
static bool collect_slope(collection *c, error *err)
{
    const uint32_t rows = c->data->rows;
    const case_scope *scope = &c->choice->cases.scope;
    for (slope_kind kind = 0; kind < SLOPE_KINDS; kind++) {
        for (slope_choice which = {kind, 2}; which.opening_row <= rows; which.opening_row++) {
            const short_text name = slope_name(which);
            if (strcasecmp(name.text, c->choice->name) != 0) continue;
            if (c->request) request_unused(c->request, &scope->threshold, "on a slope");
            if (c->request) request_unused(c->request, &scope->max_c, "on a slope");
            quantity *q = add_quantity(c->list, name.text, name.text, err);
            if (!q) return false;
            q->is_slope = true;
            families f;
            return families_init(&f, c->data, scope->threshold, err) &&
                   opening_series(&f, which, &q->points, err);
        }
    }
    return FAIL(err,
                "--limit: no limit '%.40s'; choose from L1H to L%uH, L1L to L%uL, and the slopes "
                "S2 to S%u and W2 to W%u",
                c->choice->name, rows - 1, rows - 1, rows, rows);
}

static bool collect(collection *c, error *err)
{
    const quantity_choice *choice = c->choice;
    if (choice->of.count > 1 && !choice->takes_several) return FAIL(err, "--of: given twice");
    if (!sequences_open(&c->list->from, c->request, c->data, &choice->cases, err)) return false;
    const domain_kind *kind = c->list->from.over->kind;
    const bool has_families = domain_is_layered(kind);
    if (!has_families && choice->of.count == 0)
        return source_require_layers(c->data, err)
                   ? FAIL(err, "over %s, give --of E --against X", kind->name)
                   : FAIL_IN(err, "without --of E --against X");
    if (!has_families && choice->family.given)
        return FAIL(err, "--family chooses layers; select %s with --where", kind->name);
    for (size_t i = 0; i < choice->of.count; i++)
        define_own(c, choice->of.items[i], has_families);
    if (c->count > 0) return evaluate(c, err);
    if (!source_require_rows(c->data, 3, MAX_ROWS, err)) return false;
    if (!take_layer_axis(c, err)) return false;
    define_ratios(c);
    /* A name that no ratio has can only be that of a slope. */
    return c->count > 0 ? evaluate(c, err) : collect_slope(c, err);
}

bool quantity_prepare(request *r, quantity_choice *choice, error *err)
{
    if (choice->of.count == 0) {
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

bool quantities_collect(quantity_list *list, const request *r, source *data,
                        const quantity_choice *choice, real_range *windows, size_t window_count,
                        error *err)
{
    if (!collect(&(collection){list, choice, data, r, windows, window_count}, err)) return false;
    /* The estimators sum squares, so a value that would overflow there is refused here, once. */
    for (quantity *q = list->items; q < list->items + list->count; q++) {
        q->points.axis = list->axis;
        for (size_t i = 0; i < q->points.count; i++)
            if (!value_is_squarable(q->points.y[i], err)) return false;
    }
    return true;
}

void quantities_clear(quantity_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        series_clear(&list->items[i].points);
    free(list->items);
    sequences_clear(&list->from);
    *list = (quantity_list){0};
}

real_range quantity_window(const quantity *q, const estimator *method, double end)
{
    const series_axis axis = axis_up_to(&q->points.axis, end);
    return q->is_slope ? estimator_slope_window(method, &axis) : estimator_window(method, &axis);
}

bool quantity_convergence(const quantity *q, double end, convergence *verdict, error *err)
{
    if (q->is_slope) return slope_convergence(&q->points, end, verdict, err);
    *verdict = convergence_test(&q->points, end);
    return true;
}

bool quantity_estimate(const quantity *q, const estimator *method, real_range window, estimate *e,
                       convergence *verdict, error *err)
{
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
