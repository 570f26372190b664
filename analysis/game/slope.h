/* The lines that the widths a of the boards with an opening in one row follow. */
#ifndef ANALYSIS_GAME_SLOPE_H
#define ANALYSIS_GAME_SLOPE_H

#include "analysis/source/family.h"
#include "analysis/stats/estimator.h"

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

/* Fills `points` with (a, the length or the number) for each board that has such an opening.
 * estimate_slope then gives the line. */
bool opening_series(const families *f, slope_choice which, series *points, error *err);

/* Adds the table "slopes". */
bool report_opening_slopes(report *out, const families *f, uint32_t last_a, const estimator *method,
                           table_role role, error *err);

#endif
