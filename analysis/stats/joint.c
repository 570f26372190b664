#include "analysis/stats/joint.h"

#include "common/invariant.h"
#include "common/system/memory.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

/* ---- The cosines that the series share ---- */

/* Series that are projected on the same cosines. These run over the *places*: the x at which any of
 * the series has a point. For one series, those are the cosines of slow_noise.h. For the two
 * families, whose layers interleave, they are the cosines of a. */
typedef struct {
    size_t count, place_count;
    series points[MOST_JOINT_LIMITS];  /* views */
    size_t *places[MOST_JOINT_LIMITS]; /* of each point; for free() */
} alignment;

/* Merges the series, and gives the number of places. An x that repeats takes a place each time.
 * `places` may be NULL. */
static size_t merge_places(const series *points, size_t count, size_t *const *places)
{
    size_t next[MOST_JOINT_LIMITS] = {0};
    for (size_t place = 0;; place++) {
        double least = INFINITY;
        for (size_t i = 0; i < count; i++)
            if (next[i] < points[i].count) least = fmin(least, points[i].x[next[i]]);
        if (least == INFINITY) return place;
        for (size_t i = 0; i < count; i++) {
            if (next[i] == points[i].count || points[i].x[next[i]] != least) continue;
            if (places) places[i][next[i]] = place;
            next[i]++;
        }
    }
}

/* On a small part of their range the cosines are alike, and would count for more than they are. */
static bool align(alignment *a, const joint_input *const *inputs, error *err)
{
    for (size_t i = 0; i < a->count; i++) {
        if (!slow_noise_has_enough(&a->points[i], err))
            return FAIL_IN(err, "%.100s", inputs[i]->name);
        a->places[i] = memory_array(a->points[i].count, sizeof(size_t), err);
        if (!a->places[i]) return false;
    }
    a->place_count = merge_places(a->points, a->count, a->places);
    for (size_t i = 0; i < a->count; i++) {
        const size_t reach = a->places[i][a->points[i].count - 1] - a->places[i][0] + 1;
        if (3 * reach < 2 * a->place_count)
            return FAIL_SHORT(err,
                              "%.100s has points on only a part of the range of the other limits, "
                              "so their errors cannot be compared; choose a --range that all fill",
                              inputs[i]->name);
    }
    return true;
}

/* Adds `scale` times the projections of y - intercept - slope * x, for the i-th series or another
 * with its places. */
static void project(const alignment *a, size_t i, const series *s, double intercept, double slope,
                    uint32_t cosines, double scale, double *noise)
{
    scale *= sqrt(2 / (double)s->count);
    for (size_t p = 0; p < s->count; p++) {
        const double residual = s->y[p] - intercept - slope * s->x[p];
        for (uint32_t j = 0; j < cosines; j++)
            noise[j] += scale * residual * slow_cosine(j + 1, a->places[i][p], a->place_count);
    }
}

/* ---- The three estimators, each with its noise kept ---- */

static bool fit_drift(const alignment *a, size_t i, double level, joint_limit *limit, error *err)
{
    const series *points = &a->points[i];
    if (!series_is_right_of_zero(points, err)) return false;
    series linear = *points;
    linear.x = memory_array(points->count, sizeof(double), err);
    bool ok = linear.x != NULL;
    limit->fit_count = DRIFT_EXPONENTS;
    for (size_t k = 0; ok && k < DRIFT_EXPONENTS; k++) {
        line_fit line;
        drift_powers(points, k, linear.x);
        ok = slow_line(&linear, level, &line, err);
        if (!ok) break;
        limit->freedom = line.intercept.freedom;
        limit->fits[k].value = line.intercept.value;
        project(a, i, &linear, line.intercept.value, line.slope.value, SLOW_COSINES,
                sqrt(line.intercept_leverage / limit->freedom), limit->fits[k].noise);
    }
    free(linear.x);
    return ok;
}

static void fit_level(const alignment *a, size_t i, real_range window, uint32_t cosines,
                      joint_limit *limit)
{
    const series *stretch = &a->points[i], inside = series_within(stretch, window);
    *limit = (joint_limit){1, cosines, {{gsl_stats_mean(inside.y, 1, inside.count)}}};
    project(a, i, stretch, gsl_stats_mean(stretch->y, 1, stretch->count), 0, cosines,
            1 / sqrt((double)inside.count * cosines), limit->fits[0].noise);
}

/* The slope is the reciprocal of that of y against x, so its error is -slope^2 times as large. */
static bool fit_slope(const alignment *a, size_t i, double level, joint_limit *limit, error *err)
{
    const series *points = &a->points[i];
    line_fit line;
    if (!slow_line(points, level, &line, err)) return false;
    const double slope = 1 / line.slope.value, spread = gsl_stats_tss(points->x, 1, points->count);
    *limit = (joint_limit){1, line.slope.freedom, {{slope}}};
    project(a, i, points, line.intercept.value, line.slope.value, SLOW_COSINES,
            -slope * slope / sqrt(spread * limit->freedom), limit->fits[0].noise + SLOW_COSINES);
    return true;
}

/* The inputs whose noise is of one kind, and where their results go. */
typedef struct {
    size_t count;
    const joint_input *inputs[MOST_JOINT_LIMITS];
    joint_limit *limits[MOST_JOINT_LIMITS];
} joint_group;

/* The points on which an input's noise is measured. Without drift, the lone estimator runs first,
 * and refuses what it cannot estimate. `ratios` is for the caller to clear. */
static bool take_points(const estimator *method, const joint_input *in, series *ratios,
                        series *points, error *err)
{
    *points = series_within(in->points, in->window);
    if (method->drift && !in->is_slope) return true;
    if (method->drift) {
        const bool ok = slope_ratios(points, ratios, err);
        *points = *ratios;
        return ok;
    }
    line_fit line;
    if (in->is_slope) return estimate_slope(method, in->points, in->window, &line, err);
    *points = series_within(in->points, noise_stretch(&in->points->axis, in->window));
    return estimate_limit(method, in->points, in->window, &line.intercept, err);
}

static bool fit_aligned(const estimator *method, const joint_group *g, const alignment *a, size_t i,
                        error *err)
{
    if (method->drift) return fit_drift(a, i, method->level, g->limits[i], err);
    if (g->inputs[i]->is_slope) return fit_slope(a, i, method->level, g->limits[i], err);
    const real_range window = g->inputs[i]->window;
    series inside[MOST_JOINT_LIMITS];
    for (size_t other = 0; other < a->count; other++)
        inside[other] = series_within(&a->points[other], window);
    const uint32_t cosines = noise_cosines(merge_places(inside, a->count, NULL), a->place_count);
    fit_level(a, i, window, cosines, g->limits[i]);
    return true;
}

static bool fit_group(const estimator *method, const joint_group *g, error *err)
{
    alignment a = {g->count};
    series ratios[MOST_JOINT_LIMITS] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < g->count; i++)
        ok = take_points(method, g->inputs[i], &ratios[i], &a.points[i], err) ||
             FAIL_IN(err, "%.100s", g->inputs[i]->name);
    ok = ok && align(&a, g->inputs, err);
    for (size_t i = 0; ok && i < g->count; i++)
        ok = fit_aligned(method, g, &a, i, err) || FAIL_IN(err, "%.100s", g->inputs[i]->name);
    for (size_t i = 0; i < g->count; i++) {
        series_clear(&ratios[i]);
        free(a.places[i]);
    }
    return ok;
}

bool joint_estimate(const estimator *method, const joint_input *inputs, size_t count,
                    joint_limit *limits, error *err)
{
    INVARIANT(count <= MOST_JOINT_LIMITS);
    joint_group groups[NOISE_KINDS] = {0};
    for (size_t i = 0; i < count; i++) {
        joint_group *g = &groups[inputs[i].is_slope && !method->drift];
        limits[i] = (joint_limit){0};
        g->inputs[g->count] = &inputs[i];
        g->limits[g->count++] = &limits[i];
    }
    return fit_group(method, &groups[0], err) && fit_group(method, &groups[1], err);
}

/* ---- Arithmetic ---- */

/* A result has no more degrees of freedom than any of its operands. */
static void take_shape(joint_limit *result, const joint_limit *operand)
{
    INVARIANT(result->fit_count == 0 || result->fit_count == operand->fit_count);
    result->freedom = result->fit_count ? MIN(result->freedom, operand->freedom) : operand->freedom;
    result->fit_count = operand->fit_count;
}

void joint_add(joint_limit *sum, double factor, const joint_limit *x)
{
    take_shape(sum, x);
    for (size_t k = 0; k < x->fit_count; k++) {
        sum->fits[k].value += factor * x->fits[k].value;
        for (size_t j = 0; j < NOISE_PARTS; j++)
            sum->fits[k].noise[j] += factor * x->fits[k].noise[j];
    }
}

static double standard_error_of(const joint_fit *fit)
{
    double squares[NOISE_KINDS] = {0};
    for (size_t j = 0; j < NOISE_PARTS; j++)
        squares[j / SLOW_COSINES] += fit->noise[j] * fit->noise[j];
    return sqrt(squares[0]) + sqrt(squares[1]);
}

/* A function around some values of the limits. */
typedef struct {
    joint_function f;
    size_t count;
    double values[MOST_JOINT_LIMITS];
    double centre; /* the function at those values */
} neighbourhood;

/* How the function changes from the centre to the values plus and minus a step. */
typedef struct {
    double linear; /* half the difference between the two ends */
    double bend;   /* their mean, less the centre */
} response;

static bool respond(const neighbourhood *n, const double *step, response *r, error *err)
{
    double ends[2], values[MOST_JOINT_LIMITS];
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < n->count; i++)
            values[i] = n->values[i] + (side ? step[i] : -step[i]);
        if (!n->f.at(n->f.context, values, &ends[side], err)) return false;
    }
    *r = (response){(ends[1] - ends[0]) / 2, (ends[1] + ends[0]) / 2 - n->centre};
    return true;
}

/* The function's noise on a cosine is its response to the limits' noise on that cosine. Central
 * differences make this exact for sums and products. */
static bool carry_noise(neighbourhood *n, const joint_limit *limits, size_t k, joint_fit *result,
                        error *err)
{
    double step[MOST_JOINT_LIMITS];
    if (!n->f.at(n->f.context, n->values, &n->centre, err)) return false;
    if (!isfinite(n->centre))
        return FAIL_SHORT(err, "it has no value at the estimates of its limits");
    if (!value_is_squarable(n->centre, err)) return false;
    result->value = n->centre;
    for (size_t j = 0; j < NOISE_PARTS; j++) {
        response r;
        for (size_t i = 0; i < n->count; i++)
            step[i] = limits[i].fits[k].noise[j];
        if (!respond(n, step, &r, err)) return false;
        result->noise[j] = r.linear;
    }
    return true;
}

static bool refuse_curved(error *err)
{
    return FAIL_SHORT(err,
                      "it is far from linear within the intervals of its limits, as near a pole "
                      "or a corner, so it gets no interval; try its parts, or more data");
}

/* The function must bend much less than it moves when the limits take the step `together`. An
 * identity hardly moves at all, so a bend is also let pass if it is small beside the effects of the
 * steps in `apart`, which are taken one by one. */
static bool check_linear(const neighbourhood *n, const double *together, const double *apart,
                         error *err)
{
    double one_by_one = 0;
    response r;
    for (size_t i = 0; i < n->count; i++) {
        double alone[MOST_JOINT_LIMITS] = {0};
        alone[i] = apart[i];
        if (!respond(n, alone, &r, err)) return false;
        if (isfinite(r.linear)) one_by_one += fabs(r.linear);
    }
    if (!respond(n, together, &r, err)) return false;
    const double allowed = fmax(fabs(r.linear) / 2, one_by_one / 20) + 1e-11 * fabs(n->centre);
    return (isfinite(r.bend) && fabs(r.bend) <= allowed) || refuse_curved(err);
}

/* Moves the limits to the ends of the result's interval, which are `reach` standard errors away. */
static bool check_within_fit(const neighbourhood *n, const joint_limit *limits, size_t k,
                             const joint_fit *result, double reach, error *err)
{
    const double size = standard_error_of(result);
    if (!isfinite(size)) return refuse_curved(err);
    double together[MOST_JOINT_LIMITS] = {0}, apart[MOST_JOINT_LIMITS] = {0};
    for (size_t i = 0; i < n->count; i++) {
        const joint_fit *fit = &limits[i].fits[k];
        apart[i] = reach * standard_error_of(fit);
        for (size_t j = 0; size > 0 && j < NOISE_PARTS; j++)
            together[i] += reach * fit->noise[j] * result->noise[j] / size;
    }
    return check_linear(n, together, apart, err);
}

/* An interval also holds all that lies between its fits, and a pole may be there. */
static bool check_between_fits(joint_function f, const joint_limit *limits, size_t count, size_t k,
                               error *err)
{
    neighbourhood n = {f, count};
    double half[MOST_JOINT_LIMITS] = {0};
    for (size_t i = 0; i < count; i++) {
        half[i] = (limits[i].fits[k].value - limits[i].fits[k - 1].value) / 2;
        n.values[i] = limits[i].fits[k - 1].value + half[i];
    }
    return f.at(f.context, n.values, &n.centre, err) && check_linear(&n, half, half, err);
}

bool joint_apply(joint_function f, const joint_limit *limits, size_t count, double level,
                 joint_limit *result, error *err)
{
    INVARIANT(count > 0 && count <= MOST_JOINT_LIMITS);
    *result = (joint_limit){0};
    for (size_t i = 0; i < count; i++)
        take_shape(result, &limits[i]);
    const double reach = estimate_make(0, 1, result->freedom, level).high;
    for (size_t k = 0; k < result->fit_count; k++) {
        neighbourhood n = {f, count};
        for (size_t i = 0; i < count; i++)
            n.values[i] = limits[i].fits[k].value;
        if (!carry_noise(&n, limits, k, &result->fits[k], err) ||
            !check_within_fit(&n, limits, k, &result->fits[k], reach, err) ||
            (k > 0 && !check_between_fits(f, limits, count, k, err)))
            return false;
    }
    return true;
}

estimate joint_interval(const joint_limit *x, double level)
{
    estimate each[DRIFT_EXPONENTS] = {0};
    for (size_t k = 0; k < x->fit_count; k++)
        each[k] =
            estimate_make(x->fits[k].value, standard_error_of(&x->fits[k]), x->freedom, level);
    return x->fit_count == 1 ? each[0] : estimate_hull(each, x->fit_count, level);
}

real_range joint_bounds(const joint_limit *x, double standard_errors)
{
    real_range bounds = {INFINITY, -INFINITY};
    for (const joint_fit *fit = x->fits; fit < x->fits + x->fit_count; fit++) {
        const double rounding = 1e-11 * fmax(fabs(fit->value), 1);
        const double margin = fmax(standard_errors * standard_error_of(fit), rounding);
        bounds.first = fmin(bounds.first, fit->value - margin);
        bounds.last = fmax(bounds.last, fit->value + margin);
    }
    return bounds;
}
