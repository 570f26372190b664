/* Each side is a chain of vertices, sorted by x. A new point is placed by bisection. If it lies
 * outside the chain, it replaces the neighbours that it hides, as in Andrew's monotone chain.
 *
 * Invariant. Along a chain x increases strictly, and each vertex lies strictly outside the line
 * through its two neighbours. Every decision comes from one exact orientation predicate, `height`,
 * which trusts floating point only where the rounding error cannot change the sign. */
#include "analysis/stats/hull.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void subtract(mpq_t difference, const fraction *from, const fraction *f)
{
    mpq_t taken;
    mpq_init(taken);
    fraction_to_mpq(from, difference);
    fraction_to_mpq(f, taken);
    mpq_sub(difference, difference, taken);
    mpq_clear(taken);
}

static void slope_between(mpq_t slope, const hull_point *p, const hull_point *q)
{
    mpq_t run;
    mpq_init(run);
    subtract(slope, &q->y, &p->y);
    subtract(run, &q->x, &p->x);
    mpq_div(slope, slope, run);
    mpq_clear(run);
}

void hull_intercept(const hull_point *p, const mpq_t slope, mpq_t intercept)
{
    mpq_t rise;
    mpq_init(rise);
    fraction_to_mpq(&p->x, rise);
    mpq_mul(rise, rise, slope);
    fraction_to_mpq(&p->y, intercept);
    mpq_sub(intercept, intercept, rise);
    mpq_clear(rise);
}

void hull_line(const hull_point *p, const hull_point *q, mpq_t slope, mpq_t intercept)
{
    slope_between(slope, p, q);
    hull_intercept(p, slope, intercept);
}

static int height_in_rationals(const hull_point *p, const hull_point *q, const hull_point *r)
{
    mpq_t slope, rise, run;
    mpq_inits(slope, rise, run, NULL);
    slope_between(slope, p, q);
    subtract(rise, &r->y, &p->y);
    subtract(run, &r->x, &p->x);
    mpq_mul(run, run, slope);
    const int order = mpq_cmp(rise, run);
    mpq_clears(slope, rise, run, NULL);
    return (order > 0) - (order < 0);
}

static bool have_same_denominators(const hull_point *p, const hull_point *q)
{
    return p->x.denominator == q->x.denominator && p->y.denominator == q->y.denominator;
}

static __int128 gap(const fraction *from, const fraction *to)
{
    return (int64_t)(to->numerator - from->numerator);
}

/* 1, 0 or -1 as r is above, on or below the line through p and q, where p is left of q. */
static int height(const hull_point *p, const hull_point *q, const hull_point *r)
{
    const double px = p->x.value, qx = q->x.value, rx = r->x.value;
    const double py = p->y.value, qy = q->y.value, ry = r->y.value;
    const double area = (qx - px) * (ry - py) - (qy - py) * (rx - px);
    /* With the rounding of the coordinates, the error is below 7 * 2^-53 times this. */
    const double size = (fabs(qx) + fabs(px)) * (fabs(ry) + fabs(py)) +
                        (fabs(qy) + fabs(py)) * (fabs(rx) + fabs(px));
    if (fabs(area) > 0x1p-49 * size) return area > 0 ? 1 : -1;
    if (size == 0) return 0;
    if (!have_same_denominators(p, q) || !have_same_denominators(p, r))
        return height_in_rationals(p, q, r);
    const __int128 exact =
        gap(&p->x, &q->x) * gap(&p->y, &r->y) - gap(&p->y, &q->y) * gap(&p->x, &r->x);
    return (exact > 0) - (exact < 0);
}

/* The first vertex that is not left of x. */
static size_t place_of(const hull_chain *c, const fraction *x)
{
    size_t low = 0, high = c->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (fraction_compare(&c->vertices[middle].x, x) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool comes_before(const hull_point *p, const hull_point *q)
{
    for (size_t k = 0; k < HULL_LABEL; k++)
        if (p->label[k] != q->label[k]) return p->label[k] < q->label[k];
    return false;
}

/* Puts p in place of the vertices first .. end - 1. */
static bool splice(hull_chain *c, size_t first, size_t end, const hull_point *p, error *err)
{
    const size_t count = c->count - (end - first) + 1;
    if (count > HULL_MOST_VERTICES)
        return FAIL(err,
                    "the hull has more than %d vertices on one side, so its edge is a curve; "
                    "take fewer cases, or quantities that are nearer to linear in each other",
                    HULL_MOST_VERTICES);
    if (!memory_reserve(&c->vertices, &c->capacity, count, sizeof *p, err)) return false;
    memmove(c->vertices + first + 1, c->vertices + end, (c->count - end) * sizeof *p);
    c->vertices[first] = *p;
    c->count = count;
    return true;
}

/* Whether the invariant holds at the vertices next to `at`, which are all that a splice can spoil.
 */
static bool is_convex_near(const hull_chain *c, size_t at, int outside)
{
    const hull_point *v = c->vertices;
    for (size_t i = MAX(at, 2) - 1; i <= at + 1 && i < c->count; i++) {
        if (fraction_compare(&v[i - 1].x, &v[i].x) >= 0) return false;
        if (i + 1 < c->count && height(&v[i - 1], &v[i + 1], &v[i]) != outside) return false;
    }
    return true;
}

bool hull_add_to_side(hull *h, hull_side side, const hull_point *p, error *err)
{
    INVARIANT(p->x.denominator > 0 && p->y.denominator > 0);
    hull_chain *c = &h->sides[side];
    hull_point *v = c->vertices;
    const int outside = side == HULL_UPPER ? 1 : -1;
    size_t first = place_of(c, &p->x), end = first;
    if (first < c->count && fraction_compare(&v[first].x, &p->x) == 0) {
        const int order = fraction_compare(&p->y, &v[first].y);
        if (order == 0 && comes_before(p, &v[first])) v[first] = *p;
        if (order != outside) return true;
        end++;
    } else if (first > 0 && first < c->count && height(&v[first - 1], &v[first], p) != outside) {
        return true;
    }
    while (first >= 2 && height(&v[first - 2], p, &v[first - 1]) != outside)
        first--;
    while (end + 1 < c->count && height(p, &v[end + 1], &v[end]) != outside)
        end++;
    if (!splice(c, first, end, p, err)) return false;
    INVARIANT(is_convex_near(c, first, outside));
    return true;
}

bool hull_add(hull *h, const hull_point *p, error *err)
{
    return hull_add_to_side(h, HULL_UPPER, p, err) && hull_add_to_side(h, HULL_LOWER, p, err);
}

bool hull_merge(hull *h, const hull *more, error *err)
{
    for (hull_side side = 0; side < HULL_SIDES; side++)
        for (size_t i = 0; i < more->sides[side].count; i++)
            if (!hull_add_to_side(h, side, &more->sides[side].vertices[i], err)) return false;
    return true;
}

void hull_clear(hull *h)
{
    for (hull_side side = 0; side < HULL_SIDES; side++)
        free(h->sides[side].vertices);
    *h = (hull){0};
}

static bool coincide(const hull_point *p, const hull_point *q)
{
    return fraction_compare(&p->x, &q->x) == 0 && fraction_compare(&p->y, &q->y) == 0;
}

static bool is_on_facet(const hull_point *facet, const hull_point *p)
{
    return coincide(p, facet) || coincide(p, facet + 1) || height(facet, facet + 1, p) == 0;
}

/* A hull only grows, so an old facet on the line of a new one lies within it. */
static void date_chain(const hull_chain *old, hull_chain *c, uint32_t now)
{
    size_t j = 0;
    for (size_t i = 0; i + 1 < c->count; i++) {
        hull_point *facet = &c->vertices[i];
        facet->since = now;
        for (; j + 1 < old->count && fraction_compare(&old->vertices[j].x, &facet[1].x) < 0; j++)
            if (is_on_facet(facet, &old->vertices[j]) && is_on_facet(facet, &old->vertices[j + 1]))
                facet->since = old->vertices[j].since;
    }
}

bool hull_date(hull *dated, hull *h, uint32_t now, error *err)
{
    for (hull_side side = 0; side < HULL_SIDES; side++) {
        hull_chain *old = &dated->sides[side], *c = &h->sides[side];
        if (c->count == 0) continue;
        date_chain(old, c, now);
        if (!memory_reserve(&old->vertices, &old->capacity, c->count, sizeof(hull_point), err))
            return false;
        memcpy(old->vertices, c->vertices, c->count * sizeof(hull_point));
        old->count = c->count;
    }
    return true;
}
