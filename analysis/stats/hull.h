/* The exact convex hull of points whose coordinates are fractions. */
#ifndef ANALYSIS_STATS_HULL_H
#define ANALYSIS_STATS_HULL_H

#include "analysis/stats/fraction.h"

enum { HULL_MOST_VERTICES = 5000 }; /* on one side */

enum { HULL_LABEL = 32 };

typedef enum { HULL_UPPER, HULL_LOWER, HULL_SIDES } hull_side;

typedef struct {
    fraction x, y;              /* both exact */
    uint32_t label[HULL_LABEL]; /* of equal points, the lexicographically first is kept */
    uint32_t since;             /* of the facet to its right; see hull_date */
} hull_point;

/* One side. x increases strictly, and no three vertices are in line. */
typedef struct {
    hull_point *vertices;
    size_t count, capacity;
} hull_chain;

/* Zero-initialise. It does not depend on the order in which the points come. */
typedef struct {
    hull_chain sides[HULL_SIDES];
} hull;

bool hull_add_to_side(hull *h, hull_side side, const hull_point *p, error *err);
bool hull_add(hull *h, const hull_point *p, error *err);
bool hull_merge(hull *h, const hull *more, error *err);
void hull_clear(hull *h);

/* `h` has grown from `dated`, which becomes a copy of it. A facet keeps its `since` if its line
 * was a facet before, and otherwise gets `now`. */
bool hull_date(hull *dated, hull *h, uint32_t now, error *err);

/* The line through two points of different x. The results are initialised. */
void hull_line(const hull_point *p, const hull_point *q, mpq_t slope, mpq_t intercept);

/* That of the line through one point with this slope. */
void hull_intercept(const hull_point *p, const mpq_t slope, mpq_t intercept);

#endif
