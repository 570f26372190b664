#include "analysis/stats/agreement.h"

#include "common/invariant.h"

static double end_of_first_third(const series_axis *axis)
{
    return axis->origin + axis_floor(axis, axis_length(axis) / 3);
}

real_range agreement_span(const series_axis *axis)
{
    return (real_range){axis_after(axis, end_of_first_third(axis)), axis->end};
}

/* The two errors are taken as independent, so their margins add in quadrature. */
static bool agree(const estimate *p, const estimate *q)
{
    return fabs(p->value - q->value) <= hypot(p->high - p->value, q->high - q->value);
}

bool agreement_add(agreement *sum, const series *points, uint32_t windows, double level, error *err)
{
    INVARIANT(windows <= AGREEMENT_MOST_WINDOWS);
    const series_axis *axis = &points->axis;
    const double start = end_of_first_third(axis);
    const double width = axis_floor(axis, (axis->end - start) / windows);
    estimate means[AGREEMENT_MOST_WINDOWS];
    size_t count = 0;
    for (uint32_t w = 0; w < windows && width > 0; w++) {
        const real_range window = {axis_after(axis, start + w * width), start + (w + 1) * width};
        if (window_mean(points, window, level, &means[count], err))
            count++;
        else if (!lacks_data(err))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            sum->pairs++;
            sum->agreeing += agree(&means[i], &means[j]);
        }
    }
    return true;
}
