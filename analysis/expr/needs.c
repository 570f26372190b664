/* A look-up can reach the layers that lie in the span of its first argument. */
#include "analysis/expr/needs.h"

#include "analysis/expr/node.h"
#include "analysis/expr/span.h"

static void widen(layer_reach *r, span more)
{
    const span all = r->any ? span_union((span){r->least, r->most}, more) : more;
    *r = (layer_reach){true, all.least, all.most};
}

void reach_include(layer_reach *r, const layer_reach *more)
{
    if (more->any) widen(r, (span){more->least, more->most});
}

void expr_add_needs(const expr *e, uint32_t n, expr_needs *needs)
{
    const span own_layer = {{0, n}, {0, n}};
    for (const node *x = e->nodes; x < e->nodes + e->count; x++) {
        const expr_variable *v = x->variable;
        if (!v) continue;
        if (v->kind == NAME_COLUMN || v->kind == NAME_FIELD) {
            (v->kind == NAME_COLUMN ? needs->columns : needs->fields)[v->index] = true;
            continue;
        }
        const bool of_layer = v->kind == NAME_OF_LAYER;
        if (of_layer) needs->layer_names[v->index] = true;
        widen(of_layer         ? &needs->layers
              : v->is_computed ? &needs->computed[v->index]
                               : &needs->positions,
              x->kind == NODE_LOOK_UP ? span_of(x->arguments[0], n) : own_layer);
    }
}

void needs_include_own_names(expr_needs *needs, const expr_needs *more)
{
    for (size_t i = 0; i < COUNT_OF(needs->columns); i++)
        needs->columns[i] |= more->columns[i];
    for (size_t i = 0; i < COUNT_OF(needs->fields); i++)
        needs->fields[i] |= more->fields[i];
}

bool expr_uses(const expr *e, const expr_variable *v)
{
    for (const node *x = e->nodes; x < e->nodes + e->count; x++)
        if (x->variable == v) return true;
    return false;
}

layer_reach aggregate_reach(const expr_aggregate *a, uint32_t n)
{
    layer_reach reach = {0};
    widen(&reach, span_of(a->place->arguments[0], n));
    return reach;
}

/* Far more than the lines' own rounding, and less than a layer. */
static const double slack = 0.01;

static double line_at(linear f, uint32_t a, uint32_t n)
{
    return f.at_0 + (f.at_n - f.at_0) * a / n;
}

uint32_t reach_first(const layer_reach *r, uint32_t a, uint32_t n)
{
    return r->any ? (uint32_t)fmax(fmin(ceil(line_at(r->least, a, n) - slack), a), 1) : a;
}

uint32_t reach_last(const layer_reach *r, uint32_t a, uint32_t n)
{
    return r->any ? (uint32_t)fmin(fmax(line_at(r->most, a, n) + slack, a), n) : a;
}

/* A reach lies between two lines, so its extremes are at the ends. */
range reach_over(const layer_reach *r, range layers, uint32_t n)
{
    return (range){MIN(reach_first(r, layers.first, n), reach_first(r, layers.last, n)),
                   MAX(reach_last(r, layers.first, n), reach_last(r, layers.last, n))};
}
