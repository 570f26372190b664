/* Logistic regression on two whole numbers, from counts on a grid. */
#ifndef ANALYSIS_STATS_LOGISTIC_H
#define ANALYSIS_STATS_LOGISTIC_H

#include "analysis/stats/contingency.h"
#include "common/error.h"

typedef struct {
    size_t width, height;
    outcomes *cells; /* (x, y) is at y * width + x */
} outcome_grid;

/* The log-odds of yes are intercept + x_slope * x + y_slope * y. */
typedef struct {
    double intercept, x_slope, y_slope;
} logistic;

/* Maximum likelihood, by Newton's method. Fails if there is no finite maximum. */
bool logistic_fit(const outcome_grid *grid, logistic *model, error *err);

double logistic_accuracy(const logistic *model, const outcome_grid *grid);

/* The accuracy of always giving the commoner answer. */
double majority_accuracy(const outcome_grid *grid);

#endif
