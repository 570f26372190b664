/* How the noise in a series changes along its axis.
 *
 * The axis is cut into *octaves*, each twice as far from the origin as the one before. In each, a
 * straight line is taken off. What is left has two parts: *jitter*, which is independent from one
 * point to the next, and slow *waves*. The autocovariance tells them apart, because jitter adds to
 * it at lag 0 only. */
#ifndef ANALYSIS_STATS_OCTAVES_H
#define ANALYSIS_STATS_OCTAVES_H

#include "analysis/stats/slow_noise.h"

/* The jitter and the height are standard deviations. The length is a distance on the axis. */
typedef enum { NOISE_JITTER, NOISE_WAVE_HEIGHT, NOISE_WAVE_LENGTH, NOISE_MEASURES } noise_measure;

/* The windows are disjoint and in order, and the last ends with the axis. The first spans at least
 * 250 cases, if the axis is long enough. */
window_list octaves_of(const series_axis *axis);

bool measure_noise(const series *octave, double found[NOISE_MEASURES], error *err);

#endif
