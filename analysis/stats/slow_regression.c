/* All is done in coordinates z in which the constant and the regressors are orthonormal over the
 * cases. A term is then a direction d, and a case has the weight w = d.z in its coefficient. */
#include "analysis/stats/slow_regression.h"

typedef struct {
    double z[MOST_VARIABLES]; /* those beyond the fit's are 0 */
} coordinates;

static double inner(const coordinates *p, const coordinates *q)
{
    double sum = 0;
    for (size_t m = 0; m < MOST_VARIABLES; m++)
        sum += p->z[m] * q->z[m];
    return sum;
}

/* Of a row with this constant, and these deviations of the regressors from their means. */
static coordinates coordinates_of(const least_squares *all, double constant,
                                  const double *deviations)
{
    coordinates p = {{constant / sqrt((double)all->count)}};
    for (size_t k = 0; k < all->regressors; k++) {
        double rest = deviations[k];
        for (size_t i = 0; i < k; i++)
            rest -= all->r[i][k] * p.z[i + 1];
        p.z[k + 1] = rest / all->r[k][k];
    }
    return p;
}

/* The intercept is the fitted value at x = 0, and a slope is its change for a step in one x. */
static coordinates direction_of(const least_squares *all, size_t term)
{
    double deviations[MOST_REGRESSORS] = {0};
    for (size_t k = 0; k < all->regressors; k++)
        deviations[k] = term == 0 ? -least_squares_mean(all, k) : k + 1 == term;
    return coordinates_of(all, term == 0, deviations);
}

/* Sums over the cases of a stretch. */
typedef struct {
    double score;        /* of w times the residual */
    double weight;       /* of w^2 */
    coordinates overlap; /* of w z */
} stretch_sums;

static void add_row(stretch_sums *sums, const linear_fit *fit, const coordinates *direction,
                    double constant, const double *deviations)
{
    const size_t y = fit->cases.regressors;
    const coordinates row = coordinates_of(&fit->cases, constant, deviations);
    const double w = inner(direction, &row);
    double residual = deviations[y];
    for (size_t k = 0; k < y; k++)
        residual -= fit->slopes[k] * deviations[k];
    sums->score += w * residual;
    sums->weight += w * w;
    for (size_t m = 0; m <= y; m++)
        sums->overlap.z[m] += w * row.z[m];
}

/* The rows of a stretch's R, and one row for its mean, have the same sums of products as its cases.
 */
static stretch_sums sums_of(const least_squares *stretch, const linear_fit *fit,
                            const coordinates *direction)
{
    stretch_sums sums = {0};
    const double root = sqrt((double)stretch->count);
    double mean_row[MOST_VARIABLES] = {0};
    for (size_t k = 0; k <= stretch->regressors; k++) {
        add_row(&sums, fit, direction, 0, stretch->r[k]);
        mean_row[k] = root * least_squares_shift(&fit->cases, stretch, k);
    }
    add_row(&sums, fit, direction, root, mean_row);
    return sums;
}

/* The same sums over all cases, each multiplied by a cosine, or for the weights by two. */
typedef struct {
    double scores[SLOW_COSINES];
    double weights[SLOW_COSINES][SLOW_COSINES];
    coordinates overlaps[SLOW_COSINES];
} projections;

static void project(projections *p, const stretch_sums *sums, size_t place, size_t count)
{
    for (uint32_t j = 0; j < SLOW_COSINES; j++) {
        const double cosine = slow_cosine(j + 1, place, count);
        p->scores[j] += cosine * sums->score;
        for (uint32_t k = 0; k < SLOW_COSINES; k++)
            p->weights[j][k] += cosine * slow_cosine(k + 1, place, count) * sums->weight;
        for (size_t m = 0; m < MOST_VARIABLES; m++)
            p->overlaps[j].z[m] += cosine * sums->overlap.z[m];
    }
}

/* Of two projected scores, if the noise is white with variance 1. */
static double covariance(const projections *p, uint32_t j, uint32_t k)
{
    return p->weights[j][k] - inner(&p->overlaps[j], &p->overlaps[k]);
}

/* Scales it to length 1, which keeps its squares in range, and returns the length that it had. */
static double normalise(coordinates *direction)
{
    double length = 0;
    for (size_t m = 0; m < MOST_VARIABLES; m++)
        length = hypot(length, direction->z[m]);
    for (size_t m = 0; m < MOST_VARIABLES; m++)
        direction->z[m] /= length;
    return length;
}

estimate slow_coefficient(const linear_fit *fit, stretch_list stretches, size_t term, double level)
{
    const double value = term == 0 ? fit->intercept : fit->slopes[term - 1];
    const estimate bare = {value, NAN, NAN, NAN};
    if (stretches.count < SLOW_NOISE_LEAST_POINTS) return bare;
    coordinates direction = direction_of(&fit->cases, term);
    const double length = normalise(&direction);
    projections p = {0};
    for (size_t i = 0; i < stretches.count; i++) {
        const stretch_sums sums = sums_of(&stretches.items[i], fit, &direction);
        project(&p, &sums, i, stretches.count);
    }
    /* For white noise of variance 1, the energy has the mean `expected` and the variance
     * 2 * `scatter`, and the coefficient has the standard error `length`. */
    double energy = 0, expected = 0, scatter = 0;
    for (uint32_t j = 0; j < SLOW_COSINES; j++) {
        energy += p.scores[j] * p.scores[j];
        expected += covariance(&p, j, j);
        for (uint32_t k = 0; k < SLOW_COSINES; k++)
            scatter += covariance(&p, j, k) * covariance(&p, j, k);
    }
    if (expected < 1e-9) return bare; /* the fit has absorbed it all */
    const uint32_t freedom = (uint32_t)fmax(1, round(expected * expected / scatter));
    return estimate_make(value, length * sqrt(energy / expected), freedom, level);
}
