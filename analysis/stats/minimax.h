/* The line whose greatest vertical distance from a set of points is least, in exact arithmetic. It
 * runs along the middle of the narrowest band that holds their convex hull. */
#ifndef ANALYSIS_STATS_MINIMAX_H
#define ANALYSIS_STATS_MINIMAX_H

#include "analysis/stats/hull.h"

typedef struct {
    mpq_t slope, intercept, error;
    mpq_t steepest; /* each slope from `slope` to this one allows the same error */
} minimax_line;

/* The hull must have two values of x. */
void minimax_init(minimax_line *line, const hull *h);
void minimax_clear(minimax_line *line);

#endif
