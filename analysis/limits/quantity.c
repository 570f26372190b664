#include "analysis/limits/quantity.h"

#include "analysis/game/slope.h"
#include "analysis/query/sequence.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <strings.h>

/* What the query is asked, for one quantity. */
typedef struct {
    const char *own;  /* the user's expression, or NULL for `ratio` */
    short_text ratio; /* such as median_d/r1 */
    family which;     /* FAMILIES for the layers of both */
} definition;

enum { MOST_QUANTITIES = FAMILIES * MAX_ROWS };

/* The quantities are first defined, and then all are evaluated in one pass. */
typedef struct {
    quantity_list *list;
    const quantity_choice *choice;
    source *data;
    const request *request;                  /* or NULL */
    definition definitions[MOST_QUANTITIES]; /* of the list's items */
} collection;

static quantity *add_quantity(collection *c, const char *name, const char *formula,
                              definition meaning)
{
    INVARIANT(c->list->count < (size_t)FAMILIES * c->data->rows);
    c->definitions[c->list->count] = meaning;
    quantity *q = &c->list->items[c->list->count++];
    snprintf(q->name, sizeof q->name, "%s", name);
    snprintf(q->formula, sizeof q->formula, "%s", formula);
    return q;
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
    for (family which = 0; which < FAMILIES; which++) {
        for (uint32_t row = c->choice->last_row_only ? rows - 1 : 1; row < rows; row++) {
            const short_text name = limit_name(which, row);
            if (!is_chosen(c->choice, which, name.text)) continue;
            const short_text ratio = text_format("median_%s/r1", row_name_of(row, rows).text);
            add_quantity(c, name.text, ratio_name(row, rows).text,
                         (definition){NULL, ratio, which});
        }
    }
}

/* The user's --of: one quantity, or one for each family that is wanted. */
static void define_own(collection *c)
{
    const quantity_choice *choice = c->choice;
    if (choice->family.given || (choice->of_each_family && !choice->where)) {
        for (family which = 0; which < FAMILIES; which++)
            if (is_chosen(choice, which, ""))
                add_quantity(c, family_name(which), choice->of,
                             (definition){choice->of, .which = which});
        return;
    }
    quantity *q =
        add_quantity(c, choice->of, choice->of, (definition){choice->of, .which = FAMILIES});
    if (choice->where) snprintf(q->name, sizeof q->name, "%s where %s", choice->of, choice->where);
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

/* Comes after the expressions are compiled, so that a mistake in one is found before any solving.
 * Where the families cannot be told apart, families_init says why. */
static bool check_threshold(const collection *c, bool uses_families, error *err)
{
    families f;
    if (!c->choice->of) return families_init(&f, c->data, c->choice->threshold, err);
    if (c->request && !uses_families)
        request_unused(c->request, &c->choice->threshold, "unless an expression has high or low");
    return true;
}

/* Gives every quantity that has been defined its points. */
static bool evaluate(collection *c, error *err)
{
    const case_scope scope = {.over = OVER_layers, .threshold = c->choice->threshold};
    sequence values[MOST_QUANTITIES] = {0};
    query *q = query_open(c->request, c->data, &scope, err);
    bool ok = q != NULL;
    for (size_t i = 0; ok && i < c->list->count; i++) {
        const definition *d = &c->definitions[i];
        condition_text both;
        ok = sequence_ask(&values[i], q, d->own ? d->own : d->ratio.text,
                          condition_in(d->which, c->choice->where, &both), err);
    }
    ok = ok && check_threshold(c, query_needs_families(q), err) && query_run(q, err);
    query_close(q);
    for (size_t i = 0; i < c->list->count; i++)
        c->list->items[i].points = values[i].points;
    return ok;
}

/* A slope's points come straight from the openings, with no query. */
static bool collect_slope(collection *c, error *err)
{
    const uint32_t rows = c->data->rows;
    for (slope_kind kind = 0; kind < SLOPE_KINDS; kind++) {
        for (slope_choice which = {kind, 2}; which.opening_row <= rows; which.opening_row++) {
            const short_text name = slope_name(which);
            if (strcasecmp(name.text, c->choice->name) != 0) continue;
            if (c->request) request_unused(c->request, &c->choice->threshold, "on a slope");
            quantity *q = add_quantity(c, name.text, name.text, (definition){0});
            q->is_slope = true;
            families f;
            return families_init(&f, c->data, c->choice->threshold, err) &&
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
    if (c->choice->of) {
        define_own(c);
        return evaluate(c, err);
    }
    if (!source_require_rows(c->data, 3, MAX_ROWS, err)) return false;
    define_ratios(c);
    /* A name that no ratio has can only be that of a slope. */
    return c->list->count > 0 ? evaluate(c, err) : collect_slope(c, err);
}

bool quantities_collect(quantity_list *list, const request *r, source *data,
                        const quantity_choice *choice, error *err)
{
    list->axis = layer_axis(data->n);
    list->items = memory_array((size_t)FAMILIES * data->rows, sizeof *list->items, err);
    if (!list->items || !collect(&(collection){list, choice, data, r}, err)) return false;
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
    *list = (quantity_list){0};
}

real_range quantity_window(const quantity *q, const estimator *method, double end)
{
    const series_axis axis = axis_up_to(&q->points.axis, end);
    return q->is_slope ? estimator_slope_window(method, &axis) : estimator_window(method, &axis);
}

bool quantity_estimate(const quantity *q, const estimator *method, real_range window, estimate *e,
                       error *err)
{
    bool ok;
    if (q->is_slope) {
        line_fit line;
        ok = estimate_slope(method, &q->points, window, &line, err);
        *e = line.slope;
    } else {
        ok = estimate_limit(method, &q->points, window, e, err);
    }
    return ok || FAIL_IN(err, "%.100s", q->name);
}
