#include "analysis/stats/octaves.h"

#include "common/invariant.h"

enum { LEAST_CASES = 250 }; /* in an octave; fewer would hold too few waves to measure */

/* The boundaries are distances from the origin. The lowest is found by halving the axis, and the
 * rest by doubling that. Halving may round down, so the last octave is stretched to the end. */
window_list octaves_of(const series_axis *axis)
{
    INVARIANT(axis->spacing > 0);
    const double length = axis_length(axis);
    double below = axis_floor(axis, length / 2);
    for (int halvings = 1; halvings < MOST_ITEMS; halvings++)
        if (below / 2 >= LEAST_CASES * axis->spacing) below = axis_floor(axis, below / 2);
    window_list octaves = {0};
    while (axis_after(axis, below) < length) {
        INVARIANT(octaves.count < MOST_ITEMS);
        const bool is_last = 3 * axis_after(axis, below) > length;
        octaves.items[octaves.count++] = (real_range){
            axis_after(axis, axis->origin + below), is_last ? axis->end : axis->origin + 2 * below};
        below = is_last ? length : 2 * below;
    }
    return octaves;
}

static double residual(const series *s, const line_fit *line, size_t i)
{
    return s->y[i] - line->intercept.value - line->slope.value * s->x[i];
}

static double autocovariance(const series *s, const line_fit *line, size_t lag)
{
    double sum = 0;
    for (size_t i = lag; i < s->count; i++)
        sum += residual(s, line, i) * residual(s, line, i - lag);
    return sum / (double)s->count;
}

/* Each lag costs a pass over the points. So in a long table with slow waves, the later lags are
 * tried 1.6% apart, which is far finer than a wave's length can be known. */
static size_t next_lag(size_t lag, size_t count)
{
    const bool is_cheap = (double)lag * (double)count < 2e9;
    return MIN(lag + 1 + (is_cheap ? 0 : lag / 64), count - 1);
}

bool measure_noise(const series *octave, double found[NOISE_MEASURES], error *err)
{
    const double any_level = 0.95; /* the line's intervals are not used */
    line_fit line;
    if (!slow_line(octave, any_level, &line, err)) return false;
    const double variance = autocovariance(octave, &line, 0);
    const double of_waves = fmax(autocovariance(octave, &line, 1), 0);
    found[NOISE_JITTER] = sqrt(fmax(variance - of_waves, 0));
    found[NOISE_WAVE_HEIGHT] = sqrt(of_waves);

    /* A sine wave's autocovariance is a cosine, which first vanishes at a quarter of its length. */
    size_t lag = 1;
    while (lag + 1 < octave->count && autocovariance(octave, &line, lag) > 0)
        lag = next_lag(lag, octave->count);
    found[NOISE_WAVE_LENGTH] = 4 * (octave->x[lag] - octave->x[0]);
    return true;
}
