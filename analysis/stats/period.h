/* The period into which a finite sequence seems to settle. It is observed, and not proved. */
#ifndef ANALYSIS_STATS_PERIOD_H
#define ANALYSIS_STATS_PERIOD_H

#include "common/containers/map.h"

#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t length; /* 0 if there is none */
    size_t start;  /* the least index from which it holds */
} period;

/* The least period of the last two thirds of the values, if it repeats often enough there. */
bool eventual_period(const uint32_t *values, size_t count, uint32_t min_repeats, period *found,
                     error *err);

/* Numbers the distinct values from 0, in the order met. NaN is a value like any other.
 * Zero-initialise. */
typedef struct {
    map letters;
} alphabet;

bool alphabet_letter(alphabet *a, double value, uint32_t *letter, error *err);
double alphabet_value(const alphabet *a, uint32_t letter);
void alphabet_clear(alphabet *a);

#endif
