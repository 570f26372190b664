/* Splits the layers into the families HIGH and LOW, by the median of the last row over a. */
#ifndef ANALYSIS_SOURCE_FAMILY_H
#define ANALYSIS_SOURCE_FAMILY_H

#include "analysis/source/source.h"
#include "analysis/stats/series.h"

typedef enum { FAMILY_HIGH, FAMILY_LOW, FAMILIES } family;

typedef struct {
    const layer_summary *layers, *end;
    uint32_t rows, n;
    double threshold;
} families;

/* Uses the given threshold; else the paper's 0.21 for four rows; else the one that best splits
 * the upper half of the layers in two. The result points into `data`. */
bool families_init(families *f, source *data, optional_real threshold, error *err);

/* Enough for family_of, if the threshold does not depend on the data; otherwise false. */
bool families_fixed(families *f, uint32_t rows, optional_real threshold);

const char *family_name(family which);
family family_of(const families *f, const layer_summary *layer);

/* The median of a row (from 0) over a. */
double layer_ratio(const layer_summary *layer, uint32_t row);

/* "d/a" and "L3H". */
short_text ratio_name(uint32_t row, uint32_t rows);
short_text limit_name(family which, uint32_t row);

/* The paper leaves out the layers below 200, where the families have not yet parted. */
range families_settled(uint32_t n);

/* The axis of every series over the layers 1 .. n. */
series_axis layer_axis(uint32_t n);

/* NULL if the family has no layer up to last_a. */
const layer_summary *family_last_layer(const families *f, family which, uint32_t last_a);

#endif
