#include "analysis/identify/set_verdict.h"

#include "analysis/identify/ranking.h"
#include "common/invariant.h"

/* A limit is tied if those before it leave less than this share of its noise. */
static const double tied_below = 0.25;

/* Less noise than this is rounding, and says nothing of other limits. */
static const double least_noise = 1e-11;

/* The errors of the candidates so far, made uncorrelated. */
typedef struct {
    size_t count;
    joint_limit errors[MOST_IN_SET];
} given_errors;

/* The noise is much the same for every exponent of the drift, so the middle one stands for all. */
static double covariance(const joint_limit *x, const joint_limit *y)
{
    const size_t k = x->fit_count / 2;
    double sum = 0;
    for (size_t j = 0; j < NOISE_PARTS; j++)
        sum += x->fits[k].noise[j] * y->fits[k].noise[j];
    return sum;
}

/* The limit less the candidate, less the part of that which the given errors predict. */
static joint_limit unexplained(const joint_limit *limit, double candidate,
                               const given_errors *given)
{
    joint_limit left = *limit;
    for (size_t k = 0; k < left.fit_count; k++)
        left.fits[k].value -= candidate;
    for (const joint_limit *e = given->errors; e < given->errors + given->count; e++)
        joint_add(&left, -covariance(&left, e) / covariance(e, e), e);
    return left;
}

/* As for a prediction from a regression, with the cosines for its cases: each given error takes a
 * degree of freedom, and adds leverage. The leverage is that of the exponent that suits them best.
 */
static double standard_errors_allowed(const given_errors *given, uint32_t freedom, double level)
{
    double leverage = given->count > 0 ? INFINITY : 0;
    for (size_t k = 0; k < given->errors[0].fit_count; k++) {
        double sum = 0;
        for (const joint_limit *e = given->errors; e < given->errors + given->count; e++)
            sum += e->fits[k].value * e->fits[k].value / covariance(e, e) / freedom;
        leverage = fmin(leverage, sum);
    }
    const uint32_t left = freedom - (uint32_t)given->count;
    return estimate_make(0, sqrt((1 + leverage) * freedom / left), left, level).high;
}

/* A bound on how many lists of `count` ranks, each from 1 on, have at most this product. */
static double sets_as_simple(double product, size_t count)
{
    const double others = (double)count - 1;
    return product * pow(log(product) + others, others) / tgamma((double)count);
}

/* The least simple come first, so that of limits that are tied together, the luck leaves out the
 * one that flatters the set most. */
static void order_members(const set_member *members, size_t count, size_t *order)
{
    for (size_t i = 0; i < count; i++) {
        size_t at = i;
        for (; at > 0 && members[order[at - 1]].complexity < members[i].complexity; at--)
            order[at] = order[at - 1];
        order[at] = i;
    }
}

set_verdict set_judge(const joint_limit *limits, set_member *members, size_t count, double level)
{
    INVARIANT(count > 0 && count <= MOST_IN_SET);
    size_t order[MOST_IN_SET], untied = 0;
    order_members(members, count, order);
    uint32_t freedom = SLOW_COSINES;
    for (size_t i = 0; i < count; i++)
        freedom = MIN(freedom, limits[i].freedom);
    given_errors given = {0};
    double volume = 1, product = 1, worst = 0;
    for (size_t turn = 0; turn < count; turn++) {
        const joint_limit *limit = &limits[order[turn]];
        set_member *m = &members[order[turn]];
        const joint_limit left = unexplained(limit, m->value, &given);
        /* The turns are independent, so their levels multiply. */
        const real_range miss = joint_bounds(
            &left, standard_errors_allowed(&given, freedom, pow(level, 1 / (double)count)));
        const double z = -FITS_WITHIN * (miss.first + miss.last) / (miss.last - miss.first);
        const double noise = sqrt(covariance(&left, &left));
        m->allowed = (real_range){m->value + miss.first, m->value + miss.last};
        m->is_tied = noise < tied_below * sqrt(covariance(limit, limit));
        if (fabs(z) > fabs(worst)) worst = z;
        if (m->is_tied) continue;
        untied++;
        volume *= miss.last - miss.first;
        product *= m->complexity;
        if (noise > least_noise && given.count + 2 < freedom) given.errors[given.count++] = left;
    }
    const double complexity = sets_as_simple(product, untied), luck = volume * complexity;
    const bool fits = fabs(worst) <= FITS_WITHIN;
    return (set_verdict){worst, complexity, luck, fits, fits && luck < STANDS_OUT_BELOW};
}
