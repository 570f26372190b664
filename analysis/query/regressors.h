/* The variables of a regression, as expressions over the cases. */
#ifndef ANALYSIS_QUERY_REGRESSORS_H
#define ANALYSIS_QUERY_REGRESSORS_H

#include "analysis/query/query.h"
#include "analysis/stats/least_squares.h"

/* A fit that one question of a query finds, and that later ones can use. */
typedef struct {
    const char *const *regressors;
    size_t count;
    const question *asked;
    linear_fit fit; /* once that question is finished */
} regression_model;

/* Adds the model's regressors to a question, after the terms that it has. If the model has been
 * asked for, the question will wait for its fit. */
void regressors_add_terms(const regression_model *m, const expr **compiled, question_spec *spec);

/* values[i][k] is the value of the k-th expression in the i-th case. */
bool regressors_evaluate(const expr *const *compiled, size_t count, const expr_block *cases,
                         double (*values)[MOST_VARIABLES], error *err);

#endif
