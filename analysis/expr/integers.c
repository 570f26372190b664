/* Idea. A node's value is held as a whole number of parts, each 1/scale, where the scale is fixed
 * when the expression is parsed: 1.3*c is 13c tenths. So nothing rounds, and a tie is a tie.
 *
 * Invariant. A node has a scale only if its bound, and those of its operands in the parts that it
 * works in, fit in 32 bits. So nothing overflows.
 *
 * Why it is fast. A case takes 4 bytes at each node, where a ball and its doubt take 24. Columns
 * are read where they lie, and a constant is never written out. */
#include "analysis/expr/integers.h"

#include "analysis/expr/variable.h"
#include "common/gcd.h"
#include "common/invariant.h"
#include "common/vectors.h"

#include <math.h>

/* Half of what an int32_t holds, since bounds are themselves rounded. */
static const double parts_below = 0x1p30;

static bool fits(const node *n, double scale)
{
    return scale < parts_below && n->bound * scale < parts_below;
}

static int64_t common_scale(const node *n)
{
    const int64_t x = n->x->scale, y = n->y ? n->y->scale : 1;
    return x == y ? x : x / greatest_common_divisor(x, y) * y;
}

static double scale_of_operation(const node *n)
{
    const integer_code *code = &n->op->fast.integers;
    if (!code->loop || n->x->scale == 0 || (n->y && n->y->scale == 0)) return 0;
    if (code->multiplies_scales && n->y) return (double)n->x->scale * n->y->scale;
    const double common = (double)common_scale(n);
    if (!fits(n->x, common) || (n->y && !fits(n->y, common))) return 0;
    return n->type == EXPR_CONDITION ? 1 : common;
}

int32_t integer_scale_of(const node *n)
{
    double scale = 0;
    if (n->constant)
        scale = isnan(n->value.mid) ? 0 : n->denominator;
    else if (n->kind == NODE_VARIABLE)
        scale = n->variable->kind == NAME_COLUMN && !n->variable->may_be_missing;
    else if (n->kind == NODE_OPERATION)
        scale = scale_of_operation(n);
    return fits(n, scale) ? (int32_t)scale : 0;
}

static integers constant_integers(int32_t value)
{
    __extension__ static const VECTOR_ALIGNED int32_t ones[] = {[0 ... EXPR_BLOCK - 1] = 1};
    return (integers){ones, value};
}

static bool is_within_bound(const node *n, integers z, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (fabs((double)z.values[i] * z.factor) > n->bound * n->scale + 0.5) return false;
    return true;
}

static void operate(const node *n, const expr_block *cases, size_t count, int32_t *z);

/* The node's values, in parts of its own scale. They are written in `room` if they are new. */
static integers parts_of(const node *n, const expr_block *cases, size_t count, int32_t *room)
{
    integers z = {room, 1};
    if (n->constant)
        z = constant_integers((int32_t)lrint(n->value.mid * n->scale));
    else if (n->kind == NODE_VARIABLE)
        z.values = (const int32_t *)cases->columns[n->variable->index];
    else
        operate(n, cases, count, room);
    INVARIANT(is_within_bound(n, z, count));
    return z;
}

static void operate(const node *n, const expr_block *cases, size_t count, int32_t *z)
{
    const integer_code *code = &n->op->fast.integers;
    VECTOR_ALIGNED int32_t x_room[EXPR_BLOCK], y_room[EXPR_BLOCK];
    integers x = parts_of(n->x, cases, count, x_room);
    integers y = n->y ? parts_of(n->y, cases, count, y_room) : constant_integers(0);
    if (n->y && n->x->scale != n->y->scale && !code->multiplies_scales) {
        const int32_t common = (int32_t)common_scale(n);
        x.factor *= common / n->x->scale;
        y.factor *= common / n->y->scale;
    }
    code->loop(count, x, y, z);
}

WIDEST_VECTORS void integers_evaluate(const node *n, const expr_block *cases, size_t count,
                                      double *restrict values, truth_counts *counts)
{
    INVARIANT(has_integer_values(n));
    VECTOR_ALIGNED int32_t room[EXPR_BLOCK];
    const int32_t *z = parts_of(n, cases, count, room).values;
    uint32_t holds = 0, fails = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = z[i];
        holds += z[i] == 1;
        fails += z[i] == 0;
    }
    if (!counts) return;
    counts->holds += holds;
    counts->fails += fails;
}
