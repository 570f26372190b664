#include "analysis/stats/fraction_counts.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_SIZE = 16, MOST_SIZE = 1 << 17 };

/* Doubles the array until it has a place for `numerator`. Without the memory, it does not fit. */
static bool grow(fraction_counts *c, int64_t numerator)
{
    if (c->size == 0) c->first = numerator;
    const bool below = numerator < c->first;
    const int64_t span = below ? c->first + (int64_t)c->size - numerator : numerator + 1 - c->first;
    if (span > MOST_SIZE) return false;
    size_t size = MAX(c->size, LEAST_SIZE);
    while (size < (size_t)span)
        size *= 2;
    uint32_t *counts = calloc(size, sizeof *counts);
    if (!counts) return false;
    const size_t shift = below ? size - c->size : 0;
    if (c->size > 0) memcpy(counts + shift, c->counts, c->size * sizeof *counts);
    free(c->counts);
    c->counts = counts;
    c->size = size;
    c->first -= (int64_t)shift;
    return true;
}

size_t fraction_counts_add(fraction_counts *c, fraction_run run)
{
    if (run.count == 0 || run.denominator[0] == 0) return 0;
    if (c->size == 0) c->denominator = run.denominator[0];
    fraction_counts now = *c; /* which the counts cannot alias */
    size_t i = 0;
    for (; i < run.count && run.denominator[i] == now.denominator; i++) {
        const int64_t numerator = (int64_t)run.numerator[i];
        if ((uint64_t)(numerator - now.first) >= now.size) {
            if (!grow(c, numerator)) break;
            now = *c;
        }
        now.counts[numerator - now.first]++;
    }
    return i;
}

fraction fraction_counts_at(const fraction_counts *c, size_t i)
{
    const double numerator = (double)(c->first + (int64_t)i);
    return (fraction){numerator / c->denominator, numerator, c->denominator};
}

void fraction_counts_clear(fraction_counts *c)
{
    free(c->counts);
    *c = (fraction_counts){0};
}
