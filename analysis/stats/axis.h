/* What the x of a series stands for, and how far it runs.
 *
 * An estimator is often asked for a part of the data, such as "the last sixth". That is a part of
 * the axis, and not of the points: two series that were selected from the same cases then get the
 * same window, whichever of them has the last point. The axis also has the words with which
 * captions and messages speak of the data, so that no estimator needs to know where they are from.
 */
#ifndef ANALYSIS_STATS_AXIS_H
#define ANALYSIS_STATS_AXIS_H

#include "common/range.h"
#include "common/report/report.h"

/* The texts are not copied. Names go into short_text, so keep them under 60 bytes. */
typedef struct {
    const char *name;           /* of x: "a", which gives the columns first_a and last_a */
    const char *end_name;       /* of the end, when the data are cut short at several: "n" */
    const char *point, *points; /* "layer" and "layers" */
    const char *longer;         /* what to use if the data are too short: "a larger n" */
    const char *denser;         /* what to do if too few cases are selected: "move --threshold" */

    double origin, end; /* the cases have origin < x <= end */
    double spacing;     /* the mean distance between cases, selected or not; it is positive */
    bool is_whole;      /* every x is a whole number, and so are the ends of every window */
} series_axis;

double axis_length(const series_axis *axis);

/* The same axis, as if the data stopped at `end`. */
series_axis axis_up_to(const series_axis *axis, double end);

/* These round a place or a distance if the axis is whole, and otherwise leave it alone. */
double axis_floor(const series_axis *axis, double x);
double axis_round(const series_axis *axis, double x);

/* The least place beyond x. A window that starts there shares no point with one that ends at x. */
double axis_after(const series_axis *axis, double x);

/* The last of so many equal parts of the axis, and all but the first of them. */
real_range axis_last_part(const series_axis *axis, uint32_t parts);
real_range axis_without_first_part(const series_axis *axis, uint32_t parts);

/* A report's column for places or distances on the axis. */
column axis_column(const series_axis *axis, const char *name);

/* The same for a name that the user chose, in a table whose other columns are `others`, between
 * spaces. If it is one of those, the column is called x. */
column axis_column_among(const series_axis *axis, const char *name, const char *others);

/* The column whose name is the prefix and then that of the axis, as in first_a. */
#define AXIS_COLUMN(axis, prefix) axis_column(axis, text_format(prefix "%s", (axis)->name).text)
#define WINDOW_COLUMNS(axis) AXIS_COLUMN(axis, "first_"), AXIS_COLUMN(axis, "last_")

/* A *window* is a range on an axis, with both its ends. */
typedef struct {
    size_t count;
    real_range items[MOST_ITEMS];
} window_list;

typedef struct {
    real_range value;
    bool given;
} optional_window;

static inline real_range window_of(range whole)
{
    return (real_range){whole.first, whole.last};
}

/* Fails unless both ends are whole numbers that a `range` can hold. */
bool window_to_range(real_range window, range *whole, error *err);

/* Cuts a user's window down to the axis; fails if that leaves nothing. */
bool axis_clip(const series_axis *axis, real_range *window, error *err);

/* "400:499", as --range takes it. */
short_text window_text(real_range window);

#endif
