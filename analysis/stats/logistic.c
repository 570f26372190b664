#include "analysis/stats/logistic.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>
#include <math.h>

enum { TERMS = 3, MOST_STEPS = 50 };

static double log_odds(const logistic *model, size_t x, size_t y)
{
    return model->intercept + model->x_slope * (double)x + model->y_slope * (double)y;
}

/* Solves information * step = score, where the score is the gradient of the log-likelihood.
 * False if the information matrix is singular, as when a line parts the two outcomes exactly. */
static bool newton_step(const outcome_grid *grid, const logistic *model, double step[TERMS])
{
    double information[TERMS * TERMS] = {0};
    step[0] = step[1] = step[2] = 0;
    const outcomes *c = grid->cells;
    for (size_t y = 0; y < grid->height; y++) {
        for (size_t x = 0; x < grid->width; x++, c++) {
            if (c->total == 0) continue;
            const double p = 1 / (1 + exp(-log_odds(model, x, y)));
            const double term[TERMS] = {1, (double)x, (double)y};
            for (size_t i = 0; i < TERMS; i++) {
                step[i] += (c->yes - c->total * p) * term[i];
                for (size_t j = 0; j < TERMS; j++)
                    information[i * TERMS + j] += c->total * p * (1 - p) * term[i] * term[j];
            }
        }
    }
    gsl_matrix_view matrix = gsl_matrix_view_array(information, TERMS, TERMS);
    gsl_vector_view vector = gsl_vector_view_array(step, TERMS);
    return gsl_linalg_cholesky_decomp1(&matrix.matrix) == GSL_SUCCESS &&
           gsl_linalg_cholesky_svx(&matrix.matrix, &vector.vector) == GSL_SUCCESS;
}

bool logistic_fit(const outcome_grid *grid, logistic *model, error *err)
{
    *model = (logistic){0};
    double step[TERMS];
    for (int i = 0; i < MOST_STEPS && newton_step(grid, model, step); i++) {
        model->intercept += step[0];
        model->x_slope += step[1];
        model->y_slope += step[2];
        if (fabs(step[0]) + fabs(step[1]) + fabs(step[2]) < 1e-10) return true;
    }
    return FAIL_SHORT(err, "the regression has no finite solution on so few cases; use a larger n");
}

double logistic_accuracy(const logistic *model, const outcome_grid *grid)
{
    double right = 0, total = 0;
    const outcomes *c = grid->cells;
    for (size_t y = 0; y < grid->height; y++) {
        for (size_t x = 0; x < grid->width; x++, c++) {
            right += log_odds(model, x, y) > 0 ? c->yes : c->total - c->yes;
            total += c->total;
        }
    }
    return right / total;
}

double majority_accuracy(const outcome_grid *grid)
{
    /* A model that always says no. */
    const double never = logistic_accuracy(&(logistic){.intercept = -1}, grid);
    return fmax(never, 1 - never);
}
