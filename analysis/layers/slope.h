/* The line that a follows against the length to which the winning opening cuts one row. */
#ifndef ANALYSIS_LAYERS_SLOPE_H
#define ANALYSIS_LAYERS_SLOPE_H

#include "analysis/layers/family.h"

/* "S2" for openings in row 2. */
short_text slope_name(uint32_t opening_row);

/* A slope needs a long lever, so it uses all but the first tenth of the layers. */
range opening_slope_range(uint32_t last_a);

bool opening_slope(const families *f, uint32_t opening_row, range layers, line_fit *line,
                   error *err);

/* Adds the table "slopes", with a row for each row of the board. */
void report_opening_slopes(report *out, const families *f, uint32_t last_a);

#endif
