/* The search lists every relation up to a size, once. It then takes relations in turn: the simplest
 * that stands out, or failing that, the simplest that fits. Each one that is taken settles others,
 * and makes others equivalent, so that fewer are left to count towards the luck of the next.
 *
 * With products, consequences are not only linear: x = y implies x*z = y*z. So they are found
 * numerically, at two *witnesses*: arbitrary points that satisfy the relations taken so far. A sum
 * that is the same at both is settled, and sums that are proportional at both are equivalent. */
#include "analysis/identify/linear_relations.h"

#include "analysis/identify/ranking.h"
#include "common/gcd.h"
#include "common/invariant.h"
#include "common/system/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_MONOMIALS = 2 * MOST_RELATED + MOST_RELATED * (MOST_RELATED + 1) / 2,
    WITNESSES = 2,
    NEWTON_STEPS = 50,
    GREATEST_SIZE = 1 << 14,
};

/* A relation while it is searched. Its monomials are known by their places, to keep it small. */
typedef struct {
    uint8_t count, places[MOST_SUMMANDS];
    int8_t coefficients[MOST_SUMMANDS];
    double constant, size, miss, margin;
    double chance; /* that random values fit it */
    size_t order;  /* in which it was listed */
    double shape;  /* the same for equivalent relations */
    double complexity, luck;
} trial;

typedef struct {
    double at[WITNESSES][MOST_RELATED];
} witnesses;

typedef struct {
    relation_bounds bounds;
    double standard_errors; /* in a margin */
    size_t limit_count, monomial_count;
    monomial monomials[MOST_MONOMIALS];
    joint_limit estimates[MOST_MONOMIALS];
    double centres[MOST_MONOMIALS];

    double most_size;
    size_t visited;
    size_t count, capacity;
    trial *trials; /* those that are not yet settled */

    size_t taken_count;
    trial taken[MOST_RELATED];
    witnesses seen;
} relation_search;

/* ---- Monomials ---- */

static double monomial_at(monomial m, const double *x)
{
    if (m.kind == MONOMIAL_LIMIT) return x[m.first];
    return m.kind == MONOMIAL_RECIPROCAL ? 1 / x[m.first] : x[m.first] * x[m.second];
}

static void add_gradient(monomial m, double factor, const double *x, double *gradient)
{
    if (m.kind == MONOMIAL_LIMIT) gradient[m.first] += factor;
    if (m.kind == MONOMIAL_RECIPROCAL) gradient[m.first] -= factor / (x[m.first] * x[m.first]);
    if (m.kind != MONOMIAL_PRODUCT) return;
    gradient[m.first] += factor * x[m.second];
    gradient[m.second] += factor * x[m.first];
}

/* A summand's part in a relation's size. As for a closed form, a coefficient counts for its
 * magnitude plus one. A second factor counts as much as one more summand. */
static double summand_size(monomial m, int coefficient)
{
    return (m.kind == MONOMIAL_PRODUCT ? 2 : 1) * (abs(coefficient) + 1);
}

static bool evaluate_monomial(const void *context, const double *values, double *result, error *err)
{
    (void)err;
    *result = monomial_at(*(const monomial *)context, values);
    return true;
}

/* The reciprocal of a limit that may be 0 is left out. */
static bool add_monomial(relation_search *s, monomial m, const joint_limit *limits, error *err)
{
    joint_limit *x = &s->estimates[s->monomial_count];
    if (m.kind == MONOMIAL_LIMIT)
        *x = limits[m.first];
    else if (!joint_apply((joint_function){evaluate_monomial, &m}, limits, s->limit_count,
                          s->bounds.level, x, err))
        return lacks_data(err);
    s->centres[s->monomial_count] = joint_interval(x, s->bounds.level).value;
    s->monomials[s->monomial_count++] = m;
    return true;
}

/* The products come last, so that sizes do not fall. */
static bool add_monomials(relation_search *s, const joint_limit *limits, error *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < s->limit_count; i++)
        ok = add_monomial(s, (monomial){MONOMIAL_LIMIT, i}, limits, err);
    if (!s->bounds.products) return ok;
    for (size_t i = 0; ok && i < s->limit_count; i++)
        ok = add_monomial(s, (monomial){MONOMIAL_RECIPROCAL, i}, limits, err);
    for (size_t i = 0; i < s->limit_count; i++)
        for (size_t j = i; ok && j < s->limit_count; j++)
            ok = add_monomial(s, (monomial){MONOMIAL_PRODUCT, i, j}, limits, err);
    return ok;
}

/* ---- Listing the relations ---- */

/* The range over which a sum would be spread, modulo 1, if the limits were random. That is all of
 * 1, unless the summands are small and cancel: those come near 0 much more often. */
static double spread_of(const relation_search *s, const trial *t)
{
    double gains = 0, losses = 0;
    for (size_t i = 0; i < t->count; i++) {
        const double summand = t->coefficients[i] * s->centres[t->places[i]];
        *(summand > 0 ? &gains : &losses) += fabs(summand);
    }
    return t->constant == 0 && gains > 0 && losses > 0 ? fmin(gains + losses, 1) : 1;
}

/* Completes a sum with the nearest constant, and keeps it if it is small and in lowest terms. */
static bool offer(relation_search *s, trial t, error *err)
{
    double centre = 0;
    for (size_t i = 0; i < t.count; i++)
        centre += t.coefficients[i] * s->centres[t.places[i]];
    t.constant = rint(centre);
    t.size *= fabs(t.constant) + 1;
    if (t.size > s->most_size) return true;
    int64_t common = (int64_t)t.constant;
    joint_limit sum = {0};
    for (size_t i = 0; i < t.count; i++) {
        common = greatest_common_divisor(common, t.coefficients[i]);
        joint_add(&sum, t.coefficients[i], &s->estimates[t.places[i]]);
    }
    if (common != 1) return true;
    const real_range bounds = joint_bounds(&sum, s->standard_errors);
    t.miss = (bounds.first + bounds.last) / 2 - t.constant;
    t.margin = (bounds.last - bounds.first) / 2;
    t.chance = 2 * t.margin / spread_of(s, &t);
    t.order = s->count;
    if (!memory_reserve(&s->trials, &s->capacity, s->count + 1, sizeof t, err)) return false;
    s->trials[s->count++] = t;
    return true;
}

/* Visits each sum that extends `t` by monomials from `first` on. It only counts them, up to just
 * past the effort, unless it `keeps` them. */
static bool extend(relation_search *s, const trial *t, size_t first, bool keeps, error *err)
{
    if (t->count == MOST_SUMMANDS) return true;
    trial longer = *t;
    longer.count++;
    for (size_t place = first; place < s->monomial_count; place++) {
        const monomial m = s->monomials[place];
        if (t->size * summand_size(m, 1) > s->most_size || s->visited > s->bounds.effort) break;
        longer.places[t->count] = (uint8_t)place;
        /* 1, -1, 2, -2, ...; a relation and its negative are the same. */
        for (int c = 1; abs(c) <= (int)s->bounds.most_coefficient;
             c = c > 0 && t->count > 0 ? -c : abs(c) + 1) {
            longer.coefficients[t->count] = (int8_t)c;
            longer.size = t->size * summand_size(m, c);
            if (longer.size > s->most_size) break;
            s->visited++;
            if ((keeps && !offer(s, longer, err)) || !extend(s, &longer, place + 1, keeps, err))
                return false;
        }
    }
    return true;
}

/* The greatest size that the effort allows is found by bisection. */
static bool list_trials(relation_search *s, error *err)
{
    const trial empty = {.size = 1};
    uint32_t allowed = 1, refused = GREATEST_SIZE + 1;
    while (allowed + 1 < refused) {
        const uint32_t size = (allowed + refused) / 2;
        s->most_size = size;
        s->visited = 0;
        if (!extend(s, &empty, 0, false, err)) return false;
        *(s->visited <= s->bounds.effort ? &allowed : &refused) = size;
    }
    s->most_size = allowed;
    s->visited = 0;
    return extend(s, &empty, 0, true, err);
}

/* ---- Witnesses ---- */

/* The sum less the constant. `scale` gets the size of what was added up. */
static double residual_at(const relation_search *s, const trial *t, const double *x, double *scale)
{
    double residual = -t->constant;
    *scale = fabs(t->constant);
    for (size_t i = 0; i < t->count; i++) {
        const double summand = t->coefficients[i] * monomial_at(s->monomials[t->places[i]], x);
        residual += summand;
        *scale += fabs(summand);
    }
    return residual;
}

static double dot(const double *x, const double *y)
{
    double sum = 0;
    for (size_t i = 0; i < MOST_RELATED; i++)
        sum += x[i] * y[i];
    return sum;
}

/* The shortest step that satisfies the first `count` of the taken relations to first order, by
 * Gram-Schmidt on their gradients. False if those are dependent. */
static bool newton_step(const relation_search *s, size_t count, const double *x, double *step)
{
    double basis[MOST_RELATED][MOST_RELATED] = {0}, scale;
    for (size_t r = 0; r < count; r++) {
        const trial *t = &s->taken[r];
        double *direction = basis[r];
        for (size_t i = 0; i < t->count; i++)
            add_gradient(s->monomials[t->places[i]], t->coefficients[i], x, direction);
        const double left = residual_at(s, t, x, &scale) + dot(direction, step);
        const double whole = dot(direction, direction);
        for (size_t earlier = 0; earlier < r; earlier++) {
            const double along =
                dot(direction, basis[earlier]) / dot(basis[earlier], basis[earlier]);
            for (size_t i = 0; i < MOST_RELATED; i++)
                direction[i] -= along * basis[earlier][i];
        }
        const double remaining = dot(direction, direction);
        if (!(remaining > 1e-8 * whole)) return false;
        for (size_t i = 0; i < MOST_RELATED; i++)
            step[i] -= left * direction[i] / remaining;
    }
    return true;
}

/* False if those relations have no common solution near `x`. */
static bool move_onto(const relation_search *s, size_t count, double *x)
{
    for (int round = 0; round < NEWTON_STEPS; round++) {
        double step[MOST_RELATED] = {0};
        if (!newton_step(s, count, x, step)) return false;
        for (size_t i = 0; i < MOST_RELATED; i++)
            x[i] += step[i];
        if (dot(step, step) <= 1e-22 * dot(x, x)) return true;
    }
    return false;
}

/* The estimates, moved by up to 2% in ways that have no simple relation to each other. */
static void place_witnesses(relation_search *s)
{
    for (size_t w = 0; w < WITNESSES; w++)
        for (size_t i = 0; i < s->limit_count; i++) {
            const double k = (double)(1 + w + WITNESSES * i);
            s->seen.at[w][i] = s->centres[i] + 0.02 * fmax(fabs(s->centres[i]), 1e-3) * sin(k * k);
        }
}

/* Relations can have a common solution that is nowhere near the data, as 5x = 7y and 8x = 11y do
 * at 0. So no limit may have to move by half of itself, beyond the width of its interval. */
static bool hold_near_estimates(const relation_search *s, size_t count)
{
    double x[MOST_RELATED] = {0};
    memcpy(x, s->centres, s->limit_count * sizeof *x);
    if (!move_onto(s, count, x)) return false;
    for (size_t i = 0; i < s->limit_count; i++) {
        const real_range own = joint_bounds(&s->estimates[i], s->standard_errors);
        if (fabs(x[i] - s->centres[i]) > fabs(s->centres[i]) / 2 + own.last - own.first)
            return false;
    }
    return true;
}

/* Takes the relation, unless it contradicts those taken before. */
static bool take(relation_search *s, const trial *t)
{
    witnesses moved = s->seen;
    s->taken[s->taken_count] = *t;
    if (!hold_near_estimates(s, s->taken_count + 1)) return false;
    for (size_t w = 0; w < WITNESSES; w++)
        if (!move_onto(s, s->taken_count + 1, moved.at[w])) return false;
    s->seen = moved;
    s->taken_count++;
    return true;
}

/* ---- Luck ---- */

static int compare(double x, double y)
{
    return (x > y) - (x < y);
}

/* Of two with the same size, the one with fewer summands is the simpler. */
static int by_simplicity(const void *left, const void *right)
{
    const trial *x = left, *y = right;
    if (x->size != y->size) return compare(x->size, y->size);
    return x->count != y->count ? x->count - y->count : compare((double)x->order, (double)y->order);
}

static int by_shape(const void *left, const void *right)
{
    const int order = compare(((const trial *)left)->shape, ((const trial *)right)->shape);
    return order ? order : by_simplicity(left, right);
}

static double surprise(const trial *t)
{
    return t->chance * t->complexity;
}

static int by_surprise(const void *left, const void *right)
{
    const int order = compare(surprise(left), surprise(right));
    return order ? order : by_simplicity(left, right);
}

static void sort_trials(relation_search *s, int (*order)(const void *, const void *))
{
    if (s->count > 0) qsort(s->trials, s->count, sizeof *s->trials, order);
}

static void drop_settled(relation_search *s)
{
    size_t kept = 0;
    for (trial *t = s->trials; t < s->trials + s->count; t++) {
        double scale;
        const double first = residual_at(s, t, s->seen.at[0], &scale);
        const double second = residual_at(s, t, s->seen.at[1], &scale);
        t->shape = atan(first / second);
        if (fabs(first - second) > 1e-11 * scale) s->trials[kept++] = *t;
    }
    s->count = kept;
}

/* Keeps the simplest of those with each shape. */
static void drop_equivalent(relation_search *s)
{
    sort_trials(s, by_shape);
    size_t kept = 0;
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        trial *last = kept > 0 ? &s->trials[kept - 1] : NULL;
        if (!last || t->shape - last->shape > 1e-12)
            s->trials[kept++] = *t;
        else if (by_simplicity(t, last) < 0)
            *last = *t;
    }
    s->count = kept;
}

static void weigh_trials(relation_search *s)
{
    sort_trials(s, by_simplicity);
    for (size_t i = s->count; i-- > 0;) {
        trial *t = &s->trials[i];
        t->complexity = i + 1 < s->count && t[1].size == t->size ? t[1].complexity : (double)i + 1;
    }
    sort_trials(s, by_surprise);
    double chances = 0;
    for (trial *t = s->trials; t < s->trials + s->count; t++) {
        chances += t->chance;
        t->luck = chances;
    }
    for (size_t i = s->count; i-- > 1;)
        if (surprise(&s->trials[i - 1]) == surprise(&s->trials[i]))
            s->trials[i - 1].luck = s->trials[i].luck;
}

/* ---- The search ---- */

/* The simplest relation that fits with less luck than that, or NULL. */
static trial *simplest_fitting(const relation_search *s, double luck)
{
    trial *best = NULL;
    for (trial *t = s->trials; t < s->trials + s->count; t++)
        if (fabs(t->miss) <= t->margin && t->luck < luck && (!best || by_simplicity(t, best) < 0))
            best = t;
    return best;
}

/* False if no such relation is left. */
static bool take_simplest(relation_search *s, double luck)
{
    if (s->taken_count == s->limit_count) return false;
    for (trial *t; (t = simplest_fitting(s, luck)); *t = s->trials[--s->count])
        if (take(s, t)) return true;
    return false;
}

/* Those that stand out come first, and then each tenfold of luck in turn, so that a relation that
 * fits by chance cannot settle a more surprising one. Only those that stand out are believed so far
 * as to change the luck of the others. */
static void take_relations(relation_search *s)
{
    place_witnesses(s);
    weigh_trials(s);
    while (take_simplest(s, STANDS_OUT_BELOW)) {
        drop_settled(s);
        drop_equivalent(s);
        weigh_trials(s);
    }
    static const double tiers[] = {10 * STANDS_OUT_BELOW, 100 * STANDS_OUT_BELOW, INFINITY};
    for (size_t i = 0; i < COUNT_OF(tiers); i++)
        while (take_simplest(s, tiers[i]))
            drop_settled(s);
    qsort(s->taken, s->taken_count, sizeof *s->taken, by_simplicity);
}

static linear_relation as_relation(const relation_search *s, const trial *t)
{
    const int sign = t->constant < 0 ? -1 : 1;
    linear_relation r = {t->count,
                         .constant = fabs(t->constant),
                         .miss = sign * t->miss,
                         .margin = t->margin,
                         .complexity = t->complexity,
                         .luck = t->luck,
                         .stands_out = t->luck < STANDS_OUT_BELOW};
    for (size_t i = 0; i < t->count; i++) {
        r.monomials[i] = s->monomials[t->places[i]];
        r.coefficients[i] = sign * t->coefficients[i];
    }
    return r;
}

bool linear_relations_find(linear_relations *found, const joint_limit *limits, size_t count,
                           relation_bounds bounds, error *err)
{
    INVARIANT(count > 0 && count <= MOST_RELATED && bounds.most_coefficient < INT8_MAX);
    relation_search *s = memory_array(1, sizeof *s, err);
    if (!s) return false;
    s->bounds = bounds;
    s->limit_count = count;
    s->standard_errors = estimate_make(0, 1, limits[0].freedom, bounds.level).high;
    const bool ok = add_monomials(s, limits, err) && list_trials(s, err);
    *found = (linear_relations){.tried = s->count, .most_size = s->most_size};
    if (ok) take_relations(s);
    for (; found->count < s->taken_count; found->count++)
        found->items[found->count] = as_relation(s, &s->taken[found->count]);
    free(s->trials);
    free(s);
    return ok;
}
