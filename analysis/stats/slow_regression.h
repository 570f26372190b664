/* Intervals for the coefficients of a linear fit, where the noise comes in slow waves.
 *
 * A coefficient is a weighted sum of the y, so its error is the same sum of their noise. The terms
 * of that sum, with residuals for noise, form a series along the axis, and the variance is measured
 * on its slowest cosines, as in slow_noise.h.
 *
 * The fit itself absorbs some of the slow noise, and most where the regressors are smooth. How much
 * it absorbs is computed for noise that is equally strong at all periods. That corrects the
 * variance, and gives Student's t its degrees of freedom by Satterthwaite's rule. */
#ifndef ANALYSIS_STATS_SLOW_REGRESSION_H
#define ANALYSIS_STATS_SLOW_REGRESSION_H

#include "analysis/stats/least_squares.h"
#include "analysis/stats/slow_noise.h"

/* The cases of a fit, cut into consecutive stretches of the axis. None is empty. A cosine is taken
 * to be constant on each, so there must be SLOW_NOISE_LEAST_POINTS of them. */
typedef struct {
    const least_squares *items;
    size_t count;
} stretch_list;

/* Term 0 is the intercept, and term k is the k-th slope. If the residuals can say nothing of its
 * error, the result has only its value, and 0 degrees of freedom. */
estimate slow_coefficient(const linear_fit *fit, stretch_list stretches, size_t term, double level);

#endif
