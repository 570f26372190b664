/* Several limits estimated together, so that their errors may be correlated.
 *
 * A limit's standard error comes from the projections of its residuals on a few slow cosines
 * (slow_noise.h). Here every series is projected on the same cosines, and the projections are kept.
 * Those of a sum of limits are then the sum of theirs, and waves that the limits share cancel or
 * add up as they do in the data. The same goes for any smooth function, to first order.
 *
 * The covariance that this implies has no more rank than there are cosines. It is good for any one
 * combination, by Student's t. But a search over many will meet some that are narrow by accident.
 */
#ifndef ANALYSIS_STATS_JOINT_H
#define ANALYSIS_STATS_JOINT_H

#include "analysis/stats/drift.h"
#include "analysis/stats/estimator.h"

/* Without drift, levels and slopes are measured on different stretches, and how their errors are
 * correlated is not known. Each kind has cosines of its own, and the two standard errors add. */
enum { MOST_JOINT_LIMITS = 32, NOISE_KINDS = 2, NOISE_PARTS = NOISE_KINDS * SLOW_COSINES };

typedef struct {
    double value;
    double
        noise[NOISE_PARTS]; /* the projections, scaled so that their length is the standard error */
} joint_fit;

/* A limit, or a function of several. Zero-initialised, it is an exact 0. */
typedef struct {
    size_t fit_count; /* one for each exponent of the drift, or one without drift */
    uint32_t freedom;
    joint_fit fits[DRIFT_EXPONENTS];
} joint_limit;

typedef struct {
    const char *name;
    const series *points;
    bool is_slope;
    real_range window; /* the same for all, except that without drift the slopes may have another */
} joint_input;

/* The values are those of estimator.h. So are the intervals, if the series have the same x. */
bool joint_estimate(const estimator *method, const joint_input *inputs, size_t count,
                    joint_limit *limits, error *err);

/* sum += factor * x */
void joint_add(joint_limit *sum, double factor, const joint_limit *x);

/* Its result is NaN where it has no value. */
typedef struct {
    bool (*at)(const void *context, const double *values, double *result, error *err);
    const void *context;
} joint_function;

/* A function of `count` limits, by the delta method. Fails for want of data if the function is far
 * from linear within their intervals, as near a pole. */
bool joint_apply(joint_function f, const joint_limit *limits, size_t count, double level,
                 joint_limit *result, error *err);

/* The least interval that holds that of each fit. */
estimate joint_interval(const joint_limit *x, double level);

/* Its ends, if each fit is allowed so many standard errors. They are never closer than rounding
 * could make them, so that an identity with no noise at all still holds. */
real_range joint_bounds(const joint_limit *x, double standard_errors);

#endif
