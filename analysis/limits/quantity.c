#include "analysis/limits/quantity.h"

#include "common/system/memory.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    quantity_list *list;
    const quantity_choice *choice;
    source *data;
    query *query;
} collection;

static quantity *add_quantity(collection *c, const char *name, const char *formula)
{
    quantity *q = &c->list->items[c->list->count++];
    snprintf(q->name, sizeof q->name, "%s", name);
    snprintf(q->formula, sizeof q->formula, "%s", formula);
    return q;
}

/* The user's condition holds as well as the family's. */
static bool ask_in_family(collection *c, quantity *q, const char *of, family which, error *err)
{
    const char *where = c->choice->where, *own = which == FAMILY_HIGH ? "high" : "low";
    char both[4 * EXPR_LONGEST + 32];
    snprintf(both, sizeof both, "%s and (%s)", own, where ? where : "");
    return sequence_ask(&q->values, c->query, of, where ? both : own, err);
}

static bool is_chosen(const quantity_choice *choice, family which, const char *name)
{
    if (choice->family.given && choice->family.value != which) return false;
    return !choice->name || strcasecmp(choice->name, name) == 0;
}

static bool ask_for_ratios(collection *c, error *err)
{
    const uint32_t rows = c->data->rows;
    for (family which = 0; which < FAMILIES; which++) {
        for (uint32_t row = c->choice->last_row_only ? rows - 1 : 1; row < rows; row++) {
            const short_text name = limit_name(which, row);
            if (!is_chosen(c->choice, which, name.text)) continue;
            const short_text of = text_format("median_%s/r1", row_name_of(row, rows).text);
            if (!ask_in_family(c, add_quantity(c, name.text, ratio_name(row, rows).text), of.text,
                               which, err))
                return false;
        }
    }
    return true;
}

static bool ask_for_own(collection *c, error *err)
{
    const quantity_choice *choice = c->choice;
    if (choice->family.given || (choice->of_each_family && !choice->where)) {
        for (family which = 0; which < FAMILIES; which++)
            if (is_chosen(choice, which, "") &&
                !ask_in_family(c, add_quantity(c, family_name(which), choice->of), choice->of,
                               which, err))
                return false;
        return true;
    }
    quantity *q = add_quantity(c, choice->of, choice->of);
    if (choice->where) snprintf(q->name, sizeof q->name, "%s where %s", choice->of, choice->where);
    return sequence_ask(&q->values, c->query, choice->of, choice->where, err);
}

static bool collect_slope(collection *c, const request *r, error *err)
{
    const uint32_t rows = c->data->rows;
    for (slope_kind kind = 0; kind < SLOPE_KINDS; kind++) {
        for (slope_choice which = {kind, 2}; which.opening_row <= rows; which.opening_row++) {
            const short_text name = slope_name(which);
            if (strcasecmp(name.text, c->choice->name) != 0) continue;
            if (r) request_unused(r, &c->choice->threshold, "on a slope");
            quantity *q = add_quantity(c, name.text, name.text);
            q->is_slope = true;
            families f;
            return families_init(&f, c->data, c->choice->threshold, err) &&
                   opening_series(&f, which, &q->values.points, err);
        }
    }
    return FAIL(err,
                "--limit: no limit '%.40s'; choose from L1H to L%uH, L1L to L%uL, and the slopes "
                "S2 to S%u and W2 to W%u",
                c->choice->name, rows - 1, rows - 1, rows, rows);
}

static bool collect(collection *c, const request *r, error *err)
{
    const quantity_choice *choice = c->choice;
    families f;
    if (choice->of) {
        if (!ask_for_own(c, err)) return false;
        if (r && !query_needs_families(c->query))
            request_unused(r, &choice->threshold, "unless an expression has high or low");
        return query_run(c->query, err);
    }
    if (!source_require_rows(c->data, 3, MAX_ROWS, err) || !ask_for_ratios(c, err)) return false;
    if (c->list->count == 0) return collect_slope(c, r, err);
    /* Where the families cannot be told apart, families_init says why. */
    return families_init(&f, c->data, choice->threshold, err) && query_run(c->query, err);
}

bool quantities_collect(quantity_list *list, const request *r, source *data,
                        const quantity_choice *choice, error *err)
{
    const case_scope scope = {.over = OVER_layers, .threshold = choice->threshold};
    list->items = memory_array((size_t)FAMILIES * data->rows, sizeof *list->items, err);
    collection c = {list, choice, data, list->items ? query_open(NULL, data, &scope, err) : NULL};
    bool ok = c.query && collect(&c, r, err);
    query_close(c.query);
    for (const quantity *q = list->items; ok && q < list->items + list->count; q++)
        for (size_t i = 0; ok && i < q->values.points.count; i++)
            ok = value_is_squarable(q->values.points.y[i], err);
    return ok;
}

void quantities_clear(quantity_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        series_clear(&list->items[i].values.points);
    free(list->items);
    *list = (quantity_list){0};
}

range quantity_window(const quantity *q, const estimator *method, uint32_t n)
{
    if (q->is_slope) return opening_slope_range(method, n);
    return method->drift ? drift_range(n) : families_last_window(n);
}

static bool estimate_of(const quantity *q, const estimator *method, range window, estimate *e,
                        error *err)
{
    const series *points = &q->values.points;
    if (q->is_slope) {
        line_fit line;
        const bool ok = opening_slope(points, window, method, &line, err);
        *e = line.slope;
        return ok;
    }
    const series inside = series_between(points, window.first, window.last);
    return method->drift ? drift_limit(&inside, method->level, e, err)
                         : window_mean(points, window, method->level, e, err);
}

bool quantity_estimate(const quantity *q, const estimator *method, range window, estimate *e,
                       error *err)
{
    return estimate_of(q, method, window, e, err) || FAIL_IN(err, "%.100s", q->name);
}

void estimator_note(report *out, const estimator *method)
{
    if (method->drift)
        report_note(
            out,
            "The %g%% interval is for the limit itself. It allows for slow waves, and for an "
            "approach like a^-1/2, 1/a or 1/a^2; not for a slower one. The estimate is its centre.",
            100 * method->level);
    else
        report_note(
            out,
            "The %g%% interval is for the level around its window. It allows for slow waves, "
            "but not for a drift beyond the window: --drift gives one for the limit itself.",
            100 * method->level);
}
