/* The fast evaluator: one loop over the block for each operation.
 *
 * Invariant. Unless a case has been marked as in doubt, each of its values is NaN exactly when the
 * true one does not exist, and otherwise lies within its radius of the true one.
 *
 * Why it is fast. The loops are branch-free for the common operations, so they vectorise, and
 * whole numbers whose bounds fit in a double have radius 0, so their ties need no second look. */
#include "analysis/query/expr/exact.h"
#include "common/vectors.h"

/* Each of these allows for the rounding of the radius too. The mathematical library is trusted to
 * within a few units in the last place. */
static const double rounding = 0x1p-50, underflow = 1e-290, huge = 1e150, safety = 1 + 0x1p-40;

typedef struct {
    double mid[EXPR_BLOCK], radius[EXPR_BLOCK];
} balls;

INLINE bool whole_and_exact(ball x)
{
    return (x.radius == 0) & (fabs(x.mid) < EXACT_BELOW / 2) & (x.mid == rint(x.mid));
}

static double gcd(double x, double y)
{
    int64_t p = (int64_t)fabs(x), q = (int64_t)fabs(y);
    while (q != 0) {
        const int64_t remainder = p % q;
        p = q;
        q = remainder;
    }
    return (double)p;
}

INLINE double power(double x, double y, bool rounds)
{
    if (isnan(x) || isnan(y) || (x == 0 && y < 0)) return NAN;
    if (rounds) return pow(x, y);
    double product = 1; /* y is small, and pow is not promised to be exact */
    for (int i = 0; i < (int)fmin(y, 64); i++)
        product *= x;
    return product;
}

INLINE double continuous(operation op, double x, double y, bool rounds)
{
    switch (op) {
    case OP_NEGATE: return -x;
    case OP_ABS: return fabs(x);
    case OP_SQRT: return sqrt(x);
    case OP_CBRT: return cbrt(x);
    case OP_LOG: return x > 0 ? log(x) : NAN;
    case OP_EXP: return exp(x);
    case OP_COS: return cos(x);
    case OP_SIN: return sin(x);
    case OP_ADD: return x + y;
    case OP_SUBTRACT: return x - y;
    case OP_MULTIPLY: return x * y;
    case OP_DIVIDE: return y != 0 ? x / y : NAN;
    case OP_MIN: return x < y || isnan(x) ? x : y;
    case OP_MAX: return x > y || isnan(x) ? x : y;
    default: return power(x, y, rounds);
    }
}

INLINE ball arithmetic(operation op, ball x, ball y, bool rounds, bool *doubt)
{
    const double z = continuous(op, x.mid, y.mid, rounds), spread = ball_spread(op, x, y, z);
    const bool inexact_operand = x.radius + y.radius > 0;
    const bool has_domain = op == OP_SQRT || op == OP_LOG || op == OP_DIVIDE || op == OP_POWER;
    *doubt = (fabs(z) > huge) | (inexact_operand & (spread > huge)) |
             (has_domain & inexact_operand & (isnan(z) != 0));
    /* floor(a/7) would otherwise be in doubt once in seven cases. */
    const bool divides = (op == OP_DIVIDE) & (int)whole_and_exact(x) & (int)whole_and_exact(y) &
                         (z == rint(z)) & (z * y.mid == x.mid);
    const double radius = spread * safety + (rounds ? fabs(z) * rounding + underflow : 0);
    return (ball){z, (divides | (isnan(z) != 0)) ? 0 : radius};
}

INLINE ball to_integer(operation op, ball x, bool *doubt)
{
    const double z = op == OP_FLOOR ? floor(x.mid) : op == OP_CEIL ? ceil(x.mid) : round(x.mid);
    const double to_integer = fabs(x.mid - rint(x.mid));
    *doubt = x.radius > 0 && (op == OP_ROUND ? 0.5 - to_integer : to_integer) <= 2 * x.radius;
    return (ball){z, 0};
}

/* Whole numbers this small cannot have a quotient that rounds across an integer. */
INLINE ball modulo(ball x, ball y, bool *doubt)
{
    const double modulus = fabs(y.mid), quotient = floor(x.mid / modulus);
    const double z = x.mid - quotient * modulus;
    const double radius =
        (x.radius + (fabs(quotient) + 1) * y.radius) * safety + (fabs(x.mid) + modulus) * rounding;
    const bool exact = (int)whole_and_exact(x) & (int)whole_and_exact(y);
    *doubt = !exact & !((z > radius) & (z < modulus - radius));
    return (ball){z, exact ? 0 : radius};
}

INLINE ball comparison(operation op, ball x, ball y, bool *doubt)
{
    const double difference = x.mid - y.mid, radius = (x.radius + y.radius) * safety;
    const bool holds = op == OP_LESS      ? difference < 0
                       : op == OP_AT_MOST ? difference <= 0
                       : op == OP_EQUAL   ? difference == 0
                                          : difference != 0;
    *doubt = fabs(difference) < radius;
    return (ball){(holds ? 1.0 : 0.0) + 0 * difference, 0}; /* the product passes a NaN on */
}

INLINE ball apply(operation op, ball x, ball y, bool rounds, bool *doubt)
{
    switch (op) {
    case OP_NOT: return (ball){1 - x.mid, 0};
    case OP_DEFINED: return (ball){isnan(x.mid) ? 0 : 1, 0};
    case OP_AND: return (ball){((x.mid == 0) | (y.mid == 0)) ? 0 : x.mid * y.mid, 0};
    case OP_OR: return (ball){((x.mid == 1) | (y.mid == 1)) ? 1 : x.mid + y.mid, 0};
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_UNEQUAL: return comparison(op, x, y, doubt);
    case OP_FLOOR:
    case OP_CEIL:
    case OP_ROUND: return to_integer(op, x, doubt);
    case OP_MODULO: return modulo(x, y, doubt);
    case OP_GCD:
        *doubt = !whole_and_exact(x) || !whole_and_exact(y);
        return (ball){*doubt ? 0 : gcd(x.mid, y.mid), 0};
    default: return arithmetic(op, x, y, rounds, doubt);
    }
}

/* Replaces x by op(x, y). */
INLINE void apply_to_block(operation op, balls *restrict x, const balls *restrict y, size_t count,
                           bool rounds, double *restrict doubts)
{
    for (size_t i = 0; i < count; i++) {
        bool doubt = false;
        const ball second = op >= OP_ADD ? (ball){y->mid[i], y->radius[i]} : (ball){0, 0};
        const ball z = apply(op, (ball){x->mid[i], x->radius[i]}, second, rounds, &doubt);
        x->mid[i] = z.mid;
        x->radius[i] = z.radius;
        doubts[i] += doubt ? 1.0 : 0.0;
    }
}

INLINE void load_leaf(const node *n, const expr_block *cases, balls *restrict z, double *doubts)
{
    const size_t count = cases->count;
    if (n->constant || cases->reals) {
        const ball value = n->constant ? n->value : (ball){cases->reals[n->variable], 0};
        for (size_t i = 0; i < count; i++) {
            z->mid[i] = value.mid;
            z->radius[i] = value.radius;
        }
        for (size_t i = 0; fabs(value.mid) > huge && i < count; i++)
            doubts[i] = 1;
        return;
    }
    const uint32_t *column = cases->columns[n->variable];
    for (size_t i = 0; i < count; i++) {
        z->mid[i] = (int32_t)column[i];
        z->radius[i] = 0;
    }
}

WIDEST_VECTORS static void evaluate_node(const node *n, const expr_block *cases, balls *z,
                                         double *doubts)
{
    if (n->constant || n->op == OP_VARIABLE) {
        load_leaf(n, cases, z, doubts);
        return;
    }
    balls y;
    evaluate_node(n->x, cases, z, doubts);
    if (n->op >= OP_ADD) evaluate_node(n->y, cases, &y, doubts);
    switch (n->op) {
#define APPLY(op)                                                                                  \
    case op: apply_to_block(op, z, &y, cases->count, n->rounds, doubts); break;
        EACH_OPERATION(APPLY)
    default: break;
    }
}

WIDEST_VECTORS bool expr_evaluate(const expr *e, const expr_block *cases, double *values,
                                  error *err)
{
    const size_t count = cases->count;
    double doubts[EXPR_BLOCK] = {0};
    balls z;
    evaluate_node(e->root, cases, &z, doubts);
    int64_t any = 0;
    for (size_t i = 0; i < count; i++) {
        values[i] = z.mid[i];
        doubts[i] += z.radius[i] > 1e-12 * fabs(z.mid[i]) ? 1.0 : 0.0;
        any |= doubts[i] > 0;
    }
    for (size_t i = 0; any && i < count; i++) {
        ball value;
        if (doubts[i] == 0) continue;
        if (!exact_evaluate(e, e->root, cases, i, &value, err)) return false;
        if (isinf(value.mid)) return FAIL(err, "a value of '%.200s' is above 1e308", e->text);
        values[i] = value.mid;
    }
    return true;
}

WIDEST_VECTORS truth_counts expr_count_truths(const double *values, size_t count)
{
    size_t holds = 0, fails = 0;
    for (size_t i = 0; i < count; i++) {
        holds += values[i] == 1;
        fails += values[i] == 0;
    }
    return (truth_counts){holds, fails};
}
