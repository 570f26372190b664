/* Least squares over the cases of a query, in two passes. The first finds the fit. The second finds
 * the largest residual, and reduces each stretch of the axis by itself, for the intervals. */
#ifndef ANALYSIS_CASES_REGRESSION_H
#define ANALYSIS_CASES_REGRESSION_H

#include "analysis/query/regressors.h"
#include "analysis/stats/slow_regression.h"

/* So many that the fastest of the slow cosines changes little within one. */
enum { MOST_STRETCHES = 128 };

/* The first case whose residual is the largest in size. */
typedef struct {
    double size;
    case_key witness; /* has no values until there is a case */
} largest_residual;

/* What a pass has gathered, from one batch or from all. */
typedef struct {
    least_squares *stretches; /* those that have cases, in order */
    size_t count, capacity;
    uint8_t places[MOST_STRETCHES]; /* of those, among all the stretches of the axis */
    range reach;                    /* of the cases on the axis */
    uint64_t undefined;
    largest_residual largest;
} regression_sums;

typedef struct regression regression;

typedef struct {
    regression *owner;
    const expr *variables[MOST_VARIABLES];
    regression_sums all;
} regression_pass;

/* Zero-initialise, set the regressors of the model, and do not move it afterwards. */
struct regression {
    regression_model model;
    regression_pass fitting, checking;
};

/* The regression fills as the query runs. Clear it even after a failure. */
bool regression_ask(regression *g, query *q, const char *response, error *err);
void regression_clear(regression *g);

/* Term 0 is the intercept; see slow_coefficient. */
estimate regression_coefficient(const regression *g, size_t term, double level);

#endif
