/* The lines that the widths a of the boards with an opening in one row follow. */
#ifndef ANALYSIS_GAME_SLOPE_H
#define ANALYSIS_GAME_SLOPE_H

#include "analysis/source/family.h"

typedef enum {
    AGAINST_LENGTH, /* that the opening leaves: S2 for row 2 */
    AGAINST_NUMBER, /* of such boards so far: W2, the reciprocal of their density */
    SLOPE_KINDS
} slope_kind;

typedef struct {
    slope_kind kind;
    uint32_t opening_row;
} slope_choice;

short_text slope_name(slope_choice which);

/* A slope needs a long lever, so it uses all but the first tenth of the layers. */
range opening_slope_range(uint32_t last_a);

bool opening_slope(const families *f, slope_choice which, range layers, double level,
                   line_fit *line, error *err);

/* Adds the table "slopes". */
bool report_opening_slopes(report *out, const families *f, uint32_t last_a, double level,
                           error *err);

#endif
