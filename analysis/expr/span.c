#include "analysis/expr/span.h"

#include "analysis/expr/node.h"

span span_between(double least, double most)
{
    least = fmax(least, -SPAN_FAR);
    most = fmin(most, SPAN_FAR);
    return (span){{least, least}, {most, most}};
}

static linear plus(linear x, linear y)
{
    return (linear){x.at_0 + y.at_0, x.at_n + y.at_n};
}

span span_sum(span x, span y)
{
    return (span){plus(x.least, y.least), plus(x.most, y.most)};
}

/* An unknown end plus a known one is still not known, and must not pass for a bound. Known ends are
 * kept so far within SPAN_FAR that such a sum cannot be taken for one. */
static bool is_known(linear end)
{
    return fabs(end.at_0) < SPAN_FAR / 4 && fabs(end.at_n) < SPAN_FAR / 4;
}

span span_scaled(span x, double factor)
{
    if (!is_known(x.least) || !is_known(x.most) || !(fabs(factor) < SPAN_FAR))
        return span_between(-SPAN_FAR, SPAN_FAR);
    const linear least = {x.least.at_0 * factor, x.least.at_n * factor};
    const linear most = {x.most.at_0 * factor, x.most.at_n * factor};
    return factor < 0 ? (span){most, least} : (span){least, most};
}

/* The lesser of two lines is concave, so it lies above its chord; and likewise the greater. */
span span_union(span x, span y)
{
    return (span){{fmin(x.least.at_0, y.least.at_0), fmin(x.least.at_n, y.least.at_n)},
                  {fmax(x.most.at_0, y.most.at_0), fmax(x.most.at_n, y.most.at_n)}};
}

static span span_of_leaf(const node *n, double last)
{
    const linear a = {0, last};
    if (n->constant) return span_between(n->value.mid, n->value.mid);
    if (n->kind == NODE_VARIABLE && n->variable->is_layer) return (span){a, a};
    if (n->kind == NODE_VARIABLE && n->variable->is_length) return (span){{0, 0}, a};
    return span_between(n->type == EXPR_CONDITION ? 0 : -n->bound, n->bound);
}

static span span_of_operation(const node *n, double last)
{
    span operands[OPERATION_MOST_OPERANDS];
    for (size_t i = 0; i < node_operand_count(n); i++)
        operands[i] = span_of(node_operand(n, i), last);
    return n->op->span(n, operands);
}

span span_of(const node *n, double last)
{
    const bool is_leaf = n->constant || n->kind != NODE_OPERATION;
    span s = is_leaf ? span_of_leaf(n, last) : span_of_operation(n, last);
    if (!is_known(s.least)) s.least = (linear){-SPAN_FAR, -SPAN_FAR};
    if (!is_known(s.most)) s.most = (linear){SPAN_FAR, SPAN_FAR};
    return s;
}
