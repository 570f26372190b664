/* What an expression needs of the data besides its own case. A plan reads this and nothing else. */
#ifndef ANALYSIS_EXPR_NEEDS_H
#define ANALYSIS_EXPR_NEEDS_H

#include "analysis/expr/expr.h"
#include "common/range.h"

/* A linear function of a, by its values at a = 0 and at a = n. */
typedef struct {
    double at_0, at_n;
} linear;

/* The layers that a case of layer a can look at lie between two lines. Zero-initialise. */
typedef struct {
    bool any;
    linear least, most;
} layer_reach;

enum { EXPR_MOST_POSITION_NAMES = 8 };

/* The arrays are by the index of a name. Zero-initialise. */
typedef struct {
    layer_reach positions, layers;
    layer_reach computed[EXPR_MOST_POSITION_NAMES];
    bool layer_names[EXPR_MOST_VARIABLES];
    bool columns[EXPR_MOST_COLUMNS], fields[EXPR_MOST_VARIABLES];
} expr_needs;

/* Adds those of `e`, but not those within its aggregates. */
void expr_add_needs(const expr *e, uint32_t n, expr_needs *needs);

/* Whether `e` has that name in it, outside its aggregates. */
bool expr_uses(const expr *e, const expr_variable *v);

/* Adds the columns and the fields of `more`. */
void needs_include_own_names(expr_needs *needs, const expr_needs *more);

void reach_include(layer_reach *r, const layer_reach *more);

/* The first and the last layer that cases of layer a can need, their own included, within 1 .. n.
 */
uint32_t reach_first(const layer_reach *r, uint32_t a, uint32_t n);
uint32_t reach_last(const layer_reach *r, uint32_t a, uint32_t n);

/* The same for the cases of several layers. */
range reach_over(const layer_reach *r, range layers, uint32_t n);

#endif
