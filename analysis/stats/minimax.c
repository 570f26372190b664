/* A band of slope m touches the hull at one vertex above and one below. As m grows from -infinity,
 * the upper contact moves from right to left and the lower from left to right, each when m passes
 * the slope of a facet. The band's height changes at the rate (lower x) - (upper x). So the height
 * is convex in m, and is least where the contacts meet or pass each other. */
#include "analysis/stats/minimax.h"

#include "common/invariant.h"

typedef struct {
    const hull_chain *upper, *lower;
    size_t above, below; /* the places of the contacts in those */
} band;

static int compare_contacts(const band *b)
{
    return fraction_compare(&b->lower->vertices[b->below].x, &b->upper->vertices[b->above].x);
}

/* Finds the next slope at which a contact moves, and moves it. One of them must be able to. */
static void turn(band *b, mpq_t slope)
{
    const hull_point *above = b->upper->vertices + b->above, *below = b->lower->vertices + b->below;
    const bool upper_can = b->above > 0, lower_can = b->below + 1 < b->lower->count;
    mpq_t lower_slope, unused;
    mpq_inits(lower_slope, unused, NULL);
    if (upper_can) hull_line(above - 1, above, slope, unused);
    if (lower_can) hull_line(below, below + 1, lower_slope, unused);
    if (lower_can && (!upper_can || mpq_cmp(lower_slope, slope) < 0)) {
        mpq_set(slope, lower_slope);
        b->below++;
    } else {
        b->above--;
    }
    mpq_clears(lower_slope, unused, NULL);
}

void minimax_init(minimax_line *line, const hull *h)
{
    const hull_chain *upper = &h->sides[HULL_UPPER], *lower = &h->sides[HULL_LOWER];
    INVARIANT(upper->count > 1 && lower->count > 1);
    band b = {upper, lower, upper->count - 1, 0};
    mpq_t top, bottom;
    mpq_inits(line->slope, line->intercept, line->error, line->steepest, top, bottom, NULL);
    while (compare_contacts(&b) < 0)
        turn(&b, line->slope);
    hull_intercept(&upper->vertices[b.above], line->slope, top);
    hull_intercept(&lower->vertices[b.below], line->slope, bottom);
    mpq_sub(line->error, top, bottom);
    mpq_div_2exp(line->error, line->error, 1);
    mpq_add(line->intercept, bottom, line->error);
    mpq_set(line->steepest, line->slope);
    if (compare_contacts(&b) == 0) turn(&b, line->steepest);
    mpq_clears(top, bottom, NULL);
}

void minimax_clear(minimax_line *line)
{
    mpq_clears(line->slope, line->intercept, line->error, line->steepest, NULL);
}
