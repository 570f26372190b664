/* Interval arithmetic in which each end is a line in a. So a + 1, 2*a and a - b + c each get a
 * useful bound, and anything else a safe one. */
#include "analysis/expr/needs.h"

#include "analysis/expr/node.h"

/* Beyond any layer, and small enough that no product of bounds overflows. */
static const double far = 1e12;

typedef struct {
    linear least, most;
} span;

static span between(double least, double most)
{
    return (span){{fmax(least, -far), fmax(least, -far)}, {fmin(most, far), fmin(most, far)}};
}

static linear plus(linear x, linear y)
{
    return (linear){x.at_0 + y.at_0, x.at_n + y.at_n};
}

static span sum(span x, span y)
{
    return (span){plus(x.least, y.least), plus(x.most, y.most)};
}

static bool is_bounded(span x)
{
    return fmin(x.least.at_0, x.least.at_n) > -far / 2 && fmax(x.most.at_0, x.most.at_n) < far / 2;
}

static span scaled(span x, double factor)
{
    if (!is_bounded(x) || !(fabs(factor) < far)) return between(-far, far);
    const linear least = {x.least.at_0 * factor, x.least.at_n * factor};
    const linear most = {x.most.at_0 * factor, x.most.at_n * factor};
    return factor < 0 ? (span){most, least} : (span){least, most};
}

/* The lesser of two lines is concave, so it lies above its chord; and likewise the greater. */
static span either(span x, span y)
{
    return (span){{fmin(x.least.at_0, y.least.at_0), fmin(x.least.at_n, y.least.at_n)},
                  {fmax(x.most.at_0, y.most.at_0), fmax(x.most.at_n, y.most.at_n)}};
}

static bool is_lower(linear x, linear y)
{
    return x.at_0 + x.at_n < y.at_0 + y.at_n;
}

static span span_of(const node *n, double last);

static span span_of_pair(const node *n, double last)
{
    const span x = span_of(n->x, last), y = span_of(n->y, last);
    span z = either(x, y);
    switch (n->op) {
    case OP_ADD: return sum(x, y);
    case OP_SUBTRACT: return sum(x, scaled(y, -1));
    case OP_MIN: z.most = is_lower(x.most, y.most) ? x.most : y.most; return z;
    case OP_MAX: z.least = is_lower(x.least, y.least) ? y.least : x.least; return z;
    case OP_MODULO: return between(0, n->bound);
    case OP_MULTIPLY:
        if (n->x->constant) return scaled(y, n->x->value.mid);
        if (n->y->constant) return scaled(x, n->y->value.mid);
        break;
    case OP_DIVIDE:
        if (n->y->constant) return scaled(x, 1 / n->y->value.mid);
        break;
    default: break;
    }
    return between(-n->bound, n->bound);
}

static span span_of_any(const node *n, double last)
{
    const linear a = {0, last};
    if (n->constant) return between(n->value.mid, n->value.mid);
    if (n->op == OP_VARIABLE && n->variable->is_layer) return (span){a, a};
    if (n->op == OP_VARIABLE && n->variable->is_length) return (span){{0, 0}, a};
    if (n->type == EXPR_CONDITION) return between(0, 1);
    if (n->op == OP_IF)
        return either(span_of(n->arguments[1], last), span_of(n->arguments[2], last));
    if (n->op == OP_NEGATE) return scaled(span_of(n->x, last), -1);
    if (n->op == OP_FLOOR || n->op == OP_CEIL || n->op == OP_ROUND)
        return sum(span_of(n->x, last), between(-1, 1));
    return n->y ? span_of_pair(n, last) : between(-n->bound, n->bound);
}

/* A span that comes near `far` says nothing, and must not cancel another that does. */
static span span_of(const node *n, double last)
{
    span s = span_of_any(n, last);
    if (!(fmin(s.least.at_0, s.least.at_n) > -far / 4 &&
          fmax(s.least.at_0, s.least.at_n) < far / 4))
        s.least = (linear){-far, -far};
    if (!(fmin(s.most.at_0, s.most.at_n) > -far / 4 && fmax(s.most.at_0, s.most.at_n) < far / 4))
        s.most = (linear){far, far};
    return s;
}

static void widen(layer_reach *r, span more)
{
    const span all = r->any ? either((span){r->least, r->most}, more) : more;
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
        if (!x->variable || x->variable->kind == NAME_COLUMN || x->variable->kind == NAME_FIELD)
            continue;
        const bool of_layer = x->variable->kind == NAME_OF_LAYER;
        if (of_layer) needs->layer_names[x->variable->index] = true;
        widen(of_layer                   ? &needs->layers
              : x->variable->is_computed ? &needs->values
                                         : &needs->positions,
              x->op == OP_LOOK_UP ? span_of(x->arguments[0], n) : own_layer);
    }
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
